#include "harness/harness.hpp"
#include "support/catch.hpp"

namespace {

using namespace std::string_view_literals;

void check_refusal(std::string_view text, std::string_view start) {
    INFO(text.substr(0, 200));
    CHECK(harness::message_of(harness::parse(text)).substr(0, start.size()) == start);
}

void check_module(std::string_view module, const std::string& start) {
    check_refusal(harness::with_modules(module), "line 1: layers[0].modules[0]" + start);
}

void check_layer(std::string_view members, const std::string& start) {
    check_refusal(harness::with_layer(members), "line 1: layers" + start);
}

std::string repeated(std::string_view item, std::size_t count) {
    std::string text{item};
    for (std::size_t i = 1; i < count; ++i) text.append(",").append(item);
    return text;
}

} // namespace

TEST_CASE("Text that is not JSON is refused with its line and cause") {
    check_refusal("", "the file is empty");
    check_refusal("\xef\xbb\xbf \r\n", "the file is empty");
    check_refusal("// later\n", "line 1: the file has only comments");
    check_refusal("\xff\xfe{\0}\0"sv, "the file is UTF-16");
    check_refusal("\0{\0}"sv, "the file is UTF-16");
    check_refusal("{\n}\0\0"sv, "line 2: there is a zero byte");
    check_refusal("{\"a\": [1,\n2, // two\n]}", "line 2: there is a trailing comma before ']'");
    check_refusal("{\"a\": {} /* , */,\n}", "line 1: there is a trailing comma before '}'");
    check_refusal("{\"a\": 1,\n\"a\": 2}", R"(line 2: the key "a" appears twice)");
    check_refusal("{\"a\": [1,\n2", "line 2: the file ends before");
    check_refusal("{\"a\": 1\n\"b\": 2}", "line 2: unexpected string literal; expected '}' or ','");
    check_refusal("{}\n}", "line 2: unexpected '}'; expected end of input");
    check_refusal("{\"a\": \"b\n}", "line 1: a string has no closing quote");
    check_refusal("{\"a\": \"caf\xe9\"}", "line 1: a string is not UTF-8");
    check_refusal(R"({"a": "fx\glow.png"})", "line 1: a string has a lone backslash");
    check_refusal("{'a': 1}", "line 1: there is a curly or single quote");
    check_refusal("{\xe2\x80\x9cz\xe2\x80\x9d: 1}", "line 1: there is a curly or single quote");
    check_refusal("{\"a\":\xc2\xa0 1}", "line 1: there is a non-breaking space");
    check_refusal("{name: 1}", "line 1: found name, which is not JSON");
    check_refusal("[.5]", "line 1: found .5, which is not JSON");
    check_refusal("[0.5f]", "line 1: found 0.5f, which is not JSON");
    check_refusal("[NaN]", "line 1: found NaN, which is not JSON");
    check_refusal("[\nNaN\n]", "line 2: found NaN, which is not JSON");
    check_refusal("[1.\n]", "line 1: found 1., which is not JSON");
    check_refusal(R"(["ill-formed UTF-8" x])", "line 1: found x, which is not JSON");
    check_refusal(R"({"a": 0,5})", "line 1: unexpected number literal; expected string literal, as a key");
    check_refusal("[1e999]", "line 1: the number 1e999 is too large");
    check_refusal("{} /* open", "line 1: invalid comment");
    check_refusal("[0/* \xff number overflow", "line 1: invalid comment; missing closing '*/'");
}

TEST_CASE("The top level is checked, and the version first") {
    check_refusal("[]", "line 1: the file is []; it must be an object");
    check_refusal(R"({"emitters": [], "version": 2})",
                  "line 1: version is 2, which needs a newer wick; this one reads version 1");
    check_refusal(R"({"version": "1"})", R"(line 1: version is "1"; it must be 1)");
    check_refusal(R"({"layers": [{}]})", R"(line 1: the file has no "version")");
    check_refusal(R"({"version": 1})", R"(line 1: the file has no "layers")");
    check_refusal(R"({"version": 1, "layer": []})",
                  R"(line 1: the file has the unknown key "layer" (did you mean "layers"?))");
    check_refusal(R"({"version": 1, "layers": []})",
                  "line 1: layers is []; it must be a list of at least one layer");
    check_refusal(R"({"version": 1, "layers": [3]})", "line 1: layers[0] is 3; it must be an object");
    check_refusal(R"({"version": 1, "layers": [{}], "preview": 3})",
                  "line 1: preview is 3; it must be an object");
}

TEST_CASE("A fault in a module gives its path, what was found and what is allowed") {
    check_module(R"({"sphere": -1})", ".sphere.radius is -1; it must be 0 to ");
    check_module(R"({"sphere": {"inner_radius": 2}})",
                 ".sphere.inner_radius is 2; it must be 0 to 1 units (at most the radius)");
    check_module(R"({"rate": "200"})", R"(.rate.per_second is "200"; it must be a number)");
    check_module(R"({"rate": null})", ".rate.per_second is null; it must be a number");
    check_module(R"({"rate": 1e60})", ".rate.per_second is 1e60; it must be a number that fits a float");
    check_module(R"({"burst": 1.5})", ".burst.count is 1.5; it must be a whole number from 0 to 1000000000");
    check_module(R"({"burst": 99999999999999999999})",
                 ".burst.count is 99999999999999999999; it must be a whole");
    check_module(R"({"box": {"surface": 1}})", ".box.surface is 1; it must be true or false");
    check_module(R"({"box": [1, 2, 3, 4]})", ".box.size is [1, 2, 3, 4]; it must be [x, y] or [x, y, z]");
    check_module(R"({"lifespan": [2, 1]})",
                 ".lifespan.seconds is 2 to 1; it must be a min that is not above the max");
    check_module(R"({"lifespan": "inf"})", R"(.lifespan.seconds is "inf"; it must be a number or "forever")");
    check_module(R"({"velocity": [0, 5]})",
                 ".velocity is [0, 5]; it must be an object that names fields: direction");
    check_module(R"({"velocity": {"direction": [0, 0]}})",
                 ".velocity.direction is (0, 0, 0); it must be a direction that is not zero");
    check_module(R"({"color": "#12345"})", R"(.color.color is "#12345"; it must be a colour)");
    check_module(R"({"color_over_life": ["red", "blue"]})",
                 R"(.color_over_life.gradient[0] is "red"; it must be a colour)");
    check_module(R"({"size_over_life": []})", ".size_over_life.curve is []; it must be a number, a list");
    check_module(R"({"size_over_life": [[0, 1], 2]})",
                 ".size_over_life.curve[1] is 2; it must be [t, value]");
    check_module(R"({"size_over_life": [[0.5, 1], [0.2, 2]]})",
                 ".size_over_life.curve key position is 0.2; it must be 0.5 to 1");
    check_module(R"({"size_over_life": [)" + repeated("1", 65) + "]}",
                 ".size_over_life.curve key count is 65; it must be 1 to 64");
    check_module(R"({"mesh_surface": {}})", ".mesh_surface.mesh area is 0");
    check_module(R"({"mesh_surface": {"mesh": {"vertices": [[0, 0]], "indices": [0, 0, 1]}}})",
                 ".mesh_surface.mesh index is 1");
    check_module(R"({"rate": 1, "delay": 2})",
                 R"( is {"rate": 1, "delay": 2}; it must be an object with one key)");
}

TEST_CASE("A misspelt name gets a suggestion, and a far-fetched one does not") {
    check_module(
        R"({"SizeOverLife": 1})",
        R"( has the unknown module "SizeOverLife" (did you mean "size_over_life"?); the modules are: rate, )");
    check_module(R"({"colour": 1})", R"( has the unknown module "colour" (did you mean "color"?))");
    check_module(R"({"teapot": 1})", R"( has the unknown module "teapot"; the modules are)");
    check_module(
        R"({"sphere": {"inner_radius": 2, "raduis": 3}})",
        R"(.sphere has the unknown key "raduis" (did you mean "radius"?); the keys are: radius, inner_radius, )");
    check_module(R"({"size_over_life": [1, 0, "outQuad"]})",
                 R"(.size_over_life.curve[2] is "outQuad" (did you mean "out_quad"?))");
    check_layer(
        R"("material": {"blend": "aditive"})",
        R"([0].material.blend is "aditive" (did you mean "additive"?); it must be one of: alpha, additive)");
    check_layer(R"("name": "smoke", "trails": [{"layer": "smok"}])",
                R"([0].trails[0].layer is "smok" (did you mean "smoke"?))");
}

TEST_CASE("Layers are checked against each other") {
    check_layer(R"("name": "a"}, {"name": "a")",
                R"([1].name is "a"; it must be a name that no earlier layer has)");
    check_layer(R"("trails": [{}])", R"([0].trails[0] has no "layer")");
    check_layer(R"("sub_emitters": [{"layer": "a"}])",
                R"([0].sub_emitters[0].layer is "a"; it must be the name of a layer)");
    check_layer(R"("name": "a", "trails": [{"layer": "a"}])",
                R"( cannot play: sub-emitters and trails form a cycle: "a" -> "a")");
    check_layer(R"("material": {"texture": "fx\ring.png"})",
                R"([0].material.texture is "fx\ring.png"; it must be a path)");
}

TEST_CASE("The line is that of the value, whatever ends the lines") {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        std::string text;
        for (const char* line : {R"({"version": 1, "layers": [{"modules": [)", "/* a", "comment */",
                                 R"({"box": [1,)", "true", "]}]}]}"})
            text.append(line).append(end);
        check_refusal(text, "line 5: layers[0].modules[0].box.size[1] is true");
        check_refusal(text.replace(text.find("true"), 4, "1e60"),
                      "line 5: layers[0].modules[0].box.size[1] is 1e60");
    }
}

TEST_CASE("Each limit admits its own value and refuses the next") {
    const auto check_limit = [](const auto& make, std::size_t limit, std::string_view start) {
        CHECK(harness::message_of(harness::parse(make(limit))) == "no error");
        check_refusal(make(limit + 1), start);
    };
    const auto with_preview = [](const std::string& value) {
        return R"({"version": 1, "layers": [{}], "preview": {"a": )" + value + "}}";
    };
    check_limit(
        [&](std::size_t n) { return with_preview(std::string(n - 2, '[') + std::string(n - 2, ']')); }, 32,
        "line 1: the nesting is too deep; it may have at most 32 levels");
    check_limit([](std::size_t n) { return R"({"version": 1, "layers": [)" + repeated("{}", n) + "]}"; }, 256,
                "line 1: layers has 257 entries; it may have at most 256");
    check_limit([](std::size_t n) { return harness::with_modules(repeated(R"({"drag": 1})", n)); }, 256,
                "line 1: layers[0].modules has 257 entries");
    check_limit(
        [](std::size_t n) {
            return harness::with_layer(R"("capacity": 4e6}, {"capacity": )" + std::to_string(n - 4'000'000));
        },
        4'194'304, "line 1: layers[1] brings the total capacity to 4194305; it may be at most 4194304");
}

TEST_CASE("Huge files and effects are refused") {
    check_layer(R"("name": "b"}, {"capacity": 3e6, "trails": [{"layer": "b"}])",
                "[1] brings the total capacity to 6001000");
    check_refusal('[' + repeated("0", 1'000'000) + ']', "line 1: the file has too many values");
    check_refusal(std::string((16 << 20) + 1, ' '),
                  "the file has 16777217 bytes; it may have at most 16777216");
}

TEST_CASE("A file's messages start with its path") {
    const harness::TemporaryFolder folder;
    const std::filesystem::path path = folder.path / "fire.json";
    const auto message = [&] { return harness::message_of(wick::load_effect(path, harness::stock())); };
    CHECK(message().starts_with(path.string() + ": cannot read the file: "));
    harness::write_text(path, "\n\n[1,]");
    CHECK(message().starts_with(path.string() + ":3: there is a trailing comma"));
    std::filesystem::resize_file(path, (16 << 20) + 1);
    CHECK(message() == path.string() + ": the file has 16777217 bytes; it may have at most 16777216");
}
