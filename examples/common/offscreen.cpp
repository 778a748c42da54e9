#include "offscreen.hpp"

#include "fail.hpp"
#include "render/gl_loader.hpp"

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

} // namespace

#ifdef WICK_HAS_EGL

namespace {

EGLDisplay surfaceless_display() {
    return eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
}

} // namespace

bool OffscreenContext::has_driver() {
    EGLDisplay display = surfaceless_display();
    return display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) == EGL_TRUE;
}

OffscreenContext::OffscreenContext(Api api) {
    EGLDisplay display = surfaceless_display();
    if (!has_driver()) {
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

bool OffscreenContext::has_driver() { return false; }

OffscreenContext::OffscreenContext(Api /*api*/) { no_context("this program was built without EGL"); }

OffscreenContext::~OffscreenContext() = default;

#endif

} // namespace example
