// Files that load, but probably do not say what was meant; degrees; and the limit on work.

#include "harness/harness.hpp"
#include "support/catch.hpp"

namespace warnings {
namespace {

/// Has angles of every type, and ends lives early.
struct Compass {
    wick::Curve heading{};
    wick::Vec3 tumble{};
    float radius = 0;

    void describe(wick::Fields& f) {
        f(heading, {.name = "heading", .unit = "rad", .is_main = true});
        f(tumble, {.name = "tumble", .unit = "rad/s"});
        f(radius, {.name = "radius", .unit = "radii"});
    }
    void spawn(wick::Particle<>& p, wick::Context& /*c*/) const { p.lifespan = 0.01f; }
};

wick::Effect load(const std::string& text) {
    wick::FileOptions options = harness::stock();
    options.registry.add<Compass>("compass");
    return wick::parse_effect(text, options);
}

std::string warnings_of(const wick::Effect& effect) {
    REQUIRE(harness::message_of(effect) == "no error");
    std::string all;
    for (const wick::Warning& warning : effect.warnings()) all += (all.empty() ? "" : "\n") + warning.message;
    return all;
}

/// Without the start that all of them share.
std::string warning_for(const std::string& module) {
    const std::string start = "line 1: layers[0].modules[0].";
    const std::string all = warnings_of(load(harness::with_modules(module)));
    return all.starts_with(start) ? all.substr(start.size()) : all;
}

wick::FieldValue value_in(const std::string& module, std::string_view field) {
    const wick::Effect effect = load(harness::with_modules(module));
    REQUIRE(warnings_of(effect).empty());
    return wick::description_of(effect).layers.at(0).modules.at(0).get(field);
}

/// The most particles that the last layer has in ten seconds, given all the room it wants.
std::size_t measured_peak(wick::EffectDescription description) {
    description.layers.back().settings.capacity = 20'000;
    wick::World world;
    const wick::Handle handle = world.play(wick::build_effect(description, harness::stock()), {.keep = true});
    std::vector<wick::Sprite> sprites(20'000);
    std::size_t peak = 0;
    for (int step = 0; step < 640; ++step) {
        world.update(1.0f / 64);
        peak = std::max(peak, description.layers.size() == 1
                                  ? world.size()
                                  : world[handle].write(description.layers.size() - 1, sprites));
    }
    return peak;
}

bool warns_at(wick::EffectDescription description, std::size_t capacity) {
    description.layers.back().settings.capacity = capacity;
    return !warnings_of(wick::build_effect(description, harness::stock())).empty();
}

std::string times(const std::string& item, int count) {
    std::string text = item;
    for (int i = 1; i < count; ++i) text += ", " + item;
    return text;
}

} // namespace

TEST_CASE("A warning has the file, the line, the path and the cause") {
    const harness::TemporaryFolder folder;
    const std::filesystem::path path = folder.path / "blood.json";
    harness::write_text(path,
                        harness::with_modules("{\"burst\": 1},\n{\"color\": {\n\"color\": [200, 30, 30]}}"));
    const wick::Effect effect = wick::load_effect(path, harness::stock());
    REQUIRE(effect.warnings().size() == 1);
    CHECK(
        effect.warnings()[0].message ==
        path.string() +
            R"(:3: layers[0].modules[1].color.color is [200, 30, 30], but a channel is full at 1; for channels from 0 to 255, write "#c81e1e")");
    CHECK(effect.warnings()[0].path == "layers[0].modules[1].color.color");
    CHECK(effect.warnings()[0].line == 3);
    CHECK(harness::play(effect, 1, 0.1f) == 1);
}

TEST_CASE("Colours in bytes are warned of, and bright ones are not") {
    CHECK(
        warning_for(R"({"color_over_life": ["#fff", [255, 128, 0, 0.2], [255, 0, 0]]})") ==
        R"(color_over_life.gradient has the colour [255, 128, 0, 0.2], but a channel is full at 1; for channels from 0 to 255, write "#ff800033")");
    CHECK(warning_for(R"({"color": [1, 0, 0, 128]})").ends_with(R"("#ff000080")"));
    for (const char* color : {"[4, 2, 0.5]", "[10, 5, 1]", "[30, 12.5, 2]", "[1000, 800, 500]"})
        CHECK(warning_for(R"({"color": )" + std::string{color} + '}').empty());
    CHECK(warning_for(R"({"color": [200, 30, 30], "enabled": false})").empty());
}

TEST_CASE("Angles that look like degrees are warned of") {
    CHECK(warning_for(R"({"circle": {"arc": [0, 90]}})") ==
          R"(circle.arc has 90, which is read as rad; for degrees, write "90deg")");
    CHECK(warning_for(R"({"spin": {"angle": [-22.5, 0]}})").starts_with("spin.angle has -22.5,"));
    CHECK(
        warning_for(R"({"spin": {"speed": 180}})").starts_with("spin.speed has 180, which is read as rad/s"));
    CHECK(warning_for(R"({"compass": [0, 45, 0]})").starts_with("compass.heading has 45,"));
    for (const char* module :
         {R"({"circle": {"arc": [0, 6.3]}})", R"({"spin": {"angle": [0, 12.566], "speed": [-20, 20]}})",
          R"({"spin": {"angle": "720deg"}})", R"({"compass": {"radius": 90}})"})
        CHECK(warning_for(module).empty());
}

TEST_CASE("Fields that do nothing without another are warned of") {
    CHECK(warning_for(R"({"rate": {"curve": [1, 0]}})").starts_with(R"(rate.curve has no "duration")"));
    CHECK(
        warning_for(R"({"burst": {"times": 3}})").starts_with(R"(burst.times is 3, but with no "interval")"));
    for (const char* module : {R"({"rate": {"curve": [1, 0], "duration": 2}})", R"({"rate": {"curve": 2}})",
                               R"({"burst": {"times": 3, "interval": 1}})", R"({"burst": {"times": 1}})"})
        CHECK(warning_for(module).empty());
}

TEST_CASE("An angle is saved in degrees where that is shorter and exact") {
    const std::string text = harness::saved(harness::describe(harness::with_modules(
        R"({"spin": {"angle": ["-22.5deg", 1.5707964], "speed": [0, 1.5707965], "acceleration": 0.5}}, {"size": 1.5707964})")));
    for (const char* part :
         {R"(["-22.5deg", "90deg"])", "[0, 1.5707965]", R"("acceleration": 0.5)", R"({"size": 1.5707964})"})
        CHECK(text.find(part) != std::string::npos);
}

TEST_CASE("A parameter's value is warned of at the field that takes it") {
    CHECK(
        warnings_of(
            load(
                R"({"version": 1, "parameters": {"a": 90}, "layers": [{"modules": [{"spin": {"angle": "$a"}}]}]})"))
            .starts_with("line 1: layers[0].modules[0].spin.angle has 90"));
}

TEST_CASE("The capacity that rates, bursts and populations need is known exactly") {
    const auto [modules, need] = GENERATE(table<std::string, std::size_t>({
        {R"({"burst": 11})", 11},
        {R"({"population": 50}, {"kill_sphere": {}})", 50},
        {R"({"population": 50}, {"population": 20})", 70},
        {R"({"minimum_count": 30})", 30},
        {R"({"beam": {"points": 12}})", 12},
        {R"({"rate": 100})", 100},
        {R"({"rate": 1000}, {"lifespan": 0.3})", 300},
        {R"({"rate": {"per_second": 100, "duration": 0.5}}, {"lifespan": 9})", 50},
        {R"({"rate": {"per_second": 100, "curve": 2}}, {"burst": {"count": 30, "delay": 5}})", 230},
        {R"({"burst": {"count": 10, "interval": 0.25}})", 40},
        {R"({"burst": {"count": 10, "interval": 0.25, "times": 2}})", 20},
        {R"({"burst": 60}, {"burst": {"count": 70, "delay": 2}})", 70},
        {R"({"burst": 60}, {"rate": 1e6}, {"plane_collider": {"kill": true}})", 60},
    }));
    INFO(modules);
    const wick::EffectDescription description = harness::describe(harness::with_modules(modules));
    CHECK(warns_at(description, need - 1));
    CHECK_FALSE(warns_at(description, need));
}

TEST_CASE(
    "Elsewhere the capacity that is warned of is too small in play, and a far too small one is caught") {
    const std::string child = R"(}, {"name": "child", "modules": [{"lifespan": [0.5, 1]}])";
    const std::string layers = GENERATE_COPY(
        std::string{R"("modules": [{"rate": 400}, {"lifespan": [0.2, 3]}])"},
        std::string{R"("modules": [{"rate": {"per_second": 900, "duration": 4, "curve": [0, 1, 0]}}])"},
        std::string{
            R"("modules": [{"timeline": {"per_second": 50, "base": 100, "curve": 1.5, "times": 1}}])"},
        std::string{
            R"("modules": [{"timeline": {"per_second": 200, "base": 20, "curve": [0, 4], "times": 1}}])"},
        R"("modules": [{"beam": {}}], "trails": [{"layer": "child"}])" + child,
        R"("modules": [{"rate": 2}], "sub_emitters": [{"layer": "child", "count": 80}])" + child,
        R"("modules": [{"burst": 40}, {"lifespan": [1, 4]}], "sub_emitters": [{"layer": "child", "count": 9}])" +
            child,
        R"("modules": [{"burst": 40}], "sub_emitters": [{"layer": "child", "on": "birth", "count": 5}])" +
            child,
        R"("modules": [{"population": 30}], "sub_emitters": [{"layer": "child", "count": 10}])" + child,
        R"("modules": [{"rate": 5}, {"lifespan": 2}], "trails": [{"layer": "child"}])" + child,
        R"("modules": [{"burst": 9}, {"lifespan": "forever"}], "trails": [{"layer": "child"}])" + child);
    INFO(layers);
    const wick::EffectDescription description = harness::describe(harness::with_layer(layers));
    const std::size_t peak = measured_peak(description);
    CHECK_FALSE(warns_at(description, peak));
    CHECK(warns_at(description, peak / 2));
}

TEST_CASE("A warning of capacity says how much is needed") {
    CHECK(warning_for(R"({"rate": 800}, {"lifespan": 2})") ==
          "line 1: layers[0].capacity is 1000, but the layer will need room for about 1600 particles or "
          "more; births that find no room are dropped");
    CHECK(warning_for(R"({"rate": 1}, {"lifespan": "forever"})")
              .find("more particles than any capacity holds") != std::string::npos);
    CHECK(warning_for(R"({"rate": 8000}, {"compass": {}})").empty()); // A game's module may end lives.
}

TEST_CASE("Degrees are taken wherever an angle goes, and only there") {
    using wick::pi;
    CHECK(value_in(R"({"velocity": {"spread": "180deg"}})", "spread") == wick::FieldValue{pi});
    CHECK(value_in(R"({"circle": {"arc": ["-4.5e1deg", 1]}})", "arc") ==
          wick::FieldValue{wick::Range{-pi / 4, 1}});
    CHECK(value_in(R"({"spin": {"speed": "360 deg"}})", "speed") == wick::FieldValue{wick::Range{2 * pi}});
    CHECK(value_in(R"({"compass": {"tumble": [0, "90deg"]}})", "tumble") ==
          wick::FieldValue{wick::Vec3{0, pi / 2}});
    CHECK(value_in(R"({"compass": "90deg"})", "heading") == wick::FieldValue{wick::Curve{pi / 2}});
    CHECK(value_in(R"({"compass": [0, 1, "90deg"]})", "heading") ==
          wick::FieldValue{wick::Curve{{0, 0}, {0.5f, 1}, {1, pi / 2}}});
    CHECK(value_in(R"({"compass": [[0, "90deg"], [1, "0deg"], "in_quad"]})", "heading") ==
          wick::FieldValue{wick::Curve{pi / 2, 0, wick::Ease::in_quad}});
    CHECK(harness::describe(R"({"version": 1, "parameters": {"a": "90deg"}, "layers": [{}]})")
              .parameters.at(0)
              .value == wick::ParameterValue{pi / 2});

    const auto message = [](const std::string& module) {
        return harness::message_of(load(harness::with_modules(module)));
    };
    CHECK(message(R"({"sphere": "30deg"})").ends_with(R"(radius is "30deg"; it must be a number)"));
    CHECK(message(R"({"compass": {"radius": "30deg"}})").ends_with("it must be a number"));
    CHECK(message(R"({"velocity": {"spread": "200deg"}})")
              .ends_with("spread is 3.4906585; it must be 0 to 3.1416 rad"));
    CHECK(message(R"({"spin": {"angle": "1e300deg"}})").ends_with("a number that fits a float"));
    for (const std::string angle : {"deg", "30", "3,5deg", "30degs", "1-deg", "30\xc2\xb0"})
        CHECK(message(R"({"spin": {"angle": ")" + angle + "\"}}")
                  .ends_with(R"(a number, or degrees as in "30deg")"));
}

TEST_CASE("An effect whose step would be absurdly long plays with less, and keeps what was written") {
    const auto with = [](const std::string& modules) {
        return harness::parse(harness::with_layer(R"("capacity": 4194304, "modules": [)" + modules + ']'));
    };
    CHECK(with(times(R"({"drag": 1})", 32)).layers()[0].settings.capacity == 4'194'304);
    CHECK(with(times(R"({"drag": 1})", 32)).warnings().empty());
    CHECK(with(times(R"({"drag": 1})", 33)).layers()[0].settings.capacity == (1U << 27) / 33);
    CHECK(with(times(R"({"box_collider": {}, "enabled": false})", 256)).warnings().empty());

    const wick::Effect effect = with(times(R"({"box_collider": {}})", 256));
    CHECK(effect.layers()[0].settings.capacity == (1U << 27) / (256 * 17));
    CHECK(warnings_of(effect).starts_with("line 1: layers[0].capacity is 4194304, but plays as 30840: "));
    CHECK(wick::description_of(effect).layers[0].settings.capacity == 4'194'304);
    CHECK(harness::saved(effect).find(R"("capacity": 4194304)") != std::string::npos);
}

TEST_CASE("The heaviest layers share the work that the light ones leave") {
    const std::string drags = R"("modules": [)" + times(R"({"drag": 1})", 100) + ']';
    const wick::Effect effect = harness::parse(harness::with_layer(
        R"("capacity": 1e6, )" + drags + R"(, "trails": [{"layer": "light"}]}, {"capacity": 2e6, )" + drags +
        R"(}, {"name": "light", "capacity": 5000, )" + drags));
    const std::size_t share =
        ((1U << 27) - 5000 * (100 + 100)) / 2; // A trail's point costs its parent's modules too.
    CHECK(effect.layers()[0].settings.capacity == share / (100 + 16));
    CHECK(effect.layers()[1].settings.capacity == share / 100);
    CHECK(effect.layers()[2].settings.capacity == 5000);
    CHECK(effect.warnings().size() == 2);
}

TEST_CASE("Hundreds of trails or sub-emitters lower their layer's capacity") {
    const std::string links = GENERATE("trails", "sub_emitters");
    const wick::Effect effect = harness::parse(
        harness::with_layer(R"("capacity": 1e6, "modules": [{"burst": 1}], ")" + links + R"(": [)" +
                            times(R"({"layer": "child"})", 255) + R"(]}, {"name": "child", "capacity": 1)"));
    CHECK(effect.layers()[0].settings.capacity == (1U << 27) / (1 + 255 * 16));
    CHECK(warnings_of(effect).starts_with("line 1: layers[0].capacity is 1000000, but plays as 32888: "));
}

TEST_CASE("A file gets at most 500 warnings") {
    const std::string layer = R"("modules": [)" + times(R"({"burst": {"count": 0, "times": 2}})", 256) + ']';
    CHECK(harness::parse(harness::with_layer(layer + "}, {" + layer)).warnings().size() == 500);
}

} // namespace warnings
