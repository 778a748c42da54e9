#pragma once

#include "gl_object.hpp"

#include <concepts>
#include <utility>

namespace example {

/// Times calls on the GPU, with OpenGL 3.3's timer queries.
class GpuTimer {
public:
    template <std::invocable Calls>
    void measure(const Calls& calls) {
        glBeginQuery(GL_TIME_ELAPSED, query_.id());
        calls();
        glEndQuery(GL_TIME_ELAPSED);
        is_pending_ = true;
    }

    /// The seconds of the last calls, or 0 if they have been taken. It waits for the GPU to finish them.
    double take() {
        GLuint64 nanoseconds = 0;
        if (std::exchange(is_pending_, false))
            glGetQueryObjectui64v(query_.id(), GL_QUERY_RESULT, &nanoseconds);
        return static_cast<double>(nanoseconds) * 1e-9;
    }

private:
    GlObject query_{glGenQueries, glDeleteQueries};
    bool is_pending_ = false;
};

} // namespace example
