// The editor's command line: exports, and pictures with no display.

#include "studio.hpp"

#include <gif_lib.h>

namespace editor_test {
namespace {

harness::Outcome run_editor(const Studio& studio, harness::Words words) {
    words.insert(words.begin(),
                 {harness::example_path("wick-editor"), "--assets", text_of(studio / "assets")});
    return harness::run(words, {"XDG_STATE_HOME=" + text_of(studio / "state")});
}

/// Exports frames of 16 by 16 pixels, at a unit for each.
harness::Outcome export_layers(const Studio& studio, const std::string& layers, const std::string& name,
                               harness::Words more) {
    studio.paint("game/white.png", {255, 255, 255, 255});
    studio.write("game/e.json",
                 effect_text(layers, R"("preview": {"size": [16, 16], "background": "#204060"}, )"));
    more.insert(more.end(), {text_of(studio / "game/e.json"), "--export", text_of(studio / name),
                             "--width=16", "--height=16"});
    return run_editor(studio, more);
}

example::Image sheet_of(const std::string& layers, const harness::Words& more) {
    const Studio studio;
    const harness::Outcome outcome = export_layers(studio, layers, "game/sheet.png", more);
    INFO(outcome.output);
    REQUIRE(outcome.status == 0);
    return example::load_image(text_of(studio / "game/sheet.png"));
}

std::string square(const std::string& blend, const std::string& modules) {
    return R"({"material": {"texture": "white.png", "blend": ")" + blend + R"("}, "modules": [)" + modules +
           "]}";
}

glm::vec4 shares_of(example::Pixel p) { return glm::vec4{p.r, p.g, p.b, p.a} / 255.0f; }

bool is_close(glm::vec3 a, glm::vec3 b) {
    UNSCOPED_INFO(a.x << ' ' << a.y << ' ' << a.z);
    return glm::distance(glm::min(a, 1.0f), glm::min(b, 1.0f)) < 0.012f;
}

} // namespace

TEST_CASE("Smoke and light together keep their transparency, over white too") {
    // Smoke over the left 12 columns, and light over the right 8.
    const std::string layers =
        square("alpha",
               R"({"burst": 1}, {"size": 12}, {"point": [-2, 0]}, {"color": [0.2, 0.2, 0.2, 0.6]})") +
        ',' +
        square("additive", R"({"burst": 1}, {"size": 8}, {"point": [4, 0]}, {"color": [0.5, 0.25, 0, 1]})");
    const auto expected = [](int x, float behind) {
        const glm::vec3 smoked{x < 12 ? 0.2f * 0.6f + behind * 0.4f : behind};
        return x >= 8 ? smoked + glm::vec3{0.5f, 0.25f, 0} : smoked;
    };
    const example::Image premultiplied = sheet_of(layers, {"--fps=2", "--seconds=0.5", "--premultiplied"});
    const example::Image straight = sheet_of(layers, {"--fps=2", "--seconds=0.5"});
    for (const int x : {2, 10, 14}) {
        CAPTURE(x);
        const glm::vec4 p = shares_of(premultiplied.at(x, 8));
        for (const float behind : {0.0f, 0.4f, 1.0f})
            CHECK(is_close(glm::vec3{p} + behind * (1 - p.w), expected(x, behind)));
        const glm::vec4 s = shares_of(straight.at(x, 8));
        CHECK(is_close(glm::vec3{s} * s.w, expected(x, 0)));
        // Over white, light leaves no dark fringe: its strongest channel is exact.
        CHECK(s.x * s.w + 1 - s.w == Approx(std::min(expected(x, 1).x, 1.0f)).margin(0.01));
    }
    CHECK(straight.at(0, 0).a == 0);
}

TEST_CASE("A multiplying layer becomes shadow") {
    const example::Image sheet =
        sheet_of(square("multiply", R"({"burst": 1}, {"size": 8}, {"color": [0.25, 0.25, 0.25]})"),
                 {"--fps=2", "--seconds=0.5"});
    CHECK(sheet.at(8, 8) == example::Pixel{0, 0, 0, 191});
}

TEST_CASE("A sheet, PNG frames and a GIF hold the same frames in order") {
    const Studio studio;
    // Two pixels further to the right in each frame.
    const std::string runner =
        square("alpha", R"({"burst": 1}, {"lifespan": 0.52}, {"size": 2}, {"point": [-7, 0]},
                                                  {"velocity_2d": {"direction": [1, 0], "speed": 20}}, {"color": "#f00"})");
    CHECK(harness::contains(export_layers(studio, runner, "game/s.png", {"--fps=10"}).output,
                            "5 frames to s.png, in 3 columns and 2 rows"));
    REQUIRE(export_layers(studio, runner, "game/f_##.png", {"--fps=10"}).status == 0);
    REQUIRE(export_layers(studio, runner, "game/g.gif", {"--fps=10"}).status == 0);
    const example::Image sheet = example::load_image(text_of(studio / "game/s.png"));
    GifFileType* const gif = DGifOpenFileName(text_of(studio / "game/g.gif").c_str(), nullptr);
    REQUIRE(gif != nullptr);
    REQUIRE(DGifSlurp(gif) == GIF_OK);
    REQUIRE(gif->ImageCount == 5);
    for (int i = 0; i < 5; ++i) {
        const example::Image frame =
            example::load_image(text_of(studio / ("game/f_0" + std::to_string(i) + ".png")));
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif, i, &control);
        CHECK(control.DelayTime == 10);
        for (int x = 0; x < 16; ++x) {
            const bool is_covered = x / 2 == i + 1;
            CHECK(frame.at(x, 8) == (is_covered ? red : example::Pixel{}));
            CHECK(sheet.at(i % 3 * 16 + x, i / 3 * 16 + 8) == frame.at(x, 8));
            const GifColorType color = gif->SColorMap->Colors[gif->SavedImages[i].RasterBits[8 * 16 + x]];
            CHECK(example::Pixel{color.Red, color.Green, color.Blue, 255} ==
                  (is_covered ? red : example::Pixel{0x20, 0x40, 0x60, 255}));
        }
    }
    DGifCloseFile(gif, nullptr);
}

TEST_CASE("A seamless loop changes no more at its seam than elsewhere") {
    // One that goes on grows steadily brighter over the time that is taken.
    const std::string endless =
        square("alpha", R"({"burst": {"count": 1, "interval": 8}}, {"lifespan": 8}, {"size": 16},
                                                   {"alpha_over_life": [[0.5, 0.2], [0.7, 0.6]]})");
    const auto jumps = [&](const harness::Words& more) {
        const example::Image sheet = sheet_of(endless, more);
        const auto alpha = [&](int frame) { return static_cast<int>(sheet.at(frame % 12 * 16 + 8, 8).a); };
        int within = 0;
        for (int i = 0; i < 11; ++i) within = std::max(within, std::abs(alpha(i + 1) - alpha(i)));
        return std::pair{std::abs(alpha(11) - alpha(0)), within};
    };
    const auto [cut, usual] = jumps({"--fps=12", "--seconds=1", "--columns=12"});
    CHECK(cut > 8 * usual);
    const auto [seam, within] = jumps({"--fps=12", "--seconds=1", "--columns=12", "--seamless"});
    CHECK(seam <= within);
    CHECK(within < cut / 4);

    // One that ends lasts a loop and a half, so its tail lies behind the first half of the next.
    const example::Image sheet =
        sheet_of(square("alpha", R"({"burst": 1}, {"lifespan": 1.6}, {"size": 16}, {"color": "#ffffff80"})"),
                 {"--fps=2", "--seconds=1", "--seamless"});
    CHECK(static_cast<int>(sheet.at(8, 8).a) == Approx(192).margin(1));
    CHECK(static_cast<int>(sheet.at(24, 8).a) == Approx(128).margin(1));
}

TEST_CASE("An export that cannot be made says why, and replaces nothing") {
    const Studio studio;
    const auto refuses = [&](const std::string& layers, const std::string& name, const harness::Words& more,
                             const std::string& words) {
        const harness::Outcome outcome = export_layers(studio, layers, name, more);
        CHECK(outcome.status != 0);
        INFO(outcome.output);
        CHECK(harness::contains(outcome.output, words));
    };
    const std::string one = square("alpha", R"({"burst": 1})");
    studio.write("game/f3.png", "mine");
    refuses(one, "game/f#.png", {}, "--force");
    CHECK(read_text(studio / "game/f3.png") == "mine");
    CHECK(!is_there(studio / "game/f0.png"));
    refuses(one, "game/a.mp4", {}, ".png or .gif");
    refuses(one, "game/a.gif", {"--fps=60"}, "at most 50");
    refuses(one, "game/a.png", {"--seconds=1e9"}, "million pixels");
    refuses(one, "game/a.png", {"--seconds=nan"}, "--seconds");
    refuses(R"({"modules": [{"drag": -1}]})", "game/a.png", {}, "drag");
}

TEST_CASE("With no display, the editor draws itself after some frames") {
    const Studio studio;
    const harness::Outcome outcome =
        run_editor(studio, {text_of(studio / "assets/effects/puff.json"), "--frames=3", "--screenshot",
                            text_of(studio / "game/p.png")});
    CHECK(outcome.output.ends_with("live=3\n"));
    const example::Image picture = example::load_image(text_of(studio / "game/p.png"));
    CHECK(picture.width == 1280);
    CHECK(std::count(picture.pixels.begin(), picture.pixels.end(), green) > 10'000);
    CHECK(!is_there(studio / "state"));
}

} // namespace editor_test
