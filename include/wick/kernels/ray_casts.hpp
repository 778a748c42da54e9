#pragma once

// A ray may miss a surface that it starts on or behind, so a particle must go on from a point in the open.

#include "call.hpp"

namespace wick::detail::inline WICK_ISA {

/// A height above a surface that the rounding of a place cannot take away.
inline Floats clearance_at(const Contacts& c) {
    constexpr float least_clearance = 0x1p-16f;
    constexpr float rounding = 0x1p-20f; // Eight or more steps of a float, as a share of the coordinates.
    const Vec3s parts = c.point * c.normal;
    return maximum((abs(parts.x) + abs(parts.y) + abs(parts.z)) * rounding, least_clearance);
}

/// Moves contacts off their surfaces. They go back along the path, which is known to be free, and only where
/// that is too short, out along the normal.
inline void back_off(Path& path, Mask cast) {
    constexpr float narrowest = 1e-3f; // Of a wedge, as one plus the cosine between its normals.
    Contacts& c = path.contacts;
    const Floats clearance = clearance_at(c);
    const Vec3s back = path.from + c.velocity * path.timing.before_end - c.point;
    const Floats height = dot(back, c.normal);
    const Mask approaching = dot(path.lead - c.velocity * path.timing.lead_time, c.normal) <= 0.0f;
    const Floats share =
        keep((height > 0.0f) & (approaching | (height > clearance)), minimum(clearance / height, 1.0f));
    const Floats lift = maximum(clearance * 0.5f - height * share, 0.0f);

    // In a wedge, the normal leads into the other side. This way rises from both alike.
    const Floats opening = 1.0f + dot(c.normal, c.last_normal);
    const Vec3s out = select((opening < 1.0f) & (opening > narrowest),
                             (c.normal + c.last_normal) * (1.0f / maximum(opening, narrowest)), c.normal);
    c.point = select(cast, c.point + back * share + out * lift, c.point);
    c.fraction = select(cast, c.fraction * (1.0f - share), c.fraction);
}

/// Leaves the contacts in `cast` clear of every surface. Near a second surface, the lift or mere rounding can
/// take one through it, which one more ray shows. That particle goes on from the start of its path, which is
/// in the open but has no room to spare. Returns which those are.
template <class Hooks>
WICK_COLD WICK_KERNEL Mask stand_clear(const Hooks& hooks, const Pass& pass, Work work, Path& path,
                                       Mask cast) {
    constexpr float same_side =
        0.99f; // A cosine. The hook's own point may be a little inside a curved surface.
    Contacts& c = path.contacts;
    back_off(path, cast);
    work.active = cast & (c.kill == 0.0f);
    if (!any(work.active)) return work.active;

    const Floats time = path.timing.duration * minimum(c.fraction, 1.0f);
    const Vec3s travel_left = c.velocity * (path.timing.before_end - time);
    Path ray{path.from, c.point - travel_left - path.from, Vec3{}, {time, path.timing.before_end, time}, c};
    ray.contacts.forget_surfaces();
    ray.contacts.fraction = no_contact;
    const Mask tested = work.active;
    hooks.template run<Hook::collide>(pass, work, ray);

    const Contacts& found = ray.contacts;
    const Mask blocked = tested & (found.fraction <= 1.0f) & (found.is_cast > 0.0f) &
                         (dot(found.normal, c.normal) < same_side);
    c.point = select(blocked, path.from + c.velocity * path.timing.before_end,
                     select(tested, path.from + ray.lead + travel_left, c.point));
    c.fraction = select(blocked, 0.0f, c.fraction);
    return blocked;
}

} // namespace wick::detail::inline WICK_ISA
