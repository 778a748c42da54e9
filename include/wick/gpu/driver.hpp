#pragma once

// What a `Gpu` asks of a graphics API. `GlDriver` does it for OpenGL; for another API, derive from
// `GpuDriver`.

#include "../core/error.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wick {

/// The language of the shaders. The first two step particles by transform feedback, and the others in compute
/// shaders.
enum class Glsl : std::uint8_t {
    gl_330,
    es_300, ///< WebGL 2 too.
    gl_430,
    es_310,
    vulkan, ///< Its SPIR-V can be turned into HLSL or MSL.
};

/// The first lines of a shader in that language.
[[nodiscard]] std::string_view glsl_preamble(Glsl glsl);

struct GpuSettings {
    Glsl glsl = Glsl::gl_330;
    std::size_t max_uniform_bytes = 16384;   ///< In one block.
    std::size_t max_buffer_bytes = 1U << 27; ///< That a shader can reach.
    /// A layer's buffer holds so many times its capacity, since a slot is free only when all older ones are.
    float ring_scale = 2.25f;
    /// About so many of a layer's particles are on the CPU too, to show where the layer is for culling.
    std::size_t sample_size = 128;
    bool every_layer = false; ///< Takes the layers that do not ask for the GPU too.
};

/// A particle is a record of `uvec4`s in a buffer. Every shader has one uniform block, `WickValues`.
struct GpuShader {
    enum class Kind : std::uint8_t {
        /// A vertex shader without its `main`. It has `wick_sprite()`, which reads a record from the
        /// attributes 0
        /// and up, one for each instance.
        sprite,
        /// The block has binding 0, and `GpuPass::from` binding 1. `to` has 2, if it is another buffer.
        compute,
        /// A vertex shader that reads a record from the attributes 0 and up, and gives it in `wick_out0` and
        /// up.
        feedback,
    };

    std::uint32_t id = 0; ///< Counts from 1.
    Kind kind = Kind::sprite;
    std::string_view source{};
    std::uint32_t inputs = 0;  ///< How many `uvec4`s it reads,
    std::uint32_t outputs = 0; ///< and writes.
};

/// Records that lie side by side.
struct GpuRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// One run of a shader that rewrites records where they lie. Those outside its ranges no longer matter.
struct GpuPass {
    std::uint32_t shader = 0;
    std::span<const std::byte> values{}; ///< Its uniform block.
    std::uint32_t from = 0;              ///< A buffer.
    std::uint32_t to = 0;                ///< The same one, unless the records grow.
    std::array<GpuRange, 2> ranges{};
    std::array<std::uint32_t, 2> groups{}; ///< How many a compute shader is dispatched with, in x and y.
};

/// One layer to draw: a quad for each record of each range, in order.
struct GpuDraw {
    std::uint32_t shader = 0;
    std::span<const std::byte> values{};
    std::uint32_t buffer = 0;
    std::array<GpuRange, 2> ranges{};
};

/// Each call must see what those before it have written.
class GpuDriver {
public:
    /// If it fails, the error's message is what the compiler said.
    [[nodiscard]] virtual std::optional<Error> make_shader(const GpuShader& shader) = 0;

    /// Returns whether it could. Ids count from 1, and are used again once they are free.
    [[nodiscard]] virtual bool make_buffer(std::uint32_t id, std::size_t bytes) = 0;
    virtual void free_buffer(std::uint32_t id) = 0;
    virtual void upload(std::uint32_t buffer, std::size_t offset, std::span<const std::byte> bytes) = 0;
    virtual void run(const GpuPass& pass) = 0;

    /// Whether all that it has made is gone, as after a reset of the device.
    [[nodiscard]] virtual bool is_lost() { return false; }

    virtual ~GpuDriver() = default;
};

} // namespace wick
