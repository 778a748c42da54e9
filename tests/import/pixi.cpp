// pixi's files, old and new, against what its emitter makes of them.

#include "playing.hpp"

namespace import_test {
namespace {

std::string old_pixi(const std::string& keys) {
    return R"({"lifetime": {"min": 2, "max": 2}, "frequency": 0.1, )" + keys + '}';
}

std::string pixi(const std::string& behaviors, const std::string& keys = "") {
    return old_pixi(keys + R"("behaviors": [)" + behaviors + ']');
}

std::string behavior(const std::string& type, const std::string& config) {
    return R"({"type": ")" + type + R"(", "config": {)" + config + "}}";
}

std::string on_path(const std::string& formula) {
    return pixi(behavior("movePath",
                         R"("path": ")" + formula + R"(", "speed": {"list": [{"time": 0, "value": 10}]})") +
                ',' + behavior("rotationStatic", R"("min": 90, "max": 90)"));
}

} // namespace

TEST_CASE("An old pixi file goes the way of its rotation, and scales its image") {
    const std::string keys =
        R"("speed": {"start": 100, "end": 0}, "startRotation": {"min": 90, "max": 90}, "rotationSpeed": {"min": 10, "max": 10},
        "rotationAcceleration": 4, "scale": {"start": 1, "end": 0.5}, "color": {"start": "ff0000", "end": "#0000FF"},
        "alpha": {"start": "0.5", "end": 0}, "pos": {"x": 3, "y": 4}, "blendMode": "add", "addAtBack": true)";
    const wick::Sprite s = oldest_after(old_pixi(keys + R"(, "maxParticles": 1)"), 1);
    CHECK(lies_at(s, 3, 79));
    CHECK(points_at(s, 102));
    CHECK(s.size.x == close_to(75));
    CHECK(glm::distance(s.color, {0.5f, 0, 0.5f, 0.25f}) < 1e-4f);
    const wick::Material material = effect_from(old_pixi(keys)).layers()[0].material;
    CHECK(material.blend == wick::Blend::additive);
    CHECK(material.newest_behind);
    CHECK(imported_text(old_pixi(keys)).warnings.empty());
    CHECK(points_at(oldest_after(old_pixi(keys + R"(, "noRotation": true, "maxParticles": 1)"), 1), 12));
}

TEST_CASE("With an acceleration, pixi keeps the first speed and turns sprites along the velocity") {
    const std::string thrown =
        R"("speed": {"start": 10, "end": 999}, "acceleration": {"x": 0, "y": 10}, "rotationSpeed": {"min": 50, "max": 50})";
    const wick::Sprite s = oldest_after(old_pixi(thrown), 1);
    CHECK(lies_at(s, 10, 5));
    CHECK(points_at(s, 45));
    CHECK(glm::length(oldest_after(old_pixi(thrown + R"(, "maxSpeed": 11)"), 1).velocity) == close_to(11));
}

TEST_CASE("For a game whose y points up, a mirror and a negated force give the mirrored motion") {
    const auto thrown = [](const std::string& pull) {
        return old_pixi(R"("speed": {"start": 10, "end": 10}, "startRotation": {"min": 30, "max": 30},
            "pos": {"x": 3, "y": 4}, "acceleration": {"x": 0, "y": )" +
                        pull + '}');
    };
    const float x = 3 + 10 * std::cos(30 * degree);
    CHECK(lies_at(oldest_after(thrown("8"), 1), x, 4 + 5 + 4));

    wick::World world;
    const wick::Handle handle = world.play(effect_from(thrown("-8")), {.axis_scale = {1, -1, 1}});
    world.update(1);
    Sprites all(1);
    REQUIRE(world[handle].write(0, all) == 1);
    CHECK(lies_at(all[0], x, -4 - 5 - 4));
}

TEST_CASE("A pixi burst is evenly spaced, and a ring turns its particles outward") {
    const Sprites star =
        sprites_after(pixi(behavior("spawnBurst", R"("start": 30, "spacing": 90, "distance": 5)") + ',' +
                               behavior("moveSpeedStatic", R"("min": 10, "max": 10)"),
                           R"("particlesPerWave": 3, "emitterLifetime": 0.25, )"),
                      1);
    REQUIRE(star.size() == 6);
    for (const wick::Sprite& s : star) {
        const float angle = 30 + 90 * static_cast<float>(s.id % 3);
        CHECK(points_at(s, angle));
        CHECK(lies_at(s, (5 + 10 * s.age) * std::cos(angle * degree),
                      (5 + 10 * s.age) * std::sin(angle * degree)));
    }
    // They stand still, and yet each knows its angle.
    for (
        const wick::Sprite& s : sprites_after(
            old_pixi(
                R"("spawnType": "ring", "spawnCircle": {"x": 0, "y": 0, "r": 9, "minR": 4}, "startRotation": {"min": 20, "max": 20})"),
            1))
        CHECK(points_at(s, std::atan2(s.position.y, s.position.x) / degree + 20));
}

TEST_CASE("pixi's shapes, chances and limits give what they say") {
    const Sprites chain = sprites_after(
        pixi(
            behavior(
                "spawnShape",
                R"("type": "polygonalChain", "data": [[{"x": 0, "y": 0}, {"x": 1, "y": 0}], [{"x": 7, "y": 0}, {"x": 7, "y": 3}]])"),
            R"("particlesPerWave": 400, "spawnChance": 0.5, "maxParticles": 9999, )"),
        0.95f);
    CHECK(static_cast<double>(chain.size()) == close_to(2000, 100));
    CHECK(average(chain, [](const wick::Sprite& s) { return s.position.x == 7; }) == close_to(0.75, 0.04));
    const Sprites box = sprites_after(
        old_pixi(
            R"("spawnType": "rect", "spawnRect": {"x": 10, "y": 5, "w": -4, "h": 0}, "particlesPerWave": 300)"),
        1);
    CHECK(box.size() == 1000);
    CHECK(average(box, [](const wick::Sprite& s) { return s.position.x + s.position.y; }) ==
          close_to(13, 0.15));
}

TEST_CASE("pixi's lists can be stepped and eased") {
    const std::string list =
        R"("list": [{"time": 0, "value": 1}, {"time": 0.5, "value": 0.2}, {"time": 1, "value": 0}])";
    CHECK(oldest_after(pixi(behavior("alpha", R"("alpha": {)" + list + R"(, "isStepped": true})")), 0.9f)
              .color.a == 1);
    // The ease is t squared, so half the life is a quarter of the list.
    const std::string eased =
        pixi(behavior("alpha", R"("alpha": {)" + list + '}'), R"("ease": [{"s": 0, "cp": 0, "e": 1}], )");
    CHECK(oldest_after(eased, 1).color.a == close_to(0.6, 0.005));
    CHECK(reports(eased, "alpha is eased, and is followed with"));
    const std::string stopping = pixi(
        behavior("moveSpeed", R"("speed": {"list": [{"time": 0, "value": 8}, {"time": 1, "value": -8}]})"));
    CHECK(lies_at(oldest_after(stopping, 1.9f), 4, 0));
    CHECK(reports(stopping, "the speed reaches 0"));
}

TEST_CASE("A pixi path is a formula of the distance, turned by the rotation") {
    const auto [formula, height] = GENERATE(table<std::string, float>({{"x*x/20", 5},
                                                                       {"-2**2 + x - 1 - 1", 4},
                                                                       {"max(1, x/5, -3) * cos(PI)", -2},
                                                                       {"(1 + 2) * pow(x, 0)", 3}}));
    CHECK(lies_at(oldest_after(on_path(formula), 1), -height, 10, 0.5f));
}

TEST_CASE("A pixi path that cannot be read is left out, with the cause") {
    CHECK(reports(on_path("sin(x"), "is left out: \")\" is missing at its end"));
    CHECK(reports(on_path("x * random()"), R"("random" is not a number, x, or a function of x alone)"));
    CHECK(reports(on_path(std::string(200, '(')), "nested more than 64 deep"));
    CHECK(lies_at(oldest_after(on_path("x x"), 1), 0, 10));
}

TEST_CASE("pixi's textures are dealt in turn, or played") {
    for (const wick::Sprite& s :
         sprites_after(pixi(behavior("textureOrdered", R"("textures": ["a", "b", "a"])")), 1))
        CHECK(s.frame == (s.id % 3 == 1 ? 1 : 0));
    const std::string frames = R"("textures": [{"texture": "a", "count": 3}, "b"])";
    for (const wick::Sprite& s : sprites_after(
             pixi(behavior("animatedSingle", R"("anim": {"framerate": 10, "loop": true, )" + frames + '}')),
             0.95f))
        CHECK(s.frame == (static_cast<int>(s.age * 10) % 4 == 3 ? 1 : 0));
    const std::string two =
        behavior("animatedRandom", R"("anims": [{"framerate": -1, )" + frames +
                                       R"(}, {"framerate": -1, "textures": ["c", "d"]}])");
    const Sprites late =
        sprites_after(pixi(two, R"("particlesPerWave": 400, "emitterLifetime": 0.15, )"), 1.2f);
    CHECK(average(late, [](const wick::Sprite& s) { return s.frame == 0 || s.frame == 3; }) == 1);
    CHECK(average(late, [](const wick::Sprite& s) { return s.frame == 3; }) == close_to(0.5, 0.08));
}

TEST_CASE("What is faulty in a pixi file, or left out of it, is named with its line") {
    CHECK(reports(old_pixi("\n\"color\": {\"start\": \"red\", \"end\": \"fff\"}"),
                  R"(error in:2: color.start is "red"; it must be a colour)"));
    CHECK(reports(pixi('\n' + behavior("scaleStatic", R"("min": 1)")),
                  "error in:2: behaviors[0].config.max is missing"));
    CHECK(reports(pixi(behavior("wobble", "")), R"(behaviors[0] is of the type "wobble")"));
    CHECK(reports(old_pixi(R"("blendMode": "overlay")"), "which is drawn as normal"));
    CHECK(reports(old_pixi(R"("emitterLifetime": 0.1)"), "no particle is born"));
    CHECK(reports(old_pixi(R"("colour": 1)"), R"(the key "colour" is not known)"));
}

} // namespace import_test
