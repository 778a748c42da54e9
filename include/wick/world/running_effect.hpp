#pragma once

#include "effect_plan.hpp"
#include "feeds.hpp"

namespace wick::detail {

/// An effect that is running: one instance and its layers, and the work that treats those layers as one.
/// It is to an effect what an `Emitter` is to a policy, and knows nothing of worlds or handles.
struct RunningEffect {
    const EffectPlan* plan; ///< The cache that made this keeps it alive.
    InstanceState instance;
    std::vector<LayerState> layers;

    RunningEffect(const EffectPlan& effect, bool interpolate) : plan{&effect} {
        layers.reserve(effect.layers.size());
        for (std::size_t i = 0; i < effect.layers.size(); ++i) {
            EmitterSettings settings = effect.plans[i].settings;
            settings.interpolate = settings.interpolate || interpolate;
            layers.emplace_back(program(i).traits(), settings, material(i).facing == Facing::ribbon);
        }
    }

    [[nodiscard]] const Program& program(std::size_t i) const { return *plan->layers[i].program; }
    [[nodiscard]] const Material& material(std::size_t i) const { return plan->layers[i].material; }
    [[nodiscard]] LayerRef layer(std::size_t i) { return {instance, instance.step, layers[i]}; }
    [[nodiscard]] LayerView layer(std::size_t i) const { return {instance, instance.step, layers[i]}; }

    /// Empties the layers, for an instance whose clock is at 0. Each gets a seed of its own from `seed`.
    void start_layers(std::uint64_t seed) {
        for (std::size_t i = 0; i < layers.size(); ++i) {
            layers[i].seed = Seed{derive_seed(seed, i)};
            layers[i].restart();
            program(i).start(layers[i]);
        }
    }

    void step(float dt) {
        instance.begin_step(dt);
        for (const std::size_t i : plan->order) {
            run_step(layer(i), program(i));
            for (const Feed<SubEmitter>& feed : plan->plans[i].sub_emitters)
                Feeder{layer(feed.parent), feed.parent, layer(i), program(i)}.feed(*feed.link);
            for (const Feed<Trail>& feed : plan->plans[i].trails)
                Feeder{layer(feed.parent), feed.parent, layer(i), program(i)}.feed(*feed.link,
                                                                                   program(feed.parent));
            layers[i].events.publish();
        }
    }

    /// Runs `seconds` in bounded time. Only the last stretch can have left a living particle, so only that
    /// is stepped, and not even that where every layer has a formula.
    void fast_forward(double seconds) {
        constexpr double frame = 1.0 / 60;
        constexpr double most_steps = 600;
        if (!(seconds > 0)) return;
        bool exact = true;
        for (std::size_t i = 0; i < layers.size(); ++i)
            exact = exact && layers[i].traits.closed_form && !plan->plans[i].is_fed();
        double stretch = 0;
        for (std::size_t i = 0; i < layers.size() && !exact; ++i)
            stretch += seconds > 1 ? sample_lifespans(layer(i), program(i)).longest : 1;
        stretch = least(stretch, seconds);
        const double length = most(frame, stretch / most_steps);
        const std::uint64_t before = overflowed();
        run_in_steps(seconds, static_cast<float>(length), std::ceil(stretch / length), [this](float dt) {
            if (is_step(dt)) step(dt);
        });
        // A leap overflows any buffer, with events that nobody is given: there is no limit to raise.
        for (LayerState& state : layers) state.events.overflowed = 0;
        layers.front().events.overflowed = before;
    }

    [[nodiscard]] bool finished() const {
        for (std::size_t i = 0; i < layers.size(); ++i)
            if (!layer(i).finished()) return false;
        return true;
    }

    [[nodiscard]] std::size_t size() const {
        std::size_t alive = 0;
        for (const LayerState& state : layers) alive += state.pool.alive();
        return alive;
    }

    [[nodiscard]] std::uint64_t dropped() const {
        std::uint64_t count = 0;
        for (const LayerState& state : layers) count += state.progress.dropped;
        return count;
    }

    [[nodiscard]] std::uint64_t overflowed() const {
        std::uint64_t count = 0;
        for (const LayerState& state : layers) count += state.events.overflowed;
        return count;
    }
};

} // namespace wick::detail
