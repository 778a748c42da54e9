// What a game does with a world, while its layers are on the GPU.

#include "harness/own_modules.hpp"
#include "harness/twins.hpp"

namespace gpu_test {
namespace {

const std::string spray =
    R"({"rate": 900}, {"lifespan": [0.3, 0.9]}, {"sphere": 0.2}, {"velocity": {"speed": [2, 5], "spread": 1}},
    {"size": [0.1, 0.3]}, {"spin": {"speed": [-2, 2]}}, {"color_over_life": ["#ffffff", "#ff400000"]})";
const std::string gravity = R"(, {"constant_force": "$gravity"}, {"drag": "$drag"})";
const std::string stirred = R"(, {"curl_noise": 3})";

Effect sprayed(const std::string& more,
               const std::string& settings = R"("material": {"blend": "additive"})") {
    return effect_of('{' + settings + R"(, "capacity": 900, "modules": [)" + spray + gravity + more + "]}",
                     R"({"gravity": [0, -5, 0], "drag": 0.5})");
}

std::vector<std::uint32_t> ids_of(const Picture& picture) {
    std::vector<std::uint32_t> ids(picture.sprites.size());
    std::transform(picture.sprites.begin(), picture.sprites.end(), ids.begin(),
                   [](const Shown& s) { return s.id; });
    return ids;
}

} // namespace

TEST_CASE("Every facing but ribbons gives the CPU's quads, in every kind of view, from one shader") {
    const std::string facing = GENERATE("camera", "velocity", "axis", "plane");
    const std::string extras = GENERATE(R"("align": "world")", R"("align": "emitter", "pivot": [0.2, -0.5])");
    INFO(facing << ", " << extras);
    Machine machine{wick::Glsl::gl_330};
    Twins twins{machine};
    twins.play(
        sprayed(
            R"(, {"tumble": 2}, {"frame": {"count": 7}})",
            R"("material": {"stretch": 0.1, "axis": [1, 2, 3], "atlas": {"columns": 3, "rows": 2}, "facing": ")" +
                facing + "\", " + extras + '}'),
        {.position = Vec3{}, .rotation = 0.7f, .axis_scale = {-1, 1, 1}});
    twins.run(0.5);
    const glm::mat4 look = glm::lookAtLH(glm::vec3{3, 4, -9}, glm::vec3{0, 0, 0}, glm::vec3{0, 1, 0});
    for (const wick::View& view : {distant_view(), wick::View{}, wick::View{{-50, 50}, {50, -50}},
                                   wick::View{look, glm::orthoLH(-50.0f, 50.0f, -50.0f, 50.0f, 0.0f, 99.0f)}})
        CHECK(twins.check(view) > 300);
    CHECK(machine.gpu.stats().shaders_in_play == 0);
}

TEST_CASE("Controls and parameters reach particles that are on the GPU, and make no shader") {
    Machine machine{WICK_ANY_GLSL};
    const bool is_stepped = GENERATE(false, true);
    const bool is_local = machine.glsl == wick::Glsl::es_300;
    Twins twins{machine, {.interpolate = machine.glsl != wick::Glsl::gl_330}};
    twins.play(sprayed(is_stepped ? stirred : "", is_local ? R"("space": "local")" : R"("space": "world")"));
    const std::array<std::function<void(World&, Handle)>, 11> calls{
        [](World& w, Handle h) { w[h].set_tint({2, 0.5f, 0.5f, 0.5f}); },
        [](World& w, Handle h) { w[h].set_parameter("gravity", Vec3{4, 1, 0}); },
        [](World& w, Handle h) { w[h].set_parameter("drag", wick::Range{1, 90}); },
        [](World& w, Handle h) { w[h].move_to({1, 2, 0}); },
        [](World& w, Handle h) { w[h].set_scale(1.5f); },
        [](World& w, Handle) { w.shift_origin({3, -1, 2}); },
        [](World& w, Handle h) { w[h].burst(200, {.position = Vec3{5, 5, 0}}); },
        [](World& w, Handle h) { w[h].seek(static_cast<float>(w[h].time()) + 0.2f); },
        [](World& w, Handle h) { w[h].seek(3.9f); }, // Past the first epoch.
        [](World& w, Handle h) { w[h].set_parameter("drag", 0.0f); },
        [](World& w, Handle) { w.set_quality(0.5f); }};
    twins.run(0.5);
    for (const auto& call : calls) {
        INFO("call " << &call - calls.data());
        twins.both(call);
        twins.check();
        twins.run(0.15);
        CHECK(twins.check(distant_view(), 0.3f) > 100);
        CHECK(twins.gpu.size() == twins.cpu.size());
    }
    CHECK(machine.gpu.stats().shaders_in_play == 0);

    twins.both([](World& w, Handle h) { w[h].burst(50, {.tint = {0, 3, 0, 1}, .scale = 2}); });
    twins.run(0.1);
    twins.check();
    CHECK(machine.gpu.stats().shaders_in_play > 0); // It had no `tinted_bursts`.

    twins.both([](World& w, Handle h) { w[h].stop(); });
    while (twins.cpu[twins.handle]) {
        REQUIRE(twins.gpu[twins.handle]);
        twins.both([](World& w, Handle) { w.update(0.05f); });
    }
    CHECK(!twins.gpu[twins.handle]);
    CHECK(twins.gpu.stats().gpu.lost + twins.gpu.stats().gpu.overwritten == 0);
}

TEST_CASE("A full layer drops the same births, and a population replaces the same deaths") {
    Machine machine{wick::Glsl::gl_430};
    const std::string source =
        GENERATE(R"({"rate": 3000})", R"({"population": 500})", R"({"minimum_count": 500}, {"rate": 100})");
    const std::string motion = GENERATE(std::string{}, stirred);
    Twins twins{machine};
    twins.play(effect_with(source + R"(, {"lifespan": [0.2, 0.5]}, {"velocity": {"spread": 1}})" + motion,
                           R"("capacity": 500)"));
    for (int i = 0; i < 9; ++i) { // The ring goes round many times, and the epoch moves on.
        twins.run(0.53);
        CHECK(twins.check() == twins.cpu.size());
        CHECK(twins.gpu.size() == twins.cpu.size());
    }
    CHECK(twins.cpu.size() > 450);
    CHECK(twins.gpu.stats().dropped.capacity == twins.cpu.stats().dropped.capacity);
    CHECK(twins.gpu.stats().gpu.overwritten == 0);
}

TEST_CASE("Layers on the CPU feed layers on the GPU, and one with a formula feeds them") {
    Machine machine{wick::Glsl::gl_430};
    Twins twins{machine};
    twins.play(effect_of(R"(
        {"name": "rocket", "sub_emitters": [{"layer": "shell", "on": "death", "count": 9, "inherit_color": true}],
         "trails": [{"layer": "tail"}], "modules": [{"rate": 20}, {"lifespan": 0.3}, {"velocity": {"speed": 6, "spread": 0.3}}, {"color": "#ff0000"}]},
        {"name": "tail", "material": {"facing": "ribbon"}, "modules": [{"lifespan": 0.2}]},
        {"name": "shell", "sub_emitters": [{"layer": "spark", "on": "collision", "count": 5}],
         "modules": [{"lifespan": 1}, {"velocity": {"speed": 9, "spread": 3}}, {"plane_collider": {}}]},
        {"name": "spark", "modules": [{"lifespan": 0.4}, {"velocity": {"spread": 1}}, {"curl_noise": 2}]})"));
    twins.run(1.5);
    CHECK(twins.check() > 100);
    const wick::Instance play = twins.gpu[twins.handle];
    CHECK((play.layer("rocket").on_gpu() && play.layer("spark").on_gpu()));
    CHECK((!play.layer("tail").on_gpu() && !play.layer("shell").on_gpu()));
    CHECK(says(machine.warnings(), "layer \"tail\" runs on the CPU: ribbons"));
    CHECK(says(machine.warnings(), "layer \"shell\" runs on the CPU: it is stepped and feeds another layer"));
    CHECK(says(machine.warnings(), "layer \"spark\" is blended by its alpha, and on the GPU is not sorted"));
}

TEST_CASE("A game's own modules run on the GPU, and leave the CPU's lanes alone") {
    Machine machine{GENERATE(wick::Glsl::gl_430, wick::Glsl::es_300)};
    add_own_modules(machine.gpu);
    Twins twins{machine};
    twins.strays = 0.02;
    const wick::Modules policy{
        wick::Rate{800}, wick::Lifespan{1, 2}, Cooling{}, wick::ConstantForce{{0, -30, 0}}, Floor{}, Glow{}};
    twins.play(Effect{wick::layer(policy, {}, {.capacity = 2000})});
    twins.run(0.6);
    CHECK(twins.check() > 100);
    gain = 3;
    twins.both([](World& w, Handle h) { w[h].set_parameter(0, 5); });
    twins.run(0.2);
    CHECK(twins.check() > 100);
    CHECK(machine.gpu.stats().shaders_in_play == 0);
    twins.run(0.4); // `Glow` now takes its branch.
    CHECK(twins.check() > 100);
    CHECK(machine.gpu.stats().shaders_in_play == 1);
    gain = 1;

    std::array<float, wick::lane_count> lanes{};
    (halved(3) + Pair{4}.high).store(lanes.data());
    CHECK(lanes.front() == 6.5f);
    CHECK(lanes.back() == 6.5f);
}

TEST_CASE(
    "Particles are drawn in order of birth, or its reverse, and a layer takes its place among the runs") {
    Machine machine{wick::Glsl::gl_330, {.sample_size = 2}};
    const auto layer = [](int order, const std::string& settings, const std::string& material = "") {
        return R"({"capacity": 90, "material": {"order": )" + std::to_string(order) + material + "}, " +
               settings + R"("modules": [{"rate": 100}, {"lifespan": [0.3, 0.8]}]})";
    };
    Twins twins{machine};
    twins.play(effect_of(layer(2, "") + ',' + layer(1, R"("gpu": true, )") + ',' + layer(1, "") + ',' +
                         layer(0, R"("gpu": true, )", R"(, "newest_behind": true)")));
    for (int i = 0; i < 4; ++i) {
        twins.run(0.71);
        CHECK(ids_of(machine.bench.draw(twins.gpu, &machine.gpu, {}, 1)) ==
              ids_of(machine.bench.draw(twins.cpu, nullptr, {}, 1)));
    }
    const std::vector<wick::Run> runs = written<wick::Billboard>(twins.gpu).runs;
    REQUIRE(runs.size() == 4);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        CHECK((runs[i].gpu != nullptr) == (i < 2));
        CHECK((runs[i].count == 0) == (i < 2));
    }
    CHECK(written<wick::Billboard>(twins.gpu, {}, {.first_order = 1, .last_order = 1}).runs.size() == 2);
}

TEST_CASE("A layer on the GPU is culled by where its particles are") {
    wick::Gpu gpu{{.every_layer = true}};
    World cpu;
    World world;
    world.set_gpu(&gpu);
    const Effect effect = effect_with(
        R"({"rate": 20000}, {"lifespan": 2}, {"velocity": {"speed": [1, 5], "spread": 0.4}})" + stirred,
        R"("capacity": 50000)");
    const Handle handle = world.play(effect, at(0));
    cpu.play(effect, at(0));
    const auto is_drawn = [&](glm::vec2 corner) {
        return !written<wick::Billboard>(world, {corner, corner + 1.0f}).runs.empty();
    };
    run(world, 1, 20);
    run(cpu, 1, 20);
    const wick::Bounds all = cpu[handle].bounds();
    const wick::Bounds taken = world[handle].bounds();
    CHECK(glm::all(glm::lessThan(taken.min, all.min) && glm::greaterThan(taken.max, all.max)));
    CHECK(is_drawn({0, 4}));
    CHECK(!is_drawn({0, 40}));
    world[handle].burst(3, {.position = Vec3{0, 40, 0}});
    CHECK(is_drawn({0, 40}));
}

} // namespace gpu_test
