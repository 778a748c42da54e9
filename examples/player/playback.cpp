#include "playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace player {
namespace {

constexpr float replay_pause = 0.4f;

/// A point on a figure of eight that takes four seconds.
glm::vec3 swayed(glm::vec3 reach, double seconds) {
    const double angle = seconds * static_cast<double>(wick::pi) / 2;
    return reach * glm::vec3{std::sin(angle), std::sin(2 * angle), std::cos(angle)};
}

} // namespace

Playback::Playback(const std::string& path, std::uint32_t seed) : watcher_{path}, seed_{seed} { take_in(); }

Changes Playback::control(const example::Input& input) {
    if (!input.dropped_files.empty()) {
        watcher_ = Watcher{input.dropped_files.back()};
        fresh_file_ = true;
        error_.clear();
    } else if (!watcher_.poll(world_)) {
        return {};
    }
    return take_in();
}

Changes Playback::take_in() {
    Changes changes;
    const std::string earlier = std::exchange(error_, watcher_.error());
    if (error_.empty()) {
        effect_ = watcher_.effect();
        const Preview preview =
            read_preview(effect_.metadata(), error_).value_or(fresh_file_ ? Preview{} : preview_);
        if (!error_.empty()) error_ = watcher_.name() + ": " + error_;
        changes.effect = true;
        changes.preview = std::exchange(preview_, preview) != preview || fresh_file_;
        dropped_earlier_ += dropped();
        if (std::exchange(fresh_file_, false)) restart();
    }
    changes.error = !error_.empty() && error_ != earlier;
    return changes;
}

void Playback::update(float dt) {
    idle_seconds_ = world_[instance_] ? 0 : idle_seconds_ + dt;
    if (idle_seconds_ >= replay_pause) instance_ = world_.play(effect_);
    world_[instance_].move_to(swayed(preview_.sway, world_.time() + static_cast<double>(dt)));
    world_.update(dt);
}

void Playback::restart() {
    world_ = wick::World{{.seed = seed_}};
    world_.set_gpu(gpu_);
    instance_ = world_.play(effect_);
    dropped_earlier_ = 0;
}

void Playback::set_gpu(const wick::Gpu* gpu) {
    gpu_ = gpu;
    restart();
}

std::string Playback::caption() const {
    if (!error_.empty()) return error_;
    return watcher_.name() + (dropped() > 0 ? " (" + std::to_string(dropped()) + " dropped)" : "");
}

Images Playback::images() const {
    Images images = watcher_.images();
    for (const wick::Layer& layer : effect_.layers())
        if (layer.settings.texture.empty()) images.try_emplace(layer.material.id, example::soft_dot());
    return images;
}

std::uint64_t Playback::dropped() const {
    const wick::WorldStats stats = world_.stats();
    return stats.dropped.capacity + stats.overflowed.capacity - dropped_earlier_;
}

} // namespace player
