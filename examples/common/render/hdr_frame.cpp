#include "hdr_frame.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include <array>
#include <cstddef>

namespace example {
namespace {

constexpr const char* blur_shader = R"(
uniform float threshold;
in vec2 uv;

void main() {
    vec2 gap = 1.0 / vec2(textureSize(image, 0));
    vec3 sum = vec3(0.0);
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x)
            sum += float((2 - abs(x)) * (2 - abs(y))) * textureLod(image, uv + vec2(x, y) * gap, 0.0).rgb;
    vec3 light = min(sum / 16.0, 1000.0); // A half float that has overflowed must not spread.
    float brightest = max(max(light.r, light.g), max(light.b, 1e-4));
    color = vec4(light * max(1.0 - threshold / brightest, 0.0), 1.0);
}
)";

constexpr const char* tone_map_shader = R"(
uniform sampler2D glow;
uniform float bloom;
in vec2 uv;

void main() {
    vec3 light = max(texture(image, uv).rgb + bloom * texture(glow, uv).rgb, 0.0);
    vec3 shown = 1.0 - exp(-light);
    shown *= (shown + 0.02) / (shown + 0.1) * (1.1 / 1.02); // Deeper shadows, as on film.
    color = vec4(pow(shown, vec3(1.0 / 2.2)), 1.0);
}
)";

} // namespace

const char* const HdrFrame::whole_viewport_shader = R"(
out vec2 uv;

void main() {
    uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
)";

const char* const HdrFrame::light_for_shader = R"(
vec3 light_for(vec3 shown) {
    vec3 s = pow(max(shown, 0.0), vec3(2.2)) * (1.02 / 1.1);
    s = (s - 0.02 + sqrt((s - 0.02) * (s - 0.02) + 0.4 * s)) / 2.0;
    return -log(1.0 - min(s, 0.98));
}
)";

HdrFrame::Target::Target(glm::ivec2 pixels, GLenum attachment) : size{pixels} {
    const bool is_depth = attachment == GL_DEPTH_ATTACHMENT;
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glTexImage2D(GL_TEXTURE_2D, 0, is_depth ? GL_DEPTH_COMPONENT24 : GL_RGBA16F, size.x, size.y, 0,
                 is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, is_depth ? GL_UNSIGNED_INT : GL_FLOAT, nullptr);
    for (const GLenum filter : std::array<GLenum, 2>{GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, is_depth ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    bind();
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture.id(), 0);
    if (is_depth) {
        const GLenum none = GL_NONE;
        glDrawBuffers(1, &none);
        glReadBuffer(GL_NONE);
    }
}

void HdrFrame::Target::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    glViewport(0, 0, size.x, size.y);
}

HdrFrame::HdrFrame()
    : blur_(whole_viewport_shader, {}, 0, 0, blur_shader),
      tone_map_(whole_viewport_shader, {}, 0, 0, tone_map_shader) {}

void HdrFrame::draw(const Look& look, const std::function<void()>& solids,
                    const std::function<void(GLuint)>& particles) {
    GLint screen = 0;
    glm::ivec4 viewport{0};
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &screen);
    glGetIntegerv(GL_VIEWPORT, &viewport.x);
    const bool was_scissored = glIsEnabled(GL_SCISSOR_TEST) == GL_TRUE;
    glDisable(GL_SCISSOR_TEST);
    const glm::ivec2 size = glm::max(glm::ivec2{viewport.z, viewport.w}, 1);
    if (levels_.empty() || levels_[0].size != size) resize(size);

    levels_[0].bind();
    const glm::vec3 background = glm::pow(look.background, glm::vec3{2.2f});
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    solids();
    particles(copy_depth());
    blur_bright_parts();

    glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(screen));
    glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
    if (was_scissored) glEnable(GL_SCISSOR_TEST);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, levels_[1].texture.id());
    tone_map_.begin({}, {}, {});
    glBindTexture(GL_TEXTURE_2D, levels_[0].texture.id());
    glUniform1i(tone_map_.uniform("glow"), 1);
    glUniform1f(tone_map_.uniform("bloom"), look.bloom / static_cast<float>(levels_.size() - 1));
    glDrawArrays(GL_TRIANGLES, 0, 3);
    Pipeline::end();
}

void HdrFrame::resize(glm::ivec2 size) {
    // The smallest level is as many pixels high at any size, so that the glow covers as much of the scene.
    constexpr int smallest_height = 16;
    solid_depth_.emplace(size, GL_DEPTH_ATTACHMENT);
    levels_.clear();
    for (glm::ivec2 level = size; levels_.size() < 2 || level.y >= smallest_height; level = (level + 1) / 2)
        levels_.emplace_back(level, GL_COLOR_ATTACHMENT0);
    levels_[0].bind();
    glBindRenderbuffer(GL_RENDERBUFFER, depth_.id());
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_.id());
}

GLuint HdrFrame::copy_depth() const {
    if (!solid_depth_) return 0;
    const glm::ivec2 size = solid_depth_->size;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, solid_depth_->framebuffer.id());
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    levels_[0].bind();
    return solid_depth_->texture.id();
}

/// Down to the smallest level and back up, adding each to the next: a tight glow within a wide one.
void HdrFrame::blur_bright_parts() {
    for (std::size_t i = 1; i < levels_.size(); ++i)
        blur(levels_[i - 1], levels_[i], i == 1 ? 1 : 0, wick::Blend::alpha);
    for (std::size_t i = levels_.size() - 1; i > 1; --i)
        blur(levels_[i], levels_[i - 1], 0, wick::Blend::additive);
}

void HdrFrame::blur(const Target& from, const Target& to, float threshold, wick::Blend blend) {
    to.bind();
    blur_.begin({}, {.blend = blend}, {});
    if (blend == wick::Blend::alpha)
        glDisable(GL_BLEND); // A new texture may hold NaNs, which survive a blend.
    glBindTexture(GL_TEXTURE_2D, from.texture.id());
    glUniform1f(blur_.uniform("threshold"), threshold);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    Pipeline::end();
}

} // namespace example
