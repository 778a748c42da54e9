#include "arena/autopilot.hpp"
#include "harness/picture.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <vector>

namespace {

struct Arena {
    static constexpr float dt = 1.0f / 30;

    example::EffectFolder folder{WICK_ASSET_DIR "/arena"};
    arena::Effects effects{folder};
    arena::Game game{effects, 1};

    void play(int steps, const arena::Intent& intent = {}) {
        for (int i = 0; i < steps; ++i) game.update(dt, intent);
    }

    /// The corners of the quads of a layer, from the hero's hand.
    std::vector<wick::Vertex> corners_of(std::string_view layer) {
        std::vector<wick::Vertex> corners(game.world().size() * wick::vertices_per_quad);
        std::vector<wick::Run> runs(game.world().size());
        const wick::Written written = game.world().write(corners, runs, {}, {.layers = {layer}});
        corners.resize(written.count * wick::vertices_per_quad);
        for (wick::Vertex& corner : corners) {
            corner.x -= game.hero().hand().x;
            corner.y -= game.hero().hand().y;
        }
        return corners;
    }
};

} // namespace

TEST_CASE_METHOD(Arena, "the slash is on the side that the hero faces, and its image flips") {
    const float side = GENERATE(1.0f, -1.0f);
    play(1, {.aim = {side, 0}, .slash = true});
    const std::vector<wick::Vertex> blade = corners_of("blade");
    REQUIRE(blade.size() == 4);
    for (const wick::Vertex& corner : blade) {
        CHECK(corner.x * side == Approx(corner.u > 0.2f ? 105 : -35).margin(0.1));
        CHECK((corner.y > 0) == (corner.v > 0.25f));
    }
}

TEST_CASE_METHOD(Arena, "the muzzle flash is shorter than a frame, and still shows along the gun") {
    play(1);
    play(1, {.aim = {0, -1}, .shoot = true});
    const std::vector<wick::Vertex> flash = corners_of("flash");
    REQUIRE(flash.size() == 4);
    for (const wick::Vertex& corner : flash) {
        CAPTURE(corner.x, corner.y, corner.u);
        CHECK((corner.u < 0.5f ? corner.y == Approx(-30).margin(0.1) : corner.y < -70));
    }
}

TEST_CASE_METHOD(Arena, "bullets strike sparks that stay out of the walls") {
    std::size_t sparks = 0;
    for (int step = 0; step < 20; ++step) {
        play(1, {.aim = {-0.5f, 1}, .shoot = true});
        std::vector<wick::Sprite> sprites(game.world().size());
        std::vector<wick::Run> runs(sprites.size());
        sprites.resize(game.world().write(sprites, runs, {}, {.layers = {"sparks"}}).count);
        sparks += sprites.size();
        CHECK(std::none_of(sprites.begin(), sprites.end(), [](const wick::Sprite& spark) {
            const glm::ivec2 tile = arena::tile_under(spark.position);
            return arena::is_wall(tile.x, tile.y);
        }));
    }
    CHECK(sparks > 200);
}

TEST_CASE_METHOD(Arena,
                 "every coin reaches the score with its value, at a low quality and as the map scrolls") {
    game.set_quality(25);
    for (int step = 0; step < 50; ++step) game.update(dt, arena::autopilot(game));
    REQUIRE(game.score() < game.loot());
    for (int step = 0; step < 60; ++step) {
        play(1, {.walk = {-1, 0}});
        for (const wick::WorldEvent& event : game.world().events()) {
            if (event.type != wick::EventType::custom) continue;
            CHECK(glm::distance(glm::vec2{event.position}, game.camera() + arena::score_place) < 0.1f);
        }
    }
    CHECK(game.score() == game.loot());
    CHECK(game.world().stats().dropped.capacity == 0);
}

TEST_CASE_METHOD(Arena, "a lower quality thins the rain, and a pause stops it") {
    play(12);
    const std::size_t full = corners_of("drops").size();
    game.set_quality(25);
    play(12);
    const std::vector<wick::Vertex> thinned = corners_of("drops");
    CHECK(static_cast<double>(thinned.size()) / static_cast<double>(full) == Approx(0.25).margin(0.08));

    game.paused = true;
    play(3, {.walk = {1, 0}});
    CHECK(corners_of("drops").at(0).y == thinned.at(0).y);
}

#ifdef WICK_HAS_SDL
TEST_CASE("left alone, the arena shows slimes and the coins of those that were slain") {
    const example::Image picture = harness::picture_of("arena", {"--frames=70"});
    const example::Image middle = harness::crop(picture, {250, 130}, {300, 170});
    CHECK(harness::measure(picture, [](example::Pixel p) {
              return p.g > 150 && p.r < 110 && p.b < 100;
          }).area > 500);
    CHECK(harness::measure(middle, [](example::Pixel p) {
              return p.r > 220 && p.g > 170 && p.b < 110;
          }).area > 200);
}
#endif
