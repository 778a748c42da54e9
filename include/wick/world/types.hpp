#pragma once

// The plain values that a game exchanges with a `World`.

#include "../core/event.hpp"
#include "../core/settings.hpp"
#include "../fwd.hpp"
#include "../output/material.hpp"

#include <optional>

#include "../hide_macros.hpp"

namespace wick {

struct WorldSettings {
    std::uint64_t seed = 0;
    std::size_t max_instances = 65536; ///< Further plays are refused.
    /// The most particles that the instances that are awake keep after an update. The excess comes off those
    /// with the lowest priority, the newest first.
    std::size_t budget = SIZE_MAX;
    std::size_t max_events = 1024; ///< The most events reported from one update.
    bool interpolate = false;      ///< As `EmitterSettings::interpolate`, for every layer.
    /// `shift_origin` also moves the planes, fields, regions and noise of effects, those played later too.
    bool shift_places = false;
    /// The most steps of 1/60 s that one update spends on instances that are waking, though always enough to
    /// gain on the clock. They stay asleep until they have caught up. By default there is no limit, and an
    /// instance catches up when it is woken.
    std::size_t wake_steps = SIZE_MAX;
};

struct PlayOptions {
    Optional<Vec3> position{};     ///< Without it, the first `move_to` is a teleport.
    Optional<Vec3> direction{};    ///< Where the effect's +y axis points.
    Optional<Rotation> rotation{}; ///< If there is no `direction`.
    Rgba tint{};
    float scale = 1;
    int priority = 0;      ///< See `WorldSettings::budget`.
    bool keep = false;     ///< The instance lasts until `stop()`, even when it has nothing to do.
    float reach = forever; ///< How far particles get at scale 1, for `World::sleep_outside`.
    std::optional<std::uint64_t> seed{}; ///< Without it, each play gets its own from the world's.
};

/// An event, with its time on the world's clock.
struct WorldEvent : Event {
    Handle instance;
    std::size_t layer = 0; ///< Its place in the effect.
};

/// The counters run from the world's construction. Each is named after the limit to raise.
struct WorldStats {
    std::size_t instances = 0;
    std::size_t asleep = 0;
    std::size_t particles = 0; ///< In the instances that are awake.

    struct Dropped {
        std::uint64_t capacity = 0; ///< `LayerSettings::capacity`
        std::uint64_t budget = 0;   ///< `WorldSettings::budget`
    } dropped;                      ///< Particles.

    struct Overflowed {
        std::uint64_t capacity = 0;   ///< `LayerSettings::events.capacity`
        std::uint64_t max_events = 0; ///< `WorldSettings::max_events`
    } overflowed;                     ///< Events.

    struct Refused {
        std::uint64_t max_instances = 0; ///< `WorldSettings::max_instances`
        std::uint64_t error = 0;         ///< `Effect::error()`, or an option that is not finite.
    } refused;                           ///< Plays.
};

/// Billboards or quads that one draw call can take. Their materials agree in id, blend and atlas.
struct Run {
    Material material;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// How much `World::write` wrote.
struct Written {
    std::size_t count = 0; ///< Billboards or quads.
    std::size_t runs = 0;
};

} // namespace wick

#include "../restore_macros.hpp"
