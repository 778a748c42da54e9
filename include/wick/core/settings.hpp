#pragma once

#include "../math/vec3.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>

namespace wick {

/// The most particles in one emitter, and the most events in one buffer.
inline constexpr std::size_t max_capacity = std::size_t{1} << 24;

/// How many parameters a game can hand to an emitter's hooks.
inline constexpr std::size_t parameter_count = 4;

enum class Space : std::uint8_t {
    world, ///< Particles are left behind when the emitter moves.
    local, ///< Particles, forces and colliders are in the emitter's frame, and move with it.
};

/// Which events are recorded. A hook's own always are.
struct EventSettings {
    std::size_t capacity = 0; ///< The most events kept from one update. With 0, none are recorded.
    bool births = false;
    bool deaths = true;
    bool collisions = true;
};

struct Settings {
    std::size_t capacity = 1000; ///< The most particles alive at once. Further births are dropped.
    std::uint64_t seed = 0;
    Space space = Space::world;
    EventSettings events{};
    /// Makes room for bursts' own tints and scales (20 bytes a particle) now, and not at the first such
    /// burst.
    bool tinted_bursts = false;
    /// Keeps each stepped particle's last position (12 bytes), for output between updates.
    /// Without it, such output goes back along the velocity, which is wrong just after a bounce.
    bool interpolate = false;
};

/// A `Vec3` that may be left out, and that can be written as `{x, y}` or `{x, y, z}`.
struct OptionalVec3 : std::optional<Vec3> {
    using std::optional<Vec3>::optional;

    template <detail::Number X, detail::Number Y, detail::Number Z = float>
    OptionalVec3(X x, Y y, Z z = 0) : std::optional<Vec3>{Vec3{x, y, z}} {}
};

/// What one burst does differently from its emitter. Vectors are in world space.
struct BurstOptions {
    OptionalVec3 position{};
    OptionalVec3 direction{};   ///< Where the emitter's +y axis points.
    Vec3 velocity{};            ///< Added to each particle's.
    glm::vec4 tint{1, 1, 1, 1}; ///< Multiplies colours.
    float scale = 1;            ///< Multiplies offsets, starting velocities and sizes.
};

} // namespace wick
