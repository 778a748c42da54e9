#pragma once

#include <glad/gl.h>

namespace example {

using GlFunction = void (*)();

/// Finds a function of the current context, once that has been given to `load_gl`.
inline GlFunction (*find_gl_function)(const char* name) = nullptr;

/// Returns whether it could.
inline bool load_gl(GlFunction (*find)(const char* name)) {
    find_gl_function = find;
#ifdef __EMSCRIPTEN__
    return true;
#else
    return gladLoadGL(find) != 0;
#endif
}

} // namespace example
