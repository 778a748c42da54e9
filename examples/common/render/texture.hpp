#pragma once

#include "../image.hpp"
#include "gl_object.hpp"

namespace example {

/// An image on the GPU, with mipmaps. Its colours are premultiplied by alpha, so that filtering never mixes
/// in the colour of a transparent texel: that is what draws dark fringes.
class Texture {
public:
    explicit Texture(Image image);

    [[nodiscard]] GLuint id() const { return object_.id(); }

private:
    GlObject object_{glGenTextures, glDeleteTextures};
};

} // namespace example
