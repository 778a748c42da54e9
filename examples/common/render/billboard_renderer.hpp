#pragma once

#include "pipeline.hpp"

#include <wick/core/billboard.hpp>

#include <span>

namespace example {

/// Draws what `Emitter::write` wrote as camera-facing quads. Needs a current OpenGL 3.3 context.
class BillboardRenderer {
public:
    BillboardRenderer();

    /// One instanced draw call, in the order given. A frame past the atlas's last wraps around.
    void draw(std::span<const wick::Billboard> billboards, const Material& material, const View& view);

private:
    Pipeline pipeline_;
};

} // namespace example
