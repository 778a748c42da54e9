#include "effects/gallery.hpp"
#include "common/camera.hpp"
#include "common/offscreen.hpp"
#include "common/render/world_renderer.hpp"
#include "effects/textures.hpp"
#include "harness/picture.hpp"
#include "harness/process.hpp"
#include "support/catch.hpp"

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace {

std::set<std::string> listed_pages() {
    std::istringstream lines{harness::run({harness::example_path("gallery"), "--list"}).output};
    std::set<std::string> names;
    for (std::string line; std::getline(lines, line);) names.insert(line.substr(0, line.find(' ')));
    return names;
}

/// The public structs of the modules' headers that have a hook.
std::set<std::string> stock_modules() {
    std::set<std::string> names;
    for (const auto& header : std::filesystem::directory_iterator{WICK_INCLUDE_DIR "/wick/modules"}) {
        std::ifstream lines{header.path()};
        std::string name;
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with("struct ")) name = line.substr(7, line.find(' ', 7) - 7);
            for (const std::string hook :
                 {"emit", "spawn", "accelerate", "collide", "update", "steer", "shade"})
                if (line.find(" void " + hook + "(") != std::string::npos) names.insert(name);
        }
    }
    return names;
}

} // namespace

TEST_CASE("the gallery has a page for every stock module") {
    CHECK(stock_modules().contains("Rate"));
    CHECK(listed_pages() == stock_modules());
}

TEST_CASE("each page of the gallery fits its pools, and draws a picture of its own") {
    const example::OffscreenContext context;
    example::WorldRenderer renderer{{.assets = WICK_ASSET_DIR}, effects::textures::files};
    const example::View view = example::OrbitCamera{}.view({160, 120});
    std::vector<example::Image> earlier;
    for (const effects::Page& page : effects::gallery_pages()) {
        CAPTURE(page.module);
        REQUIRE(!page.effect.error());
        wick::World world;
        if (page.add_to != nullptr) page.add_to(world);
        const wick::Handle playing = world.play(page.effect);
        for (int step = -2; step <= 2; ++step) {
            if (page.moves) world[playing].move_to({step, 0});
            world.update(0.45f);
        }
        const example::Image picture =
            example::capture({160, 120}, [&] { renderer.draw_billboards(world, view); });
        CHECK(world.stats().dropped.capacity == 0);
        CHECK(harness::measure(picture).area > 30);
        CHECK(std::find(earlier.begin(), earlier.end(), picture) == earlier.end());
        earlier.push_back(picture);
    }
    CHECK(!earlier.empty());
}

TEST_CASE("--page picks the gallery's first page") {
    const harness::Patch pink =
        harness::measure(harness::picture_of("gallery", {"--page=Color", "--frames=30"}),
                         [](example::Pixel p) { return p == example::Pixel{0xff, 0x50, 0x80, 255}; });
    CHECK(pink.area > 2000);
}

TEST_CASE("the gallery refuses a page that it does not have") {
    const harness::Outcome outcome = harness::run({harness::example_path("gallery"), "--page", "Vortx"});
    CHECK(outcome.status == 1);
    CHECK(harness::contains(outcome.output, "no page \"Vortx\""));
}
