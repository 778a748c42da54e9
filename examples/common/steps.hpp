#pragma once

#include <algorithm>
#include <cmath>

namespace example {

/// The step of a run with `--frames`, in seconds.
inline constexpr float fixed_step = 1.0f / 60;

/// How many steps a run takes when it has no display and no `--frames`.
inline constexpr int offscreen_frames = 180;

/// `count` updates of `dt` seconds each.
struct Steps {
    int count = 1;
    float dt = fixed_step;
};

/// Cuts the real time since the last frame into updates that add up to all of it. After a slow frame the
/// simulation catches up without drawing the frames that it missed. The count is capped, or a simulation that
/// is itself too slow would fall further behind on every frame.
inline Steps catch_up(double seconds) {
    constexpr double longest_step = 1.0 / 30;
    constexpr double most_steps = 16;
    const double count = std::clamp(std::ceil(seconds / longest_step), 1.0, most_steps);
    return {static_cast<int>(count), static_cast<float>(seconds / count)};
}

} // namespace example
