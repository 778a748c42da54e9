#include "dungeon/game.hpp"
#include "dungeon/hall.hpp"
#include "harness/picture.hpp"
#include "support/catch.hpp"

#include <vector>

namespace {

struct Dungeon {
    example::EffectFolder folder{WICK_ASSET_DIR "/dungeon"};
    dungeon::Effects effects{folder};
    dungeon::Game game{effects, 1};

    void play(int steps) {
        for (int i = 0; i < steps; ++i) game.update(0.05f);
    }

    std::vector<wick::Sprite> sprites_of(std::string_view layer) {
        std::vector<wick::Sprite> sprites(game.world().size());
        std::vector<wick::Run> runs(sprites.size());
        sprites.resize(game.world().write(sprites, runs, {}, {.layers = {layer}}).count);
        return sprites;
    }
};

} // namespace

TEST_CASE_METHOD(Dungeon, "a blast pushes the smoke of other effects away from it") {
    play(2);
    const glm::vec3 end = game.beam_end();
    const auto outward_speed = [&] {
        float sum = 0;
        const std::vector<wick::Sprite> smoke = sprites_of("smoke");
        for (const wick::Sprite& puff : smoke)
            sum += glm::dot(puff.velocity, glm::normalize(puff.position - end));
        return sum / static_cast<float>(smoke.size());
    };
    CHECK(outward_speed() < 0.3f);
    game.blast();
    play(4);
    CHECK(outward_speed() > 1.5f);
}

TEST_CASE_METHOD(Dungeon, "debris tumbles, stays in the hall, and lies still once it has landed") {
    const auto turning = [&] {
        const std::vector<wick::Sprite> before = sprites_of("meshes");
        play(1);
        const std::vector<wick::Sprite> after = sprites_of("meshes");
        REQUIRE(before.size() == 36);
        REQUIRE(after.size() == 36);
        int count = 0;
        for (std::size_t i = 0; i < after.size(); ++i) {
            const glm::vec3 place = after[i].position;
            CHECK((place.y > 0.05f && place.z > dungeon::back_wall && place.x < dungeon::right_wall));
            count += glm::distance(before[i].orientation.turn({1, 1, 1}),
                                   after[i].orientation.turn({1, 1, 1})) > 1e-3f
                         ? 1
                         : 0;
        }
        return count;
    };
    game.blast();
    play(4);
    CHECK(turning() == 36);
    play(70);
    CHECK(turning() == 0);
    CHECK(game.world().stats().dropped.capacity == 0);
}

TEST_CASE("the dungeon shows a blue beam and warm torches") {
    const example::Image picture =
        harness::picture_of("dungeon", {"--frames=20", "--width=200", "--height=120"});
    const harness::Patch beam =
        harness::measure(picture, [](example::Pixel p) { return p.b > 200 && p.r < 170; });
    CHECK(beam.size.x > 70);
    CHECK(beam.size.y < 50);
    CHECK(harness::measure(picture, [](example::Pixel p) { return p.r > 220 && p.b < 150; }).area > 15);
}
