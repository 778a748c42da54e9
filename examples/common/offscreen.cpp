#include "offscreen.hpp"

#include "fail.hpp"
#include "render/gl_loader.hpp"
#include "render/gl_object.hpp"

#ifdef WICK_HAS_EGL
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#endif

#include <array>

namespace example {
namespace {

[[noreturn]] void no_context(const std::string& cause) {
    fail("there is no display, and no OpenGL 3.3 without one: " + cause);
}

GlObject attach_storage(GLenum attachment, GLenum format, glm::ivec2 size) {
    GlObject storage{glGenRenderbuffers, glDeleteRenderbuffers};
    glBindRenderbuffer(GL_RENDERBUFFER, storage.id());
    glRenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage.id());
    return storage;
}

} // namespace

#ifdef WICK_HAS_EGL

OffscreenContext::OffscreenContext(Api api) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        no_context(
            "no EGL driver offers the surfaceless platform (on Debian: libegl-mesa0, libgl1-mesa-dri)");
    }
    std::array<EGLint, 7> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                 3,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 3,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                 EGL_NONE};
    if (api == Api::es) wanted[2] = EGL_NONE;
    eglBindAPI(api == Api::es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted.data());
    if (context == EGL_NO_CONTEXT ||
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
        no_context("the EGL driver refused a 3.3 core context");
    }
    if (!load_gl(eglGetProcAddress)) no_context("its functions did not load");
}

// The display is not terminated: the whole process shares it, and Mesa leaks when it is unloaded.
OffscreenContext::~OffscreenContext() {
    EGLDisplay display = eglGetCurrentDisplay();
    eglDestroyContext(display, eglGetCurrentContext());
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

#else

OffscreenContext::OffscreenContext(Api /*api*/) { no_context("this program was built without EGL"); }

OffscreenContext::~OffscreenContext() = default;

#endif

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
