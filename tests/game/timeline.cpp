// Cycles, minimum counts, chances, prewarming, and capacities that are meant.

#include "files.hpp"

#include <map>

namespace game_test {
namespace {

constexpr const char* lasting = R"(, {"lifespan": 1000})";

std::size_t count_after(const std::string& modules, double seconds, int hz = 60) {
    return played(modules, seconds, hz).size();
}

Effect prewarmed(const std::string& seconds) {
    return wick::parse_effect(
        R"({"version": 1, "prewarm": )" + seconds +
        R"(, "layers": [{"modules": [{"rate": 10}, {"lifespan": 2.05}, {"box_velocity": {"y": 1}}]}]})");
}

} // namespace

TEST_CASE("A timeline emits in each duration, and waits in each delay") {
    const int hz = WICK_ANY_RATE;
    const std::string pulses =
        std::string{R"({"timeline": {"duration": 0.3, "delay": 0.2, "per_second": 100, "times": 3}})"} +
        lasting;
    CHECK(count_after(pulses, 0.19, hz) == 0);
    CHECK(count_after(pulses, 0.6, hz) == 30);
    CHECK(count_after(pulses, 0.805, hz) == 41);
    CHECK(count_after(pulses, 3, hz) == 90);

    World world;
    const Handle h = world.play(effect_with(R"({"timeline": {"times": 2}}, {"lifespan": 0.5})"));
    run(world, 2.3);
    CHECK(world[h]);
    run(world, 0.2);
    CHECK(!world[h]);
}

TEST_CASE("A timeline's rate goes from its base by its curve") {
    // 100 + 200 t integrates to 75 by the middle, and 200 by the end. A spike narrower than a step still
    // counts.
    const std::string rising =
        std::string{R"({"timeline": {"base": 100, "per_second": 300, "curve": [0, 1]}})"} + lasting;
    const int hz = WICK_ANY_RATE;
    CHECK(count_after(rising, 0.499, hz) == 75);
    CHECK(count_after(rising, 2.499, hz) == 475);
    CHECK(count_after(
              std::string{
                  R"({"timeline": {"per_second": 9900, "curve": [[0.5, 0], [0.502, 1], [0.504, 0]]}})"} +
                  lasting,
              1, hz) == 20);
}

TEST_CASE("The lengths of cycles are drawn evenly") {
    // One birth starts each cycle's burst, and a size that follows the cycle tells them apart.
    const auto all =
        played(std::string{R"({"timeline": {"duration": [0.01, 0.03], "delay": [0, 0.1], "per_second": 1000}},
        {"over_cycle": {"scales": "size", "from": [1, 2], "curve": 0}})"} +
                   lasting,
               14, 10);
    std::map<float, double> births;
    for (const wick::Sprite& s : all) ++births[s.size.x];
    CHECK(static_cast<double>(births.size()) == about(200, 1.5));
    const auto share_below = [&](double count) {
        return static_cast<double>(std::count_if(births.begin(), births.end(),
                                                 [&](const auto& cycle) { return cycle.second < count; })) /
               200;
    };
    CHECK(share_below(9.5) <= 0.005);
    CHECK(share_below(15.5) == about(0.275, 0.07));
    CHECK(share_below(30.5) >= 0.995);
}

TEST_CASE("Starting values follow the cycle at each particle's own birth") {
    const auto all =
        played(R"({"timeline": {"duration": 0.5, "per_second": 20}}, {"lifespan": 100}, {"point": [1, 1]},
        {"box_velocity": {"z": 2}}, {"over_cycle": {"scales": "shape_x", "to": 10}}, {"over_cycle": {"scales": "speed", "from": 1, "to": 3}},
        {"over_cycle": {"scales": "alpha", "from": 1, "to": 0}}, {"over_cycle": {"scales": "size", "to": 5}})",
               1.49, WICK_ANY_RATE);
    REQUIRE(all.size() == 30);
    for (const wick::Sprite& s : all) {
        const float share = static_cast<float>(s.id % 10) / 10;
        CHECK(is_at({s.position.x, s.position.y, s.velocity.z}, {10 * share, 1, 2 + 4 * share}));
        CHECK(is_at({s.color.a, s.size.x, s.size.y}, {1 - share, 5 * share, 5 * share}));
    }
    // Born at k/10 with a life of 1 + k/5, those from k = 4 on see the time 2.1.
    CHECK(count_after(R"({"timeline": {"times": 1}}, {"over_cycle": {"from": 1, "to": 3}})", 2.1) == 6);
}

TEST_CASE("A value is drawn once a cycle, or by each particle if it asks") {
    const auto count_sizes = [](const std::string& per_particle) {
        std::map<float, int> sizes;
        for (
            const wick::Sprite& s : played(
                R"({"timeline": {}}, {"over_cycle": {"scales": "size", "from": [1, 2], "curve": 0, "per_particle": )" +
                    per_particle + "}}" + lasting,
                2.95))
            ++sizes[s.size.x];
        return sizes.size();
    };
    CHECK(count_sizes("false") == 3);
    CHECK(count_sizes("true") == 30);
}

TEST_CASE("A seek gives what playing a timeline and a minimum count does") {
    const Effect effect = effect_with(GENERATE(
        R"({"timeline": {"duration": [0.2, 0.6], "delay": [0, 0.3], "per_second": [20, 90], "curve": [0, 1, 0]}}, {"over_cycle": {"from": [1, 3], "to": 0.5}})",
        R"({"minimum_count": {"count": 20, "delay": 1.1, "duration": 18.3}}, {"lifespan": [0.5, 2]})"));
    World world;
    const Handle stepped = world.play(effect, {.position = {0, 0}, .seed = 1});
    run(world, 20, 30);
    const Handle sought = world.play(effect, {.position = {0, 0}, .seed = 1});
    world[sought].seek(static_cast<float>(world[stepped].time()));
    CHECK(world[sought].size() > 5);
    CHECK(agree(sprites(world, stepped), sprites(world, sought)));
}

TEST_CASE("A minimum count starts with newborns, replaces the dead at once, and ends on time") {
    const int hz = WICK_ANY_RATE;
    const std::string kept =
        R"({"minimum_count": {"count": 70, "delay": 0.21, "duration": 1}}, {"lifespan": 0.3})";
    CHECK(count_after(kept, 0.2, hz) == 0);
    for (const auto& [time, age] : {std::pair{0.25, 0.04}, {0.9, 0.09}, {1.4, 0.29}}) {
        const auto all = played(kept, time, hz);
        CHECK(all.size() == 70);
        CHECK(mean_of(all, [](const wick::Sprite& s) { return s.age; }) == about(age));
    }
    CHECK(count_after(kept, 1.42, hz) == 0);
    // It adds nothing to a stream that is above it.
    CHECK(count_after(R"({"minimum_count": 5}, {"rate": 100}, {"lifespan": 0.5})", 2.005, hz) == 50);
}

TEST_CASE("A lifespan's chance leaves out that share") {
    CHECK(static_cast<double>(count_after(R"({"burst": 4000}, {"lifespan": {"seconds": 1, "chance": 0.25}})",
                                          0.1)) == about(1000, 90));
}

TEST_CASE("A prewarmed effect has already run where it is first put") {
    const Effect effect = prewarmed("5.01");
    World world;
    const Handle h = world.play(effect);
    for (const float x : {7.0f, 9.0f}) {
        world[h].teleport({x, 0});
        world.update(0.01f);
        CHECK(world[h].time() == about(5.02));
        const auto all = sprites(world, h);
        REQUIRE(all.size() == 21);
        CHECK(is_at(all[0].position, {x, 2.02f}));
        world[h].restart();
    }
    std::string saved;
    REQUIRE(!wick::format_effect(Effect{{effect.layers().begin(), effect.layers().end()}, "", 3}, saved));
    CHECK(wick::parse_effect(saved).prewarm() == 3);
    CHECK(prewarmed("-1").error().value_or(wick::Error{}).message ==
          "line 1: prewarm is -1; it must be 0 to 3600 s");
    CHECK(Effect{{effect.layers().begin(), effect.layers().end()}, "", 1e9f}.error().has_value());
}

TEST_CASE("A capacity that is meant as a limit is not reported") {
    const bool is_meant = GENERATE(false, true);
    const Effect effect = effect_with(
        R"({"burst": 30})", is_meant ? R"("capacity": 10, "drop_on_purpose": true)" : R"("capacity": 10)");
    CHECK(effect.warnings().size() == (is_meant ? 0 : 1));
    World world;
    world.play(effect);
    world.update(0.1f);
    CHECK(world.size() == 10);
    CHECK(world.stats().dropped.capacity == (is_meant ? 0 : 20));
}

TEST_CASE("Modules that are listed in an order that does nothing get a warning") {
    const auto warning = [](const std::string& modules) {
        const Effect effect = effect_with(modules);
        return effect.warnings().empty() ? "" : effect.warnings()[0].message;
    };
    CHECK(says(warning(R"({"over_cycle": {}}, {"timeline": {}})"), R"(has no "timeline" before it)"));
    CHECK(says(warning(R"({"follow_path": {}}, {"speed_over_life": {}})"), "put it before"));
    CHECK(says(warning(R"({"frame_list": {"frames": [0, 1, 2], "clips": 2}})"),
               "does not divide the 3 frames"));
    CHECK(warning(R"({"timeline": {}}, {"over_cycle": {}}, {"speed_over_life": {}}, {"follow_path": {}})")
              .empty());
}

} // namespace game_test
