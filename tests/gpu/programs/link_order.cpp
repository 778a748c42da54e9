// Prints a hash of what the CPU gives and one of the shaders. It is linked before the traced files and after
// them, and both must print the same.

#include "../harness/own_modules.hpp"

#include <wick/gpu.hpp>
#include <wick/wick.hpp>

#include <cstdio>

namespace {

struct Sources final : wick::GpuDriver {
    std::string text;

    std::optional<wick::Error> make_shader(const wick::GpuShader& shader) override {
        text += shader.source;
        return std::nullopt;
    }
    bool make_buffer(std::uint32_t /*id*/, std::size_t /*bytes*/) override { return true; }
    void free_buffer(std::uint32_t /*id*/) override {}
    void upload(std::uint32_t /*buffer*/, std::size_t /*offset*/,
                std::span<const std::byte> /*bytes*/) override {}
    void run(const wick::GpuPass& /*pass*/) override {}
};

} // namespace

int main() {
    using namespace gpu_test;
    const wick::Modules policy{wick::Rate{800},
                               wick::Lifespan{1, 2},
                               Cooling{},
                               wick::CurlNoise{},
                               wick::ConstantForce{{0, -30, 0}},
                               wick::SphereCollider{},
                               Floor{},
                               wick::SizeOverLife{1, 0},
                               Glow{}};
    const wick::Effect effect{wick::layer(policy, {}, {.gpu = true})};
    wick::World world;
    world.play(effect);
    for (int frame = 0; frame < 30; ++frame) world.update(0.02f);
    std::vector<wick::Billboard> billboards(world.size());
    std::array<wick::Run, 1> runs;
    const std::size_t written = world.write(billboards, runs, {}).count;

    wick::Gpu gpu;
    add_own_modules(gpu);
    world.set_gpu(&gpu);
    world.update(0.02f);
    Sources shaders;
    if (gpu.run(shaders) || written == 0 || shaders.text.empty()) return 1;
    const std::hash<std::string_view> hash;
    std::printf("%zu %zu\n",
                hash({reinterpret_cast<const char*>(billboards.data()), written * sizeof(wick::Billboard)}),
                hash(shaders.text));
}
