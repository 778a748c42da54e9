#pragma once

// The plain values that a game exchanges with a `World`.

#include "../core/event.hpp"
#include "../core/host.hpp"
#include "../core/settings.hpp"
#include "../fwd.hpp"
#include "../output/material.hpp"
#include "api/parameter_value.hpp"
#include "api/write_options.hpp"

#include <optional>
#include <string_view>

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
    UserData user_data{}; ///< What hooks get from `user_data<T>()`.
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
    Vec3 axis_scale{1, 1, 1};            ///< Multiplies `scale` along each axis. A negative part mirrors.
    PlayParameters parameters{}; ///< Those that the effect does not have, or cannot take, are only counted.
    UserData user_data{};        ///< Hooks find it before the world's.
};

/// An event, with its time on the world's clock.
struct WorldEvent : Event {
    Handle instance;
    std::size_t layer = 0; ///< Its place in the effect.
};

/// A layer's name, or `layers[i]` if it has none. It is a copy, cut to 63 bytes.
class LayerName {
public:
    LayerName() = default;
    explicit LayerName(std::string_view name) { name.copy(letters_.data(), letters_.size() - 1); }

    [[nodiscard]] const char* c_str() const { return letters_.data(); }
    operator std::string_view() const { return c_str(); }

    friend bool operator==(const LayerName& name, std::string_view text) { return name.c_str() == text; }

private:
    std::array<char, 64> letters_{};
};

/// The counters run from the world's construction. Each is named after the limit to raise.
struct WorldStats {
    std::size_t instances = 0;
    std::size_t asleep = 0;
    std::size_t particles = 0; ///< In the instances that are awake.

    struct Dropped {
        std::uint64_t capacity = 0; ///< `LayerSettings::capacity`
        std::uint64_t budget = 0;   ///< `WorldSettings::budget`
        LayerName layer{}; ///< The one that has dropped the most in one play, for want of capacity. Empty if
                           ///< none has.
    } dropped;             ///< Particles.

    struct Overflowed {
        std::uint64_t capacity = 0;   ///< `LayerSettings::events.capacity`
        std::uint64_t max_events = 0; ///< `WorldSettings::max_events`
    } overflowed;                     ///< Events.

    struct Refused {
        std::uint64_t max_instances = 0; ///< `WorldSettings::max_instances`
        std::uint64_t error = 0; ///< `Effect::error()`, an option that is not finite, or too many parameters.
    } refused;                   ///< Plays.

    struct OnGpu {
        std::size_t layers = 0;
        std::size_t particles = 0;     ///< Of `particles`. They need no room in a `write`'s buffer.
        std::uint64_t overwritten = 0; ///< Before their lifespans were over: `GpuSettings::ring_scale`.
        std::uint64_t lost = 0;        ///< When their layer left the GPU, or in a `restore`.
    } gpu{};

    /// Given to `play`, whose effect had none of that name or could not take the value.
    std::uint64_t ignored_parameters = 0;
};

/// Records that one draw call can take. Their materials agree in id, blend, atlas, order, data and whether
/// the texture repeats, and for sprites in all that turns a sprite into a quad.
struct Run {
    Material material;
    std::size_t first = 0;
    std::size_t count = 0;
    /// A layer that is on the GPU has a run of its own, with no records. This lasts until the world is next
    /// changed, or the layer is written again.
    const GpuDraw* gpu = nullptr;
};

/// How much `World::write` wrote.
struct Written {
    std::size_t count = 0; ///< Billboards, quads or sprites.
    std::size_t runs = 0;
};

} // namespace wick

#include "../restore_macros.hpp"
