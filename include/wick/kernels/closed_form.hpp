#pragma once

// The path for policies whose motion has a formula: a step only retires, and motion is evaluated on demand.

#include "../simulation/reporter.hpp"
#include "integrator.hpp"
#include "steering.hpp"

namespace wick::detail::inline WICK_ISA {

template <class Hooks>
WICK_INLINE bool is_closed_form(const LayerView& layer) {
    return Hooks::may_solve && (!Hooks::may_step || layer.state.traits.closed_form);
}

/// Moves a batch on by its `dt`.
template <class Hooks>
WICK_INLINE void solve(const Hooks& hooks, const Pass& pass, Work& work) {
    BatchForces forces{Vec3{}, 0.0f};
    hooks.add_steady_forces(pass, work, forces);
    Batch<>& p = work.particle;
    Motion motion{forces.drag, work.dt};
    Vec3s on_course{Vec3{}};
    bool steers = false;
    if constexpr (Hooks::may_steer) {
        steers = hooks.steers();
        if (steers) {
            const CourseLeg leg{hooks, pass, work};
            p.position += leg.way;
            p.velocity -= leg.first_velocity;
            on_course = leg.last_velocity;
        }
    }
    p.position = motion.position(p.position, p.velocity, forces.acceleration);
    p.velocity = motion.velocity(p.velocity, forces.acceleration);
    if (steers) p.velocity += on_course;
    work.dt = 0.0f;
}

/// The state of one batch at the given ages, outside the hot loops.
template <class Hooks>
WICK_COLD WICK_KERNEL Batch<> solve_at(const Hooks& hooks, const LayerView& layer, std::size_t slot,
                                       Mask active, Floats age) {
    const Pass pass{layer};
    Work work;
    load_work(work, pass, slot, layer.now());
    work.active = active;
    work.particle.age = age;
    const Floats anchored = maximum(layer.state.progress.anchor - load(pass, birth_column, slot), 0.0f);
    work.dt = keep(active, age - anchored);
    if (is_closed_form<Hooks>(layer)) solve(typename Hooks::Cold{hooks}, pass, work);
    return work.particle;
}

/// The present state of the batch at `slot`, on either path.
template <class Hooks>
Batch<> present_state(const Hooks& hooks, const LayerView& layer, std::size_t slot) {
    const Pass pass{layer};
    return solve_at(hooks, layer, slot, alive_at(pass, slot, layer.now()),
                    layer.now() - load(pass, birth_column, slot));
}

/// Makes the present the stored state, so that a change of forces or particles applies from now on.
template <class Hooks>
void anchor_now(const Hooks& hooks, const LayerRef& layer) {
    if (!is_closed_form<Hooks>(layer) || layer.state.progress.anchor == layer.now()) return;
    const Pass pass{layer};
    for (std::size_t slot = 0; slot < layer.pool().end(); slot += lane_count) {
        const Batch<> p = present_state(hooks, layer, slot);
        store3(pass, position_column, slot, p.position);
        store3(pass, velocity_column, slot, p.velocity);
        if (const PoolShape& shape = layer.pool().shape(); shape.has_heading)
            store_heading(pass, shape.heading_column(), slot, p.velocity, 0.0f);
    }
    layer.state.progress.anchor = layer.now();
    layer.pool().forget_laid();
}

/// Reports deaths to a population and to the game. It takes copies, so that the caller's batch can stay in
/// registers.
WICK_COLD inline void report_deaths(const Reporter& reporter, Mask died, std::size_t slot, Batch<> last) {
    LayerState& state = reporter.layer.state;
    if (state.traits.replaces_dead && state.death_count <= state.pool.capacity()) {
        const Floats times = Floats::load(state.pool.column(birth_column) + slot) + last.age;
        Packer{lane_bits(died)}.store(bits_of(times), state.pool.death_times() + state.death_count);
        state.death_count += count_lanes(lane_bits(died));
    }
    if (state.records(EventType::death)) raise(reporter, died, EventType::death, slot, last, 0U, Vec3{});
}

/// How many are alive from slot `first` on. The dead stay where they are until there are enough to be worth a
/// compaction.
inline std::size_t count_alive(const LayerView& layer, std::size_t first) {
    const float* births = layer.pool().column(birth_column);
    const float* lifespans = layer.pool().column(lifespan_column);
    const std::size_t end = layer.pool().end();
    const Floats now = layer.now();
    const auto alive = [&](std::size_t slot) WICK_LAMBDA {
        return bits_of(now - Floats::load(births + slot) < Floats::load(lifespans + slot));
    };
    Uints counts = 0U; // A set mask is -1.
    for (std::size_t slot = first; slot < end; slot += 2 * lane_count)
        counts = counts + (alive(slot) + alive(slot + lane_count));
    std::uint32_t total = 0;
    for (std::size_t i = 0; i < lane_count; ++i) total -= lane(counts, i);
    return total;
}

/// The same for a layer whose deaths are reported.
template <class Hooks>
WICK_COLD std::size_t retire(const Hooks& hooks, const Reporter& reporter, std::size_t first) {
    const LayerView layer = reporter.layer;

    const Pass pass{layer};
    const std::size_t end = layer.pool().end();
    const Floats now = layer.now() + death_allowance(layer.step.dt);
    std::size_t alive = 0;
    for (std::size_t slot = first; slot < end; slot += lane_count) {
        const Floats lifespan = load(pass, lifespan_column, slot);
        const Mask living = alive_at(pass, slot, now);
        const Mask died = ~living & (lifespan > 0.0f);
        alive += count_lanes(lane_bits(living));
        if (!any(died)) continue;
        Batch<> last{Vec3{}, Vec3{}, lifespan, lifespan, 0U};
        if (layer.state.records(EventType::death)) last = solve_at(hooks, layer, slot, died, lifespan);
        report_deaths(reporter, died, slot, last);
        select(died, vacant, lifespan).store(pass.at(lifespan_column, slot));
    }
    return alive;
}

} // namespace wick::detail::inline WICK_ISA
