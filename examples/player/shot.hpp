#pragma once

#include "common/app.hpp"
#include "preview.hpp"

#include <wick/world/effect.hpp>

namespace player {

/// Where the player looks.
struct Shot {
    example::Camera camera;
    glm::vec2 corner{0}; ///< In 2D, the point of the effect at the top left.

    /// The view of `camera`, moved to `corner` in 2D.
    [[nodiscard]] example::View moved(const example::View& view) const;
};

/// The shot that `preview` asks for. If it has neither size nor distance, one that holds the effect's first
/// seconds: in 2D if it says `flat`, or the effect is flat and large enough to be in pixels.
Shot frame(const wick::Effect& effect, const Preview& preview);

} // namespace player
