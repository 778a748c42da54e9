#include "harness/harness.hpp"
#include "support/catch.hpp"

#include <map>

namespace {

/// The value of a file's only module.
template <class Module>
Module module_in(std::string_view text) {
    const wick::Effect effect = harness::parse(harness::with_modules(text));
    REQUIRE(harness::message_of(effect) == "no error");
    const wick::EffectDescription description = wick::description_of(effect);
    const auto* found = description.layers.at(0).modules.at(0).as<Module>();
    REQUIRE(found != nullptr);
    return *found;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    REQUIRE(text.find(from) != std::string::npos);
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string with_textures(std::string_view first, std::string_view second) {
    return harness::with_layer(R"("material": {"texture": ")" + std::string{first} +
                               R"("}}, {"material": {"texture": ")" + std::string{second} + R"("})");
}

} // namespace

TEST_CASE("Numbers, ranges, vectors and colours are read in each of their forms") {
    CHECK(module_in<wick::Rate>(R"({"rate": 2.5E+2})").per_second == 250);
    CHECK(module_in<wick::Burst>(R"({"burst": 5e2})").count == 500);
    CHECK(module_in<wick::Burst>(R"({"burst": {"times": 3.0}})").times == 3);
    CHECK(module_in<wick::Lifespan>(R"({"lifespan": 2})").seconds == wick::Range{2, 2});
    CHECK(module_in<wick::Lifespan>(R"({"lifespan": [1, "forever"]})").seconds ==
          wick::Range{1, wick::forever});
    CHECK(module_in<wick::Box>(R"({"box": [2, 3]})").size == wick::Vec3{2, 3, 0});
    CHECK(module_in<wick::Sphere>(R"({"sphere": {"inner_radius": 2, "radius": 3}})").inner_radius == 2);

    const auto color = [](const std::string& text) {
        return module_in<wick::Color>(R"({"color": )" + text + '}').color;
    };
    CHECK(color(R"("#F30")") == glm::vec4{1, 0.2f, 0, 1});
    CHECK(color(R"("#f306")") == glm::vec4{1, 0.2f, 0, 0.4f});
    CHECK(color(R"("#0033ff")") == glm::vec4{0, 0.2f, 1, 1});
    CHECK(color(R"("#0033FF99")") == glm::vec4{0, 0.2f, 1, 0.6f});
    CHECK(color("[4, 2, 1]") == glm::vec4{4, 2, 1, 1});
    CHECK(color("[4, 2, 1, 0.5]") == glm::vec4{4, 2, 1, 0.5f});
}

TEST_CASE("Curves and gradients are read in each of their forms") {
    using wick::Curve, wick::Ease, wick::Gradient;
    const auto curve = [](const std::string& text) {
        return module_in<wick::Rate>(R"({"rate": {"curve": )" + text + "}}").curve;
    };
    CHECK(curve("2") == Curve{2});
    CHECK(curve("[2, 3]") == Curve{2, 3});
    CHECK(curve(R"([2, 3, "in_back"])") == Curve{2, 3, Ease::in_back});
    CHECK(curve("[0, 4, 1]") == Curve{{0, 0}, {0.5f, 4}, {1, 1}});
    CHECK(curve(R"([[0.1, 5], [0.2, 6], "smoothstep"])") == Curve({{0.1f, 5}, {0.2f, 6}}, Ease::smoothstep));

    const auto gradient = [](const std::string& text) {
        return module_in<wick::RandomColor>(R"({"random_color": )" + text + '}').gradient;
    };
    const glm::vec4 red{1, 0, 0, 1};
    const glm::vec4 blue{0, 0, 1, 1};
    CHECK(gradient(R"("#f00")") == Gradient(red));
    CHECK(gradient("[0, 0, 1]") == Gradient(blue));
    CHECK(gradient(R"([[1, 0, 0], "#00f"])") == Gradient(red, blue));
    CHECK(gradient(R"(["#f00", "#00f", "out_quad"])") == Gradient(red, blue, Ease::out_quad));
    CHECK(gradient(R"([[0.25, "#f00"], [0.5, [0, 0, 1]]])") ==
          Gradient({{0.25f, red}, {0.5f, blue}}, Ease::linear));
}

TEST_CASE("A layer's settings, material and links are read, and are saved as they were written") {
    const std::string text = R"({
  "version": 1,
  "layers": [
    {
      "name": "rocket",
      "capacity": 20,
      "space": "local",
      "material": {"texture": "a.png", "id": 7, "atlas": {"columns": 4, "rows": 2}, "blend": "additive"},
      "sub_emitters": [
        {"layer": "smoke", "on": "collision", "count": 9, "inherit_velocity": 0.5, "tag": 3}
      ],
      "trails": [
        {"layer": "smoke", "per_second": 12, "inherit_color": true}
      ],
      "events": {"capacity": 8, "births": true, "deaths": false},
      "tinted_bursts": true
    },
    {"name": "smoke", "material": {"facing": "ribbon", "axis": [0, 0, 2], "stretch": 0.1}}
  ]
}
)";
    const wick::Effect effect = harness::parse(text);
    REQUIRE(harness::saved(effect) == text);
    const wick::Layer& rocket = effect.layers()[0];
    CHECK(rocket.settings.capacity == 20);
    CHECK(rocket.settings.space == wick::Space::local);
    CHECK(rocket.material.id == 7);
    CHECK(rocket.material.atlas == wick::Atlas{4, 2});
    CHECK(rocket.material.blend == wick::Blend::additive);
    CHECK(rocket.settings.sub_emitters.at(0).on == wick::EventType::collision);
    CHECK(rocket.settings.trails.at(0).per_second == 12);
    CHECK(rocket.settings.events.births);
    CHECK(effect.layers()[1].material.facing == wick::Facing::ribbon);
}

TEST_CASE("Files as editors save them load as the clean one does") {
    const std::string clean =
        harness::saved(wick::load_effect(WICK_SOURCE_DIR "/assets/effects/candle.json", harness::stock()));
    REQUIRE(clean.starts_with('{'));
    for (const std::string& text :
         {"\xef\xbb\xbf" + clean, "\xef\xbb\xbf\xef\xbb\xbf" + clean, replaced(clean, "\n", "\r\n"),
          replaced(clean, "\n", "\r"), replaced(clean, "\n", ""), replaced(clean, "  ", "\t"),
          clean + "\n\n  ", "/* caf\xe9 */" + replaced(clean, "\n", " // a, \"comment\" ]\r\n") + "// end",
          replaced(clean, "500", "5.0e2"), replaced(clean, "0.7", "7E-1"),
          replaced(clean, "../textures/", R"(..\\textures\\)"), replaced(clean, "/", R"(\/)"),
          replaced(clean, "flame", R"(\u0066lame)")})
        CHECK(harness::saved(harness::parse(text)) == clean);
}

TEST_CASE("Names and paths need not be ASCII") {
    const harness::TemporaryFolder folder;
    const std::filesystem::path path = folder.path / u8"f\u00f6hn \u70ce.json";
    harness::write_text(path, harness::with_layer("\"name\": \"\xe7\x82\x8e \\ud83d\\udd25\""));
    const wick::Effect effect = wick::load_effect(path, harness::stock());
    REQUIRE(harness::message_of(effect) == "no error");
    CHECK(effect.layers()[0].settings.name == "\xe7\x82\x8e \xf0\x9f\x94\xa5");

    harness::write_text(path, "[]");
    CHECK(harness::message_of(wick::load_effect(path, harness::stock()))
              .find("f\xc3\xb6hn \xe7\x83\x8e.json:1: ") != std::string::npos);
}

TEST_CASE("Textures get ids that differ within a file and agree between files") {
    const wick::Effect one = harness::parse(with_textures("fx/a.png", "fx/b.png"));
    const wick::Effect other = harness::parse(with_textures("fx/b.png", R"(fx\\a.png)"));
    CHECK(one.layers()[0].material.id != one.layers()[1].material.id);
    CHECK(one.layers()[0].material.id == other.layers()[1].material.id);
    CHECK(harness::parse(harness::with_layer("")).layers()[0].material.id == 0);
}

TEST_CASE("Two textures with one hash are refused, not drawn as one") {
    std::map<std::uint32_t, std::string> seen;
    std::string texture;
    for (std::uint32_t i = 0;
         texture.empty() || seen.emplace(wick::detail::default_id(texture), texture).second; ++i)
        texture = std::to_string(wick::detail::mix(i)) + ".png";
    const std::string& earlier = seen[wick::detail::default_id(texture)];
    CHECK(harness::message_of(harness::parse(with_textures(earlier, texture))) ==
          "line 1: layers[1].material.texture has the same hash as \"" + earlier +
              R"("; give its material an "id")");
}

TEST_CASE("The game maps textures to ids, and is asked only about sound files") {
    std::vector<std::string> asked;
    wick::FileOptions options = harness::stock();
    options.material_id = [&](const std::string& texture) -> std::optional<std::uint32_t> {
        asked.push_back(texture);
        if (texture == "lost.png") return std::nullopt;
        return static_cast<std::uint32_t>(40 + asked.size());
    };
    CHECK(wick::parse_effect(replaced(with_textures("a.png", "b.png"), R"("b.png")", "5"), options).error());
    const wick::Effect effect = wick::parse_effect(with_textures(R"(fx\\a.png)", "b.png"), options);
    REQUIRE(asked == std::vector<std::string>{"fx/a.png", "b.png"});
    CHECK(effect.layers()[1].material.id == 42);
    CHECK(harness::saved(effect, options).find("\"id\"") == std::string::npos);
    CHECK(harness::message_of(wick::parse_effect(with_textures("a.png", "lost.png"), options)) ==
          R"(line 1: layers[1].material.texture is "lost.png"; it must be a texture that the game can load)");
}

TEST_CASE("Every file in assets/effects loads without a warning, plays and survives a save") {
    int files = 0;
    for (const auto& entry : std::filesystem::directory_iterator{WICK_SOURCE_DIR "/assets/effects"}) {
        if (entry.path().extension() != ".json") continue;
        INFO(entry.path());
        const wick::Effect effect = wick::load_effect(entry.path(), harness::stock());
        REQUIRE(harness::message_of(effect) == "no error");
        for (const wick::Warning& warning : effect.warnings()) FAIL_CHECK(warning.message);
        CHECK(harness::play(effect, 6, 0.2f) > 0);
        CHECK(harness::saved(harness::parse(harness::saved(effect))) == harness::saved(effect));
        ++files;
    }
    CHECK(files > 0);
}
