#include "survey.hpp"

#include "metadata.hpp"

#include <wick/editing/module_menu.hpp>

namespace editor {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double longest_ending = 30;

/// Whether `other` is the layer itself, or feeds it, directly or not.
bool is_needed_by(const wick::EffectDescription& effect, std::size_t layer, std::size_t other) {
    const std::vector<std::size_t> fed = wick::detail::with_descendants(effect, other);
    return std::find(fed.begin(), fed.end(), layer) != fed.end();
}

bool ends_in_time(const Take& take) {
    Playing playing{take};
    playing.skip_to(longest_ending);
    return playing.instance().finished();
}

/// Microseconds for a frame, with only these layers on. It is the quickest of some rounds, and the rounds are
/// long enough for a browser's coarse clock.
double frame_cost(const Take& take, const std::vector<bool>& is_on, double time) {
    constexpr int rounds = 3;
    constexpr int frames = 2;
    constexpr std::chrono::microseconds shortest_round{500};
    Playing playing{take};
    for (std::size_t i = 0; i < is_on.size(); ++i) playing.instance().layer(i).set_enabled(is_on[i]);
    playing.skip_to(time - frame_seconds);
    wick::World& world = playing.world();
    wick::Snapshot start;
    world.save(start);
    std::size_t room = 0;
    for (int i = 0; i < frames; ++i) {
        world.update(static_cast<float>(frame_seconds));
        room = std::max(room, world.size());
    }
    std::vector<wick::Billboard> billboards(room);
    std::vector<wick::Run> runs(room);
    double best = 1e9;
    for (int round = 0; round < rounds; ++round) {
        Clock::duration spent{};
        int done = 0;
        for (; spent < shortest_round && done < 2000; done += frames) {
            world.restore(start);
            const Clock::time_point begin = Clock::now();
            for (int i = 0; i < frames; ++i) {
                world.update(static_cast<float>(frame_seconds));
                world.write(billboards, runs, wick::View{});
            }
            spent += Clock::now() - begin;
        }
        best = std::min(best, std::chrono::duration<double, std::micro>{spent}.count() / done);
    }
    return best;
}

struct Need {
    std::size_t peak = 0;
    bool drops = false;
    bool still_grows = false;
};

Need need_of(wick::EffectDescription description, std::size_t layer, std::size_t capacity, const Route& route,
             std::uint32_t seed) {
    description.layers[layer].settings.capacity = capacity;
    description.layers[layer].settings.drop_on_purpose = false;
    Playing playing{{wick::build_effect(description), seed, route}};
    Need need;
    std::size_t peak_at_half = 0;
    while (playing.time() < longest_ending && !playing.instance().finished() && !need.drops) {
        playing.run_to(playing.time() + frame_seconds);
        need.peak = std::max(need.peak, playing.instance().layer(layer).size());
        need.drops = playing.instance().layer(layer).dropped() > 0;
        if (playing.time() < longest_ending / 2) peak_at_half = need.peak;
    }
    need.still_grows = !need.drops && peak_at_half > 0 && 2 * need.peak > 3 * peak_at_half &&
                       10 * playing.instance().layer(layer).size() > 9 * need.peak;
    return need;
}

std::string why_unborn(const wick::EffectDocument& document, std::size_t layer) {
    const wick::EffectDescription& effect = document.description();
    for (std::size_t i = 0; i < effect.layers.size(); ++i)
        if (i != layer && is_needed_by(effect, layer, i))
            return "Its parent never feeds it: see that layer's Children.";
    bool emits = false;
    for (const wick::ModuleDescription& module : effect.layers[layer].modules) {
        if (module.enabled && module.as<wick::RateOverDistance>() != nullptr)
            return "It is born only as the emitter moves: drag that, or give it a path.";
        const std::string_view family = wick::detail::help_for(module, document.options().registry).family;
        emits = emits || (module.enabled && module.as<wick::Lifespan>() == nullptr &&
                          (family == "emission" || family == "timeline"));
    }
    return emits ? "None is ever alive: see its count, delay and lifespan."
                 : "Nothing is born: add a rate or a burst.";
}

} // namespace

Survey::Survey(const Take& take, float length)
    : playing_{take},
      layers_(take.effect.layers().size()),
      ends_{ends_in_time(take)},
      stops_at_end_{length == 0} {
    constexpr double endless_seconds = 6;
    const double usual = ends_ ? longest_ending : endless_seconds;
    limit_ = length > 0 ? static_cast<double>(length) : usual;
    for (std::size_t i = 0; i < layers_.size(); ++i)
        layers_[i].has_formula = take.effect.layers()[i].program->traits().closed_form;
}

void Survey::take_frame() {
    playing_.run_to(playing_.time() + frame_seconds);
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        LayerReport& report = layers_[i];
        const wick::InstanceLayer layer = playing_.instance().layer(i);
        report.counts.push_back(layer.size());
        report.dropped = layer.dropped();
        // A flash may be over in a few frames.
        const bool looks =
            report.counts.size() % 8 == 0 || report.peak == 0 || report.alpha == 0 || report.size == 0;
        report.peak = std::max(report.peak, layer.size());
        if (!looks) continue;
        sprites_.resize(layer.size());
        for (const wick::Sprite& s : std::span{sprites_}.first(layer.write(sprites_))) {
            const float size = std::max(s.size.x, s.size.y);
            report.size = std::max(report.size, size);
            report.alpha = std::max(report.alpha, s.color.w);
            report.brightness = std::max({report.brightness, s.color.x, s.color.y, s.color.z});
            report.bounds.add({s.position - size / 2, s.position + size / 2});
        }
    }
    is_counted_ = playing_.time() > limit_ - 1e-6 || (stops_at_end_ && playing_.instance().finished());
}

/// A layer that others feed cannot run without them, so their cost is taken off.
void Survey::measure_cost(std::size_t layer) {
    LayerReport& report = layers_[layer];
    if (report.peak == 0) return;
    const wick::EffectDescription description = wick::description_of(playing_.take().effect);
    std::vector<bool> is_on(layers_.size());
    for (std::size_t i = 0; i < is_on.size(); ++i) is_on[i] = is_needed_by(description, layer, i);
    const auto peak_frame =
        std::find(report.counts.begin(), report.counts.end(), report.peak) - report.counts.begin();
    const double time = static_cast<double>(peak_frame + 1) * frame_seconds;
    const double with = frame_cost(playing_.take(), is_on, time);
    is_on[layer] = false;
    report.microseconds = std::max(with - frame_cost(playing_.take(), is_on, time), 0.0);
}

bool Survey::work(std::chrono::microseconds budget) {
    const Clock::time_point end = Clock::now() + budget;
    if (is_counted_ && costed_ < layers_.size()) measure_cost(costed_++);
    while (!is_counted_ && Clock::now() < end) take_frame();
    return is_counted_;
}

void Survey::finish() {
    while (!is_counted_) take_frame();
}

std::optional<std::size_t> fitting_capacity(const wick::EffectDescription& description, std::size_t layer,
                                            const Route& route) {
    constexpr std::size_t largest = std::size_t{1} << 21;
    wick::EffectDescription played = description;
    for (wick::LayerDescription& one : played.layers)
        std::erase_if(one.modules, [](const wick::ModuleDescription& module) { return !module.is_known(); });

    std::size_t room = 4096;
    std::size_t highest = 0;
    std::size_t lowest = largest;
    for (std::uint32_t seed = 1; seed <= 3; ++seed) {
        Need need = need_of(played, layer, room, route, seed);
        while (need.drops && room < largest) need = need_of(played, layer, room *= 8, route, seed);
        if (need.drops || need.still_grows) return std::nullopt;
        highest = std::max(highest, need.peak);
        lowest = std::min(lowest, need.peak);
    }
    if (highest == 0) return std::nullopt;
    // Counts that depend on chance stray by about their square root.
    const auto margin = static_cast<std::size_t>(std::ceil(2 * std::sqrt(static_cast<double>(highest))));
    if (lowest != highest) highest += margin;
    // More may be alive within a frame than at its end.
    while (highest < room && need_of(played, layer, highest, route, 1).drops) highest += margin;
    return highest;
}

std::string why_unseen(const wick::EffectDocument& document, std::size_t layer, const LayerReport& report,
                       const wick::View& view, float units_per_pixel) {
    const wick::LayerDescription& described = document.description().layers[layer];
    const wick::Material& material = described.material;
    const bool feeds = !described.settings.sub_emitters.empty() || !described.settings.trails.empty();
    if (document.is_hidden(layer))
        return document.switches(layer).muted ? "Muted." : "Another layer is solo.";
    if (report.peak == 0) return why_unborn(document, layer);
    if (material.only_by_name && described.settings.material_data.empty())
        return "Its material is only by name.";
    if (material.facing == wick::Facing::ribbon && report.peak < 2)
        return "A ribbon needs two particles or more.";
    if (report.size == 0) return feeds ? "" : "Its size is 0.";
    if (report.alpha < 0.004f && material.blend != wick::Blend::premultiplied)
        return feeds ? "" : "Its alpha is 0.";
    if (report.brightness < 0.004f && material.blend == wick::Blend::additive)
        return "It is black, which adds no light.";
    if (!view.sees(report.bounds)) return "It is out of view: press F.";
    if (report.size < units_per_pixel / 2 && material.stretch == 0)
        return "It is smaller than a pixel: see its size.";
    return {};
}

bool shift_start(wick::LayerDescription& layer, float seconds) {
    const auto is_emission = [](const wick::ModuleDescription& module) {
        return module.bindings.empty() &&
               (module.as<wick::Rate>() != nullptr || module.as<wick::Burst>() != nullptr ||
                module.as<wick::MinimumCount>() != nullptr);
    };
    const auto delay_of = [](const wick::ModuleDescription& module) {
        return module.get("delay").as<float>().value_or(0);
    };
    for (const wick::ModuleDescription& module : layer.modules)
        if (is_emission(module)) seconds = std::max(seconds, -delay_of(module));
    for (wick::ModuleDescription& module : layer.modules)
        if (is_emission(module) && seconds != 0)
            static_cast<void>(module.set("delay", std::round((delay_of(module) + seconds) * 1000) / 1000));
    return std::any_of(layer.modules.begin(), layer.modules.end(), is_emission);
}

} // namespace editor
