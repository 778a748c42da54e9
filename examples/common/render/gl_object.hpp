#pragma once

#include <glad/gl.h>

#include <utility>

namespace example {

/// Owns one OpenGL buffer, texture or the like: `GlObject buffer{glGenBuffers, glDeleteBuffers}`.
/// The context must outlive it.
class GlObject {
public:
    GlObject(PFNGLGENBUFFERSPROC create, PFNGLDELETEBUFFERSPROC destroy) : destroy_(destroy) {
        create(1, &id_);
    }
    GlObject(GlObject&& other) noexcept : id_(std::exchange(other.id_, 0)), destroy_(other.destroy_) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(id_, other.id_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~GlObject() { destroy_(1, &id_); }

    [[nodiscard]] GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
    PFNGLDELETEBUFFERSPROC destroy_;
};

} // namespace example
