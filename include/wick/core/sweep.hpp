#pragma once

#include "../math/traceable.hpp"

#include <array>
#include <cstdint>
#include <utility>

#include "../hide_macros.hpp"

namespace wick {
namespace detail {

/// The fraction of a path that meets nothing: any above 1 would do.
inline constexpr float no_contact = 2;

/// Above this cosine, a surface faces the same way as another. Rounding makes a path that slides on a surface
/// seem to enter it, again and again, so such contacts count only if they are deep.
inline constexpr float same_surface = 0.999999f;

/// How far a path that slides on a surface can seem to be behind it: a share of the coordinates, which are
/// taken to be at least `least_extent`, and a share of the path's length for the angle of `same_surface`.
inline constexpr float slide_rounding = 0x1p-19f;
inline constexpr float least_extent = 8;
inline constexpr float slide_slope = 2e-3f;

} // namespace detail

/// Where a particle's path meets a surface, and what the surface does to it.
struct Contact {
    float fraction = 0;    ///< How far along the path, from 0 to 1.
    Vec3 point{};          ///< On the surface. The particle goes on from here.
    Vec3 normal{0, 1, 0};  ///< Out of the surface; any length.
    float restitution = 0; ///< The share of the approach speed that comes back.
    float friction = 0;    ///< Coulomb's coefficient.
    bool kill = false;
    std::uint32_t tag = 0; ///< Passed on to the event.
};

namespace detail {

/// When a path is flown, in seconds.
template <class Real>
struct PathTiming {
    Real duration{};
    Real before_end{}; ///< From its start to the end of the step.
    Real lead_time{};  ///< What the starting velocity is multiplied by. Drag makes it less than the duration.
};

struct FoundContact : Contact {
    Vec3 velocity{}; ///< The surface's. `point` is where the spot that was hit is at the end of the step.
    bool is_cast = false; ///< Its hook may not notice a path that starts on the surface.
};

} // namespace detail

/// The path that `collide` tests. The engine responds to the earliest contact that any hook reports, and
/// then asks them all again about the rest of the step.
class Sweep {
public:
    Sweep(Vec3 start, Vec3 end, Vec3 support, Vec3 second_support, detail::PathTiming<float> timing = {})
        : from{start}, to{end}, supports_{support, second_support}, timing_{timing} {}

    /// Reports a contact. A ray may miss the surface that it starts on, so the particle is left a hair's
    /// breadth clear of it: about a millionth of its coordinates, and at least 1.5e-5.
    void hit(Contact contact) { keep_earliest(contact, true, from); }

    /// Reports a contact if the path ends behind the plane through `plane.point` with `plane.normal`, and
    /// works out its fraction and point. For a heightmap, give the tangent plane below `to`.
    void hit_plane(Contact plane);

    /// For a collider that moves. The path becomes the one that is seen from it, so test the path against the
    /// collider as it is at the end of the step. Contacts that are reported afterwards push the particle.
    void move_with(Vec3 velocity) {
        const Vec3 change = velocity - std::exchange(velocity_, velocity);
        from += change * timing_.before_end;
        to += change * (timing_.before_end - timing_.duration);
    }

    glm::vec3 from;
    glm::vec3 to;

private:
    /// Its fraction is above 1 if there is none.
    friend const detail::FoundContact& earliest_contact(const Sweep& sweep) { return sweep.first_; }

    /// Whether an end of the path is further behind a plane than a slide on it could be.
    [[nodiscard]] bool is_deep(Vec3 origin, Vec3 normal) const {
        const float extent = detail::length(from) + detail::length(origin) + detail::least_extent;
        return detail::most(detail::dot(origin - from, normal), detail::dot(origin - to, normal)) >
               detail::mul(extent, detail::slide_rounding) +
                   detail::mul(detail::length(Vec3{to} - from), detail::slide_slope);
    }

    /// Depth counts from `origin`. A ray's own point may be too rough for that.
    void keep_earliest(Contact contact, bool is_cast, Vec3 origin) {
        contact.fraction = detail::limit(contact.fraction, 0.0f, 1.0f);
        contact.normal = detail::normalize(contact.normal, {0, 1, 0});
        for (const Vec3& support : supports_)
            if (detail::dot(contact.normal, support) > detail::same_surface &&
                !is_deep(origin, contact.normal))
                return;
        if (contact.fraction < first_.fraction) first_ = {contact, velocity_, is_cast};
    }

    std::array<Vec3, 2> supports_;
    detail::PathTiming<float> timing_;
    Vec3 velocity_;
    detail::FoundContact first_{{.fraction = detail::no_contact}};
};

inline void Sweep::hit_plane(Contact plane) {
    const Vec3 normal = detail::normalize(plane.normal, {0, 1, 0});
    const float end = detail::dot(to - plane.point, normal);
    if (!(end < 0)) return;
    const float start = detail::most(detail::dot(from - plane.point, normal), 0.0f);
    plane.fraction = start / (start - end);
    const Vec3 at = from + (Vec3{to} - from) * plane.fraction;
    const Vec3 origin = plane.point;
    plane.point = at - normal * detail::dot(at - origin, normal);
    keep_earliest(plane, false, origin);
}

inline namespace WICK_ISA {

/// A `Contact` in each lane. The normal must have unit length.
struct BatchContact {
    Floats fraction;
    Vec3s point;
    Vec3s normal;
    Floats restitution;
    Floats friction;
    bool kill;
    std::uint32_t tag;
};

} // namespace WICK_ISA

namespace detail::inline WICK_ISA {

/// What a stock collider knows of itself at a contact.
struct Solid {
    /// How far from the origin its own numbers reach, since its contacts hold their rounding.
    float extent = 0;
    /// From the path's start to its next nearest way out.
    Floats detour = forever;
};

/// The earliest contact in each lane, and the surfaces that each lane slides on.
struct Contacts {
    Floats fraction; ///< Above 1 where there is none.
    Vec3s point, normal;
    Floats restitution, friction;
    Vec3s velocity;
    Floats kill, is_cast; ///< 0 or 1.
    Floats tag;           ///< As bits.
    Vec3s support, second_support;
    Vec3s last_normal;          ///< Of the contact that the path starts from, if any.
    Floats detour, last_detour; ///< As in `Solid`.
    /// Without it no lane has a support, and the compiler can drop those tests from a step's first sweep.
    bool has_rebounded;

    WICK_INLINE void forget_surfaces() {
        point = normal = velocity = support = second_support = last_normal = Vec3{};
        restitution = friction = kill = is_cast = tag = detour = last_detour = 0.0f;
        has_rebounded = false;
    }

    /// Has the next path tested against the surfaces that it slides on too, where rounding could take it
    /// through them.
    void let_go(Mask where) {
        support = select(where, Vec3{}, support);
        second_support = select(where, Vec3{}, second_support);
    }
};

/// A batch's path through what is left of the step, and the contacts found on it.
struct Path {
    Vec3s from, lead, bend;
    PathTiming<Floats> timing;
    Contacts contacts;
};

/// How much of a `Path`, from its start, is lanes.
inline constexpr std::size_t path_lane_bytes = offsetof(Path, contacts) + offsetof(Contacts, has_rebounded);

} // namespace detail::inline WICK_ISA

inline namespace WICK_ISA {

/// A `Sweep` in each lane, with the curve of the path: it is at `from + lead * u + bend * u * u` for u from
/// 0 to 1.
class BatchSweep {
public:
    WICK_INLINE explicit BatchSweep(detail::Path& path)
        : from{path.from},
          to{path.from + (path.lead + path.bend)},
          lead{path.lead},
          bend{path.bend},
          timing_{path.timing},
          first_{path.contacts} {}

    [[nodiscard]] WICK_INLINE Vec3s at(Floats u) const { return from + (lead + bend * u) * u; }

    /// Where the path starts from a contact with a surface that has this unit normal, or slides along one.
    [[nodiscard]] WICK_INLINE Mask touches(Vec3 normal) const {
        return maximum(dot(first_.last_normal, normal), dot(first_.second_support, normal)) >
               detail::same_surface;
    }

    void hit(Mask where, const BatchContact& contact) { keep_earliest(where, contact, true, {}); }

    WICK_INLINE void move_with(Vec3 velocity) {
        if (!detail::may_hold(velocity != velocity_)) return;
        const Vec3s change = velocity - std::exchange(velocity_, velocity);
        from += change * timing_.before_end;
        lead -= change * timing_.lead_time;
        bend -= change * (timing_.duration - timing_.lead_time);
        to = from + (lead + bend);
    }

    Vec3s from, to, lead, bend;

private:
    /// For a hook that has other hooks test the path.
    WICK_INLINE friend detail::Path path_of(const BatchSweep& sweep) {
        return {sweep.from, sweep.lead, sweep.bend, sweep.timing_, sweep.first_};
    }

    WICK_INLINE friend void take_contacts(BatchSweep& sweep, const detail::Path& path) {
        sweep.first_ = path.contacts;
    }

    /// For colliders that notice a path that starts on them or inside them.
    WICK_INLINE friend void hit_exactly(BatchSweep& sweep, Mask where, const BatchContact& contact,
                                        const detail::Solid& solid) {
        sweep.keep_earliest(where, contact, false, solid);
    }

    /// Where an end of the path is further behind a plane than a slide on it could be.
    [[nodiscard]] WICK_INLINE Mask is_deep(const Vec3s& point, const Vec3s& normal, float extent) const {
        const Vec3s chord = lead + bend;
        return dot(point - from, normal) - minimum(dot(chord, normal), 0.0f) >
               (length(from) + extent + detail::least_extent) * detail::slide_rounding +
                   length(chord) * detail::slide_slope;
    }

    /// Where the whole path is held to this very plane, and not to another that is parallel to it.
    WICK_INLINE friend Mask slides_on(const BatchSweep& sweep, const Vec3s& point, const Vec3s& normal,
                                      float extent) {
        const detail::Contacts& c = sweep.first_;
        if (!c.has_rebounded) return detail::uniform_mask(false);
        const Mask parallel =
            ~(maximum(dot(normal, c.support), dot(normal, c.second_support)) <= detail::same_surface);
        return any(parallel) ? parallel & ~sweep.is_deep(point, normal, extent) : parallel;
    }

    /// Where the path starts from a contact with a surface that faces straight against this unit normal.
    WICK_INLINE friend Mask comes_against(const BatchSweep& sweep, const Vec3s& normal) {
        if (!sweep.first_.has_rebounded) return detail::uniform_mask(false);
        return dot(sweep.first_.last_normal, normal) < -detail::same_surface;
    }

    /// Of two solids that put a particle into each other, the one with the shorter detour takes that instead.
    WICK_INLINE friend Mask gives_way(const BatchSweep& sweep, Floats detour) {
        return detour <= sweep.first_.last_detour;
    }

    WICK_INLINE void keep_earliest(Mask where, const BatchContact& contact, bool is_cast,
                                   const detail::Solid& solid) {
        const Floats fraction = clamp(contact.fraction, 0.0f, 1.0f);
        // A ray's own point may be too rough to count a depth from.
        const Mask take = where & (fraction < first_.fraction) &
                          ~slides_on(*this, is_cast ? from : contact.point, contact.normal, solid.extent);
        first_.fraction = select(take, fraction, first_.fraction);
        first_.point = select(take, contact.point, first_.point);
        first_.normal = select(take, contact.normal, first_.normal);
        first_.restitution = select(take, contact.restitution, first_.restitution);
        first_.friction = select(take, contact.friction, first_.friction);
        first_.kill = select(take, contact.kill ? 1.0f : 0.0f, first_.kill);
        first_.velocity = select(take, velocity_, first_.velocity);
        first_.is_cast = select(take, is_cast ? 1.0f : 0.0f, first_.is_cast);
        first_.tag = select(take, detail::from_bits(contact.tag), first_.tag);
        first_.detour = select(take, solid.detour, first_.detour);
    }

    const detail::PathTiming<Floats>& timing_;
    Vec3 velocity_;
    detail::Contacts& first_;
};

} // namespace WICK_ISA
} // namespace wick

#include "../restore_macros.hpp"
