#pragma once

#include "common/image.hpp"
#include "common/render/gl_object.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <functional>

namespace editor {

/// A texture to draw into, with depth. Its rows count from the bottom.
class Canvas {
public:
    /// A float one does not clamp what is blended into it.
    explicit Canvas(bool is_float = false) : is_float_{is_float} {}

    /// Afterwards the framebuffer and the viewport are as they were.
    void draw(glm::ivec2 size, glm::vec3 background, const std::function<void()>& paint);

    /// Row by row from the top left.
    [[nodiscard]] std::vector<glm::vec4> read() const;
    [[nodiscard]] GLuint texture() const { return texture_.id(); }
    [[nodiscard]] glm::ivec2 size() const { return size_; }

private:
    void resize(glm::ivec2 size);

    bool is_float_;
    glm::ivec2 size_{0};
    example::GlObject texture_{glGenTextures, glDeleteTextures};
    example::GlObject depth_{glGenRenderbuffers, glDeleteRenderbuffers};
    example::GlObject framebuffer_{glGenFramebuffers, glDeleteFramebuffers};
};

} // namespace editor
