#pragma once

#include "pipeline.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace example {

/// A frame of linear light that may exceed 1. What is bright blooms, and all is then mapped to the screen.
/// Needs a current OpenGL 3.3 context.
class HdrFrame {
public:
    struct Look {
        glm::vec3 background{0}; ///< About as the screen shows it, 0 to 1.
        float bloom = 0.5f;      ///< How much of the blurred light is added.
    };

    /// GLSL: a vertex shader for one triangle over the viewport, which gives `uv`.
    static const char* const whole_viewport_shader;
    /// GLSL: `vec3 light_for(vec3 shown)`, the light that the screen would show as a colour.
    static const char* const light_for_shader;

    HdrFrame();

    /// Fills the current viewport. `particles` is given a texture with the depth that `solids` left.
    void draw(const Look& look, const std::function<void()>& solids,
              const std::function<void(GLuint solid_depth)>& particles);

private:
    /// A texture that can be drawn into.
    struct Target {
        Target(glm::ivec2 pixels, GLenum attachment);
        void bind() const;

        glm::ivec2 size;
        GlObject texture{glGenTextures, glDeleteTextures};
        GlObject framebuffer{glGenFramebuffers, glDeleteFramebuffers};
    };

    void resize(glm::ivec2 size);
    [[nodiscard]] GLuint copy_depth() const;
    void blur_bright_parts();
    void blur(const Target& from, const Target& to, float threshold, wick::Blend blend);

    Pipeline blur_;
    Pipeline tone_map_;
    GlObject depth_{glGenRenderbuffers, glDeleteRenderbuffers};
    std::vector<Target> levels_;        ///< The scene, and then its bloom at half the size each.
    std::optional<Target> solid_depth_; ///< A copy, since a shader may not read what is being drawn into.
};

} // namespace example
