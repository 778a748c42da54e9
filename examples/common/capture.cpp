#include "fail.hpp"
#include "offscreen.hpp"
#include "render/gl_object.hpp"

namespace example {
namespace {

GlObject attach_storage(GLenum attachment, GLenum format, glm::ivec2 size) {
    GlObject storage{glGenRenderbuffers, glDeleteRenderbuffers};
    glBindRenderbuffer(GL_RENDERBUFFER, storage.id());
    glRenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage.id());
    return storage;
}

} // namespace

Image capture(glm::ivec2 size, const std::function<void()>& draw) {
    const GlObject framebuffer{glGenFramebuffers, glDeleteFramebuffers};
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    const GlObject color = attach_storage(GL_COLOR_ATTACHMENT0, GL_RGBA8, size);
    const GlObject depth = attach_storage(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, size);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        fail("OpenGL cannot make a picture of " + std::to_string(size.x) + " x " + std::to_string(size.y));
    }
    glViewport(0, 0, size.x, size.y);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw();

    Image image{size.x, size.y};
    for (int y = 0; y < size.y; ++y) { // OpenGL counts rows from the bottom.
        glReadPixels(0, size.y - 1 - y, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.at(0, y));
    }
    for (Pixel& pixel : image.pixels) pixel.a = 255;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return image;
}

} // namespace example
