// libGDX's files, against what its emitter makes of them.

#include "playing.hpp"

#include <map>

namespace import_test {
namespace {

std::string gdx_range(double low, double high, const std::string& name = "low") {
    return name + "Min: " + std::to_string(low) + '\n' + name + "Max: " + std::to_string(high) + '\n';
}

/// A value that goes from `low` to `high` by `shares`, at even times.
std::string gdx_value(wick::Range low, wick::Range high, const std::vector<double>& shares = {1},
                      bool is_relative = false) {
    const std::string count = std::to_string(shares.size());
    std::string text = gdx_range(low.min, low.max) + gdx_range(high.min, high.max, "high") +
                       "relative: " + (is_relative ? "true" : "false") + "\nscalingCount: " + count +
                       "\ntimelineCount: " + count + '\n';
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const double time =
            static_cast<double>(i) / static_cast<double>(std::max<std::size_t>(shares.size() - 1, 1));
        text += "scaling" + std::to_string(i) + ": " + std::to_string(shares[i]) + "\ntimeline" +
                std::to_string(i) + ": " + std::to_string(time) + '\n';
    }
    return text;
}

std::string gdx_fixed(float value) { return gdx_value(0, value); }

/// Unless told otherwise, it gives ten particles in one second, which live two and stand still.
std::string gdx(std::map<std::string, std::string> sections) {
    const std::string off = "active: false\n";
    sections.insert(
        {{"Delay", off},
         {"Duration", gdx_range(1000, 1000)},
         {"Count", "min: 0\nmax: 2000\n"},
         {"Emission", gdx_fixed(10)},
         {"Life", gdx_fixed(2000)},
         {"Spawn Shape", "shape: point\n"},
         {"Spawn Width", gdx_fixed(0)},
         {"Spawn Height", gdx_fixed(0)},
         {"Scale", gdx_fixed(32)},
         {"Velocity", off},
         {"Angle", off},
         {"Rotation", off},
         {"Wind", off},
         {"Gravity", off},
         {"Tint", "colorsCount: 3\ncolors0: 1\ncolors1: 0.5\ncolors2: 0\ntimelineCount: 1\ntimeline0: 0\n"},
         {"Transparency", gdx_fixed(1)},
         {"Options", "additive: true\n"},
         {"Image Path", "C:\\art\\dot.png\n"}});
    std::string text = "Spark\n- Delay -\n" + sections.extract("Delay").mapped();
    for (const auto& [heading, lines] : sections)
        text.append("- ").append(heading).append(" - \n").append(lines);
    return text;
}

} // namespace

TEST_CASE("libGDX's wind and gravity are velocities, and need a velocity to act") {
    std::map<std::string, std::string> sections{{"Angle", gdx_fixed(90)},
                                                {"Wind", gdx_fixed(7)},
                                                {"Gravity", gdx_value(0, -40, {0, 1})},
                                                {"X Offset", gdx_range(3, 3)},
                                                {"Y Offset", gdx_range(5, 5)}};
    CHECK(lies_at(oldest_after(gdx(sections), 1), 3, -5));
    // The speed falls from 100 by 50 a second, and gravity grows by 20.
    sections["Velocity"] = gdx_value(100, -100, {0, 1}, true);
    CHECK(lies_at(oldest_after(gdx(sections), 1), 10, -5 - 75 + 10));
}

TEST_CASE("libGDX's angles go counter-clockwise, and an aligned sprite follows the angle and not the wind") {
    std::map<std::string, std::string> sections{{"Velocity", gdx_fixed(0)},
                                                {"Angle", gdx_fixed(30)},
                                                {"Rotation", gdx_value(10, 50, {0, 1})},
                                                {"Wind", gdx_fixed(99)}};
    CHECK(points_at(oldest_after(gdx(sections), 1), -30));
    sections["Options"] = "aligned: true\n";
    CHECK(points_at(oldest_after(gdx(sections), 1), -60));
    // A quarter of a circle.
    sections["Velocity"] = gdx_fixed(50 * wick::pi);
    sections["Angle"] = gdx_value(0, 180, {0, 1});
    const wick::Sprite turned = oldest_after(gdx(sections), 1);
    CHECK(lies_at(turned, 199, -100, 0.1f));
    CHECK(points_at(turned, -120));
}

TEST_CASE("The edge of an ellipse sends particles outward, and its top is below") {
    for (const wick::Sprite& s :
         sprites_after(gdx({{"Spawn Shape", "shape: ellipse\nedges: true\nside: top\n"},
                            {"Spawn Width", gdx_fixed(200)},
                            {"Spawn Height", gdx_fixed(60)},
                            {"Velocity", gdx_fixed(10)},
                            {"Angle", gdx_fixed(77)}}),
                       1)) {
        const glm::vec3 way = s.velocity / 10.0f;
        CHECK(way.y >= 0);
        CHECK(lies_at(s, way.x * (100 + 10 * s.age), way.y * (30 + 10 * s.age)));
    }
}

TEST_CASE("libGDX draws a life once a cycle unless it is independent, and follows curves over the duration") {
    const std::string life = gdx_value(0, {1000, 2000});
    const auto survivors = [&](const std::string& more, std::uint64_t seed) {
        return sprites_after(gdx({{"Duration", gdx_range(10, 10)},
                                  {"Emission", gdx_fixed(6000)},
                                  {"Life", life + more}}),
                             1.5f, seed)
            .size();
    };
    for (const std::uint64_t seed : {1U, 2U, 3U}) {
        CHECK(survivors("", seed) % 100 == 0);
        CHECK(static_cast<double>(survivors("independent: true\n", seed)) == close_to(50, 18));
    }
    // The line grows to 100 by 50, and the rate to 200.
    const Sprites spread = sprites_after(gdx({{"Emission", gdx_value(0, 200, {0, 1})},
                                              {"Spawn Shape", "shape: line\n"},
                                              {"Spawn Width", gdx_value(0, 100, {0, 1})},
                                              {"Spawn Height", gdx_value(0, 50, {0, 1})}}),
                                         1.5f);
    CHECK(spread.size() == 100);
    for (const wick::Sprite& s : spread) {
        CHECK(s.position.x <= 100.01f * (1.5f - s.age));
        CHECK(s.position.y == close_to(s.position.x / -2));
    }
}

TEST_CASE("A continuous emitter waits its delay in each cycle, and keeps its minimum count") {
    CHECK(sprites_after(gdx({{"Delay", gdx_range(500, 500)},
                             {"Life", gdx_fixed(9000)},
                             {"Options", "continuous: true\n"}}),
                        3.4f)
              .size() == 20);
    CHECK(sprites_after(gdx({{"Count", "min: 40\nmax: 40\n"}, {"Emission", gdx_fixed(0)}}), 0.1f).size() ==
          40);
    CHECK(sprites_after(gdx({{"Count", "min: 0\nmax: 4\n"}}), 1).size() == 4);
    CHECK(sprites_after(gdx({{"Emission", gdx_fixed(0)}}), 1).size() == 1);
}

TEST_CASE("libGDX's scales are pixels, and its images play over a life") {
    const wick::Sprite s = oldest_after(gdx({{"Scale", gdx_value(10, 30, {0, 1})},
                                             {"Y Scale", gdx_fixed(4)},
                                             {"Transparency", gdx_value(0, 1, {1, 0})},
                                             {"Options", "spriteMode: animated\n"},
                                             {"Image Path", "a.png\nb.png\nc.png\n"}}),
                                        1.5f);
    CHECK(s.size.x == close_to(25));
    CHECK(s.size.y == 4);
    CHECK(s.color.g == 0.5f);
    CHECK(s.color.a == close_to(0.25));
    CHECK(s.frame == 2);
}

TEST_CASE("Each emitter of a libGDX file is a layer, with a name of its own") {
    const wick::Effect effect =
        effect_from(gdx({}) + "\n\n" + gdx({{"Options", "attached: true\nbehind: true\n"}}));
    REQUIRE(effect.layers().size() == 2);
    CHECK(effect.layers()[0].material.blend == wick::Blend::additive);
    CHECK(effect.layers()[1].settings.name == "Spark 2");
    CHECK(effect.layers()[1].settings.space == wick::Space::local);
    CHECK(effect.layers()[1].settings.material_data.at(0).name == "behind");
}

TEST_CASE("What is faulty in a libGDX file, or left out of it, is named") {
    CHECK(reports(gdx({{"Delay", "lowMin: soon\nlowMax: 1\n"}}),
                  R"(error in:3: lowMin of Delay is "soon"; it must be a number)"));
    CHECK(reports(gdx({{"Delay", "lowMin: 1\n"}}), "error in:2: Delay has no lowMax"));
    CHECK(
        reports(gdx({{"Spawn Shape", "shape: star\n"}}), "it must be one of: point, line, square, ellipse"));
    CHECK(
        reports(gdx({}).substr(0, gdx({}).find("- Tint")), R"(error in:1: the emitter "Spark" has no "- )"));
    CHECK(reports(gdx({{"Life Offset", gdx_fixed(100)}}), "the life offset is left out"));
    CHECK(reports(gdx({{"Emission", gdx_value(0, 50, {0, 0, 1})}}), "after a stretch with no emission"));
    std::vector<double> zigzag(100);
    for (std::size_t i = 0; i < zigzag.size(); i += 2) zigzag[i] = 1;
    CHECK(
        reports(gdx({{"Transparency", gdx_value(0, 1, zigzag)}}), "a curve of 100 keys is followed with 64"));
}

} // namespace import_test
