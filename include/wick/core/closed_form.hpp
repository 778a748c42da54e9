#pragma once

// The path for policies whose motion has a formula: a step only retires, and motion is evaluated on demand.

#include "call.hpp"
#include "columns.hpp"
#include "integrator.hpp"

namespace wick::detail::inline WICK_ISA {

template <class Hooks>
WICK_INLINE bool is_closed_form(const Simulation& sim) {
    return Hooks::may_solve && (!Hooks::may_step || sim.traits.closed_form);
}

WICK_INLINE void move_by_formula(Work& work, const BatchForces& forces) {
    Batch<>& p = work.particle;
    const Motion motion{forces.drag, work.dt};
    p.position = motion.position(p.position, p.velocity, forces.acceleration);
    p.velocity = motion.velocity(p.velocity, forces.acceleration);
    work.dt = 0.0f;
}

/// Moves each batch on by its `dt`.
template <class Hooks>
WICK_INLINE void solve(const Hooks& hooks, const Stage& stage, Work* work, std::size_t count) {
    std::array<BatchForces, Hooks::chunk> forces;
    for_batches<Hooks::chunk>(count, [&](std::size_t k) WICK_LAMBDA { forces[k] = {Vec3{}, 0.0f}; });
    hooks.template run<Hook::accelerate>(stage, work, forces.data(), count);
    for_batches<Hooks::chunk>(count, [&](std::size_t k) WICK_LAMBDA { move_by_formula(work[k], forces[k]); });
}

/// Finds steady forces, and returns whether they are the same for every particle. They are unless a hook
/// draws a random number or reads `Data`.
template <class Hooks>
WICK_INLINE bool find_common_forces(const Hooks& hooks, const Stage& stage, BatchForces& forces) {
    Work work;
    work.particle = {Vec3{}, Vec3{}, 0.0f, 1.0f, 0U};
    work.active = uniform_mask(false);
    work.varies = false;
    begin_work(work, 0);
    forces = {Vec3{}, 0.0f};
    hooks.template run<Hook::accelerate>(stage, &work, &forces, 1);
    return !work.varies;
}

/// The state of one batch at the given ages, outside the hot loops.
template <class Hooks>
WICK_COLD WICK_KERNEL Batch<> solve_at(const Hooks& hooks, const Simulation& sim, std::size_t slot,
                                       Mask active, Floats age) {
    const Stage stage{sim};
    Work work;
    load_work(work, stage, slot, sim.progress.now);
    work.active = active;
    work.particle.age = age;
    const Floats anchored = maximum(sim.progress.anchor - load(stage, birth_column, slot), 0.0f);
    work.dt = keep(active, age - anchored);
    if (is_closed_form<Hooks>(sim)) solve(hooks, stage, &work, 1);
    return work.particle;
}

/// The present state of the batch at `slot`, on either path.
template <class Hooks>
Batch<> present_state(const Hooks& hooks, const Simulation& sim, std::size_t slot) {
    const Stage stage{sim};
    return solve_at(hooks, sim, slot, alive_at(stage, slot, sim.progress.now),
                    sim.progress.now - load(stage, birth_column, slot));
}

/// Makes the present the stored state, so that a change of forces or particles applies from now on.
template <class Hooks>
void anchor_now(const Hooks& hooks, Simulation& sim) {
    if (!is_closed_form<Hooks>(sim) || sim.progress.anchor == sim.progress.now) return;
    const Stage stage{sim};
    for (std::size_t slot = 0; slot < sim.pool.end(); slot += lane_count) {
        const Batch<> p = present_state(hooks, sim, slot);
        store3(stage, position_column, slot, p.position);
        store3(stage, velocity_column, slot, p.velocity);
    }
    sim.progress.anchor = sim.progress.now;
}

/// Reports deaths to a population and to the game. It takes copies, so that the caller's batch can stay in
/// registers.
WICK_COLD inline void mourn(const Reporter& reporter, Mask died, std::size_t slot, Batch<> last) {
    Simulation& sim = reporter.sim;
    if (sim.traits.replaces_dead && sim.vacancy_count <= sim.pool.shape().capacity) {
        const Floats times = Floats::load(sim.pool.column(birth_column) + slot) + last.age;
        Packer{lane_bits(died)}.store(bits_of(times), sim.pool.vacancies() + sim.vacancy_count);
        sim.vacancy_count += count_lanes(lane_bits(died));
    }
    if (sim.records(EventType::death)) raise(reporter, died, EventType::death, slot, last, 0U, Vec3{});
}

/// How many are alive from slot `first` on.
inline std::size_t count_alive(const Simulation& sim, std::size_t first) {
    const float* births = sim.pool.column(birth_column);
    const float* lifespans = sim.pool.column(lifespan_column);
    const std::size_t end = sim.pool.end();
    const Floats now = sim.progress.now;
    const auto alive = [&](std::size_t slot) WICK_LAMBDA {
        return bits_of(now - Floats::load(births + slot) < Floats::load(lifespans + slot));
    };
    Uints counts = 0U; // A set mask is -1.
    for (std::size_t slot = first; slot < end; slot += 2 * lane_count)
        counts = counts - (alive(slot) + alive(slot + lane_count));
    std::uint32_t total = 0;
    for (std::size_t i = 0; i < lane_count; ++i) total += lane(counts, i);
    return total;
}

/// Counts the living from slot `first` on. The dead stay where they are until there are enough to be worth
/// a compaction.
template <class Hooks>
std::size_t retire(const Hooks& hooks, const Reporter& reporter, std::size_t first) {
    const Simulation& sim = reporter.sim;
    if (!sim.watches_deaths()) return count_alive(sim, first);
    const Stage stage{sim};
    const std::size_t end = sim.pool.end();
    const Floats now = sim.progress.now;
    std::size_t alive = 0;
    for (std::size_t slot = first; slot < end; slot += lane_count) {
        const Floats lifespan = load(stage, lifespan_column, slot);
        const Mask living = alive_at(stage, slot, now);
        const Mask died = ~living & (lifespan > 0.0f);
        alive += count_lanes(lane_bits(living));
        if (!any(died)) continue;
        Batch<> last{Vec3{}, Vec3{}, lifespan, lifespan, 0U};
        if (sim.records(EventType::death)) last = solve_at(hooks, sim, slot, died, lifespan);
        mourn(reporter, died, slot, last);
        select(died, vacant, lifespan).store(stage.at(lifespan_column, slot));
    }
    return alive;
}

} // namespace wick::detail::inline WICK_ISA
