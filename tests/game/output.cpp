// What a renderer gets from a world: colours in full, orders, and a material's own data.

#include "files.hpp"

namespace game_test {
namespace {

std::string cloud(const std::string& name, const std::string& material, int count = 300) {
    return R"({"name": ")" + name + R"(", "material": {)" + material + R"(}, "modules": [{"burst": )" +
           std::to_string(count) +
           R"(}, {"lifespan": [0.05, 2]}, {"sphere": 3}, {"normal_velocity": 1}, {"color": [4, 2, 0.5]}, {"spin": {"speed": [1, 2]}}, {"tumble": 2}]})";
}

template <class Record>
std::vector<std::uint32_t> ids_of_runs(const Drawn<Record>& drawn) {
    std::vector<std::uint32_t> ids;
    ids.reserve(drawn.runs.size());
    for (const wick::Run& run : drawn.runs) ids.push_back(run.material.id);
    return ids;
}

using Ids = std::vector<std::uint32_t>;

} // namespace

TEST_CASE("Sprites and HDR quads are the world's quads, with colours in full") {
    const std::string facing = GENERATE("camera", "velocity", "axis", "plane");
    const std::string blend = GENERATE("premultiplied", "screen");
    const Effect effect = effect_of(
        cloud("", R"("align": "emitter", "facing": ")" + facing + R"(", "blend": ")" + blend + '"'));
    World world;
    world.play(effect, {.position = {1, 0, 0}, .rotation = 1.0f, .axis_scale = {-1, 1, 1}});
    world.play(effect, at(0, 1, 1));
    world.play(effect, at(1e4f));
    world.update(0.2f);
    const wick::View view = front_view();
    const auto quads = written<wick::Vertex>(world, view);
    const auto hdr = written<wick::HdrVertex>(world, view);
    const auto full = written<wick::Sprite>(world, view);
    REQUIRE(full.runs.size() == 1);
    REQUIRE(full.items.size() > 500);
    REQUIRE(full.items.size() < 600);
    REQUIRE(hdr.items.size() == 4 * full.items.size());
    REQUIRE(quads.items.size() == hdr.items.size());
    CHECK(std::is_sorted(full.items.begin(), full.items.end(), [](const auto& a, const auto& b) {
              return a.position.z < b.position.z - 1e-5f;
          }) == (blend == "premultiplied"));

    std::vector<wick::HdrVertex> again(hdr.items.size());
    wick::write_hdr_quads(full.items, again, full.runs[0].material, view);
    std::vector<float> reds(hdr.items.size());
    std::vector<wick::Run> runs(1);
    world.write(reds, runs, view, [](const wick::HdrVertex& v) { return v.r + v.x; });
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < hdr.items.size(); ++i) {
        const wick::HdrVertex& v = hdr.items[i];
        const bool is_right = v.r == 4 && v.g == 2 && v.b == 0.5f && v.a == 1 &&
                              v.age == full.items[i / 4].age && v.id == full.items[i / 4].id &&
                              place_of(v) == place_of(quads.items[i]) && v.u == quads.items[i].u &&
                              v.v == quads.items[i].v && place_of(v) == place_of(again[i]) &&
                              again[i].id == v.id && reds[i] == v.r + v.x;
        wrong += is_right ? 0 : 1;
    }
    CHECK(wrong == 0);
}

TEST_CASE("A ribbon has its colour in full, and the age of each point") {
    World world;
    const Handle handle = world.play(
        effect_of(R"({"material": {"facing": "ribbon"}, "modules": [{"rate": 20}, {"color": [4, 2, 0.5]}]})"),
        at(0));
    travel(world, handle, {10, 0}, 0.5);
    const auto hdr = written<wick::HdrVertex>(world);
    REQUIRE(hdr.items.size() == 40);
    for (const wick::HdrVertex& v : hdr.items) {
        CHECK(v.r == 4);
        CHECK(v.age == about(0.5 - v.x / 10));
    }
    CHECK(hdr.items[8].id == 3);
    const auto segments = written<wick::Sprite>(world);
    REQUIRE(segments.items.size() == 10);
    CHECK(segments.items[0].color.x == 4);
    CHECK(is_at(segments.items[0].position, {0.25f, 0}));
}

TEST_CASE("A lower order is drawn first, whatever its blend or depth, and a write can take some") {
    World world;
    const Effect effect = effect_of(cloud("rain", R"("id": 1, "order": 1)") + ',' +
                                    cloud("glow", R"("id": 2, "blend": "additive")") + ',' +
                                    cloud("splash", R"("id": 3, "order": -1, "blend": "multiply")") + ',' +
                                    cloud("debris", R"("id": 4, "only_by_name": true)"));
    for (const float z : {-30.0f, 5.0f, 0.0f}) world.play(effect, at(0, 0, z));
    world.update(0.01f);
    for (const wick::View& view : {wick::View{}, front_view()}) {
        const auto all = written<wick::Billboard>(world, view);
        CHECK(ids_of_runs(all) == Ids{3, 2, 1});
        CHECK(all.items.size() == 2700);
        CHECK(all.runs.at(2).first == 1800);
        CHECK(ids_of_runs(written<wick::Billboard>(world, view, {.last_order = -1})) == Ids{3});
        const auto front = written<wick::Billboard>(world, view, {.first_order = 1});
        REQUIRE(front.items.size() == 900);
        CHECK(std::ranges::equal(std::as_bytes(std::span{front.items}),
                                 std::as_bytes(std::span{all.items}.subspan(1800))));
        CHECK(ids_of_runs(written<wick::Sprite>(world, view, {.layers = {"rain", "debris"}})) == Ids{4, 1});
        CHECK(ids_of_runs(written<wick::Sprite>(world, view, {.only_by_name = true})) == Ids{4});
        wick::WriteOptions options;
        options.layers = {"glow"};
        CHECK(ids_of_runs(written<wick::Sprite>(world, view, options)) == Ids{2});
        std::vector<std::string_view> names(20, "rain");
        names.back() = "splash";
        options.layers = names;
        CHECK(ids_of_runs(written<wick::Sprite>(world, view, options)) == Ids{3, 1});

        std::vector<wick::Billboard> few(2000);
        std::vector<wick::Run> runs(3);
        CHECK(world.write(few, runs, view, {}).count == 2000);
        CHECK(world.write(few, std::span{runs}.first(2), view).count == 1800);
    }
}

TEST_CASE("Newest behind reverses a layer") {
    const int count = GENERATE(1, 9, 128, 300);
    const auto drawn = [count](const std::string& is_reversed) {
        World world;
        world.play(
            effect_of(cloud("", R"("align": "emitter", "facing": "plane", "newest_behind": )" + is_reversed,
                            count)),
            {.rotation = 1.0f});
        world.update(0.06f);
        return written<wick::HdrVertex>(world).items;
    };
    const std::vector<wick::HdrVertex> usual = drawn("false");
    const std::vector<wick::HdrVertex> reversed = drawn("true");
    REQUIRE(!usual.empty());
    REQUIRE(usual.size() == reversed.size());
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < usual.size(); ++i)
        wrong += wick::detail::same_bits(usual[i], reversed[usual.size() - 4 - i / 4 * 4 + i % 4]) ? 0 : 1;
    CHECK(wrong == 0);
}

TEST_CASE("A material's own data reaches the run, and only equal data shares one") {
    static_assert(std::is_trivially_copyable_v<wick::Material>);
    World world;
    for (const char* data :
         {R"({"softness": 0.5, "shader": "heat", "scroll": [1, 2]})",
          R"({"shader": "heat", "scroll": [1, 2], "softness": 0.5})", R"({"softness": 0.25})"})
        world.play(effect_of(card(R"("data": )" + std::string{data})));
    world.update(0.1f);
    const std::vector<wick::Run> runs = draw(world).runs;
    REQUIRE(runs.size() == 2);
    CHECK(runs[0].count == 2);
    CHECK(runs[0].material.data.number("softness") == 0.5f);
    CHECK(runs[0].material.data.text("shader") == "heat");
    CHECK(runs[0].material.data.numbers("scroll")[1] == 2);
    CHECK(runs[1].material.data.number("softness") == 0.25f);
    CHECK(runs[1].material.data.number("missing", 7) == 7);
    CHECK_THAT(error_of(card(R"("data": {"glow": {}})")),
               Catch::Contains("layers[0].material.data.glow is {}; it must be a string, a number"));
}

TEST_CASE("An instance is awake if it can reach into any of several views") {
    World world;
    const Effect effect = effect_of(card(""));
    std::vector<Handle> handles;
    for (const float x : {5.0f, 105.0f, 50.0f})
        handles.push_back(world.play(effect, {.position = {x, 5}, .reach = 1}));
    const wick::View left{{0, 0}, {10, 10}};
    const wick::View right{{100, 0}, {110, 10}};
    const auto sleepers = [&] {
        return std::array{world[handles[0]].asleep(), world[handles[1]].asleep(), world[handles[2]].asleep()};
    };
    world.sleep_outside({left, right});
    CHECK(sleepers() == std::array{false, false, true});
    world.sleep_outside(std::vector{right});
    CHECK(sleepers() == std::array{true, false, true});
    world.sleep_outside({});
    CHECK(sleepers() == std::array{false, false, false});
    world.sleep_outside({{0, 0}, {10, 10}});
    CHECK(sleepers() == std::array{false, true, true});
}

} // namespace game_test
