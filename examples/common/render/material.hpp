#pragma once

#include <wick/output/material.hpp>

#include <cstdint>

namespace example {

class Texture;

enum class Depth : std::uint8_t {
    ignore, ///< Draw over everything.
    test,   ///< Hide behind opaque geometry: for particles.
    write,  ///< Be opaque geometry. Draw it first.
};

/// How one batch is drawn.
struct Material {
    const Texture* texture = nullptr; ///< Not owned. Null is plain white.
    wick::Atlas atlas{};
    wick::Blend blend = wick::Blend::alpha;
    Depth depth = Depth::ignore;
};

} // namespace example
