#pragma once

#include "../core/surroundings.hpp"
#include "types.hpp"

namespace wick::detail {

/// All that a world remembers, apart from its plays and events.
struct WorldState {
    WorldSettings settings;
    double clock = 0;
    float time_scale = 1;
    std::uint64_t plays = 0;
    WorldStats totals{}; ///< Without what the instances that are still playing have counted.
    Vec3 origin{};       ///< See `WorldSettings::shift_places`.
    float quality = 1;
    std::uint64_t worst_drops = 0; ///< Of the layer that the totals name.
    Surroundings surroundings{};

    [[nodiscard]] bool wakes_gradually() const { return settings.wake_steps != SIZE_MAX; }
};

} // namespace wick::detail
