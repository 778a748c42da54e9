#pragma once

#include "slot.hpp"

#include <string_view>

namespace wick {

class World;

/// What `world[handle]` tells of one play of an effect. A stale handle gives a finished, empty instance.
/// Use it at once, and keep the handle: any other call on the world invalidates it.
class ConstInstance {
public:
    /// False if the handle is stale.
    explicit operator bool() const { return slot_ != nullptr; }

    /// Whether nothing is alive and no layer will ask for more births.
    [[nodiscard]] bool finished() const { return slot_ == nullptr || slot_->rig.finished(); }
    [[nodiscard]] bool asleep() const { return slot_ != nullptr && slot_->asleep; }
    /// Seconds since its start, on its own clock.
    [[nodiscard]] double time() const { return slot_ != nullptr ? slot_->time() : 0; }
    /// With any pending move and turn.
    [[nodiscard]] Transform transform() const {
        return slot_ != nullptr ? slot_->first().controls.target : Transform{};
    }

    // These four cover all layers. While the instance sleeps they are out of date.
    [[nodiscard]] std::size_t size() const { return slot_ != nullptr ? slot_->rig.size() : 0; }
    [[nodiscard]] std::uint64_t dropped() const { return slot_ != nullptr ? slot_->rig.dropped() : 0; }
    [[nodiscard]] std::uint64_t overflowed() const { return slot_ != nullptr ? slot_->rig.overflowed() : 0; }
    [[nodiscard]] Bounds bounds() const { return slot_ != nullptr ? slot_->rig.bounds(1) : Bounds{}; }

    /// Writes the particles of one layer as `Emitter::write` does, for HDR colour, meshes or lights.
    std::size_t write(std::size_t layer, std::span<Sprite> out, float moment = 1) const {
        if (slot_ == nullptr || layer >= slot_->rig.layers.size()) return 0;
        const detail::Simulation& sim = slot_->rig.layers[layer];
        return slot_->rig.program(layer).sprites(sim, slot_->stepped ? moment : 1, 0, sim.pool.end(), out,
                                                 nullptr);
    }

private:
    friend class World;
    friend class Instance;

    explicit ConstInstance(const detail::Slot* slot) : slot_{slot} {}

    const detail::Slot* slot_;
};

/// The controls of one play of an effect. Those that `Emitter` has too do the same here, to every layer.
/// With a stale handle they do nothing.
class Instance : public ConstInstance {
public:
    void move_to(Vec3 position) const { each(&Simulation::move_to, position); }
    void teleport(Vec3 position) const { each(&Simulation::teleport, position); }
    void rotate_to(const Rotation& rotation) const { each(&Simulation::rotate_to, rotation); }
    void set_scale(Vec3 scale) const { each(&Simulation::set_scale, scale); }
    void set_scale(float scale) const { set_scale({scale, scale, scale}); }
    void set_tint(const Rgba& tint) const { each(&Simulation::set_tint, tint); }
    void set_rate_scale(float scale) const { each(&Simulation::set_rate_scale, scale); }
    void set_parameter(std::size_t index, float value) const {
        each(&Simulation::set_parameter, index, value);
    }

    /// Multiplies the time that passes for it. 0 pauses it.
    void set_time_scale(float scale) const {
        if (own_ != nullptr && detail::is_usable(scale)) own_->time_scale = detail::most(scale, 0.0f);
    }

    /// Gives birth to `count` particles in each layer that no sub-emitter or trail feeds.
    void burst(std::int64_t count, const BurstOptions& options = {}) const {
        for (std::size_t i = 0; i < up_to_date().size(); ++i)
            if (!own_->plan->plans[i].is_fed())
                detail::burst(own_->rig.layers[i], own_->rig.program(i), count, options);
    }

    /// The same in the layer of that name alone, if there is one.
    void burst(std::string_view layer, std::int64_t count, const BurstOptions& options = {}) const {
        for (std::size_t i = 0; i < up_to_date().size(); ++i)
            if (own_->plan->layers[i].settings.name == layer)
                detail::burst(own_->rig.layers[i], own_->rig.program(i), count, options);
    }

    /// Ends emission. The living finish, with their sub-emitters and trails, and then the instance ends.
    void stop() const {
        for (Simulation& sim : up_to_date()) sim.progress.stopped = true;
        if (own_ != nullptr) own_->next_check = 1;
    }

    void clear() const {
        for (Simulation& sim : up_to_date()) sim.clear();
    }

    void restart() const {
        if (own_ != nullptr) own_->restart();
    }

    void prewarm(float seconds, float step = 1.0f / 60) const {
        if (up_to_date().empty() || !detail::is_step(seconds) || !detail::is_step(step)) return;
        detail::run_in_steps(seconds, step, detail::most_prewarm_steps,
                             [this](float dt) { own_->rig.step(dt); });
    }

    /// Goes to a time on its own clock, in bounded work and without events. To go back it starts again where
    /// it now is, with the same seed; earlier moves, bursts and stops are not repeated.
    void seek(float seconds) const {
        if (own_ != nullptr && detail::is_usable(seconds)) own_->seek(detail::most(seconds, 0.0f));
    }

    /// A sleeping instance is not updated or drawn, and raises no events, but its time passes.
    void sleep() const {
        if (own_ != nullptr) own_->set_asleep(true);
    }

    /// Catches up with the time that has passed, as `seek` does, and as if its transform, rate scale and
    /// parameters had been all along what they are now.
    void wake() const {
        if (own_ != nullptr) own_->set_asleep(false);
    }

private:
    friend class World;
    using Simulation = detail::Simulation;

    explicit Instance(detail::Slot* slot) : ConstInstance{slot}, own_{slot} {}

    template <class Control, class... Arguments>
    void each(Control control, const Arguments&... arguments) const {
        if (own_ == nullptr) return;
        for (Simulation& sim : own_->rig.layers) (sim.*control)(arguments...);
    }

    /// The layers, for a control whose moment matters even to a sleeper.
    [[nodiscard]] std::span<Simulation> up_to_date() const {
        if (own_ == nullptr) return {};
        own_->catch_up();
        return own_->rig.layers;
    }

    detail::Slot* own_;
};

} // namespace wick
