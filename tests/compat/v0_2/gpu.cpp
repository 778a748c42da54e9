#include "expect.hpp"
#include "swell.hpp"

#include <wick/gpu.hpp>
#include <wick/json.hpp>

namespace v0_2 {
namespace {

struct CountingDriver final : wick::GpuDriver {
    std::size_t sprite_shaders = 0;
    std::size_t uploaded = 0;
    std::size_t stepped = 0;

    std::optional<wick::Error> make_shader(const wick::GpuShader& shader) override {
        if (shader.id == 0 || !shader.source.starts_with(wick::glsl_preamble(wick::Glsl::gl_430)) ||
            shader.inputs + shader.outputs == 0)
            return wick::Error{"this is no shader"};
        if (shader.kind == wick::GpuShader::Kind::sprite) ++sprite_shaders;
        return std::nullopt;
    }
    bool make_buffer(std::uint32_t /*id*/, std::size_t /*bytes*/) override { return true; }
    void free_buffer(std::uint32_t /*id*/) override {}
    void upload(std::uint32_t /*buffer*/, std::size_t /*offset*/, std::span<const std::byte> bytes) override {
        uploaded += bytes.size();
    }
    void run(const wick::GpuPass& pass) override {
        if (pass.shader != 0 && !pass.values.empty() && pass.from == pass.to && pass.groups[0] > 0)
            stepped += pass.ranges[0].count + pass.ranges[1].count;
    }
    bool is_lost() override { return false; }
};

/// It needs a context, so it is only compiled.
[[maybe_unused]] std::uint32_t use_gl(wick::GlDriver::Function (*find)(const char*),
                                      const wick::GpuDraw& draw) {
    const wick::GlShaders stock;
    wick::GlDriver driver{
        find, {.vertex = stock.vertex, .fragment = stock.fragment, .uniform_binding = 1}, false};
    wick::Gpu gpu{driver.settings()};
    const std::uint32_t program = gpu.run(driver) ? 0 : driver.use(draw);
    driver.draw(draw);
    return program;
}

void use_own_module() {
    const wick::Effect effect{wick::layer(wick::Modules{wick::Burst{1}, Swell{}}, {}, {.gpu = true})};
    wick::Gpu gpu;
    expect(gpu.why_not(effect, 0).has_value(), "a module that has not been added");
    add_swell(gpu);
    expect(!gpu.why_not(effect, 0), "a game's own module");
}

} // namespace

void use_gpu() {
    const wick::Effect effect = wick::parse_effect(R"({"version": 1, "layers": [
        {"gpu": true, "modules": [{"burst": 10}, {"lifespan": 9}, {"speed_limit": 1}]}]})");
    wick::Gpu gpu{wick::GpuSettings{.glsl = wick::Glsl::gl_430,
                                    .max_uniform_bytes = 16384,
                                    .max_buffer_bytes = 1 << 20,
                                    .ring_scale = 2,
                                    .sample_size = 4,
                                    .every_layer = false}};
    wick::World world;
    world.set_gpu(&gpu);
    world.reserve(effect, 1);
    const wick::Handle handle = world.play(effect);
    world.update(0.1f);
    world.update(0.1f);
    std::array<wick::Billboard, 1> none;
    std::array<wick::Run, 1> runs;
    world.write(none, runs, {});
    CountingDriver driver;
    expect(!gpu.run(driver) && !gpu.why_not(effect, 0) && gpu.warnings().empty() &&
               world[handle].layer(0).on_gpu(),
           "a layer on the GPU");
    expect(driver.sprite_shaders > 0 && driver.uploaded > 0 && driver.stepped >= 10,
           "what the driver is asked");

    const wick::GpuDraw draw = runs[0].gpu != nullptr ? *runs[0].gpu : wick::GpuDraw{};
    const wick::GpuRange range = draw.ranges[0];
    expect(draw.shader != 0 && draw.buffer != 0 && !draw.values.empty() && range.first == 0 &&
               range.count == 10,
           "its run");
    const wick::GpuStats made = gpu.stats();
    const wick::WorldStats::OnGpu there = world.stats().gpu;
    expect(made.shaders > 0 && made.shaders_in_play == 0 && made.bytes_sent >= driver.uploaded,
           "the GPU's counts");
    expect(there.layers == 1 && there.particles == 10 && there.overwritten == 0 && there.lost == 0,
           "the world's");
    gpu.reset();
    world.set_gpu(nullptr);
    use_own_module();

    [[maybe_unused]] const std::array languages{wick::Glsl::gl_330, wick::Glsl::es_300, wick::Glsl::es_310,
                                                wick::Glsl::vulkan};
    static_assert(wick::GpuShader::Kind::compute != wick::GpuShader::Kind::feedback);
}

} // namespace v0_2
