// Time, figures, the camera and the handles, with no widgets.

#include "editor/model/camera.hpp"
#include "editor/model/guides.hpp"
#include "editor/model/survey.hpp"
#include "studio.hpp"

#include <random>

namespace editor_test {
namespace {

/// Stepped, with a collider and a child, so that the length of each step shows.
const std::string bouncers = effect_text(
    R"({"modules": [{"rate": 20}, {"lifespan": 2}, {"velocity": {"speed": 3, "spread": 1}}, {"constant_force": [0, -9]},
                    {"curl_noise": 4}, {"plane_collider": {}}], "sub_emitters": [{"layer": "dust", "on": "collision"}]},
       {"name": "dust"})");

std::vector<glm::vec3> places_in(wick::Instance instance) {
    std::vector<glm::vec3> places;
    std::vector<wick::Sprite> sprites(instance.size());
    for (std::size_t layer = 0; instance.layer(layer); ++layer)
        for (const wick::Sprite& s : std::span{sprites}.first(instance.write(layer, sprites)))
            places.push_back(s.position);
    return places;
}

Take take_of(const std::string& layers) { return {wick::build_effect(described(effect_text(layers)))}; }

std::string unseen(const std::string& layers, std::size_t layer = 0) {
    const wick::EffectDocument document{described(effect_text(layers))};
    Survey survey{{document.effect()}, 0.5f};
    survey.finish();
    return why_unseen(document, layer, survey.layers().at(layer), wick::View{{-10, -10}, {10, 10}}, 0.1f);
}

Handle handle_named(const wick::EffectDescription& effect, const std::string& name,
                    const GuideSetting& setting) {
    const std::vector<Handle> handles = guides_of(effect, 0, setting).handles;
    const auto found =
        std::find_if(handles.begin(), handles.end(), [&](const Handle& one) { return one.name == name; });
    REQUIRE(found != handles.end());
    return *found;
}

} // namespace

TEST_CASE(
    "After any edits, steps and scrubs, the preview has the particles that a game gets from the saved file") {
    const Studio studio;
    studio.write("game/a.json", bouncers);
    const std::unique_ptr<Session> session = studio.open("game/a.json");
    std::mt19937 random{1};
    Transport transport;
    for (std::uint32_t round = 0; round < 12; ++round) {
        set(*session, "layers[0].modules[0].rate.per_second", 10 + random() % 30);
        if (random() % 3 == 0) session->document.undo();
        transport.show({session->document.effect(), round}, true);
        transport.is_playing = true;
        transport.advance(0.013);
        const int frame = 30 + static_cast<int>(random() % 60);
        transport.go_to((frame + 1) * frame_seconds, true);
        transport.step(-1);

        REQUIRE(session->save(session->path()).empty());
        wick::World game;
        const wick::Handle handle =
            game.play(wick::load_effect(session->path()), {.position = {0, 0}, .seed = round});
        for (int i = 0; i < frame; ++i) game.update(1.0f / 60);
        REQUIRE(game.size() > 4);
        CHECK(places_in(transport.playing().instance()) == places_in(game[handle]));
    }
}

TEST_CASE("A loop starts again after the effect's end or at a length, with the same seed or the next") {
    Transport transport;
    transport.show(take_of(R"({"modules": [{"burst": 1}, {"lifespan": 0.25}]})"));
    const auto pass = [&](int frames) {
        for (int i = 0; i < frames; ++i) transport.advance(0.05);
    };
    pass(14);
    CHECK(transport.time() < 0.2);
    CHECK(transport.take().seed == 1);
    transport.go_to(0);
    transport.reseeds = true;
    transport.length = 0.5f;
    transport.speed = 2;
    pass(12);
    CHECK(transport.time() == Approx(0.2));
    CHECK(transport.take().seed == 3);
    transport.loops = false;
    pass(9);
    CHECK(!transport.is_playing);
    CHECK(transport.time() == Approx(0.5));
    transport.play_or_pause();
    CHECK(transport.time() == 0);
}

TEST_CASE("A route moves the emitter") {
    Take take = take_of(R"({"modules": [{"rate_over_distance": 10}, {"lifespan": 9}]})");
    take.route = {Route::Shape::circle, {5, 0, 0}, {1, 0, 1}, 2};
    Playing playing{take};
    playing.run_to(2);
    const std::vector<glm::vec3> places = places_in(playing.instance());
    CHECK(static_cast<double>(places.size()) == Approx(2 * 3.1416 * 10).margin(1));
    for (const glm::vec3 place : places) CHECK(std::hypot(place.x - 5, place.z) == Approx(1).margin(0.01));
}

TEST_CASE("A survey finds each layer's time, count, drops and kind of motion") {
    Survey survey{
        take_of(R"({"capacity": 6, "modules": [{"burst": {"count": 10, "delay": 0.5}}, {"lifespan": 1}]},
                             {"modules": [{"burst": 2}, {"lifespan": 0.25}, {"curl_noise": 1}]})")};
    survey.finish();
    CHECK(survey.ends());
    CHECK(survey.seconds() == Approx(1.5).margin(0.04));
    const LayerReport& late = survey.layers().at(0);
    CHECK(late.counts.at(25) == 0);
    CHECK(late.counts.at(35) == 6);
    CHECK(late.dropped == 4);
    CHECK(late.has_formula);
    CHECK(!survey.layers().at(1).has_formula);
    CHECK(!late.microseconds);
    survey.work({});
    CHECK(late.microseconds);
    CHECK(!Survey{take_of(R"({"modules": [{"rate": 1}]})")}.ends());
}

TEST_CASE("A fitted capacity is exact without chance, has a margin with it, and is none without a limit") {
    const auto fitted = [](const std::string& modules) {
        return fitting_capacity(described(effect_text(R"({"capacity": 2, "modules": [)" + modules + "]}")), 0,
                                {});
    };
    CHECK(fitted(R"({"burst": 5000}, {"lifespan": 0.1})") == 5000);
    // 100 a second, for a mean of 1 s.
    CHECK(static_cast<double>(fitted(R"({"rate": 100}, {"lifespan": [0.5, 1.5]})").value_or(0)) ==
          Approx(130).margin(15));
    CHECK(!fitted(R"({"rate": 3}, {"lifespan": "forever"})"));
    CHECK(!fitted(""));
}

TEST_CASE("A layer that shows nothing says why") {
    using harness::contains;
    CHECK(unseen(R"({"modules": [{"burst": 1}]})").empty());
    CHECK(contains(unseen(R"({"modules": [{"lifespan": 1}]})"), "add a rate"));
    CHECK(contains(unseen(R"({"modules": [{"burst": 0}]})"), "count"));
    CHECK(contains(unseen(R"({"modules": [{"rate_over_distance": 1}]})"), "moves"));
    CHECK(contains(unseen(R"({"modules": [{"burst": 1}, {"size": 0}]})"), "size is 0"));
    CHECK(contains(unseen(R"({"modules": [{"burst": 1}, {"size": 0.01}]})"), "pixel"));
    CHECK(contains(unseen(R"({"modules": [{"burst": 1}, {"color": "#ffffff00"}]})"), "alpha"));
    CHECK(contains(unseen(R"({"modules": [{"burst": 1}, {"point": [50, 0]}]})"), "out of view"));
    CHECK(contains(
        unseen(R"({"material": {"blend": "additive"}, "modules": [{"burst": 1}, {"color": "#000"}]})"),
        "black"));
    CHECK(contains(
        unseen(
            R"({"modules": [{"burst": 1}], "sub_emitters": [{"layer": "b", "on": "collision"}]}, {"name": "b"})",
            1),
        "parent"));
}

TEST_CASE("Shifting a layer keeps its bursts apart, and stops at the start") {
    wick::EffectDescription effect =
        described(effect_text(R"({"modules": [{"burst": {"delay": 0.25}}, {"rate": {"delay": 1}}]})"));
    CHECK(shift_start(effect.layers[0], -3));
    CHECK(effect.get("layers[0].modules[0].burst.delay") == wick::FieldValue{0.0f});
    CHECK(effect.get("layers[0].modules[1].rate.delay") == wick::FieldValue{0.75f});
}

TEST_CASE("A point that is dragged stays under the mouse, and a kept view comes back") {
    const glm::ivec2 pixels{640, 400};
    const Camera camera{GENERATE(false, true), {{1, 2, 0}, 8, 0.5f, 0.3f}, {20, 10}};
    const glm::vec3 point = camera.point_at({100, 300}, {2, 1, 0}, pixels);
    CHECK(glm::distance(camera.pixel_of(point, pixels).value_or(glm::vec2{}), {100, 300}) < 0.01f);

    wick::EffectDescription effect;
    change_preview(effect, camera.as_preview(pixels));
    const Camera kept = Camera::of({}, preview_of(effect));
    CHECK(glm::distance(kept.pixel_of(point, pixels).value_or(glm::vec2{}), {100, 300}) < 2);
}

TEST_CASE("Each handle of each stock module follows a drag, and leaves an effect that builds") {
    const GuideSetting setting{.emitter = {3, 1, 0}, .reach = 3};
    const wick::Registry registry;
    std::size_t count = 0;
    for (const std::string_view name : registry.names()) {
        const wick::EffectDescription first{.layers = {{.modules = {registry.make(name)}}}};
        for (const Handle& handle : guides_of(first, 0, setting).handles) {
            CAPTURE(handle.name);
            wick::EffectDescription effect = first;
            const glm::vec3 goal = handle.position + glm::vec3{0.3f, 0.2f, 0.25f};
            handle.move(effect.layers[0].modules[0], goal);
            CHECK(glm::distance(handle_named(effect, handle.name, setting).position, goal) <
                  glm::distance(handle.position, goal) - 0.02f);
            CHECK(!wick::build_effect(effect).error());
            ++count;
        }
    }
    CHECK(count > 40);
}

TEST_CASE("Guides lie where their particles are, and a bound field has no handle") {
    const GuideSetting setting{.emitter = {3, 1, 0}};
    const wick::EffectDescription effect = described(effect_text(
        R"({"modules": [{"sphere": {"radius": "$r", "center": [0, 2, 0]}}, {"kill_sphere": {"center": [1, 0, 0]}},
                        {"sphere_collider": {"radius": 4, "attached": true}}]})",
        R"("parameters": {"r": 0.5}, )"));
    const Guides guides = guides_of(effect, 0, setting);
    for (const glm::vec3 point : guides.outlines.at(0).points)
        CHECK(glm::distance(point, {3, 3, 0}) == Approx(0.5));
    CHECK(std::none_of(guides.handles.begin(), guides.handles.end(),
                       [](const Handle& one) { return one.name == "sphere radius"; }));
    CHECK(handle_named(effect, "kill sphere center", setting).position == glm::vec3{1, 0, 0});
    CHECK(handle_named(effect, "sphere collider radius", setting).position == glm::vec3{7, 1, 0});
}

TEST_CASE("A fan that follows each particle's normal has no arrow") {
    const auto guides_for = [](const std::string& from_normal) {
        return guides_of(
            described(effect_text(R"({"modules": [{"velocity_2d": {"from_normal": )" + from_normal + "}}]}")),
            0, {});
    };
    CHECK(!guides_for("false").handles.empty());
    CHECK(guides_for("true").handles.empty());
    CHECK(guides_for("true").outlines.empty());
}

} // namespace editor_test
