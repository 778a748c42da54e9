#pragma once

#include <cstdint>

namespace property {

/// What a module or a call does that some relation cannot promise anything for. Each relation names those
/// that it leaves out, so every exemption of the test is one of these.
using Traits = std::uint32_t;

namespace trait {

// Of modules, and of the calls that add such a module to the world.
inline constexpr Traits acts_at_step_end = 1U << 0; ///< It has an `update` hook.
inline constexpr Traits varying_force = 1U << 1;
inline constexpr Traits collides = 1U << 2;
inline constexpr Traits sees_straight_path = 1U << 3;
inline constexpr Traits drags = 1U << 4;
inline constexpr Traits measures_speed = 1U << 5; ///< Against its own space, and no setting changes that.
inline constexpr Traits measures_distance = 1U << 6;
inline constexpr Traits starts_at_rest = 1U << 7; ///< It is seeded as if its emitter had stood still.
inline constexpr Traits axis_aligned = 1U << 8;
inline constexpr Traits fixed_field = 1U << 9; ///< It can be neither attached nor turned.
inline constexpr Traits feels_world = 1U
                                      << 10; ///< In local space, it sees the emitter as the step leaves it.
inline constexpr Traits steers = 1U << 14;   ///< It gives a motion for each age, whose path is no parabola.

// Of layers.
inline constexpr Traits retries_births = 1U << 11; ///< It has a population, and a collider that kills.
/// It has `draw_at_least_once`, which lengthens lives to fit the frames, and does nothing in a seek.
inline constexpr Traits holds_newborn = 1U << 12;
/// It is fed, and a lower quality thins it. By how much goes by what its parents kept of their latest births,
/// which it learns once a step.
inline constexpr Traits thins_feeds = 1U << 13;

/// A layer with any of these is stepped.
inline constexpr Traits has_no_formula = acts_at_step_end | varying_force | collides | feels_world;

// Of effects.
inline constexpr Traits prewarms = 1U << 15; ///< Its first seconds are run as if its emitter had stood still.

// Of calls.
inline constexpr Traits jumps = 1U << 16; ///< It can put particles anywhere, such as inside a collider.
inline constexpr Traits aims = 1U << 17;  ///< It gives a direction, which leaves the twist about it open.
inline constexpr Traits scales_time = 1U << 18;
inline constexpr Traits may_end = 1U << 19;   ///< An instance may end by itself, and miss later calls.
inline constexpr Traits shifts = 1U << 20;    ///< It moves the origin.
inline constexpr Traits untracked = 1U << 21; ///< Only the very same calls are sure to give the same again.
inline constexpr Traits uses_snapshot = 1U << 22;
inline constexpr Traits sets_parameters = 1U << 23; ///< Or it hands them on to another effect.
/// It ends by the world's clock, which neither a seek nor an instance's pause affects.
inline constexpr Traits expires = 1U << 24;

} // namespace trait

} // namespace property
