#include "canvas.hpp"

namespace editor {
namespace {

/// Binds a framebuffer for its scope.
class Bound {
public:
    explicit Bound(GLuint framebuffer) {
        glGetIntegerv(GL_FRAMEBUFFER_BINDING, &before_);
        glGetIntegerv(GL_VIEWPORT, &viewport_.x);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    }
    Bound(const Bound&) = delete;
    Bound& operator=(const Bound&) = delete;
    ~Bound() {
        glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(before_));
        glViewport(viewport_.x, viewport_.y, viewport_.z, viewport_.w);
    }

private:
    GLint before_ = 0;
    glm::ivec4 viewport_{0};
};

} // namespace

void Canvas::resize(glm::ivec2 size) {
    size_ = size;
    glBindTexture(GL_TEXTURE_2D, texture_.id());
    glTexImage2D(GL_TEXTURE_2D, 0, is_float_ ? GL_RGBA16F : GL_RGBA8, size.x, size.y, 0, GL_RGBA,
                 is_float_ ? GL_FLOAT : GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.id(), 0);
    glBindRenderbuffer(GL_RENDERBUFFER, depth_.id());
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_.id());
}

void Canvas::draw(glm::ivec2 size, glm::vec3 background, const std::function<void()>& paint) {
    const Bound bound{framebuffer_.id()};
    if (size != size_) resize(size);
    glViewport(0, 0, size.x, size.y);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    paint();
}

std::vector<glm::vec4> Canvas::read() const {
    const Bound bound{framebuffer_.id()};
    const auto width = static_cast<std::size_t>(size_.x);
    const auto height = static_cast<std::size_t>(size_.y);
    std::vector<glm::vec4> pixels(width * height);
    if (is_float_) {
        glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_FLOAT, pixels.data());
    } else {
        std::vector<example::Pixel> bytes(pixels.size());
        glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
        for (std::size_t i = 0; i < bytes.size(); ++i)
            pixels[i] = glm::vec4{bytes[i].r, bytes[i].g, bytes[i].b, bytes[i].a} / 255.0f;
    }
    for (std::size_t y = 0; y < height / 2; ++y)
        std::swap_ranges(&pixels[y * width], &pixels[(y + 1) * width], &pixels[(height - 1 - y) * width]);
    return pixels;
}

} // namespace editor
