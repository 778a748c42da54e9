#include "files.hpp"

namespace game_test {
namespace {

/// The mean count of one layer over many plays.
double mean_count(const std::string& layers, float quality, std::size_t layer = 0) {
    constexpr int plays = 200;
    const Effect effect = effect_of(layers);
    World world;
    world.set_quality(quality);
    std::vector<Handle> handles(plays);
    for (Handle& handle : handles) handle = world.play(effect, at(0));
    for (const Handle handle : handles) world[handle].move_to({40, 0});
    run(world, 0.5, 10);
    double sum = 0;
    for (const Handle handle : handles) sum += static_cast<double>(world[handle].layer(layer).size());
    return sum / plays;
}

std::string emitting(const std::string& module) {
    return R"({"capacity": 64, "modules": [)" + module + R"(, {"lifespan": 9}]})";
}

std::string parents(int count, const std::string& link) {
    return R"({"capacity": 20, "modules": [{"burst": )" + std::to_string(count) +
           R"(}, {"lifespan": 0.39}], )" + link + R"(}, {"name": "child", "capacity": 200})";
}

} // namespace

TEST_CASE("Quality thins every kind of birth without bias") {
    CHECK(mean_count(emitting(R"({"burst": 3})"), 0.5f) == about(1.5, 0.15));
    CHECK(mean_count(emitting(R"({"burst": 40})"), 0.3f) == about(12, 0.3));
    CHECK(mean_count(emitting(R"({"population": 25})"), 0.3f) == about(7.5, 0.15));
    // The first of a stream is its layer's only sprite.
    CHECK(mean_count(emitting(R"({"rate": 100})"), 0.5f) == about(25.5, 0.3));
    CHECK(mean_count(emitting(R"({"rate_over_distance": 1})"), 0.5f) == about(20.5, 0.3));
}

TEST_CASE("Children are thinned once, whether or not their parents were") {
    const int count = GENERATE(1, 3, 20);
    CHECK(mean_count(parents(count, R"("sub_emitters": [{"layer": "child", "count": 10}])"), 0.5f, 1) ==
          Approx(5 * count).epsilon(0.1));
    CHECK(mean_count(parents(count, R"("trails": [{"layer": "child", "per_second": 20}])"), 0.25f, 1) ==
          about(2.25 * count, 0.9));
}

TEST_CASE("Quality never takes a layer's only sprite") {
    const float quality = GENERATE(0.49f, 0.0f);
    CHECK(mean_count(emitting(R"({"burst": 1})"), quality) == 1);
    CHECK(mean_count(emitting(R"({"population": 1})"), quality) == 1);
    CHECK(mean_count(parents(1, R"("sub_emitters": [{"layer": "child"}])"), quality, 1) == 1);

    World world;
    world.play(effect_of(R"({"modules": [{"burst": {"count": 1, "interval": 0.2}}, {"lifespan": 0.22}]})"));
    world.set_quality(quality);
    int dark = 0;
    for (int frame = 0; frame < 300; ++frame) {
        world.update(1.0f / 60);
        dark += world.size() == 0 ? 1 : 0;
    }
    CHECK(dark == 0);
}

TEST_CASE("What is left at a lower quality is part of the full effect, at any frame rate") {
    const Effect effect =
        effect_of(R"({"modules": [{"rate": 200}, {"lifespan": 9}, {"velocity": {"spread": 3}}]})");
    const auto played = [&](float quality, int hz) {
        World world;
        world.set_quality(quality);
        const Handle handle = world.play(effect);
        run(world, 1.002, hz);
        return sprites(world, handle);
    };
    const std::vector<wick::Sprite> full = played(1, 60);
    const std::vector<wick::Sprite> thinned = played(0.3f, 60);
    CHECK(thinned.size() == about(60, 8));
    for (const wick::Sprite& s : thinned) CHECK(s.position == full.at(s.id).position);
    CHECK(agree(thinned, played(0.3f, 0)));
}

TEST_CASE("A layer can keep its quality") {
    CHECK(mean_count(R"({"capacity": 9, "keep_quality": true, "modules": [{"burst": 9}]})", 0.1f) == 9);
}

} // namespace game_test
