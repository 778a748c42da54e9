#pragma once

#include "api/world_calls.hpp"
#include "formats.hpp"
#include "invariants.hpp"
#include "world_state.hpp"

namespace wick::detail {

/// The work of `Instance`, for all the plays of one world.
class InstanceCore final : public InstanceCalls {
public:
    InstanceCore(const WorldState& world, ReportInvariant report) : world_{world}, report_{report} {}

    [[nodiscard]] bool finished(const Play& play) const override { return play.effect.finished(); }
    [[nodiscard]] bool asleep(const Play& play) const override { return play.asleep; }
    [[nodiscard]] double time(const Play& play) const override { return play.time(); }
    [[nodiscard]] std::size_t size(const Play& play) const override { return play.effect.size(); }
    [[nodiscard]] std::uint64_t dropped(const Play& play) const override { return play.effect.dropped(); }
    [[nodiscard]] std::uint64_t overflowed(const Play& play) const override {
        return play.effect.overflowed();
    }
    [[nodiscard]] Bounds bounds(const Play& play) const override {
        return bounds_of(play.effect, 1, [](const Layer& /*layer*/) { return true; });
    }

    [[nodiscard]] std::size_t write(const Play& play, std::size_t layer, std::span<Sprite> out,
                                    float moment) const override {
        if (layer >= play.effect.layers.size() || play.effect.layers[layer].remote != nullptr) return 0;
        return write_layer(play.effect.painter(layer), play.effect.layer(layer),
                           {.moment = play.moment_for(moment)}, PlainSpriteSink{out});
    }

    [[nodiscard]] ParameterValue parameter(const Play& play, std::uint64_t key) const override {
        const std::size_t index = play.effect.shared_plan->parameters.find(key);
        return index < play.effect.parameters().size() ? play.effect.parameters()[index].value
                                                       : ParameterValue{};
    }

    [[nodiscard]] std::size_t find_layer(const Play& play, std::string_view name) const override {
        const std::size_t index = play.effect.find_layer(name);
        return index < play.effect.layers.size() ? index : SIZE_MAX;
    }

    [[nodiscard]] std::optional<LayerFacts> layer_facts(const Play& play, std::size_t layer) const override {
        if (layer >= play.effect.layers.size()) return std::nullopt;
        const LayerState& state = play.effect.layers[layer];
        return LayerFacts{state.controls, state.alive(), state.progress.dropped, state.remote != nullptr};
    }

    bool set_parameter(Play& play, std::uint64_t key, const ParameterValue& value) const override {
        const bool is_set = play.effect.set_parameter(key, value);
        self_check(play);
        return is_set;
    }

    void set_controls(Play& play, std::size_t layer, const LayerControls& controls) const override {
        play.effect.layers[layer].set_controls(controls);
    }

    void follow_if_paused(Play& play) const override {
        if (play.time_scale == 0 || world_.time_scale == 0) play.effect.instance.settle();
    }

    void set_time_scale(Play& play, float scale) const override {
        if (is_usable(scale)) play.time_scale = most(scale, 0.0f);
    }

    void burst(Play& play, const LayerChoice& layers, std::int64_t count, const BurstOptions& options,
               const NewbornEditor* edit) const override {
        if (count <= 0 || !is_usable(options)) return;
        RunningEffect& effect = play.effect;
        const auto chosen = [&](std::size_t i) {
            if (layers.name) return effect.plan->layers[i].settings.name == *layers.name;
            return layers.index ? i == *layers.index : !effect.plan->plans[i].role.is_fed;
        };
        // What can fail comes first, so that no layer bursts unless all do.
        for (std::size_t i = 0; i < effect.layers.size(); ++i)
            if (chosen(i) && (is_tinted(options) || edit != nullptr)) effect.layers[i].pool.add_tints();
        play.catch_up();
        for (std::size_t i = 0; i < effect.layers.size(); ++i)
            if (chosen(i)) detail::burst(effect.layer(i), effect.program(i), count, options, edit);
        self_check(play);
    }

    void stop(Play& play) const override {
        play.stop();
        self_check(play);
    }

    void clear(Play& play) const override {
        play.catch_up();
        for (LayerState& state : play.effect.layers) state.clear();
        self_check(play);
    }

    void restart(Play& play) const override {
        play.restart();
        self_check(play);
    }

    void prewarm(Play& play, float seconds, float step) const override {
        if (!is_step(seconds) || !is_step(step)) return;
        play.catch_up();
        play.effect.instance.host.world_pace = 0;
        run_in_steps(seconds, step, most_prewarm_steps, [&](float dt) {
            play.effect.step(dt);
            play.effect.discard_events();
        });
        self_check(play);
    }

    void seek(Play& play, float seconds) const override {
        if (!is_usable(seconds)) return;
        const auto wanted = static_cast<double>(most(seconds, 0.0f));
        // The present is a double, which the nearest float may just miss.
        if (std::abs(wanted - play.time()) > mul(wanted, float_epsilon)) play.seek(wanted);
        self_check(play);
    }

    void sleep(Play& play) const override {
        play.sleep();
        self_check(play);
    }

    void wake(Play& play) const override {
        play.wake(world_.wakes_gradually());
        self_check(play);
    }

    void self_check(const Play& play) const {
        if (report_ != nullptr) report_(broken_invariant(play));
    }

private:
    const WorldState& world_;
    ReportInvariant report_;
};

} // namespace wick::detail
