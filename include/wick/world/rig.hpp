#pragma once

#include "../output/ribbon.hpp"
#include "effect_plan.hpp"
#include "feeds.hpp"

namespace wick::detail {

using PlanPointer = std::shared_ptr<const EffectPlan>;

/// The pools for one instance of an effect, and the work that treats its layers as one.
struct Rig {
    const EffectPlan* plan = nullptr; ///< The stock that made the rig keeps it alive.
    std::vector<Simulation> layers;
    std::vector<RibbonPoints> ribbons; ///< One for each layer; empty unless it is a ribbon.

    Rig() = default;

    Rig(const EffectPlan& effect, bool interpolate) : plan{&effect} {
        layers.reserve(effect.layers.size());
        ribbons.reserve(effect.layers.size());
        for (std::size_t i = 0; i < effect.layers.size(); ++i) {
            EmitterSettings settings = effect.plans[i].settings;
            settings.interpolate = settings.interpolate || interpolate;
            const bool is_ribbon = effect.layers[i].material.facing == Facing::ribbon;
            layers.emplace_back(program(i).traits(), settings, is_ribbon);
            std::size_t heads = 1;
            for (const Feed<Trail>& feed : effect.plans[i].trails)
                heads += effect.plans[feed.parent].settings.capacity;
            ribbons.emplace_back(is_ribbon ? settings.capacity + heads : 0);
        }
    }

    [[nodiscard]] const Program& program(std::size_t layer) const { return *plan->layers[layer].program; }

    void restart() {
        for (std::size_t i = 0; i < layers.size(); ++i) {
            layers[i].restart();
            program(i).start(layers[i]);
        }
    }

    /// Starts afresh, with each layer's seed derived from `seed`.
    void reset(const Controls& controls, std::uint64_t seed) {
        for (std::size_t i = 0; i < layers.size(); ++i) {
            layers[i].controls = controls;
            layers[i].controls.seed = Seed{derive_seed(seed, i)};
        }
        restart();
    }

    void step(float dt) {
        for (const std::size_t i : plan->order) {
            Simulation& sim = layers[i];
            detail::step(sim, program(i), dt);
            for (const Feed<SubEmitter>& feed : plan->plans[i].sub_emitters)
                Feeder{layers[feed.parent], feed.parent, sim, program(i)}.feed(*feed.link);
            for (const Feed<Trail>& feed : plan->plans[i].trails)
                Feeder{layers[feed.parent], feed.parent, sim, program(i)}.feed(*feed.link,
                                                                               program(feed.parent));
            sim.events.publish();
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
            stretch += seconds > 1 ? sample_lifespans(layers[i], program(i)).longest : 1;
        stretch = least(stretch, seconds);
        const double length = most(frame, stretch / most_steps);
        const std::uint64_t before = overflowed();
        run_in_steps(seconds, static_cast<float>(length), std::ceil(stretch / length), [this](float dt) {
            if (is_step(dt)) step(dt);
        });
        // A leap overflows any buffer, with events that nobody is given: there is no limit to raise.
        for (Simulation& sim : layers) sim.events.overflowed = 0;
        layers.front().events.overflowed = before;
    }

    [[nodiscard]] std::size_t size() const {
        std::size_t alive = 0;
        for (const Simulation& sim : layers) alive += sim.pool.alive;
        return alive;
    }

    [[nodiscard]] bool finished() const {
        return std::all_of(layers.begin(), layers.end(),
                           [](const Simulation& sim) { return sim.finished(); });
    }

    [[nodiscard]] std::uint64_t dropped() const {
        std::uint64_t count = 0;
        for (const Simulation& sim : layers) count += sim.progress.dropped;
        return count;
    }

    [[nodiscard]] std::uint64_t overflowed() const {
        std::uint64_t count = 0;
        for (const Simulation& sim : layers) count += sim.events.overflowed;
        return count;
    }

    [[nodiscard]] Bounds bounds(float blend) const {
        Bounds box;
        for (std::size_t i = 0; i < layers.size(); ++i) {
            if (layers[i].pool.alive == 0) continue;
            const Material& material = plan->layers[i].material;
            const float stretch = material.facing == Facing::velocity ? material.stretch : 0;
            box.add(material.facing == Facing::ribbon ? ribbon_bounds(i, blend)
                                                      : program(i).bounds(layers[i], blend, stretch));
        }
        return box;
    }

    /// Calls `visit(strand, position)` for each strand of a ribbon layer that is still growing.
    template <std::invocable<std::uint32_t, glm::vec3> Visit>
    void for_each_head(std::size_t layer, float blend, const Visit& visit) const {
        const Simulation& sim = layers[layer];
        if (sim.emitting() && sim.controls.rate_scale > 0)
            visit(sim.progress.strand, Moment{sim, blend}.place.position);
        for (const Feed<Trail>& feed : plan->plans[layer].trails) {
            const Simulation& parent = layers[feed.parent];
            for_each_sprite_of(program(feed.parent), parent, blend, [&](const Sprite& s) {
                visit(strand_behind(s.id, feed.parent, parent), s.position);
            });
        }
    }

private:
    [[nodiscard]] Bounds ribbon_bounds(std::size_t layer, float blend) const {
        Bounds box;
        float widest = 0;
        for_each_sprite_of(program(layer), layers[layer], blend, [&](const Sprite& s) {
            box.add({s.position, s.position});
            widest = most(widest, std::abs(s.size.x));
        });
        if (box.empty()) return box;
        for_each_head(layer, blend,
                      [&](std::uint32_t /*strand*/, const glm::vec3& at) { box.add({at, at}); });
        // The corner of a right-angled turn reaches furthest.
        const float reach = mul(widest, 0.7072f);
        return {box.min - reach, box.max + reach};
    }
};

} // namespace wick::detail
