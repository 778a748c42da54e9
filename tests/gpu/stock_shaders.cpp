// The shaders that a `GlDriver` has unless the game gives its own, used as the manual says.

#include "harness/twins.hpp"

#include <common/render/gl_loader.hpp>
#include <common/render/texture.hpp>

namespace gpu_test {
namespace {

struct BlendCase {
    const char* name;
    GLenum source, destination;
    /// One channel of the picture, from that of the background, of the particle and of its texel.
    float (*expected)(float behind, float color, float alpha, float texel_alpha);
};

const std::array<BlendCase, 5> blend_cases{{
    {"alpha", GL_ONE, GL_ONE_MINUS_SRC_ALPHA,
     [](float b, float c, float a, float t) { return std::lerp(b, c, a * t); }},
    {"premultiplied", GL_ONE, GL_ONE_MINUS_SRC_ALPHA,
     [](float b, float c, float a, float t) { return b * (1 - a * t) + c * t; }},
    {"additive", GL_ONE, GL_ONE, [](float b, float c, float a, float t) { return b + c * a * t; }},
    {"screen", GL_ONE, GL_ONE_MINUS_SRC_COLOR,
     [](float b, float c, float a, float t) { return 1 - (1 - b) * (1 - c * a * t); }},
    {"multiply", GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA,
     [](float b, float c, float a, float t) { return b * std::lerp(1.0f, c, a * t); }},
}};

} // namespace

TEST_CASE("The stock shaders give every blend from the textures and factors that serve the CPU's layers") {
    const example::OffscreenContext context{
        GENERATE(example::OffscreenContext::Api::gl, example::OffscreenContext::Api::es)};
    wick::GlDriver driver{example::find_gl_function};
    wick::GpuSettings settings = driver.settings();
    settings.every_layer = true;
    wick::Gpu gpu{settings};
    constexpr float behind = 0.4f;

    for (const BlendCase& blend : blend_cases) {
        World world;
        world.set_gpu(&gpu);
        world.play(
            effect_with(R"({"burst": 1}, {"lifespan": 9}, {"size": 4}, {"color": [0.5, 0.25, 0, 0.6]})",
                        std::string{R"("material": {"blend": ")"} + blend.name + "\"}"));
        REQUIRE(!gpu.run(driver));
        world.update(0.1f);
        const std::vector<wick::Run> runs = written<wick::Billboard>(world).runs;
        REQUIRE(!gpu.run(driver));
        REQUIRE((runs.size() == 1 && runs[0].gpu != nullptr));

        for (const std::uint8_t texel_alpha : std::array<std::uint8_t, 3>{0, 102, 255}) {
            INFO(blend.name << ", with a texel's alpha of " << int{texel_alpha});
            const example::Texture texture{{1, 1, {255, 255, 255, texel_alpha}}};
            const example::Image picture = example::capture({2, 2}, [&] {
                glClearColor(behind, behind, behind, 1);
                glClear(GL_COLOR_BUFFER_BIT);
                const GLuint program = driver.use(*runs[0].gpu);
                const glm::mat4 identity{1};
                glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, GL_FALSE,
                                   &identity[0][0]);
                glUniform1i(glGetUniformLocation(program, "premultiplied"),
                            runs[0].material.blend == wick::Blend::premultiplied ? 1 : 0);
                glBindTexture(GL_TEXTURE_2D, texture.id());
                glEnable(GL_BLEND);
                glBlendFunc(blend.source, blend.destination);
                driver.draw(*runs[0].gpu);
            });
            const auto level = [&](float color) {
                return Approx(255 *
                              blend.expected(behind, color, 0.6f, static_cast<float>(texel_alpha) / 255))
                    .margin(1.5);
            };
            const example::Pixel pixel = picture.at(0, 0);
            CHECK(int{pixel.r} == level(0.5f));
            CHECK(int{pixel.g} == level(0.25f));
            CHECK(int{pixel.b} == level(0));
        }
    }
}

} // namespace gpu_test
