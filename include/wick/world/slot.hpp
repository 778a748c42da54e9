#pragma once

#include "rig.hpp"
#include "types.hpp"

namespace wick::detail {

/// What a world knows of an instance, apart from its layers.
struct InstanceState {
    PlanPointer plan; ///< Null in a free slot.
    std::uint32_t generation = 0;
    std::uint64_t seed = 0;
    int priority = 0;
    float reach = forever;
    float time_scale = 1;
    double owed = 0;       ///< Seconds that have passed while asleep.
    double next_check = 0; ///< What `owed` must reach before a sleeper is checked for having finished.
    bool keep = false;
    bool asleep = false;
    bool stepped = false; ///< In the last update.
    /// From before the last restart, for the world's totals.
    std::uint64_t dropped = 0;
    std::uint64_t overflowed = 0;
};

/// One instance: its state and its layers.
struct Slot : InstanceState {
    Rig rig;

    [[nodiscard]] const Simulation& first() const { return rig.layers.front(); }
    [[nodiscard]] double time() const { return first().progress.clock + owed; }
    [[nodiscard]] bool is_over() const { return (!keep || first().progress.stopped) && rig.finished(); }

    /// Starts to fetch what this instance's update reads, and what leads to that of the one after it.
    WICK_INLINE void fetch_ahead(const Slot& after) const {
        if (!after.asleep)
            for (const Simulation& sim : after.rig.layers) prefetch(sim);
        if (!asleep)
            for (const Simulation& sim : rig.layers) sim.pool.prefetch(birth_column, id_column);
    }

    void update(float dt) {
        const float own = mul(dt, time_scale);
        stepped = !asleep && is_step(own);
        if (stepped) rig.step(own);
        if (!asleep || !is_step(own)) return;
        owed += static_cast<double>(own);
        if (owed >= next_check) doze();
    }

    /// Runs the time that is owed, as if the emitter had been all along where it is now.
    void catch_up() {
        if (owed == 0) return;
        for (Simulation& sim : rig.layers) {
            Controls& controls = sim.controls;
            if (controls.target.position != controls.reached.position) sim.teleport(controls.target.position);
            controls.reached.rotation = controls.target.rotation;
        }
        rig.fast_forward(std::exchange(owed, 0));
        stepped = false;
    }

    void set_asleep(bool value) {
        if (value == asleep) return;
        catch_up();
        asleep = value;
        next_check = 1;
    }

    void restart() {
        dropped += rig.dropped();
        overflowed += rig.overflowed();
        rig.restart();
        owed = 0;
        next_check = 1;
        stepped = false;
    }

    /// Undoes a restart's promise that the next move is a teleport.
    void keep_placement(const Progress& before) {
        for (Simulation& sim : rig.layers) {
            sim.progress.placed = before.placed;
            sim.progress.turned = before.turned;
        }
    }

    void seek(double seconds) {
        if (seconds < time()) {
            const Progress before = first().progress;
            restart();
            keep_placement(before);
        }
        owed = seconds - first().progress.clock;
        if (!asleep) catch_up();
    }

private:
    /// A sleeper must run now and then to find that it has finished, unless it is known to emit for ever.
    void doze() {
        double emits_for = 0;
        for (const Simulation& sim : rig.layers)
            if (sim.emitting() && sim.progress.steps > 0)
                emits_for = most(emits_for, sim.progress.emission_end - sim.progress.clock);
        if (owed < emits_for) {
            next_check = emits_for;
            return;
        }
        catch_up();
        next_check = most(1.0, time() / 4);
    }
};

} // namespace wick::detail
