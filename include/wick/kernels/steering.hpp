#pragma once

// Joins the course that `steer` hooks prescribe to the motion that forces give. A pool holds their sum, so
// that colliders, events and looks need not know of courses.

#include "call.hpp"
#include "columns.hpp"
#include "integrator.hpp"

namespace wick::detail::inline WICK_ISA {

/// It takes a copy of the batch, so that the caller's can stay in registers.
template <class Hooks>
WICK_COLD WICK_KERNEL Course course_at(const Hooks& hooks, const Pass& pass, Batch<> batch, std::size_t slot,
                                       Floats age) {
    Work work;
    work.particle = batch;
    work.particle.age = maximum(age, 0.0f);
    work.particle.lifespan = maximum(batch.lifespan, tiny);
    work.active = uniform_mask(true);
    begin_work(work, slot);
    Course course{.paced_time = work.particle.age};
    hooks.template run<Hook::steer>(pass, work, course);
    return course;
}

/// The course of a batch over its `dt`, up to its age.
struct CourseLeg {
    Vec3s way, first_velocity, last_velocity;

    template <class Hooks>
    WICK_INLINE CourseLeg(const Hooks& hooks, const Pass& pass, const Work& work) {
        const Floats age = work.particle.age;
        const Course first = course_at(hooks, pass, work.particle, work.slot, age - work.dt);
        const Course last = course_at(hooks, pass, work.particle, work.slot, age);
        way = last.whole_offset() - first.whole_offset();
        first_velocity = first.whole_velocity();
        last_velocity = last.whole_velocity();
    }

    /// The steady acceleration that takes a stepped particle from the first velocity to the last, whatever
    /// the drag.
    [[nodiscard]] WICK_INLINE Vec3s acceleration(const Motion& motion) const {
        return (last_velocity - first_velocity * motion.decay) * (1.0f / maximum(motion.f1, tiny));
    }

    /// The velocity that makes up for what that acceleration misses of the way, as it does at a corner. Over
    /// a very short time that is only rounding.
    [[nodiscard]] WICK_INLINE Vec3s correction(const Motion& motion) const {
        constexpr float shortest = 1e-4f;
        const Vec3s missed = way - motion.position(Vec3{}, first_velocity, acceleration(motion));
        return select(motion.f1 > shortest, missed * (1.0f / maximum(motion.f1, shortest)), Vec3{});
    }
};

/// Puts a batch of newborns at the start of their course.
template <class Hooks>
WICK_COLD void join_course(const Hooks& hooks, const LayerView& layer, std::size_t slot) {
    const Pass pass{layer};
    Work work;
    load_work(work, pass, slot, layer.now());
    const Course course = course_at(hooks, pass, work.particle, slot, 0.0f);
    const Vec3s position = work.particle.position + course.whole_offset();
    const Vec3s velocity = work.particle.velocity - course.launch + course.whole_velocity();
    store3(pass, position_column, slot, position);
    store3(pass, velocity_column, slot, velocity);
    const PoolShape& shape = layer.pool().shape();
    if (shape.has_previous) store3(pass, shape.previous_column(), slot, position);
    if (shape.has_heading) store_heading(pass, shape.heading_column(), slot, velocity, 0.0f);
}

/// Two velocities that tell what the contacts of a step did to a batch.
struct Hindrance {
    Vec3s unhindered; ///< What it would have without them.
    Vec3s surface;    ///< That of what it met last.
};

/// Does to the launch velocity of a batch what contacts did to its velocity, as seen from the surface. So a
/// speed over life goes on slowing what has bounced, and does not pull it back.
template <class Hooks>
WICK_COLD void bounce_launch(const Hooks& hooks, const LayerView& layer, Batch<> batch, std::size_t slot,
                             Hindrance met) {
    if (layer.state.traits.launch_word == Traits::absent) return;
    const Pass pass{layer};
    const Course course = course_at(hooks, pass, batch, slot, batch.age);
    if (!course.follows_launch) return; // It then says only how far along its path a particle is.
    const Vec3s push = normalize(batch.velocity - met.unhindered);
    const Floats before = dot(met.unhindered - met.surface, push);
    const Floats kept = clamp(dot(batch.velocity - met.surface, push) / minimum(before, -tiny), -1.0f, 1.0f);
    const Rotations back{course.turn.axis * -1.0f, course.turn.w};
    const Vec3s normal = back(push);
    const std::size_t column = data_column + layer.state.traits.launch_word;
    const Vec3s launch = load3(pass, column, slot);
    store3(pass, column, slot, launch + normal * keep(before < 0.0f, dot(launch, normal) * (kept - 1.0f)));
}

} // namespace wick::detail::inline WICK_ISA
