#pragma once

#include <cstdint>

namespace wick {

/// One particle, packed for an instanced draw call. The layout is fixed: 32 bytes of plain scalars.
struct Billboard {
    float x, y, z;           ///< The centre, in world space.
    float rotation;          ///< Radians: counter-clockwise on screen in 3D, clockwise in 2D with y down.
    float width, height;     ///< Full extents. Unrotated, `height` runs up the screen.
    std::uint8_t r, g, b, a; ///< Straight (not premultiplied) alpha.
    std::uint32_t frame;     ///< The atlas cell, counted row by row from the top left.
};

static_assert(sizeof(Billboard) == 32);

} // namespace wick
