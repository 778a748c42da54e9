#pragma once

// The path for every other policy: one pass that loads a batch, runs the hooks, integrates, and stores the
// survivors side by side.

#include "closed_form.hpp"
#include "collision.hpp"

namespace wick::detail::inline WICK_ISA {

template <class Hooks>
class FusedPass {
public:
    FusedPass(const Hooks& hooks, const Reporter& reporter, bool newborn)
        : hooks_{hooks},
          reporter_{reporter},
          sim_{reporter.sim},
          stage_{sim_},
          shape_{sim_.pool.shape()},
          newborn_{newborn},
          watched_{sim_.watches_deaths()},
          now_{sim_.progress.now},
          before_{sim_.progress.before},
          dt_{sim_.progress.dt} {}

    /// Returns how many survive from slot `first` on.
    WICK_INLINE std::size_t run(std::size_t first) const {
        Stage fresh = stage_;
        fresh.fresh = mix(sim_.progress.steps * draw_stride);
        Stage raising = fresh;
        raising.reporter = &reporter_;

        const std::size_t end = sim_.pool.end();
        std::size_t kept = first;
        for (std::size_t slot = first; slot < end; slot += Hooks::chunk * lane_count) {
            std::array<Work, Hooks::chunk> work;
            std::array<BatchForces, Hooks::chunk> forces;
            std::array<Path, Hooks::chunk> paths;
            std::array<Floats, Hooks::chunk> ages;
            std::array<Nothing, Hooks::chunk> nothing;
            const std::size_t count = batches_in<Hooks::chunk>(slot, end);

            for (std::size_t k = 0; k < count; ++k)
                ages[k] = to_mid_step(work[k], forces[k], slot + k * lane_count);
            hooks_.template run<Hook::accelerate>(stage_, work.data(), forces.data(), count);
            for (std::size_t k = 0; k < count; ++k) integrate(work[k], forces[k], ages[k], paths[k]);
            if (hooks_.collides()) {
                hooks_.template run<Hook::collide>(fresh, work.data(), paths.data(), count);
                for (std::size_t k = 0; k < count; ++k)
                    if (any(work[k].active & (paths[k].contacts.fraction <= 1.0f))) {
                        work[k].particle =
                            resolve_contacts(hooks_, fresh, reporter_, work[k], forces[k], paths[k]);
                        ages[k] = work[k].particle.age;
                    }
            }
            hooks_.template run<Hook::update>(raising, work.data(), nothing.data(), count);
            for (std::size_t k = 0; k < count; ++k) kept += store_survivors(work[k], ages[k], kept);
        }
        sim_.pool.set_end(kept);
        return kept - first;
    }

private:
    /// Forces are sampled half a step on, which keeps springs and orbits from gaining energy.
    /// Returns the age at which each particle's step ends.
    WICK_INLINE Floats to_mid_step(Work& work, BatchForces& forces, std::size_t slot) const {
        load_work(work, stage_, slot, now_);
        Batch<>& p = work.particle;
        const Floats age = minimum(p.age, p.lifespan);
        const Floats remaining = p.lifespan - maximum(before_ - load(stage_, birth_column, slot), 0.0f);
        work.active = p.lifespan > 0.0f;
        work.dt = maximum(newborn_ ? age : minimum(remaining, dt_), 0.0f);
        const Floats half = work.dt * 0.5f;
        p.position += p.velocity * half;
        p.age = age - half;
        forces = {Vec3{}, 0.0f};
        return age;
    }

    WICK_INLINE void integrate(Work& work, const BatchForces& forces, Floats age, Path& path) const {
        const Motion motion{forces.drag, work.dt};
        work.particle.position =
            motion.position(work.start_position, work.start_velocity, forces.acceleration);
        work.particle.velocity = motion.velocity(work.start_velocity, forces.acceleration);
        work.particle.age = age;
        if (!hooks_.collides()) return;
        const Vec3s none{Vec3{}};
        path.contacts = {2.0f, none, none, 0.0f, 0.0f, 0.0f, 0.0f, none, none};
        begin_path(path, {work.start_position, work.start_velocity, forces.acceleration, work.dt}, motion);
    }

    /// `age` is what the hooks were given; one of them may have changed it.
    WICK_INLINE std::size_t store_survivors(const Work& work, Floats age, std::size_t to) const {
        const Batch<>& p = work.particle;
        const Floats born = load(stage_, birth_column, work.slot);
        const Floats birth = select(bits_of(p.age) == bits_of(age), born, now_ - maximum(p.age, 0.0f));
        const Mask alive = work.active & (p.age < p.lifespan) & (now_ - birth < p.lifespan) & ~is_broken(p);
        if (shape_.has_previous) store3(stage_, shape_.previous_column(), work.slot, work.start_position);

        if (all(alive)) [[likely]] {
            store(work, birth, to, StoreAll{});
            return lane_count;
        }
        if (const Mask died = work.active & ~alive; watched_ && any(died)) {
            if (shape_.has_vacancies) note_vacancies(sim_, died, born + age);
            Batch<> last = p;
            last.age = age;
            if (sim_.records(EventType::death))
                raise(reporter_, died, EventType::death, work.slot, last, 0U, Vec3{});
        }
        store(work, birth, to, Packer{lane_bits(alive)});
        return count_lanes(lane_bits(alive));
    }

    template <class Put>
    WICK_INLINE void store(const Work& work, Floats birth, std::size_t to, const Put& put) const {
        store_batch(stage_, to, work.particle, birth, put);
        for (std::size_t c = data_column; c < columns_; ++c)
            put.store(Uints::load(stage_.at(c, work.slot)), stage_.at(c, to));
    }

    const Hooks& hooks_;
    const Reporter& reporter_;
    Simulation& sim_;
    Stage stage_;
    PoolShape shape_;
    std::size_t columns_ = shape_.columns();
    bool newborn_;
    bool watched_;
    float now_, before_, dt_;
};

} // namespace wick::detail::inline WICK_ISA
