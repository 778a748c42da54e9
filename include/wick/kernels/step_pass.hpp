#pragma once

// The path for policies whose motion has no formula.

#include "closed_form.hpp"
#include "collision.hpp"
#include "hit_queue.hpp"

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
        change =
            change + (bits_of(jump < 0.0f) - bits_of(jump > 0.0f)) * mix(static_cast<std::uint32_t>(++axis));
    }
    if (!shape.has_strands) return;
    float* strands = pool.column(shape.strand_column()) + slot;
    (Uints::load(strands) + change).store(strands);
}

/// Takes particles through one step. Each batch is loaded once, goes through `accelerate`, the integrator,
/// `collide` and `update`, and is stored where it was. The few that hit something leave their batch for a
/// `HitQueue`, and are stepped again from the start with their contacts.
template <class Hooks>
class StepPass {
public:
    StepPass(const Hooks& hooks, const Reporter& reporter, bool newborn)
        : hooks_{hooks},
          reporter_{reporter},
          pool_{reporter.layer.pool()},
          pass_{reporter.layer},
          newborn_{newborn},
          watched_{reporter.layer.state.watches_deaths()},
          has_extras_{pool_.shape().has_previous || pool_.shape().has_heading},
          follows_updates_{pool_.shape().has_displacements || pool_.shape().has_strands},
          whole_steps_{!newborn && !hooks.updates() && !watched_ &&
                       !reporter.layer.state.records(EventType::collision)},
          fresh_{mix(reporter.layer.step.number * draw_stride)},
          now_{reporter.layer.now()},
          before_{reporter.layer.before()},
          dt_{reporter.layer.step.dt} {}

    /// Returns how many survive from slot `first` on. The dead stay in their slots, marked vacant.
    WICK_INLINE std::size_t run(std::size_t first) const {
        const std::size_t end = pool_.end();
        std::size_t alive = 0;
        HitQueue hits{pool_};
        MotionCache cache;
        Chunk<Hooks::chunk> c;
        for (std::size_t slot = first; slot < end; slot += Hooks::chunk * lane_count) {
            const std::size_t count = batches_in<Hooks::chunk>(slot, end);
            if (Hooks::chunk == 1 || slot == first) c.prepare(count);
            move_freely(c, slot, count, cache, forever);
            if (hooks_.collides())
                for_batches<Hooks::chunk>(count, [&](std::size_t k) WICK_LAMBDA {
                    const Mask hit = c.work[k].active & (c.paths[k].contacts.fraction <= 1.0f);
                    if (any(hit)) hits.push(c.work[k].slot, lane_bits(hit));
                    c.work[k].active = c.work[k].active & ~hit;
                });
            alive += finish(c, count);
            if (hooks_.collides() && hits.size() >= lane_count) [[unlikely]]
                alive += step_hits(hooks_, reporter_, newborn_, hits, lane_count);
        }
        if (hooks_.collides() && hits.size() > 0) alive += step_hits(hooks_, reporter_, newborn_, hits, 1);
        return alive;
    }

    /// The state that a batch would have at the given ages within the step, without its `update` hooks.
    WICK_INLINE static Work preview(const Hooks& hooks, const Reporter& reporter, bool newborn,
                                    std::size_t slot, Floats ages) {
        Chunk<1> c;
        move_with_contacts(hooks, reporter, newborn, slot, ages, c);
        return c.work[0];
    }

private:
    template <std::size_t Size>
    struct Chunk {
        std::array<Work, Size> work;
        std::array<BatchForces, Size> forces;
        std::array<Path, Size> paths;
        std::array<Floats, Size> ages; ///< At the end of each particle's step.

        /// Sets the parts that only need some value. A chunk that is in memory needs this only once.
        WICK_INLINE void prepare(std::size_t count) {
            for_batches<Size>(count, [&](std::size_t k) WICK_LAMBDA {
                work[k].launch = {Vec3{}, 0.0f, 0.0f};
                paths[k].contacts.forget_surfaces();
            });
        }
    };

    WICK_COLD WICK_KERNEL static void move_with_contacts(const Hooks& hooks, const Reporter& reporter,
                                                         bool newborn, std::size_t slot, Floats until,
                                                         Chunk<1>& out) {
        const StepPass pass{hooks, reporter, newborn};
        MotionCache cache;
        Chunk<1> c;
        c.prepare(1);
        pass.move_freely(c, slot, 1, cache, until);
        if (hooks.collides())
            resolve_contacts(hooks, pass.drawing_anew(), reporter, c.work[0], c.forces[0], c.paths[0]);
        out.work = c.work;
        out.forces = c.forces;
    }

    /// Steps the particles that hit something, in whole batches for as long as `fewest` are waiting.
    WICK_COLD WICK_KERNEL static std::size_t step_hits(const Hooks& hooks, const Reporter& reporter,
                                                       bool newborn, HitQueue& hits, std::size_t fewest) {
        const StepPass pass{hooks, reporter, newborn};
        std::size_t alive = 0;
        while (hits.size() >= fewest) {
            Chunk<1> c;
            move_with_contacts(hooks, reporter, newborn, hits.pop_batch(), forever, c);
            c.ages[0] = c.work[0].particle.age;
            alive += pass.finish(c, 1);
            hits.copy_back();
        }
        return alive;
    }

    [[nodiscard]] WICK_INLINE Pass drawing_anew(const Reporter* reporter = nullptr) const {
        Pass pass = pass_;
        pass.fresh = fresh_;
        pass.inputs.events = reporter;
        return pass;
    }

    /// Moves batches as if nothing were in their way, and asks the colliders what is. None gets older than
    /// `until`.
    template <class C>
    WICK_INLINE void move_freely(C& c, std::size_t slot, std::size_t count, MotionCache& cache,
                                 Floats until) const {
        for_batches<Hooks::chunk>(count, [&](std::size_t k) WICK_LAMBDA {
            c.ages[k] = to_mid_step(c.work[k], c.forces[k], slot + k * lane_count, until);
        });
        hooks_.template run<Hook::accelerate>(pass_, c.work.data(), c.forces.data(), count);
        for_batches<Hooks::chunk>(count, [&](std::size_t k) WICK_LAMBDA {
            Work& work = c.work[k];
            const Vec3s& acceleration = c.forces[k].acceleration;
            const Motion& motion = cache.get(c.forces[k].drag, work.dt, work.active);
            work.particle.position = motion.position(work.start_position, work.start_velocity, acceleration);
            work.particle.velocity = motion.velocity(work.start_velocity, acceleration);
            work.particle.age = c.ages[k];
            work.early = whole_steps_ ? 0.0f : work.early - work.dt * 0.5f;
            if (!hooks_.collides()) return;
            begin_path(c.paths[k], {work.start_position, work.start_velocity, acceleration, work.dt}, motion,
                       work.early);
        });
        if (hooks_.collides())
            hooks_.template run<Hook::collide>(drawing_anew(), c.work.data(), c.paths.data(), count);
    }

    /// Forces are sampled half a step on, which keeps springs and orbits from gaining energy.
    /// Returns the age at which each particle's step ends.
    WICK_INLINE Floats to_mid_step(Work& work, BatchForces& forces, std::size_t slot, Floats until) const {
        load_particles(work, pass_, slot, now_);
        Batch<>& p = work.particle;
        work.start_position = p.position;
        work.start_velocity = p.velocity;
        Floats age = p.age;
        work.dt = dt_;
        if (!whole_steps_) {
            const Floats last_age = minimum(p.lifespan, until);
            age = minimum(p.age, last_age);
            const Floats remaining = last_age - maximum(before_ - load(pass_, birth_column, slot), 0.0f);
            work.active = p.lifespan > 0.0f;
            work.dt = maximum(newborn_ ? age : minimum(remaining, dt_), 0.0f);
        }
        const Floats half = work.dt * 0.5f;
        p.position += p.velocity * half;
        work.early = whole_steps_ ? half : (p.age - age) + half;
        p.age = age - half;
        forces = {Vec3{}, 0.0f};
        return age;
    }

    template <class C>
    WICK_INLINE std::size_t finish(C& c, std::size_t count) const {
        std::array<Nothing, Hooks::chunk> nothing;
        const bool follows = hooks_.updates() && follows_updates_;
        std::array<Vec3s, Hooks::chunk> moved;
        if (Hooks::chunk == 1 || follows)
            for_batches<Hooks::chunk>(count, [&](std::size_t k) WICK_LAMBDA {
                moved[k] = c.work[k].particle.position - c.work[k].start_position;
            });
        hooks_.template run<Hook::update>(drawing_anew(&reporter_), c.work.data(), nothing.data(), count);
        std::size_t alive = 0;
        for_batches<Hooks::chunk>(count, [&](std::size_t k) WICK_LAMBDA {
            const Work& work = c.work[k];
            if (follows) [[unlikely]]
                follow_updates(pool_, work.slot, work.start_position, work.particle.position, moved[k]);
            alive += store(work, c.ages[k]);
            if (has_extras_) [[unlikely]]
                store_extras(work, c.forces[k]);
        });
        return alive;
    }

    WICK_INLINE void store_extras(const Work& work, const BatchForces& forces) const {
        const PoolShape& shape = pool_.shape();
        if (shape.has_previous) store3(pass_, shape.previous_column(), work.slot, work.start_position);
        if (!shape.has_heading) return;
        // A particle at rest is left with the rounding of what its forces added and a surface took away.
        constexpr float noise_share = 0.01f;
        store_heading(pass_, shape.heading_column(), work.slot, work.particle.velocity,
                      longest_part(forces.acceleration) * work.dt * noise_share);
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

    const Hooks& hooks_;
    const Reporter& reporter_;
    const Pool& pool_;
    Pass pass_;
    bool newborn_;
    bool watched_;
    bool has_extras_;
    bool follows_updates_;
    bool whole_steps_; ///< Nothing can see a particle's last moments, so they are not run.
    std::uint32_t fresh_;
    float now_, before_, dt_;
};

} // namespace wick::detail::inline WICK_ISA
