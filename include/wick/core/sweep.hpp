#pragma once

#include "../math/vectors.hpp"

#include <array>
#include <cstdint>

namespace wick {
namespace detail {

/// The fraction of a path that meets nothing: any above 1 would do.
inline constexpr float no_contact = 2;

/// Above this cosine, a contact is with a surface that the particle already slides on. Rounding makes such
/// a path seem to enter the surface, again and again.
inline constexpr float same_surface = 0.999999f;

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

/// The path that `collide` tests. The engine responds to the earliest contact that any hook reports, and
/// then asks them all again about the rest of the step.
class Sweep {
public:
    Sweep(Vec3 start, Vec3 end, Vec3 support, Vec3 second_support)
        : from{start}, to{end}, supports_{support, second_support} {}

    void hit(Contact contact);

    /// Reports a contact if the path ends behind the plane through `plane.point` with `plane.normal`, and
    /// works out its fraction and point. For a heightmap, give the tangent plane below `to`.
    void hit_plane(Contact plane);

    glm::vec3 from;
    glm::vec3 to;

private:
    /// Its fraction is above 1 if there is none.
    friend const Contact& earliest_contact(const Sweep& sweep) { return sweep.first_; }

    std::array<Vec3, 2> supports_;
    Contact first_{.fraction = detail::no_contact};
};

inline void Sweep::hit(Contact contact) {
    contact.fraction = detail::limit(contact.fraction, 0.0f, 1.0f);
    contact.normal = detail::normalize(contact.normal, {0, 1, 0});
    for (const Vec3& support : supports_)
        if (detail::dot(contact.normal, support) > detail::same_surface) return;
    if (contact.fraction < first_.fraction) first_ = contact;
}

inline void Sweep::hit_plane(Contact plane) {
    const Vec3 normal = detail::normalize(plane.normal, {0, 1, 0});
    const float end = detail::dot(to - plane.point, normal);
    if (!(end < 0)) return;
    const float start = detail::most(detail::dot(from - plane.point, normal), 0.0f);
    plane.fraction = start / (start - end);
    const Vec3 at = from + (Vec3{to} - from) * plane.fraction;
    plane.point = at - normal * detail::dot(at - plane.point, normal);
    hit(plane);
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

/// The earliest contact in each lane, and the surfaces that each lane slides on.
struct Contacts {
    Floats fraction; ///< Above 1 where there is none.
    Vec3s point, normal;
    Floats restitution, friction;
    Floats kill; ///< 0 or 1.
    Floats tag;  ///< As bits.
    Vec3s support, second_support;
    Vec3s last_normal; ///< Of the contact that the path starts from, if any.

    WICK_INLINE void forget_surfaces() {
        point = normal = support = second_support = last_normal = Vec3{};
        restitution = friction = kill = tag = 0.0f;
    }
};

} // namespace detail::inline WICK_ISA

inline namespace WICK_ISA {

/// A `Sweep` in each lane, with the curve of the path: it is at `from + lead * u + bend * u * u` for u from
/// 0 to 1.
class BatchSweep {
public:
    WICK_INLINE BatchSweep(const Vec3s& start, const Vec3s& linear, const Vec3s& quadratic,
                           detail::Contacts& contacts)
        : from{start}, to{start + linear + quadratic}, lead{linear}, bend{quadratic}, first_{contacts} {}

    [[nodiscard]] WICK_INLINE Vec3s at(Floats u) const { return from + (lead + bend * u) * u; }

    /// Where the path starts from a contact with a surface that has this unit normal, or slides along one.
    [[nodiscard]] WICK_INLINE Mask touches(Vec3 normal) const {
        return maximum(dot(first_.last_normal, normal), dot(first_.second_support, normal)) >
               detail::same_surface;
    }

    void hit(Mask where, const BatchContact& contact) {
        const Floats fraction = clamp(contact.fraction, 0.0f, 1.0f);
        const Floats likeness =
            maximum(dot(contact.normal, first_.support), dot(contact.normal, first_.second_support));
        const Mask take = where & (fraction < first_.fraction) & (likeness <= detail::same_surface);
        first_.fraction = select(take, fraction, first_.fraction);
        first_.point = select(take, contact.point, first_.point);
        first_.normal = select(take, contact.normal, first_.normal);
        first_.restitution = select(take, contact.restitution, first_.restitution);
        first_.friction = select(take, contact.friction, first_.friction);
        first_.kill = select(take, contact.kill ? 1.0f : 0.0f, first_.kill);
        first_.tag = select(take, detail::from_bits(contact.tag), first_.tag);
    }

    Vec3s from, to, lead, bend;

private:
    detail::Contacts& first_;
};

} // namespace WICK_ISA
} // namespace wick
