#pragma once

#include "../../game/files.hpp"
#include "bench.hpp"

#include <common/offscreen.hpp>

namespace gpu_test {

using namespace game_test;

/// A context that speaks one language, and a `Gpu` for it that keeps next to no particles on the CPU.
struct Machine {
    explicit Machine(wick::Glsl language, wick::GpuSettings wishes = {.sample_size = 2, .every_layer = true});

    /// Whether its shaders are `precise`, and so step particles to the same bits as the CPU.
    [[nodiscard]] bool is_exact() const { return glsl == wick::Glsl::gl_430; }
    [[nodiscard]] std::string warnings() const;

    wick::Glsl glsl;
    example::OffscreenContext context;
    Bench bench;
    wick::Gpu gpu;
};

#define WICK_ANY_GLSL GENERATE(wick::Glsl::gl_330, wick::Glsl::es_300, wick::Glsl::gl_430, wick::Glsl::es_310)

/// From far enough to see all.
wick::View distant_view();

/// Two worlds that get the same calls. The second has a GPU.
class Twins {
public:
    explicit Twins(Machine& machine, const wick::WorldSettings& settings = {});

    /// Makes its shaders first.
    void play(const Effect& effect, const wick::PlayOptions& options = at(0));

    /// Calls `make` with each world, and the handle of its last play.
    void both(const std::function<void(World&, Handle)>& make);

    /// In uneven steps.
    void run(double seconds);

    /// Compares all that they draw. Returns how many particles the GPU drew.
    std::size_t check(const wick::View& view = distant_view(), float moment = 1);

    World cpu, gpu;
    Handle handle;
    double strays = 0; ///< As in `difference`, where shaders are not exact.

private:
    Machine& machine_;
};

/// A driver that does nothing but keep count, and the shaders.
struct Ledger final : wick::GpuDriver {
    std::vector<std::pair<wick::GpuShader::Kind, std::string>> shaders;
    std::map<std::uint32_t, std::size_t> buffers;
    std::size_t uploaded = 0;
    std::size_t passes = 0;
    std::size_t most_bytes = SIZE_MAX; ///< Of a buffer.
    bool has_been_lost = false;

    std::optional<wick::Error> make_shader(const wick::GpuShader& shader) override;
    bool make_buffer(std::uint32_t id, std::size_t bytes) override;
    void free_buffer(std::uint32_t id) override;
    void upload(std::uint32_t buffer, std::size_t offset, std::span<const std::byte> bytes) override;
    void run(const wick::GpuPass& pass) override;
    bool is_lost() override { return has_been_lost; }
};

/// A layer of some hundreds of particles that has the module of that name, with random values.
wick::EffectDescription effect_around(std::string_view module, std::uint64_t seed);

} // namespace gpu_test
