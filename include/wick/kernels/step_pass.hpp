#pragma once

// The path for policies whose motion has no formula.

#include "closed_form.hpp"
#include "collision.hpp"
#include "hit_queue.hpp"

#include "../hide_macros.hpp"

namespace wick::detail::inline WICK_ISA {

/// Notes what `update` hooks did to a batch that is not yet stored, for the sake of ribbons and trails. It
/// had `moved` before they ran. A hook that moves `start_position` too, as `Wrap` does, makes a jump.
WICK_COLD inline void follow_updates(const Pool& pool, std::size_t slot, Vec3s start, Vec3s position,
                                     Vec3s moved) {
    const PoolShape& shape = pool.shape();
    std::size_t axis = 0;
    Uints change = 0U;
    for (Floats Vec3s::* part : {&Vec3s::x, &Vec3s::y, &Vec3s::z}) {
        if (shape.has_displacements)
            ((position.*part - start.*part) - moved.*part)
                .store(pool.column(shape.displacement_column() + axis) + slot);
        // Particles that have jumped the same ways stay in one strip.
        const Floats jump = start.*part - Floats::load(pool.column(position_column + axis) + slot);
        // A jump back does not undo a jump out, so each way has a number of its own.
        const auto way = static_cast<std::uint32_t>(2 * ++axis);
        change = change + bits_of(jump < 0.0f) * mix(way) + bits_of(jump > 0.0f) * mix(way + 1);
    }
    if (!shape.has_strands) return;
    float* strands = pool.column(shape.strand_column()) + slot;
    (Uints::load(strands) + change).store(strands);
}

/// Takes particles through one step. One loop runs `accelerate` on some batches, and a second takes each
/// through the integrator, `collide` and `update`, and stores it where it was. In a single loop, all the
/// second part would wait for the first, and the processor could not look past it to the next batch. The few
/// that hit something leave their batch for a `HitQueue`, and are stepped again from the start with their
/// contacts.
template <class Hooks>
class StepPass {
public:
    StepPass(const Hooks& hooks, const Reporter& reporter, bool newborn)
        : hooks_{hooks},
          reporter_{reporter},
          pool_{reporter.layer.pool()},
          pass_{reporter.layer},
          newborn_{newborn},
          is_off_{reporter.layer.instance.stopped || reporter.layer.rate_scale() == 0},
          watched_{reporter.layer.state.watches_deaths()},
          follows_updates_{pool_.shape().has_displacements || pool_.shape().has_strands},
          whole_steps_{!newborn && !hooks.updates() && !watched_ &&
                       !reporter.layer.state.records(EventType::collision)},
          previous_column_{pool_.shape().has_previous ? pool_.shape().previous_column() : 0},
          heading_column_{pool_.shape().has_heading ? pool_.shape().heading_column() : 0},
          fresh_{mix(reporter.layer.step.number * draw_stride)},
          now_{reporter.layer.now()},
          before_{reporter.layer.before()},
          dt_{reporter.layer.step.dt},
          allowance_{watched_ ? death_allowance(dt_) : 0} {}

    /// Returns how many survive from slot `first` on. The dead stay in their slots, marked vacant.
    WICK_INLINE std::size_t run(std::size_t first, const Pool* next) const {
        std::size_t alive = 0;
        HitQueue hits{pool_};
        MotionCache cache;
        FetchAhead fetch_ahead{pool_, next};
        std::array<Found, batches_at_once> forces;
        for (const std::size_t pool_end = pool_.end(); first < pool_end;
             first += batches_at_once * lane_count) {
            const std::size_t end = least(first + batches_at_once * lane_count, pool_end);
            Found* found = forces.data();
            for (std::size_t slot = first; slot < end; slot += lane_count) {
                fetch_ahead(slot);
                find_forces(*found++, slot, forever);
            }
            found = forces.data();
            for (std::size_t slot = first; slot < end; slot += lane_count) {
                alive += step(slot, *found++, cache, hits);
                if (hooks_.collides() && hits.size() >= lane_count) [[unlikely]]
                    alive += Cold::step_hits(hooks_, reporter_, newborn_, hits, lane_count);
            }
        }
        if (hooks_.collides() && hits.size() > 0)
            alive += Cold::step_hits(hooks_, reporter_, newborn_, hits, 1);
        return alive;
    }

    /// A batch that has been moved, and how.
    struct Flight {
        Work work;
        BatchForces forces;
        Floats f1, f2;       ///< As in `Motion`.
        Hindrance hindrance; ///< Only if it is steered.
    };

    /// Moves a batch through all its contacts. None of it gets older than `until`.
    WICK_COLD WICK_KERNEL static Flight move_with_contacts(Hooks hooks, const Reporter& reporter,
                                                           bool newborn, std::size_t slot, Floats until) {
        const StepPass pass{hooks, reporter, newborn};
        MotionCache cache;
        Flight flight;
        Found found{};
        pass.find_forces(found, slot, until);
        flight.forces = {copy_of(found.forces.acceleration), found.forces.drag};
        pass.move_freely(flight, slot, cache, until);
        if constexpr (Hooks::may_steer) flight.hindrance.unhindered = flight.work.particle.velocity;
        Mask is_free = until < forever; // A whole step is only taken here by those that hit something.
        if (hooks.collides()) {
            Path path;
            pass.find_contacts(flight, path);
            is_free = is_free & (path.contacts.fraction > 1.0f);
            const Vec3s surface =
                resolve_contacts(hooks, pass.drawing_anew(), reporter, flight.work, flight.forces, path);
            if constexpr (Hooks::may_steer) flight.hindrance.surface = surface;
        }
        if constexpr (Hooks::may_steer)
            if (pass.is_corrected())
                flight.work.particle.position += found.correction * keep(is_free, flight.f1);
        return flight;
    }

    /// Steps the particles that hit something, in whole batches for as long as `fewest` are waiting.
    WICK_COLD WICK_KERNEL static std::size_t step_hits(Hooks hooks, const Reporter& reporter, bool newborn,
                                                       HitQueue& hits, std::size_t fewest) {
        const StepPass pass{hooks, reporter, newborn};
        std::size_t alive = 0;
        while (hits.size() >= fewest) {
            Flight flight = move_with_contacts(hooks, reporter, newborn, hits.pop_batch(), forever);
            pass.turn_launch(flight);
            alive += pass.finish(flight.work, flight.forces);
            hits.copy_back();
        }
        return alive;
    }

    /// Takes one batch through the step where it lies, contacts and all, as a shader must. It gives what
    /// `run` would.
    void step_in_place(std::size_t slot) const
        requires(Hooks::may_steer)
    {
        MotionCache cache;
        Found found;
        find_forces(found, slot, forever);
        Flight flight;
        set_out(flight, slot, found, cache);
        if (hooks_.collides()) {
            Work& work = flight.work;
            Path path;
            find_contacts(flight, path);
            if (is_corrected()) { // Those that hit something go without the correction.
                const Mask hit = path.contacts.fraction <= 1.0f;
                const Work corrected = work;
                move_freely(flight, slot, cache, forever);
                work.start_velocity = select(hit, work.start_velocity, corrected.start_velocity);
                work.particle.position = select(hit, work.particle.position, corrected.particle.position);
                find_contacts(flight, path);
            }
            flight.hindrance.unhindered = work.particle.velocity;
            flight.hindrance.surface =
                resolve_contacts(hooks_, drawing_anew(), reporter_, work, flight.forces, path);
            turn_launch(flight);
        }
        static_cast<void>(finish(flight.work, flight.forces));
    }

private:
    using Cold = StepPass<typename Hooks::Cold>;

    static constexpr std::size_t batches_at_once = 32;

    struct Found {
        BatchForces forces;
        [[no_unique_address]] std::conditional_t<Hooks::may_steer, Vec3s, Nothing>
            correction; ///< See `CourseLeg`.
    };

    [[nodiscard]] WICK_INLINE bool is_corrected() const {
        return hooks_.steers() && reporter_.layer.state.traits.steers_by_formula;
    }

    [[nodiscard]] WICK_INLINE Pass drawing_anew(const Reporter* reporter = nullptr) const {
        Pass pass = pass_;
        pass.fresh = fresh_;
        pass.inputs.events = reporter;
        pass.inputs.is_off = is_off_;
        return pass;
    }

    /// Loads all of a batch but its motion, with the age and the time of the end of each particle's step.
    WICK_INLINE void load_for_step(Work& work, std::size_t slot, Floats until) const {
        load_lives(work, pass_, slot, now_);
        work.dt = dt_;
        if (whole_steps_) [[likely]]
            return;
        Batch<>& p = work.particle;
        const Floats last_age = minimum(p.lifespan, until);
        const Floats age = minimum(select(p.age + allowance_ < p.lifespan, p.age, p.lifespan), until);
        const Floats remaining = last_age - maximum(before_ - load(pass_, birth_column, slot), 0.0f);
        work.active = p.lifespan > 0.0f;
        work.dt = maximum(newborn_ ? age : minimum(remaining, dt_), 0.0f);
        work.early = p.age - age;
        p.age = age;
    }

    /// Forces are sampled half a step on, which keeps springs and orbits from gaining energy.
    WICK_INLINE void find_forces(Found& found, std::size_t slot, Floats until) const {
        Work work;
        load_for_step(work, slot, until);
        load_motion(work, pass_);
        Batch<>& p = work.particle;
        Floats half = work.dt * 0.5f;
        p.position += p.velocity * half;
        p.age -= half;
        work.early += half;
        BatchForces forces{Vec3{}, 0.0f};
        hooks_.template run<Hook::accelerate>(pass_, work, forces);
        if constexpr (Hooks::may_steer) {
            if (hooks_.steers()) {
                p.age += half;
                const CourseLeg leg{hooks_, pass_, work};
                const Motion motion{forces.drag, work.dt};
                forces.acceleration += leg.acceleration(motion);
                found.correction = leg.correction(motion);
            }
        }
        found.forces.acceleration = copy_of(forces.acceleration);
        found.forces.drag = forces.drag;
    }

    /// Moves a batch under its forces as if nothing were in its way.
    WICK_INLINE void move_freely(Flight& flight, std::size_t slot, MotionCache& cache, Floats until) const {
        Work& work = flight.work;
        load_for_step(work, slot, until);
        const BatchForces& forces = flight.forces;
        const Motion& motion = cache.get(forces.drag, work.dt, work.active);
        load_motion(work, pass_);
        work.particle.position =
            motion.position(work.start_position, work.start_velocity, forces.acceleration);
        work.particle.velocity = motion.velocity(work.start_velocity, forces.acceleration);
        flight.f1 = motion.f1;
        flight.f2 = motion.f2;
    }

    /// Moves a batch through a whole step as if nothing were in its way.
    WICK_INLINE void set_out(Flight& flight, std::size_t slot, const Found& found, MotionCache& cache) const {
        flight.forces.acceleration = copy_of(found.forces.acceleration);
        flight.forces.drag = found.forces.drag;
        move_freely(flight, slot, cache, forever);
        if constexpr (Hooks::may_steer) {
            if (is_corrected()) { // So that colliders see the path that it takes.
                Work& work = flight.work;
                work.start_velocity += found.correction;
                work.particle.position = Motion{1.0f, flight.f1, flight.f2}.position(
                    work.start_position, work.start_velocity, flight.forces.acceleration);
            }
        }
    }

    /// Steps the particles of a batch that hit nothing, and queues the others. Returns how many are alive.
    WICK_INLINE std::size_t step(std::size_t slot, const Found& found, MotionCache& cache,
                                 HitQueue& hits) const {
        Flight flight;
        set_out(flight, slot, found, cache);
        if (hooks_.collides()) {
            Path path;
            find_contacts(flight, path);
            const Mask hit = flight.work.active & (path.contacts.fraction <= 1.0f);
            if (any(hit)) hits.push(slot, lane_bits(hit));
            flight.work.active = flight.work.active & ~hit;
        }
        return finish(flight.work, flight.forces);
    }

    /// Asks the colliders what is in the way.
    WICK_INLINE void find_contacts(Flight& flight, Path& path) const {
        Work& work = flight.work;
        path.contacts.forget_surfaces();
        begin_path(path, {work.start_position, work.start_velocity, flight.forces.acceleration, work.dt},
                   flight.f1, flight.f2, work.early);
        hooks_.template run<Hook::collide>(drawing_anew(), work, path);
    }

    WICK_INLINE void turn_launch([[maybe_unused]] const Flight& flight) const {
        if constexpr (Hooks::may_steer)
            if (hooks_.steers())
                bounce_launch(hooks_, reporter_.layer, flight.work.particle, flight.work.slot,
                              flight.hindrance);
    }

    /// Runs the `update` hooks, and stores the batch. Returns how many are alive.
    WICK_INLINE std::size_t finish(Work& work, const BatchForces& forces) const {
        const Floats age = work.particle.age;
        if (hooks_.updates()) {
            const Vec3s moved = work.particle.position - work.start_position;
            Nothing nothing;
            hooks_.template run<Hook::update>(drawing_anew(&reporter_), work, nothing);
            if (follows_updates_) [[unlikely]]
                follow_updates(pool_, work.slot, work.start_position, work.particle.position, moved);
        }
        if (previous_column_ != 0) [[unlikely]]
            store3(pass_, previous_column_, work.slot, work.start_position);
        if (heading_column_ != 0) [[unlikely]]
            keep_heading(work, forces);
        return store(work, age);
    }

    WICK_INLINE void keep_heading(const Work& work, const BatchForces& forces) const {
        // A particle at rest is left with the rounding of what its forces added and a surface took away.
        constexpr float noise_share = 0.01f;
        const Floats noise = longest_part(forces.acceleration) * work.dt * noise_share;
        if (!any(work.active & (longest_part(work.particle.velocity) <= maximum(noise, slow_speed)))) return;
        store_heading(pass_, heading_column_, work.slot, work.start_velocity, noise);
        store_heading(pass_, heading_column_, work.slot, work.particle.velocity, noise);
    }

    /// `age` is what the hooks were given; one of them may have changed it. Returns how many are alive.
    WICK_INLINE std::size_t store(const Work& work, Floats age) const {
        const Batch<>& p = work.particle;
        const Floats born = load(pass_, birth_column, work.slot);
        Mask alive = work.active & (p.age < p.lifespan) & ~is_broken(p);
        Floats birth = born;
        if (hooks_.updates()) {
            birth = select(bits_of(p.age) == bits_of(age), born, now_ - maximum(p.age, 0.0f));
            alive = alive & (now_ - birth < p.lifespan);
        }
        if (watched_ && any(work.active & ~alive)) [[unlikely]] {
            Batch<> last = p;
            last.age = age;
            report_deaths(reporter_, work.active & ~alive, work.slot, last);
        }
        if (hooks_.updates()) birth.store(pass_.at(birth_column, work.slot));
        store3(pass_, position_column, work.slot, p.position);
        store3(pass_, velocity_column, work.slot, p.velocity);
        select(alive, p.lifespan, vacant).store(pass_.at(lifespan_column, work.slot));
        return count_lanes(lane_bits(alive));
    }

    Hooks hooks_;
    const Reporter& reporter_;
    const Pool& pool_;
    Pass pass_;
    bool newborn_;
    bool is_off_;
    bool watched_;
    bool follows_updates_;
    bool whole_steps_; ///< Nothing can see a particle's last moments, so they are not run.
    std::size_t previous_column_, heading_column_; ///< 0 if there is none.
    std::uint32_t fresh_;
    float now_, before_, dt_, allowance_;
};

/// See `Stepper::advance`.
template <class Hooks>
WICK_COLD WICK_KERNEL std::size_t step_pass(const Hooks& hooks, const Reporter& reporter,
                                            const AdvanceRequest& request) {
    return StepPass{hooks, reporter, request.newborn}.run(request.first_slot, request.next);
}

} // namespace wick::detail::inline WICK_ISA

#include "../restore_macros.hpp"
