#pragma once

#include "glsl.hpp"

#include <wick/core/error.hpp>
#include <wick/gpu/gpu.hpp>
#include <wick/math/scalar.hpp>

#include <deque>
#include <variant>

namespace wick::detail {

struct Shader {
    std::uint32_t id;
    ShaderShape shape;
    ShaderText text;
    bool is_made = false;  ///< The driver has been asked for it, or will be.
    std::string failure{}; ///< What its compiler said.
};

/// All that the driver has made, and all that it has still to do.
class Commands {
public:
    explicit Commands(const GpuSettings& given);

    GpuSettings settings;
    GpuStats stats;

    /// Counts the resets. What was made before the last is gone.
    [[nodiscard]] std::uint64_t era() const { return era_; }

    /// Tapes with the same nodes share a shader. A layer's tape is nearly always that of its last frame,
    /// which `known` remembers.
    struct Variant {
        std::vector<Node> nodes;
        std::vector<std::uint32_t> values; ///< As in `ShaderText`.
        Shader* shader;
    };
    const Variant& find_variant(const Tape& tape, ShaderShape shape, const Variant*& known);

    /// Why the driver cannot have a shader, or nothing.
    [[nodiscard]] std::string fault_of(const Shader& shader) const;
    void make_shader(Shader& shader, bool loading);

    [[nodiscard]] std::uint32_t make_buffer(std::size_t bytes);
    void free_buffer(std::uint32_t id);
    [[nodiscard]] bool has_failed(std::uint32_t buffer) const {
        return buffers_[buffer - 1] == BufferState::failed;
    }

    /// Room for the words, until the next command.
    [[nodiscard]] std::span<std::uint32_t> upload(std::uint32_t buffer, std::size_t first_word,
                                                  std::size_t words);

    /// Fills in the shader, the values and the groups.
    void add_pass(const Variant& variant, const Tape& tape, GpuPass pass);

    /// The uniform block for one tape.
    void fill_block(const Variant& variant, const Tape& tape, std::span<std::uint32_t> block);

    [[nodiscard]] std::optional<Error> run(GpuDriver& driver);
    void reset();

private:
    enum class BufferState : std::uint8_t { free, used, failed };

    struct MakeShader {
        Shader* shader;
    };
    struct MakeBuffer {
        std::uint32_t id;
        std::size_t bytes;
    };
    struct FreeBuffer {
        std::uint32_t id;
    };
    struct Upload {
        std::uint32_t buffer;
        std::size_t first_word, words;
    };
    struct Rewrite {
        GpuPass pass;
        std::size_t words;
    };
    struct Runner;

    [[nodiscard]] std::span<std::uint32_t> stage(std::size_t words);

    std::deque<Shader> shaders_;
    std::deque<Variant> variants_;
    std::vector<BufferState> buffers_;
    std::vector<std::variant<MakeShader, MakeBuffer, FreeBuffer, Upload, Rewrite>> commands_;
    std::vector<std::uint32_t> words_; ///< Those of the commands, in order. It is not cleared between runs.
    std::size_t used_words_ = 0;
    std::uint64_t era_ = 0;
};

} // namespace wick::detail
