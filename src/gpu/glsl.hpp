#pragma once

#include "tape.hpp"

#include <wick/gpu/driver.hpp>

namespace wick::detail {

/// What a tape is to become. Its words are those of a record, which fills whole `uvec4`s.
struct ShaderShape {
    std::uint32_t inputs = 0;
    std::uint32_t outputs =
        0; ///< 0 for a sprite, whose words are those of the fields of `WickSprite` in order.

    friend bool operator==(const ShaderShape&, const ShaderShape&) = default;
};

inline constexpr std::uint32_t vector_words = 4;

/// A compute shader's threads in a group, and its groups in a row.
inline constexpr std::uint32_t group_threads = 128;
inline constexpr std::uint32_t row_groups = 4096;

struct ShaderText {
    GpuShader::Kind kind;
    std::string source;
    /// The tape's values that its uniform block holds, after one `uvec4` for the ranges of a pass.
    std::vector<std::uint32_t> values;

    [[nodiscard]] std::size_t block_words() const {
        return vector_words + (values.size() + vector_words - 1) / vector_words * vector_words;
    }
};

[[nodiscard]] ShaderText write_glsl(const Tape& tape, ShaderShape shape, Glsl glsl);

} // namespace wick::detail
