#include "harness/picture.hpp"
#include "harness/process.hpp"
#include "player/playback.hpp"
#include "support/catch.hpp"

#include <filesystem>
#include <fstream>

namespace {

namespace fs = std::filesystem;
using harness::contains;
using harness::eventually;
using harness::Folder;
using harness::measure;
using harness::Outcome;
using harness::Patch;

/// An effect of one layer. `top` and `layer` are further keys, each with its comma.
std::string effect_text(const std::string& modules, const std::string& top = "",
                        const std::string& layer = "") {
    return R"({"version": 1, )" + top + R"( "layers": [{)" + layer + R"( "modules": [)" + modules + "]}]}";
}

std::string crowd_of(int count) { return effect_text(R"({"population": )" + std::to_string(count) + "}"); }

std::string textured(const std::string& path) { return R"("material": {"texture": ")" + path + R"("},)"; }

/// Saves as many editors do: beside the file, and then over it.
std::string save(const std::string& path, const std::string& text) {
    std::ofstream{path + "~"} << text;
    fs::rename(path + "~", path);
    return path;
}

Outcome run_player(harness::Words arguments) {
    arguments.insert(arguments.begin(), harness::example_path("player"));
    return harness::run(arguments);
}

example::Image preview_of(const std::string& text) {
    const Folder folder;
    return harness::picture_of("player",
                               {save(folder / "a.json", text), "--frames=2", "--width=200", "--height=100"});
}

std::size_t alive_after_a_step(player::Playback& playback) {
    playback.update(0.01f);
    return playback.world().size();
}

std::size_t occurrences(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

} // namespace

TEST_CASE("--check passes a good file without drawing, and names the fault in a bad one") {
    const Folder folder;
    const std::string file = save(folder / "caf\xc3\xa9.json", crowd_of(3));
    const Outcome good = run_player({"--check", file});
    CHECK(good.status == 0);
    CHECK(good.output == file + ": ok\n");

    const std::vector<std::pair<std::string, std::string>> faults{
        {effect_text(R"({"rat": 1})"), R"(did you mean "rate")"},
        {effect_text("", "", textured("art/lost.png")), folder / "art/lost.png"},
        {effect_text("", "", textured("caf\xc3\xa9.json")), "not a valid PNG"},
        {effect_text("", R"("preview": {"zoom": 2},)"), R"(unknown key "zoom")"},
        {effect_text("", R"("preview": {"size": [0, 5]},)"), "preview.size is [0,5]"},
        {effect_text("", R"("preview": {"background": "#12x"},)"), "preview.background"},
        {effect_text("", R"("preview": {"size": [5, 5], "distance": 2},)"), "both size"}};
    for (const auto& [text, message] : faults) {
        const Outcome bad = run_player({"--check", save(file, text)});
        CAPTURE(text, bad.output);
        CHECK(bad.status == 1);
        CHECK(contains(bad.output, "caf\xc3\xa9.json"));
        CHECK(contains(bad.output, message));
    }
    CHECK(run_player({"--check"}).status == 1);
    CHECK(run_player({folder / "none.json"}).status == 1);
}

TEST_CASE("the player prints a file's warnings, and still accepts it") {
    const Folder folder;
    const std::string file =
        save(folder / "white.json", effect_text(R"({"burst": 3}, {"color": [200, 30, 30]})"));
    for (const char* mode : {"--check", "--frames=1"}) {
        const Outcome outcome = run_player({file, mode, "--screenshot", folder / "shot.png"});
        CAPTURE(mode, outcome.output);
        CHECK(outcome.status == 0);
        CHECK(contains(outcome.output, "warning: " + file + ":"));
        CHECK(contains(outcome.output, "color.color is [200, 30, 30]"));
    }
}

TEST_CASE("each starter effect is listed, draws something and drops nothing") {
    const Outcome list = run_player({});
    CHECK(list.status == 0);
    int files = 0;
    for (const auto& entry : fs::directory_iterator{WICK_ASSET_DIR "/effects"}) {
        if (entry.path().extension() != ".json") continue;
        const std::string file = entry.path().string();
        CAPTURE(file);
        ++files;
        CHECK(contains(list.output, file));

        player::Playback playback{file, 1};
        REQUIRE(playback.error().empty());
        for (int step = 0; step < 180; ++step) playback.update(1.0f / 30);
        CHECK(playback.dropped() == 0);

        const glm::vec3 back = glm::round(playback.preview().background * 255.0f);
        const auto drawn = [&](example::Pixel p) {
            return glm::distance(glm::vec3{p.r, p.g, p.b}, back) > 20;
        };
        const auto shows_at = [&](const char* frames) {
            return measure(harness::picture_of("player", {file, frames, "--width=240", "--height=180"}),
                           drawn)
                       .area > 10;
        };
        CHECK((shows_at("--frames=10") || shows_at("--frames=50")));
    }
    CHECK(files >= 14);
}

TEST_CASE("--gpu puts every layer there that can go, and gives the picture that the CPU gives") {
    const Folder folder;
    const std::string file =
        save(folder / "a.json", R"({"version": 1, "preview": {"distance": 4, "bloom": 1}, "layers": [
        {"material": {"blend": "additive", "texture": ")" WICK_ASSET_DIR
                                R"(/textures/confetti.png", "atlas": {"columns": 2}},
         "modules": [{"burst": 20}, {"sphere": 1}, {"size": 0.4}, {"frame": {"count": 2}}, {"color": [3, 1, 0]}]},
        {"material": {"blend": "multiply", "order": 1}, "modules": [{"rate": 60}, {"curl_noise": 30}, {"color": "#00f"}]},
        {"material": {"facing": "ribbon"}, "modules": [{"beam": [1, 1, 0]}, {"size": 0.1}]}]})");
    harness::Words flags{file, "--frames=20", "--width=120", "--height=90"};
    const example::Image expected = harness::picture_of("player", flags);
    flags.insert(flags.end(), {"--gpu", "--screenshot=" + folder / "gpu.png"});
    const Outcome outcome = run_player(flags);
    CHECK(contains(outcome.output, "gpu_layers=2\n"));
    CHECK(contains(outcome.output, "layers[2] runs on the CPU: ribbons"));
    const example::Image found = example::load_image(folder / "gpu.png");
    REQUIRE(found.pixels.size() == expected.pixels.size());
    CHECK(measure(found).area > 1000);
    int worst = 0;
    for (std::size_t i = 0; i < found.pixels.size(); ++i)
        worst = std::max(worst, harness::difference(found.pixels[i], expected.pixels[i]));
    CHECK(worst <= 3);
}

TEST_CASE("a 2D preview is in pixels with y down, and a layer with no texture is a soft dot") {
    const example::Image picture = preview_of(
        effect_text(R"({"burst": 1}, {"size": 40}, {"color": "#f00"})",
                    R"("preview": {"size": [200, 100], "target": [30, -20], "background": "#004"},)"));
    const Patch dot = measure(picture, [](example::Pixel p) { return p.r > 0; });
    CHECK(dot.centre.x == Approx(100 - 30).margin(1));
    CHECK(dot.centre.y == Approx(50 + 20).margin(1));
    CHECK(dot.area == Approx(3.14 * 20 * 20).epsilon(0.15));
    CHECK(picture.at(70, 70).r == 255);
    CHECK(picture.at(82, 70).r == Approx(128).margin(40));
    CHECK(picture.at(0, 0) == example::Pixel{0, 0, 0x44, 255});
}

TEST_CASE("a 3D preview is in perspective with y up, and finds textures beside the file") {
    const Folder folder;
    fs::create_directory(folder / "art");
    example::save_png({2, 2, {0, 255, 0, 255}}, folder / "art/green.png");
    const Patch square = measure(
        preview_of(effect_text(
            R"({"burst": 1}, {"size": 2})", R"("preview": {"distance": 10, "target": [0, -1], "pitch": 0},)",
            textured("../" + fs::path{folder.path()}.filename().string() + "/art/green.png"))),
        [](example::Pixel p) { return p.g > 200 && p.r == 0; });
    const double pixels_per_unit = 50 / (10 * std::tan(3.14159 / 8));
    CHECK(square.size.x == Approx(2 * pixels_per_unit).margin(1));
    CHECK(square.centre.y == Approx(50 - pixels_per_unit).margin(1));
}

TEST_CASE("with no preview, an effect of any size and place is in view") {
    for (const char* const modules : {R"({"sphere": {"radius": 0.1, "center": [3, 0, 1]}}, {"size": 0.03})",
                                      R"({"sphere": {"radius": 90, "center": [0, 500]}}, {"size": 30})",
                                      R"({"circle": {"radius": 900, "center": [4000, 0]}}, {"size": 300})"}) {
        CAPTURE(modules);
        const Patch ball =
            measure(preview_of(effect_text(R"({"population": 300}, )" + std::string{modules})));
        CHECK(ball.centre.x == Approx(100).margin(8));
        CHECK(ball.centre.y == Approx(50).margin(8));
        CHECK(ball.size.y > 40);
        CHECK(ball.size.y < 98);
    }
}

TEST_CASE("an effect that ends plays again, and particles that find no room are counted") {
    const Folder folder;
    player::Playback playback{
        save(folder / "a.json", effect_text(R"({"burst": 7})", "", R"("capacity": 5,)")), 1};
    std::vector<std::size_t> counts;
    for (int step = 0; step < 20; ++step) {
        playback.update(0.1f);
        if (counts.empty() || counts.back() != playback.world().size())
            counts.push_back(playback.world().size());
    }
    CHECK(counts == std::vector<std::size_t>{5, 0, 5});
    CHECK(playback.caption() == "a.json (4 dropped)");
}

TEST_CASE("an edit takes effect, and a faulty one leaves the last good effect and is in the caption") {
    const Folder folder;
    const std::string file = save(folder / "a.json", crowd_of(3));
    player::Playback playback{file, 1};
    CHECK(alive_after_a_step(playback) == 3);

    std::ofstream{file} << crowd_of(20);
    const player::Changes edit = playback.control({});
    CHECK(edit.effect);
    CHECK_FALSE(edit.preview); // The camera stays where the user has put it.
    CHECK(alive_after_a_step(playback) == 20);

    save(file, effect_text(R"({"population": 5})", "", textured("lost.png")));
    CHECK(playback.control({}).error);
    CHECK_FALSE(playback.control({}).error);
    CHECK(contains(playback.caption(), folder / "lost.png"));
    CHECK(alive_after_a_step(playback) == 20);

    save(file, effect_text(R"({"population": 7})", R"("preview": {"distance": 3},)"));
    CHECK(playback.control({}).preview);
    CHECK(playback.caption() == "a.json");
    CHECK(alive_after_a_step(playback) == 7);
}

TEST_CASE("a dropped file takes over and is watched, even if it is faulty at first") {
    const Folder folder;
    player::Playback playback{save(folder / "a.json", crowd_of(3)), 1};
    example::Input drop;
    drop.dropped_files = {save(folder / "b.json", crowd_of(20))};
    CHECK(playback.control(drop).preview);
    CHECK(playback.caption() == "b.json");
    CHECK(alive_after_a_step(playback) == 20);

    drop.dropped_files = {save(folder / "c.json", "{")};
    CHECK(playback.control(drop).error);
    CHECK(contains(playback.caption(), "c.json:1"));
    CHECK(alive_after_a_step(playback) == 20);

    save(folder / "c.json", crowd_of(9));
    CHECK(playback.control({}).effect);
    CHECK(alive_after_a_step(playback) == 9);
}

TEST_CASE("the running player reloads, and reports a broken file once") {
    const Folder folder;
    const std::string file = save(folder / "a.json", crowd_of(1));
    harness::Process process{{harness::example_path("player"), file, "--frames=2000000000"}};
    const auto says = [&](const std::string& part, std::size_t times) {
        return eventually([&] { return occurrences(process.output(), part) >= times; });
    };
    REQUIRE(says("Loaded a.json", 1));
    save(file, crowd_of(2));
    REQUIRE(says("Loaded a.json", 2));
    save(file, effect_text(R"({"population": 2},)"));
    REQUIRE(says("trailing comma", 1));
    save(file, crowd_of(3));
    REQUIRE(says("Loaded a.json", 3));
    CHECK(occurrences(process.output(), "error: ") == 1);
    CHECK(process.running());
}

TEST_CASE("another engine's file plays with its warnings, follows edits, and may become wick's own") {
    const auto pixi = [](const std::string& most) {
        return R"({"lifetime": {"min": 9, "max": 9}, "frequency": 0.001, "pos": {"x": 0, "y": 0}, )"
               R"("behaviors": [], "maxParticles": )" +
               most + "}";
    };
    const Folder folder;
    const std::string file = save(folder / "a.json", pixi("3"));
    const Outcome checked = run_player({"--check", file});
    CHECK(checked.status == 0);
    CHECK(contains(checked.output, "names no image"));

    player::Playback playback{file, 1};
    CHECK(alive_after_a_step(playback) == 3);
    CHECK(playback.preview().flat);
    CHECK(playback.images().at(playback.effect().layers()[0].material.id).width == 64);
    save(file, pixi("5"));
    CHECK(playback.control({}).effect);
    CHECK(alive_after_a_step(playback) == 5);
    save(file, pixi("5,"));
    CHECK(playback.control({}).error);
    CHECK(contains(playback.caption(), "a.json:1"));
    save(file, crowd_of(20));
    CHECK(playback.control({}).effect);
    CHECK(alive_after_a_step(playback) == 20);

    CHECK(contains(run_player({"--check", save(folder / "b.plist", "bplist00")}).output,
                   "binary property list"));
}

TEST_CASE("a flat preview is 2D with y down, however small the effect is") {
    const example::Image picture = preview_of(
        effect_text(R"({"burst": 1}, {"size": 2})", R"("preview": {"flat": true, "target": [0, -0.5]},)"));
    CHECK(measure(picture).centre.y > 60);
}
