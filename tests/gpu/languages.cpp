// The shaders for Vulkan pass glslang, and SPIRV-Cross turns them into HLSL and MSL.

#include "../examples/harness/process.hpp"
#include "../property/modules.hpp"
#include "harness/twins.hpp"

#include <fstream>

namespace gpu_test {
namespace {

constexpr const char* vulkan_main = R"(
layout(location = 0) out vec4 tint;
void main() {
    WickSprite sprite = wick_sprite();
    gl_Position = vec4(wick_corner(sprite, gl_VertexIndex).position, 1.0);
    tint = sprite.color;
})";

std::string output_of(const harness::Words& command) {
    const harness::Outcome outcome = harness::run(command);
    INFO(outcome.output);
    REQUIRE(outcome.status == 0);
    return outcome.output;
}

} // namespace

TEST_CASE("The shaders of every stock module go through SPIR-V to HLSL and MSL") {
    // A few layers that have them all between them, since each shader costs three processes.
    std::map<property::Role, wick::EffectDescription> effects;
    const wick::Registry stock;
    for (const std::string_view name : stock.names()) {
        const wick::EffectDescription one = effect_around(name, 3);
        const property::Role role = property::kind_of(property::file_options().registry.make(name)).role;
        if (const auto [known, is_new] = effects.emplace(role, one); !is_new)
            known->second.layers[0].modules.push_back(one.layers[0].modules.back());
    }
    wick::Gpu gpu{{.glsl = wick::Glsl::vulkan, .max_uniform_bytes = 65536, .every_layer = true}};
    World world;
    world.set_gpu(&gpu);
    for (const auto& [role, effect] : effects)
        world.play(wick::build_effect(effect, property::file_options()));
    world.update(0.1f);
    world[world.instances().front().handle].burst(1, {.scale = 2}); // Its records grow.
    world.update(0.1f);
    Ledger driver;
    REQUIRE(!gpu.run(driver));
    CHECK(world.stats().gpu.layers == effects.size());
    CHECK(driver.shaders.size() > effects.size());

    const harness::Folder folder;
    const std::string binary = folder / "shader.spv";
    for (const auto& [kind, source] : driver.shaders) {
        const bool draws = kind == wick::GpuShader::Kind::sprite;
        const std::string file = folder / (draws ? "shader.vert" : "shader.comp");
        std::ofstream{file} << source << (draws ? vulkan_main : "");
        output_of({"glslangValidator", "-V", "-o", binary, file});
        CHECK(harness::contains(output_of({"spirv-cross", binary, "--hlsl", "--shader-model", "50"}),
                                "cbuffer WickValues"));
        CHECK(harness::contains(output_of({"spirv-cross", binary, "--msl"}), "constant WickValues&"));
    }
}

} // namespace gpu_test
