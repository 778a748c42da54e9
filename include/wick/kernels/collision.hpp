#pragma once

// The response to the contacts that `collide` hooks report.

#include "../simulation/reporter.hpp"
#include "call.hpp"
#include "integrator.hpp"
#include "ray_casts.hpp"

namespace wick::detail::inline WICK_ISA {

/// A particle whose next hop would be shorter than this many seconds comes to rest instead. Being a time,
/// it suits metres and pixels alike.
inline constexpr float shortest_hop = 0.02f;

/// A particle with more contacts than this in one step waits at the last for the next step, and moves
/// only with the surface.
inline constexpr std::uint32_t most_contacts = 16;

/// The same in a crowd that is too large for its layer's `Effort`. It is enough to settle in a corner.
inline constexpr std::uint32_t fewest_contacts = 4;

/// A particle's first contacts in a step are part of its ordinary cost. Each further one counts as this many
/// particles, and as more if it is recorded.
inline constexpr std::uint32_t ordinary_contacts = 2;
inline constexpr std::uint64_t work_of_contact = 4;
inline constexpr std::uint64_t work_of_recorded_contact = 16;

/// What the time of a hop is multiplied by. A hop under gravity takes twice the rise over the speed, and the
/// thousandth more puts one that rounding leaves just short of a whole step on the side of resting.
inline constexpr float hop_margin = 2.001f;

/// A particle that meets a surface at less than this share of its speed only grazes it, and raises no event.
inline constexpr float grazing_share = 1e-4f;

/// Nor does one that meets it at less than this speed, which is what rounding can leave of a stop.
inline constexpr float slowest_blow = 1e-5f;

/// A particle that leaves a contact with less than this share of the speeds that met there has stopped.
inline constexpr float speed_rounding = 0x1p-19f;

/// `time_at` stops when a correction changes drag times time by less than this. Newton's method squares the
/// error, so what is left is below a float's precision.
inline constexpr float settled_decay = 1e-3f;

/// Keeps a division finite where drag has taken all of a particle's speed.
inline constexpr float least_decay = 1e-6f;

/// A flight under constant forces, from the start of the step or from a contact.
struct Leg {
    Vec3s position, velocity, acceleration;
    Floats duration;
};

/// `f1` and `f2` are as in `Motion`, and `early` is how long before the end of the step the leg ends.
WICK_INLINE void begin_path(Path& path, const Leg& leg, Floats f1, Floats f2, Floats early) {
    path.from = leg.position;
    path.lead = leg.velocity * f1;
    path.bend = leg.acceleration * f2;
    path.timing = {leg.duration, leg.duration + early, f1};
    path.contacts.fraction = no_contact;
}

/// The time at which a leg has gone `fraction` of its path. Under drag the path's parameter is
/// f1(t) / f1(duration), which Newton's method inverts from below.
inline Floats time_at(Floats fraction, Floats drag, Floats duration) {
    const Floats wanted = fraction * Motion{drag, duration}.f1;
    Floats t = wanted;
    Mask unsettled = drag > 0.0f;
    const auto improve = [&]() WICK_LAMBDA {
        const Motion motion{drag, t};
        const Floats better =
            clamp(t + (wanted - motion.f1) / maximum(motion.decay, least_decay), 0.0f, duration);
        const Mask still_rising = (better - t) * drag > settled_decay;
        t = select(unsettled, better, t);
        unsettled = unsettled & still_rising;
    };
    repeat(20, [&]() WICK_LAMBDA { return unsettled; }, improve, t, unsettled);
    return t;
}

/// What draws a particle toward a surface: its forces, or its slide along another, as down a slope to a wall.
inline Floats pull_toward(const Vec3s& normal, const Vec3s& acceleration, const Vec3s& arriving) {
    return maximum(-minimum(dot(acceleration, normal), dot(arriving, normal)), 0.0f);
}

/// The most that friction can brake a particle in the crease between a contact and its support. Each side
/// bears its own part of the load.
inline Floats crease_friction(const Contacts& contact, Floats support_friction, const Vec3s& acceleration) {
    const Floats cosine = dot(contact.normal, contact.support);
    const Floats on_contact = -dot(acceleration, contact.normal);
    const Floats on_support = -dot(acceleration, contact.support);
    return (maximum(contact.friction, 0.0f) * maximum(on_contact - on_support * cosine, 0.0f) +
            maximum(support_friction, 0.0f) * maximum(on_support - on_contact * cosine, 0.0f)) /
           maximum(1.0f - cosine * cosine, 1 - same_surface);
}

/// The leg that follows a contact reached at `velocity`. Updates the surfaces that the lanes in `hit` slide
/// on. `arriving` is the acceleration of the leg before, with what friction added to it.
inline Leg rebound(Contacts& contact, Mask hit, const Vec3s& velocity, const Vec3s& arriving,
                   const BatchForces& forces, Floats support_friction, Floats left) {
    const Vec3s& normal = contact.normal;
    const Floats inward = -dot(velocity, normal);
    const Floats pull = maximum(-dot(forces.acceleration, normal), 0.0f);
    const Floats friction = maximum(contact.friction, 0.0f);

    // A contact while moving away means that the particle would be back within the step. Under drag, that
    // is so for hops that would otherwise outlast it.
    const Motion motion{forces.drag, left};
    const Floats longest_hop = motion.f2 * hop_margin / maximum(motion.f1, tiny);
    const Mask approaching = inward > 0.0f;
    const Floats bounce = select(approaching, inward * maximum(contact.restitution, 0.0f), -inward);
    const Mask rests = bounce + bounce <= pull_toward(normal, forces.acceleration, arriving) *
                                              maximum(keep(~approaching, longest_hop), shortest_hop);
    const Floats outward = keep(~rests, bounce);

    const Vec3s along = velocity + normal * inward;
    const Floats grip = friction * maximum(inward + outward, 0.0f);
    const Floats kept = maximum(1.0f - grip / maximum(length(along), tiny), 0.0f);
    Leg leg{contact.point, along * kept + normal * outward, forces.acceleration + normal * keep(rests, pull),
            left};

    // Pressed against two surfaces, a particle can only follow the crease between them.
    const Mask wedged = rests & (dot(leg.velocity + leg.acceleration * left, contact.support) < 0.0f) &
                        (dot(normal, contact.support) <= same_surface);
    Floats most_braking = friction * pull;
    if (any(wedged)) {
        const Vec3s crease = normalize(cross(normal, contact.support));
        leg.velocity = select(wedged, crease * dot(leg.velocity, crease), leg.velocity);
        leg.acceleration = select(wedged, crease * dot(forces.acceleration, crease), leg.acceleration);
        most_braking =
            select(wedged, crease_friction(contact, support_friction, forces.acceleration), most_braking);
    }
    contact.second_support = select(hit & wedged, contact.support, Vec3{});
    // Rounding can leave a particle just behind a surface that it does not leave, to meet it again and again.
    const Mask repeats = (contact.fraction <= 0.0f) & (dot(normal, contact.last_normal) > same_surface);
    contact.support = select(hit & (rests | repeats), normal, Vec3{});
    contact.last_normal = normal;
    contact.last_detour = contact.detour;
    contact.has_rebounded = true;

    // Sliding friction opposes the velocity that the leg would end with, and never reverses it.
    const Vec3s slide = motion.velocity(leg.velocity, leg.acceleration);
    const Floats braking = minimum(most_braking, length(slide) / maximum(motion.f1, tiny));
    leg.acceleration -= normalize(slide) * keep(rests, braking);
    return leg;
}

/// Whether a contact is a blow worth an event, and not the touch of a particle that lies on the surface.
/// `velocity` is relative to the surface, and so holds the rounding of the surface's own, and of what
/// friction took from the forces. A fall from no higher than rounding can leave a particle, as a shift of the
/// origin does, is no blow however slow it was.
inline Mask is_impact(const Contacts& contact, const Vec3s& velocity, const Vec3s& acceleration,
                      const Vec3s& arriving) {
    const Vec3s& normal = contact.normal;
    const Floats inward = -dot(velocity, normal);
    const Floats pull = pull_toward(normal, acceleration, arriving);
    const Floats speeds = length(velocity) + length(contact.velocity) + length(acceleration) * shortest_hop;
    return (inward + inward > pull * shortest_hop) &
           (inward * inward > (pull + pull) * clearance_at(contact)) &
           (inward > maximum(speeds * grazing_share, slowest_blow));
}

/// Follows a batch from contact to contact, to the end of the step. Returns the velocity of the surface that
/// each met last.
template <class Hooks>
WICK_INLINE Vec3s resolve_contacts(const Hooks& hooks, const Pass& pass, const Reporter& reporter, Work& work,
                                   const BatchForces& forces, Path& path) {
    LayerState& state = reporter.layer.state;
    const bool is_recorded = state.records(EventType::collision);
    const Mask active = work.active;
    Batch<>& p = work.particle;
    Leg leg{work.start_position, work.start_velocity, forces.acceleration, work.dt};
    Floats last_friction = 0.0f;
    Vec3s last_surface_velocity = Vec3{};
    Vec3s met_velocity = Vec3{};
    const Uints mixed_id = BatchSubject{work, pass.inputs.seed.for_id}.mixed();
    const bool may_cast = may_be_set(path.contacts.is_cast);
    const auto hits = [&]() WICK_LAMBDA { return work.active & (path.contacts.fraction <= 1.0f); };
    std::uint32_t round = 0;
    const auto meet = [&]() WICK_LAMBDA {
        const Mask hit = hits();
        if (++round > ordinary_contacts)
            state.work +=
                (is_recorded ? work_of_recorded_contact : work_of_contact) * count_lanes(lane_bits(hit));

        const Mask cast = hit & (path.contacts.is_cast > 0.0f);
        const Mask cramped = may_cast && any(cast) ? stand_clear(hooks, pass, work, path, cast) : cast;
        const Floats t = time_at(keep(hit, path.contacts.fraction), forces.drag, leg.duration);
        const Floats left = maximum(leg.duration - t, 0.0f);
        Batch<> then = p;
        const Vec3s surface_velocity = path.contacts.velocity;
        path.contacts.point -= surface_velocity * (left + work.early);
        then.position = path.contacts.point;
        then.velocity = Motion{forces.drag, t}.velocity(leg.velocity, leg.acceleration);
        then.age = maximum(p.age - left, 0.0f);
        // The response is that to a surface at rest, as seen from the surface.
        const Vec3s approach = then.velocity - surface_velocity;
        const Vec3s wind = surface_velocity * forces.drag;
        const BatchForces felt{forces.acceleration - wind, forces.drag};
        const Vec3s arriving = leg.acceleration - wind;
        const Mask killed = hit & (path.contacts.kill > 0.0f);
        if (is_recorded)
            raise(reporter, killed | (hit & is_impact(path.contacts, approach, felt.acceleration, arriving)),
                  EventType::collision, work.slot, then, bits_of(path.contacts.tag), path.contacts.normal);

        // Friction brakes toward this surface's velocity, so a support that has another cannot add to it.
        const Mask move_together = longest_part(surface_velocity - last_surface_velocity) == 0.0f;
        leg = rebound(path.contacts, hit, approach, arriving, felt, keep(move_together, last_friction), left);
        last_friction = path.contacts.friction;
        last_surface_velocity = surface_velocity;
        if constexpr (Hooks::may_steer) met_velocity = select(hit, surface_velocity, met_velocity);
        if (may_cast && any(cramped)) path.contacts.let_go(cramped);
        leg.velocity += surface_velocity;
        const Floats noise = (longest_part(approach) + longest_part(surface_velocity)) * speed_rounding;
        leg.velocity = select(longest_part(leg.velocity) < noise, Vec3{}, leg.velocity);
        leg.acceleration += wind;
        const Motion motion{forces.drag, left};
        p.position =
            select(killed, then.position,
                   select(hit, motion.position(leg.position, leg.velocity, leg.acceleration), p.position));
        p.velocity = select(killed, then.velocity,
                            select(hit, motion.velocity(leg.velocity, leg.acceleration), p.velocity));
        p.age = select(killed, then.age, p.age);
        p.kill(killed);
        work.early += keep(killed, left);

        work.active = hit & ~killed;
        work.mixed_id = mix(work.mixed_id + draw_stride); // Each contact draws anew.
        begin_path(path, leg, motion.f1, motion.f2, work.early);
        hooks.template run<Hook::collide>(pass, work, path);
    };
    const std::size_t affordable = state.effort.contacts / most<std::size_t>(state.pool.alive(), 1);
    repeat(static_cast<std::uint32_t>(limit<std::size_t>(affordable, fewest_contacts, most_contacts)), hits,
           meet, p.position, p.velocity, p.age, p.lifespan, work.active, work.early, work.mixed_id, leg, path,
           last_friction, last_surface_velocity, met_velocity);
    if (const Mask waits = hits(); any(waits)) {
        p.position = select(waits, leg.position + path.contacts.velocity * leg.duration, p.position);
        p.velocity = select(waits, leg.velocity, p.velocity);
    }
    work.mixed_id = mixed_id;
    work.active = active;
    return met_velocity;
}

} // namespace wick::detail::inline WICK_ISA
