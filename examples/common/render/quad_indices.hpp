#pragma once

#include "gl_object.hpp"

#include <array>
#include <cstddef>
#include <vector>

namespace example {

/// The index buffer of one pipeline that draws quads of four vertices. It grows as it needs to.
class QuadIndices {
public:
    /// Call it between `Pipeline::begin` and `end`.
    void draw(std::size_t quads) {
        if (quads > room_) grow(2 * quads);
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(quads * corners.size()), GL_UNSIGNED_INT, nullptr);
    }

private:
    // The triangles 0 1 2 and 0 2 3, each ending on vertex 0: flat shader outputs come from the last vertex.
    static constexpr std::array<GLuint, 6> corners{1, 2, 0, 2, 3, 0};

    void grow(std::size_t quads) {
        std::vector<GLuint> indices;
        indices.reserve(quads * corners.size());
        for (GLuint quad = 0; quad < quads; ++quad) {
            for (const GLuint corner : corners) indices.push_back((4 * quad) + corner);
        }
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer_.id());
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * sizeof(GLuint)),
                     indices.data(), GL_STATIC_DRAW);
        room_ = quads;
    }

    GlObject buffer_{glGenBuffers, glDeleteBuffers};
    std::size_t room_ = 0;
};

} // namespace example
