#pragma once

#include "../output/scratch.hpp"
#include "formats.hpp"
#include "play.hpp"
#include "tasks.hpp"

#include <numeric>

namespace wick::detail {

/// What one write is to show.
struct Scene {
    std::span<Play* const> playing;
    const View& view;
    const WriteOptions& options;
    const Workers& workers;
};

/// Finds the layers that a write takes and that have something in sight.
class JobList {
public:
    void reserve(std::size_t plays, std::size_t layers) {
        seen_.reserve(plays);
        jobs_.reserve(2 * layers);
        entries_.reserve(2 * layers);
    }

    /// A job for each: by the order of its material, then by play, then by its place in the effect.
    std::span<LayerJob> list(const Scene& scene) {
        const std::size_t layers = cull(scene);
        reserve(scene.playing.size(), layers);
        LayerJob* const first = jobs_.data();
        LayerJob* end = first;
        bool is_in_order = true;
        for (std::size_t i = 0; i < scene.playing.size(); ++i) {
            const Play& play = *scene.playing[i];
            for (std::uint32_t index = 0, seen = seen_.data()[i]; index < seen; ++index) {
                const LayerState& state = play.effect.layers[index];
                const Layer& layer = play.effect.plan->layers[index];
                if (state.alive() == 0 || !takes(scene.options, layer)) continue;
                is_in_order =
                    is_in_order && (end == first || end[-1].material->order <= layer.material.order);
                *end++ = {.effect = &play.effect,
                          .state = &state,
                          .painter = &layer.program->painter(),
                          .material = &layer.material,
                          .layer = index,
                          .moment = play.moment_for(scene.options.moment),
                          .count = state.remote == nullptr ? state.pool.alive() : 0};
            }
        }
        return is_in_order ? std::span{first, end} : by_order({first, end});
    }

private:
    static bool takes(const WriteOptions& options, const Layer& layer) {
        if (layer.material.order < options.first_order || layer.material.order > options.last_order)
            return false;
        const std::span<const std::string_view> names = options.layers.names();
        if (names.empty()) return layer.material.only_by_name == options.only_by_name;
        return std::find(names.begin(), names.end(), layer.settings.name) != names.end();
    }

    /// Returns how many layers the plays in sight have. Bounds cost nearly as much as writing, so they are
    /// found only where the emitter itself is out of sight.
    std::size_t cull(const Scene& scene) {
        std::uint32_t* seen = seen_.reserve(scene.playing.size());
        scene.workers.for_each(scene.playing.size(), [&](std::size_t i) WICK_LAMBDA {
            constexpr std::size_t ahead = 8;
            if (i + ahead < scene.playing.size()) prefetch_bytes<3 * line_bytes>(scene.playing[i + ahead]);
            const Play& play = *scene.playing[i];
            const bool is_seen = !play.asleep && (scene.view.sees(play.effect.instance.step.to.position, 0) ||
                                                  sees_any(scene, play));
            seen[i] = is_seen ? static_cast<std::uint32_t>(play.effect.layers.size()) : 0;
            for (std::size_t layer = 0; layer < seen[i]; ++layer)
                prefetch_bytes<3 * line_bytes / 4>(&play.effect.layers[layer]);
        });
        return std::accumulate(seen, seen + scene.playing.size(), std::size_t{0});
    }

    WICK_COLD static bool sees_any(const Scene& scene, const Play& play) {
        return scene.view.sees(bounds_of(play.effect, play.moment_for(scene.options.moment),
                                         [&](const Layer& layer) { return takes(scene.options, layer); }));
    }

    [[nodiscard]] std::span<LayerJob> by_order(std::span<LayerJob> jobs) const {
        SortEntry* entries = entries_.data();
        for (std::uint32_t i = 0; i < jobs.size(); ++i)
            entries[i] = {static_cast<std::uint32_t>(jobs[i].material->order) ^ 0x80000000U, i};
        LayerJob* next = jobs.data() + jobs.size();
        for (const SortEntry& entry : radix_sort({entries, jobs.size()}, entries + jobs.size()))
            *next++ = jobs[entry.index];
        return {jobs.data() + jobs.size(), jobs.size()};
    }

    Scratch<std::uint32_t> seen_; ///< For each play, how many layers it has if it is in sight.
    Scratch<LayerJob> jobs_;
    Scratch<SortEntry> entries_;
};

} // namespace wick::detail
