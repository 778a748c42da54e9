#pragma once

// The two spellings of a pixi emitter: the keys of pixi-particles, and the behaviours of version 5.

#include "job.hpp"
#include "values.hpp"

namespace wick::detail::importing {

/// What either says. Angles are degrees, and curves are over a life with every ease applied.
struct PixiEmitter {
    struct Point {
        double x = 0;
        double y = 0;
    };

    /// A curve, times a factor that each particle draws.
    struct Scaled {
        Keys curve;
        Span factor = 1;
    };

    Span life{};
    double interval = 1;
    double wave = 1;
    double chance = 1;
    double duration = 0; ///< With 0 or less, it has no end.
    double most = 1000;
    bool newest_behind = false;
    Point position{};

    Span box_x{}, box_y{};
    struct Ring {
        Point center;
        Span radius;
        bool turns_particles;
    };
    std::optional<Ring> ring{};
    std::vector<std::vector<Point>> chains{};
    struct Star {
        double start, spacing, distance;
    };
    std::optional<Star> star{};

    Scaled speed{constant(0)};
    Point acceleration{};
    double top_speed = 0;
    bool follows_velocity = false;
    std::optional<std::string> path{};
    std::size_t motion_line = 0;

    Span angle{};
    Span spin{};
    double spin_acceleration = 0;
    std::optional<double> fixed_rotation{};

    Scaled scale{constant(1)};
    Keys alpha = constant(1);
    Keys color{{0, {1, 1, 1}}};
    std::string_view blend = "alpha";

    /// A still image is a clip of one frame.
    struct Clip {
        std::vector<ImageSource> frames{};
        double per_second = 0; ///< With 0, it spans the life.
        bool loop = false;
    };
    std::vector<Clip> clips{};
    bool clips_in_turn = false;
    std::size_t clips_line = 0;
};

PixiEmitter parse_pixi(std::string_view text, Job& job);

} // namespace wick::detail::importing
