// What the shared renderers make of the materials in an effect file.

#include "common/camera.hpp"
#include "common/offscreen.hpp"
#include "common/render/scene_renderer.hpp"
#include "harness/picture.hpp"
#include "harness/process.hpp"
#include "player/playback.hpp"
#include "support/catch.hpp"

#ifdef WICK_HAS_SDL
#include "common/sdl_world_renderer.hpp"
#endif

#include <algorithm>
#include <array>
#include <fstream>
#include <map>

namespace {

/// Plays the layers for one step.
player::Playback playback_of(const std::string& layers) {
    const harness::Folder folder;
    std::ofstream{folder / "a.json"} << R"({"version": 1, "layers": [)" << layers << "]}";
    player::Playback playback{folder / "a.json", 1};
    REQUIRE(playback.error().empty());
    playback.update(0.01f);
    return playback;
}

std::string one_particle(const std::string& material, const std::string& modules) {
    return R"({"material": {)" + material + R"(}, "modules": [{"burst": 1}, )" + modules + "]}";
}

/// Draws 64 x 64 pictures. In 3D the camera looks along -z, and sees about 8 units.
struct Set {
    example::OffscreenContext context;
    example::SceneRenderer renderer;
    example::View flat = example::PixelCamera{{64, 64}}.view();
    example::View deep = example::OrbitCamera{}.view({64, 64});

    example::Image picture(const std::string& layers, const example::View& view,
                           const example::Stage& stage = {}) {
        player::Playback playback = playback_of(layers);
        example::Image image =
            example::capture({64, 64}, [&] { renderer.draw(playback.world(), view, stage); });
        REQUIRE(glGetError() == GL_NO_ERROR);
        return image;
    }
};

/// Half-transparent orange over grey.
std::string blended(const std::string& blend) {
    return one_particle("", R"({"size": 200}, {"color": [0.4, 0.4, 0.4]})") + "," +
           one_particle(R"("order": 1, "blend": ")" + blend + '"',
                        R"({"size": 200}, {"color": [0.8, 0.4, 0, 0.5]})");
}

const std::map<std::string, example::Pixel> blend_results{{"alpha", {153, 102, 51, 255}},
                                                          {"additive", {204, 153, 102, 255}},
                                                          {"premultiplied", {255, 153, 51, 255}},
                                                          {"multiply", {92, 71, 51, 255}},
                                                          {"screen", {163, 133, 102, 255}}};

} // namespace

TEST_CASE_METHOD(Set, "OpenGL draws each blend by its formula") {
    for (const auto& result : blend_results) {
        CAPTURE(result.first);
        CHECK(harness::difference(picture(blended(result.first), flat).at(20, 30), result.second) <= 2);
    }
}

#ifdef WICK_HAS_SDL
TEST_CASE("SDL's software renderer draws each blend by its formula, but screen as additive") {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    const example::SdlCanvas canvas{{}};
    example::SdlWorldRenderer renderer{canvas, {}};
    for (const auto& result : blend_results) {
        CAPTURE(result.first);
        renderer.draw(playback_of(blended(result.first)).world(), {0, 0});
        const SDL_Rect spot{20, 30, 1, 1};
        example::Pixel drawn;
        REQUIRE(SDL_RenderReadPixels(canvas.renderer(), &spot, SDL_PIXELFORMAT_RGBA32, &drawn, 4) == 0);
        CHECK(harness::difference(drawn, result.first == "screen" ? blend_results.at("additive")
                                                                  : result.second) <= 3);
    }
}
#endif

TEST_CASE_METHOD(Set, "a ribbon's texture repeats after its length") {
    example::Image stripes{2, 8, {0, 0, 0, 255}};
    std::fill_n(stripes.pixels.begin(), 8, example::Pixel{255, 255, 255, 255});
    renderer.textures.emplace(7, stripes);
    const example::Image ribbon = picture(R"({"material": {"id": 7, "facing": "ribbon", "texture_length": 16},
                    "modules": [{"beam": {"from": [0, 32], "to": [64, 32], "points": 2}}, {"size": 8}]})",
                                          flat);
    for (int x = 4; x < 64; x += 8) CHECK(harness::lit(ribbon.at(x, 32)) == (x % 16 == 4));
}

TEST_CASE_METHOD(Set, "only what is brighter than 1 blooms") {
    const example::Stage stage{.hdr = example::HdrFrame::Look{.bloom = 1}};
    CHECK(harness::measure(picture(one_particle("", R"({"color": [1, 1, 1]})"), deep, stage)).size.x == 8);
    const example::Image bright = picture(one_particle("", R"({"color": [8, 0.5, 0]})"), deep, stage);
    CHECK(harness::measure(bright).size.x > 16);
    CHECK(bright.at(32, 32).g < 200); // It does not arrive as yellow.
}

TEST_CASE_METHOD(Set, "a soft particle fades as it nears what is solid") {
    const std::array wall{example::Solid{.position = {0, 0, -0.5f}, .size = {20, 20, 1}, .color = {0, 0, 0}}};
    const auto brightness = [&](const std::string& softness, const std::string& z) {
        return picture(one_particle(R"("data": {"softness": )" + softness + "}",
                                    R"({"point": [0, 0, )" + z + "]}"),
                       deep, {.blocks = wall, .hdr = example::HdrFrame::Look{}})
            .at(32, 32)
            .r;
    };
    const int hard = brightness("0", "0.2");
    CHECK(brightness("1", "1.2") == hard);
    CHECK(brightness("1", "0.2") < hard / 2);
    CHECK(brightness("1", "0.2") > 20);
    CHECK(brightness("0", "-0.2") == 0);
}

TEST_CASE_METHOD(Set, "a mesh particle is turned by its orientation, and lit by the light particles") {
    const std::string bar = one_particle(R"("only_by_name": true, "data": {"mesh": "block"})",
                                         R"({"size": {"size": 1, "aspect": 4}}, {"tumble": {"z": "90deg"}})");
    const std::string lamp = one_particle(R"("only_by_name": true, "data": {"light": 1})",
                                          R"({"point": [0, 0, 2]}, {"color": [5.5, 0, 0]})");
    const harness::Patch shape = harness::measure(picture(bar, deep));
    CHECK(shape.size.x == Approx(32).margin(2));
    CHECK(shape.size.y == Approx(8).margin(2));
    const example::Pixel lit = picture(bar + "," + lamp, deep, {.sky = {0, 0, 0}}).at(32, 32);
    CHECK(lit.r > 150);
    CHECK(lit.g == 0);
}
