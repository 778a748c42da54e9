#pragma once

#include "../math/color.hpp"
#include "../math/transform.hpp"

#include <cstddef>
#include <cstdint>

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

struct EmitterSettings {
    std::size_t capacity = 1000; ///< The most particles alive at once. Further births are dropped.
    std::uint64_t seed = 0;
    Space space = Space::world;
    EventSettings events{};
    /// Makes room for bursts' own tints, scales and values (24 bytes a particle) now, and not at the first
    /// such burst.
    bool tinted_bursts = false;
    /// Keeps each stepped particle's last position (12 bytes), for output between updates.
    /// Without it, such output goes back along the velocity, which is wrong just after a bounce.
    bool interpolate = false;
    /// Keeps the way that each particle last moved (12 bytes), as `Sprite::heading`, so that a quad that
    /// faces its velocity does not snap upright when it stops. A world does this for each layer that faces
    /// so.
    bool keep_heading = false;
    /// `shift_origin` also moves the planes, fields, regions and noise of the policy's modules.
    bool shift_places = false;
    /// Keeps the emitter's turn and mirroring at each birth (28 bytes), as `Sprite::orientation` and
    /// `mirror`. A world does this for each layer whose material has `Align::emitter`.
    bool keep_orientation = false;
    /// A particle is at most halfway through its life at the end of the first update that it is in, so even
    /// one that lives less than a frame is drawn. It then dies that much later.
    bool draw_at_least_once = false;
};

/// An option that may be left out. Unlike a `std::optional`, one that holds a `Vec3` takes `{x, y, z}`.
template <std::semiregular T>
class Optional {
public:
    Optional() = default;
    template <std::convertible_to<T> From>
    Optional(const From& value) : value_(value), given_{true} {}
    template <detail::Number... Part>
        requires(sizeof...(Part) > 1 && std::constructible_from<T, Part...>)
    Optional(Part... parts) : value_(parts...), given_{true} {}

    explicit operator bool() const { return given_; }
    /// `T{}` if it was left out.
    const T& operator*() const { return value_; }

private:
    T value_{};
    bool given_ = false;
};

/// What one burst does differently from its emitter. Vectors are in world space.
struct BurstOptions {
    Optional<Vec3> position{};
    Optional<Vec3> direction{};    ///< Where the emitter's +y axis points.
    Optional<Rotation> rotation{}; ///< In place of the emitter's, if there is no `direction`.
    Vec3 velocity{};               ///< Added to each particle's.
    Rgba tint{};                   ///< Multiplies colours.
    float scale = 1;               ///< Multiplies offsets, starting velocities and sizes.
    std::uint32_t value = 0;       ///< The game's own. It comes back in the particles' events.
};

/// One particle of a burst, as the game may set it up. Vectors are in the space of its layer.
struct Newborn {
    glm::vec3 position{0, 0, 0};
    glm::vec3 velocity{0, 0, 0};
    float lifespan = 1;         ///< With 0, it is not born.
    glm::vec4 tint{1, 1, 1, 1}; ///< Multiplies its colour.
    float scale = 1;            ///< Multiplies its size.
    std::uint32_t value = 0;    ///< The game's own. It comes back in its events.
    std::uint32_t index = 0;    ///< Counts the burst's particles from 0. Read-only.
    std::uint32_t id = 0;       ///< Read-only.
};

/// What the game has set for one layer of an instance.
struct LayerControls {
    Rgba tint{};
    float rate_scale = 1;
    bool enabled = true;
};

} // namespace wick
