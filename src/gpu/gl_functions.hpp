#pragma once

// The few functions and numbers of OpenGL that the driver uses, under names that no OpenGL header has.

#include <wick/gpu/gl_driver.hpp>

#if defined(_WIN32) && !defined(_WIN64)
#define WICK_GL_CALL __stdcall
#else
#define WICK_GL_CALL
#endif

namespace wick::detail::gl {

using Enum = unsigned;
using Name = unsigned;
using Size = std::ptrdiff_t;

constexpr Enum points = 0x0000;
constexpr Enum triangle_strip = 0x0005;
constexpr Enum unsigned_int = 0x1405;
constexpr Enum version = 0x1f02;
constexpr Enum major_version = 0x821b;
constexpr Enum minor_version = 0x821c;
constexpr Enum buffer_size = 0x8764;
constexpr Enum array_buffer = 0x8892;
constexpr Enum stream_draw = 0x88e0;
constexpr Enum dynamic_copy = 0x88ea;
constexpr Enum uniform_buffer = 0x8a11;
constexpr Enum max_uniform_block_size = 0x8a30;
constexpr Enum fragment_shader = 0x8b30;
constexpr Enum vertex_shader = 0x8b31;
constexpr Enum compile_status = 0x8b81;
constexpr Enum link_status = 0x8b82;
constexpr Enum rasterizer_discard = 0x8c89;
constexpr Enum interleaved_attribs = 0x8c8c;
constexpr Enum transform_feedback_buffer = 0x8c8e;
constexpr Enum shader_storage_buffer = 0x90d2;
constexpr Enum max_shader_storage_block_size = 0x90de;
constexpr Enum compute_shader = 0x91b9;
constexpr unsigned vertex_attrib_array_barrier = 0x0001;
constexpr unsigned buffer_update_barrier = 0x0200;
constexpr unsigned shader_storage_barrier = 0x2000;
constexpr unsigned invalid_index = 0xffffffffU;

template <class Signature>
struct Pointer;

template <class Result, class... Arguments>
struct Pointer<Result(Arguments...)> {
    using Type = Result(WICK_GL_CALL*)(Arguments...);
};

#define WICK_GL(member, name, ...)                                                                           \
    Pointer<__VA_ARGS__>::Type member = reinterpret_cast<Pointer<__VA_ARGS__>::Type>(find(name))

/// Those of OpenGL 3.3 and ES 3.0.
struct Functions {
    GlDriver::Function (*find)(const char* name);

    WICK_GL(get_string, "glGetString", const char*(Enum));
    WICK_GL(get_integer, "glGetIntegerv", void(Enum, int*));
    WICK_GL(get_integer_64, "glGetInteger64v", void(Enum, std::int64_t*));
    WICK_GL(enable, "glEnable", void(Enum));
    WICK_GL(disable, "glDisable", void(Enum));

    WICK_GL(create_shader, "glCreateShader", Name(Enum));
    WICK_GL(shader_source, "glShaderSource", void(Name, int, const char* const*, const int*));
    WICK_GL(compile_shader, "glCompileShader", void(Name));
    WICK_GL(get_shader, "glGetShaderiv", void(Name, Enum, int*));
    WICK_GL(get_shader_log, "glGetShaderInfoLog", void(Name, int, int*, char*));
    WICK_GL(attach_shader, "glAttachShader", void(Name, Name));
    WICK_GL(delete_shader, "glDeleteShader", void(Name));
    WICK_GL(create_program, "glCreateProgram", Name());
    WICK_GL(feedback_varyings, "glTransformFeedbackVaryings", void(Name, int, const char* const*, Enum));
    WICK_GL(link_program, "glLinkProgram", void(Name));
    WICK_GL(get_program, "glGetProgramiv", void(Name, Enum, int*));
    WICK_GL(get_program_log, "glGetProgramInfoLog", void(Name, int, int*, char*));
    WICK_GL(get_block_index, "glGetUniformBlockIndex", unsigned(Name, const char*));
    WICK_GL(block_binding, "glUniformBlockBinding", void(Name, unsigned, unsigned));
    WICK_GL(use_program, "glUseProgram", void(Name));
    WICK_GL(delete_program, "glDeleteProgram", void(Name));

    WICK_GL(gen_buffers, "glGenBuffers", void(int, Name*));
    WICK_GL(bind_buffer, "glBindBuffer", void(Enum, Name));
    WICK_GL(bind_buffer_base, "glBindBufferBase", void(Enum, unsigned, Name));
    WICK_GL(bind_buffer_range, "glBindBufferRange", void(Enum, unsigned, Name, Size, Size));
    WICK_GL(buffer_data, "glBufferData", void(Enum, Size, const void*, Enum));
    WICK_GL(buffer_sub_data, "glBufferSubData", void(Enum, Size, Size, const void*));
    WICK_GL(get_buffer, "glGetBufferParameteriv", void(Enum, Enum, int*));
    WICK_GL(delete_buffers, "glDeleteBuffers", void(int, const Name*));

    WICK_GL(gen_vertex_arrays, "glGenVertexArrays", void(int, Name*));
    WICK_GL(bind_vertex_array, "glBindVertexArray", void(Name));
    WICK_GL(delete_vertex_arrays, "glDeleteVertexArrays", void(int, const Name*));
    WICK_GL(enable_attribute, "glEnableVertexAttribArray", void(unsigned));
    WICK_GL(disable_attribute, "glDisableVertexAttribArray", void(unsigned));
    WICK_GL(attribute_pointer, "glVertexAttribIPointer", void(unsigned, int, Enum, int, const void*));
    WICK_GL(attribute_divisor, "glVertexAttribDivisor", void(unsigned, unsigned));
    WICK_GL(draw_arrays, "glDrawArrays", void(Enum, int, int));
    WICK_GL(draw_instanced, "glDrawArraysInstanced", void(Enum, int, int, int));
    WICK_GL(begin_feedback, "glBeginTransformFeedback", void(Enum));
    WICK_GL(end_feedback, "glEndTransformFeedback", void());
};

/// Those of OpenGL 4.3 and ES 3.1.
struct ComputeFunctions {
    GlDriver::Function (*find)(const char* name);

    WICK_GL(dispatch, "glDispatchCompute", void(unsigned, unsigned, unsigned));
    WICK_GL(memory_barrier, "glMemoryBarrier", void(unsigned));
};

/// That of OpenGL 4.5 and ES 3.2.
struct ResetFunctions {
    GlDriver::Function (*find)(const char* name);

    WICK_GL(get_status, "glGetGraphicsResetStatus", Enum());
};

#undef WICK_GL

} // namespace wick::detail::gl
