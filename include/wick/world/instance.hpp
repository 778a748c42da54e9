#pragma once

#include "formats.hpp"
#include "invariants.hpp"
#include "world_state.hpp"

#include <string_view>

namespace wick {

class World;

/// What `world[handle]` tells of one play of an effect. A stale handle gives a finished, empty instance.
/// Use it at once, and keep the handle: any other call on the world invalidates it.
class ConstInstance {
public:
    /// False if the handle is stale.
    explicit operator bool() const { return play_ != nullptr; }

    /// Whether nothing is alive and no layer will ask for more births.
    [[nodiscard]] bool finished() const { return play_ == nullptr || play_->effect.finished(); }
    [[nodiscard]] bool asleep() const { return play_ != nullptr && play_->asleep; }
    /// Seconds since its start, on its own clock.
    [[nodiscard]] double time() const { return play_ != nullptr ? play_->time() : 0; }
    /// With any pending move and turn.
    [[nodiscard]] Transform transform() const {
        return play_ != nullptr ? play_->effect.instance.target : Transform{};
    }

    // These four cover all layers. While the instance sleeps they are out of date.
    [[nodiscard]] std::size_t size() const { return play_ != nullptr ? play_->effect.size() : 0; }
    [[nodiscard]] std::uint64_t dropped() const { return play_ != nullptr ? play_->effect.dropped() : 0; }
    [[nodiscard]] std::uint64_t overflowed() const {
        return play_ != nullptr ? play_->effect.overflowed() : 0;
    }
    [[nodiscard]] Bounds bounds() const {
        return play_ != nullptr ? detail::bounds_of(play_->effect, 1) : Bounds{};
    }

    /// Writes the particles of one layer as `Emitter::write` does, for HDR colour, meshes or lights.
    std::size_t write(std::size_t layer, std::span<Sprite> out, float moment = 1) const {
        if (play_ == nullptr || layer >= play_->effect.layers.size()) return 0;
        return play_->effect.program(layer).draw(
            play_->effect.layer(layer), {.moment = play_->moment_for(moment)}, detail::SpriteTarget{out});
    }

private:
    friend class World;
    friend class Instance;

    explicit ConstInstance(const detail::Play* play) : play_{play} {}

    const detail::Play* play_;
};

/// The controls of one play of an effect. Those that `Emitter` has too do the same here, to every layer.
/// With a stale handle they do nothing.
class Instance : public ConstInstance {
public:
    void move_to(Vec3 position) const {
        set(&State::move_to, position);
        follow_if_paused();
    }
    void teleport(Vec3 position) const { set(&State::teleport, position); }
    void rotate_to(const Rotation& rotation) const {
        set(&State::rotate_to, rotation);
        follow_if_paused();
    }
    void set_scale(Vec3 scale) const { set(&State::set_scale, scale); }
    void set_scale(float scale) const { set_scale({scale, scale, scale}); }
    void set_tint(const Rgba& tint) const { set(&State::set_tint, tint); }
    void set_rate_scale(float scale) const { set(&State::set_rate_scale, scale); }
    void set_parameter(std::size_t index, float value) const { set(&State::set_parameter, index, value); }

    /// Multiplies the time that passes for it. 0 pauses it. A paused instance still goes where it is sent,
    /// at once, and that is not taken for speed.
    void set_time_scale(float scale) const {
        if (own_ != nullptr && detail::is_usable(scale)) own_->time_scale = detail::most(scale, 0.0f);
    }

    /// Gives birth to `count` particles in each layer that no sub-emitter or trail feeds.
    void burst(std::int64_t count, const BurstOptions& options = {}) const {
        burst_where(count, options, [this](std::size_t i) { return !own_->effect.plan->plans[i].is_fed(); });
    }

    /// The same in the layer of that name alone, if there is one.
    void burst(std::string_view layer, std::int64_t count, const BurstOptions& options = {}) const {
        burst_where(count, options,
                    [&](std::size_t i) { return own_->effect.plan->layers[i].settings.name == layer; });
    }

    /// Ends emission. The living finish, with their sub-emitters and trails, and then the instance ends.
    void stop() const {
        change([](detail::Play& play) {
            play.catch_up();
            play.effect.instance.stopped = true;
            play.next_check = detail::sleeper_check_interval;
        });
    }

    void clear() const {
        change([](detail::Play& play) {
            play.catch_up();
            for (detail::LayerState& state : play.effect.layers) state.clear();
        });
    }

    void restart() const {
        change([](detail::Play& play) { play.restart(); });
    }

    void prewarm(float seconds, float step = 1.0f / 60) const {
        if (!detail::is_step(seconds) || !detail::is_step(step)) return;
        change([&](detail::Play& play) {
            play.catch_up();
            detail::run_in_steps(seconds, step, detail::most_prewarm_steps, [&](float dt) {
                play.effect.step(dt);
                play.effect.discard_events();
            });
        });
    }

    /// Goes to a time on its own clock, in bounded work and without events. To go back it starts again where
    /// it now is, with the same seed; earlier moves, bursts and stops are not repeated.
    void seek(float seconds) const {
        if (!detail::is_usable(seconds)) return;
        change([wanted = static_cast<double>(detail::most(seconds, 0.0f))](detail::Play& play) {
            // The present is a double, which the nearest float may just miss.
            if (std::abs(wanted - play.time()) > detail::mul(wanted, detail::float_epsilon))
                play.seek(wanted);
        });
    }

    /// A sleeping instance is not updated or drawn, and raises no events, but its time passes.
    void sleep() const {
        change([](detail::Play& play) { play.sleep(); });
    }

    /// Catches up with the time that has passed, as `seek` does, and as if its transform, rate scale and
    /// parameters had been all along what they are now. `WorldSettings::wake_steps` can spread that work.
    void wake() const {
        change([this](detail::Play& play) { play.wake(world_->wakes_gradually()); });
    }

private:
    friend class World;
    using State = detail::InstanceState;

    Instance(detail::Play* play, const detail::WorldState& world)
        : ConstInstance{play}, own_{play}, world_{&world} {}

    void follow_if_paused() const {
        if (own_ != nullptr && (own_->time_scale == 0 || world_->time_scale == 0))
            own_->effect.instance.settle();
    }

    template <class Control, class... Arguments>
    void set(Control control, const Arguments&... arguments) const {
        if (own_ != nullptr) (own_->effect.instance.*control)(arguments...);
    }

    /// For the controls that touch particles.
    template <std::invocable<detail::Play&> Change>
    void change(const Change& apply) const {
        if (own_ != nullptr) apply(*own_);
        detail::self_check(own_);
    }

    template <std::predicate<std::size_t> Chosen>
    void burst_where(std::int64_t count, const BurstOptions& options, const Chosen& chosen) const {
        if (count <= 0 || !detail::is_usable(options)) return;
        change([&](detail::Play& play) {
            detail::RunningEffect& effect = play.effect;
            // What can fail comes first, so that no layer bursts unless all do.
            for (std::size_t i = 0; i < effect.layers.size(); ++i)
                if (chosen(i) && detail::is_tinted(options)) effect.layers[i].pool.add_tints();
            play.catch_up();
            for (std::size_t i = 0; i < effect.layers.size(); ++i)
                if (chosen(i)) detail::burst(effect.layer(i), effect.program(i), count, options);
        });
    }

    detail::Play* own_;
    const detail::WorldState* world_;
};

} // namespace wick
