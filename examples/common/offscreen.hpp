#pragma once

#include "image.hpp"

#include <glm/vec2.hpp>

#include <functional>

namespace example {

/// A current OpenGL 3.3 context that needs no display, through surfaceless EGL. It has no framebuffer of its
/// own: draw with `capture`. One at a time. If there is no such context the program ends.
class OffscreenContext {
public:
    enum class Api : std::uint8_t { gl, es }; ///< With `es`, it is OpenGL ES 3.0.

    explicit OffscreenContext(Api api = Api::gl);
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;
    ~OffscreenContext();

    [[nodiscard]] static bool has_driver();
};

/// Runs `draw` on a cleared black framebuffer of `size` pixels, with depth, and gives the opaque result.
/// Works in any current context, also that of a covered or minimised window.
Image capture(glm::ivec2 size, const std::function<void()>& draw);

} // namespace example
