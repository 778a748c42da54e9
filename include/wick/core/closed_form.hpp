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

/// Moves each batch on by its `dt`.
template <class Hooks>
WICK_INLINE void solve(const Hooks& hooks, const Stage& stage, Work* work, std::size_t count) {
    std::array<BatchForces, Hooks::chunk> forces;
    for (std::size_t k = 0; k < count; ++k) forces[k] = {Vec3{}, 0.0f};
    hooks.template run<Hook::accelerate>(stage, work, forces.data(), count);
    for (std::size_t k = 0; k < count; ++k) {
        Batch<>& p = work[k].particle;
        const Motion motion{forces[k].drag, work[k].dt};
        p.position = motion.position(p.position, p.velocity, forces[k].acceleration);
        p.velocity = motion.velocity(p.velocity, forces[k].acceleration);
        work[k].dt = 0.0f;
    }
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

/// Notes the times of deaths, for a population to fill.
WICK_COLD inline void note_vacancies(Simulation& sim, Mask died, Floats times) {
    if (sim.vacancy_count > sim.pool.shape().capacity) return;
    Packer{lane_bits(died)}.store(bits_of(times), sim.pool.vacancies() + sim.vacancy_count);
    sim.vacancy_count += count_lanes(lane_bits(died));
}

/// Counts the living from slot `first` on. The dead stay where they are until there are enough to be worth
/// a compaction.
template <class Hooks>
std::size_t retire(const Hooks& hooks, const Reporter& reporter, std::size_t first) {
    Simulation& sim = reporter.sim;
    const Stage stage{sim};
    const std::size_t end = sim.pool.end();
    const Floats now = sim.progress.now;
    std::size_t alive = 0;
    if (!sim.watches_deaths()) {
        for (std::size_t slot = first; slot < end; slot += lane_count)
            alive += count_lanes(lane_bits(alive_at(stage, slot, now)));
        return alive;
    }
    for (std::size_t slot = first; slot < end; slot += lane_count) {
        const Floats lifespan = load(stage, lifespan_column, slot);
        const Mask living = alive_at(stage, slot, now);
        const Mask died = ~living & (lifespan > 0.0f);
        alive += count_lanes(lane_bits(living));
        if (!any(died)) continue;
        if (sim.traits.replaces_dead) note_vacancies(sim, died, load(stage, birth_column, slot) + lifespan);
        if (sim.records(EventType::death))
            raise(reporter, died, EventType::death, slot, solve_at(hooks, sim, slot, died, lifespan), 0U,
                  Vec3{});
        select(died, vacant, lifespan).store(stage.at(lifespan_column, slot));
    }
    return alive;
}

} // namespace wick::detail::inline WICK_ISA
