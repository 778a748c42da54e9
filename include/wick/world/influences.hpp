#pragma once

// Keeps the list of a world's forces and colliders. core/surroundings.hpp runs them.

#include "../core/schedule.hpp"
#include "../core/surroundings.hpp"

#include "../hide_macros.hpp"

namespace wick::detail {

inline PlacedInfluence* find_influence(Surroundings& world, InfluenceHandle handle) {
    for (PlacedInfluence& one : world.influences)
        if (one.handle == handle) return &one;
    return nullptr;
}

inline InfluenceHandle add_influence(Surroundings& world, const ErasedInfluence& influence,
                                     const InfluenceOptions& options) {
    if (!is_usable(options.position) || is_nan(options.duration)) return {};
    const InfluenceHandle handle{world.added + 1};
    const double ends_at = world.time + static_cast<double>(limit(options.duration, 0.0f, forever));
    world.influences.push_back({influence,
                                handle,
                                options.channel,
                                ends_at,
                                {.position = options.position},
                                options.position,
                                options.position});
    world.added = handle.number;
    return handle;
}

/// Takes them through an update that ends at `time`. A pause, with a `dt` of 0, completes their moves at
/// once.
inline void advance_influences(Surroundings& world, double time, float dt) {
    world.time = time;
    for (PlacedInfluence& one : world.influences) {
        one.velocity = dt > 0 ? (one.target - one.origin) * (1 / most(dt, 1e-9f)) : Vec3{};
        one.place.position = one.origin = one.target;
    }
}

inline void end_influences(Surroundings& world) {
    std::erase_if(world.influences,
                  [&](const PlacedInfluence& one) { return one.ends_at <= world.time + clock_slack; });
}

inline void shift_influences(Surroundings& world, Vec3 offset) {
    for (PlacedInfluence& one : world.influences) {
        one.target += offset;
        one.place.position = one.origin += offset;
    }
}

} // namespace wick::detail

#include "../restore_macros.hpp"
