#pragma once

#include "instance_layer.hpp"

namespace wick {

/// What `world[handle]` tells of one play of an effect. A stale handle gives a finished, empty instance.
/// Use it at once, and keep the handle: any other call on the world invalidates it.
class ConstInstance {
public:
    /// False if the handle is stale.
    explicit operator bool() const { return play_ != nullptr; }

    /// Whether nothing is alive and no layer will ask for more births.
    [[nodiscard]] bool finished() const { return play_ == nullptr || calls_->finished(*play_); }
    [[nodiscard]] bool asleep() const { return play_ != nullptr && calls_->asleep(*play_); }
    /// Seconds since its start, on its own clock.
    [[nodiscard]] double time() const { return play_ != nullptr ? calls_->time(*play_) : 0; }
    /// With any pending move and turn.
    [[nodiscard]] Transform transform() const { return play_ != nullptr ? state_->target : Transform{}; }

    // These four cover all layers. While the instance sleeps they are out of date.
    [[nodiscard]] std::size_t size() const { return play_ != nullptr ? calls_->size(*play_) : 0; }
    [[nodiscard]] std::uint64_t dropped() const { return play_ != nullptr ? calls_->dropped(*play_) : 0; }
    [[nodiscard]] std::uint64_t overflowed() const {
        return play_ != nullptr ? calls_->overflowed(*play_) : 0;
    }
    [[nodiscard]] Bounds bounds() const { return play_ != nullptr ? calls_->bounds(*play_) : Bounds{}; }

    /// Writes the particles of one layer as `Emitter::write` does, for HDR colour, meshes or lights.
    std::size_t write(std::size_t layer, std::span<Sprite> out, float moment = 1) const {
        return play_ != nullptr ? calls_->write(*play_, layer, out, moment) : 0;
    }

    /// The value of a named parameter, as it was set. It has no numbers if there is none.
    [[nodiscard]] ParameterValue parameter(std::string_view name) const {
        return play_ != nullptr ? calls_->parameter(*play_, detail::hash_text(name)) : ParameterValue{};
    }

    /// One layer, by its name or its place in the effect.
    [[nodiscard]] ConstInstanceLayer layer(std::string_view name) const {
        return layer(play_ != nullptr ? calls_->find_layer(*play_, name) : SIZE_MAX);
    }

    [[nodiscard]] ConstInstanceLayer layer(std::size_t index) const { return {play_, calls_, index}; }

private:
    friend class World;
    friend class Instance;

    explicit ConstInstance(const detail::FoundPlay& found)
        : play_{found.play}, state_{found.state}, calls_{found.calls} {}

    detail::Play* play_;
    detail::InstanceState* state_;
    const detail::InstanceCalls* calls_;
};

/// The controls of one play of an effect. Those that `Emitter` has too do the same here, to every layer.
/// With a stale handle they do nothing.
class Instance : public ConstInstance {
public:
    void move_to(Vec3 position) const {
        set(&State::move_to, position);
        call(&Calls::follow_if_paused);
    }
    void teleport(Vec3 position) const { set(&State::teleport, position); }
    void rotate_to(const Rotation& rotation) const {
        set(&State::rotate_to, rotation);
        call(&Calls::follow_if_paused);
    }
    void set_scale(Vec3 scale) const { set(&State::set_scale, scale); }
    void set_scale(float scale) const { set_scale({scale, scale, scale}); }
    void set_tint(const Rgba& tint) const { set(&State::set_tint, tint); }
    void set_rate_scale(float scale) const { set(&State::set_rate_scale, scale); }
    void set_parameter(std::size_t index, float value) const { set(&State::set_parameter, index, value); }

    /// Sets a named parameter, for this instance alone. Looks and forces change for the living, and starting
    /// values for newborns. Returns false, and changes nothing, if there is no such parameter or its fields
    /// cannot take the value.
    bool set_parameter(std::string_view name,
                       const ParameterValue& value) const { // NOLINT(modernize-use-nodiscard)
        return play_ != nullptr && calls_->set_parameter(*play_, detail::hash_text(name), value);
    }

    [[nodiscard]] InstanceLayer layer(std::string_view name) const {
        return InstanceLayer{ConstInstance::layer(name)};
    }
    [[nodiscard]] InstanceLayer layer(std::size_t index) const {
        return InstanceLayer{ConstInstance::layer(index)};
    }

    /// Multiplies the time that passes for it. 0 pauses it. A paused instance still goes where it is sent,
    /// at once, and that is not taken for speed.
    void set_time_scale(float scale) const { call(&Calls::set_time_scale, scale); }

    /// Gives birth to `count` particles in each layer that no sub-emitter or trail feeds.
    void burst(std::int64_t count, const BurstOptions& options = {}) const {
        call(&Calls::burst, detail::LayerChoice{}, count, options, nullptr);
    }

    /// The same in the layer of that name alone, if there is one.
    void burst(std::string_view name, std::int64_t count, const BurstOptions& options = {}) const {
        call(&Calls::burst, detail::LayerChoice{.name = name}, count, options, nullptr);
    }

    /// Ends emission. The living finish, with their sub-emitters and trails, and then the instance ends.
    void stop() const { call(&Calls::stop); }
    void clear() const { call(&Calls::clear); }
    void restart() const { call(&Calls::restart); }
    void prewarm(float seconds, float step = 1.0f / 60) const { call(&Calls::prewarm, seconds, step); }

    /// Goes to a time on its own clock, in bounded work and without events. To go back it starts again where
    /// it now is, with the same seed; earlier moves, bursts and stops are not repeated.
    void seek(float seconds) const { call(&Calls::seek, seconds); }

    /// A sleeping instance is not updated or drawn, and raises no events, but its time passes.
    void sleep() const { call(&Calls::sleep); }

    /// Catches up with the time that has passed, as `seek` does, and as if its transform, rate scale and
    /// parameters had been all along what they are now. `WorldSettings::wake_steps` can spread that work.
    void wake() const { call(&Calls::wake); }

private:
    friend class World;
    using State = detail::InstanceState;
    using Calls = detail::InstanceCalls;

    explicit Instance(const detail::FoundPlay& found) : ConstInstance{found} {}

    template <class Control, class... Arguments>
    void set(Control control, const Arguments&... arguments) const {
        if (play_ != nullptr) (state_->*control)(arguments...);
    }

    template <class Control, class... Arguments>
    void call(Control control, const Arguments&... arguments) const {
        if (play_ != nullptr) (calls_->*control)(*play_, arguments...);
    }
};

} // namespace wick
