#include "common/image.hpp"
#include "harness/picture.hpp"
#include "harness/process.hpp"
#include "support/catch.hpp"

#include <filesystem>
#include <set>

namespace {

std::set<std::string> files_in(const std::string& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator{folder})
        names.insert(entry.path().filename());
    return names;
}

example::Image committed(const std::string& name) {
    return example::load_image(WICK_ASSET_DIR "/textures/" + name);
}

} // namespace

TEST_CASE("the committed textures are what the generator draws") {
    const harness::Folder folder;
    REQUIRE(harness::run({harness::example_path("make_textures"), folder.path()}).status == 0);
    REQUIRE(files_in(folder.path()) == files_in(WICK_ASSET_DIR "/textures"));
    for (const std::string& name : files_in(folder.path())) {
        CAPTURE(name);
        const example::Image fresh = example::load_image(folder / name);
        const example::Image kept = committed(name);
        REQUIRE(fresh.width == kept.width);
        REQUIRE(fresh.height == kept.height);
        int worst = 0;
        for (std::size_t i = 0; i < kept.pixels.size(); ++i) {
            worst = std::max(worst, harness::difference(fresh.pixels[i], kept.pixels[i]));
        }
        CHECK(worst <= 2); // Maths libraries round differently.
    }
}

TEST_CASE("sprites fade out before the edge of their frame, so that no square shows") {
    const std::vector<std::pair<std::string, int>> sprites{
        {"candle.png", 64}, {"glow.png", 64},    {"confetti.png", 64}, {"smoke.png", 128},
        {"ring.png", 128},  {"sparkle.png", 64}, {"explosion.png", 64}};
    for (const auto& sprite : sprites) {
        CAPTURE(sprite.first);
        const example::Image image = committed(sprite.first);
        const auto on_edge = [side = sprite.second](int i) { return i % side == 0 || i % side == side - 1; };
        int strongest = 0;
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x) {
                if (on_edge(x) || on_edge(y)) strongest = std::max<int>(strongest, image.at(x, y).a);
            }
        }
        CHECK(strongest <= 1);
    }
}
