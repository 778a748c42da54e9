#include "import/encoding.hpp"
#include "import/import_job.hpp"
#include "import/recognition.hpp"
#include "samples.hpp"

// A game may have its own copy of stb. The program links only if the library's is private.
#define STBI_ONLY_PNG
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

namespace api_test {
namespace {

using namespace import_test;
using wick::ImportFormat;
namespace importing = wick::detail::importing;

template <class Char>
std::string bytes_of(const std::basic_string<Char>& text, bool is_big_endian) {
    std::string bytes;
    for (const Char unit : text)
        for (std::size_t i = 0; i < sizeof(Char); ++i)
            bytes += static_cast<char>(unit >> (8 * (is_big_endian ? sizeof(Char) - 1 - i : i)));
    return bytes;
}

} // namespace

TEST_CASE("an import gives a description that plays, the same as its text, and its images") {
    const Scratch folder;
    folder.put("spark.png", plain_png(3, 2, red_pixel));
    folder.put("effect.txt", pixi_showing("spark.png"));
    const wick::Imported result = wick::import_file(folder / "effect.txt");
    CHECK(result.format == ImportFormat::pixi);
    wick::World world;
    world.play(wick::build_effect(result.description));
    world.update(0.55f);
    CHECK(world.size() >= 5);
    REQUIRE(result.images.size() == 1);
    CHECK(result.images[0].name == "spark.png");
    CHECK(result.description.layers.at(0).settings.texture == "spark.png");
    CHECK(has(result.description.metadata, R"("flat": true)"));
    wick::EffectDescription parsed;
    REQUIRE(!wick::parse_description(result.text, parsed));
    CHECK(parsed == result.description);
}

TEST_CASE("from memory, images come from the callback, and may be given other names") {
    std::vector<std::string> asked;
    const auto read = [&](const std::string& name) -> std::optional<std::string> {
        asked.push_back(name);
        if (name != "spark.png") return std::nullopt;
        return plain_png(1, 1, red_pixel);
    };
    const auto rename = [](const wick::ImportedImage& image) { return "fx/" + image.name; };
    const wick::Imported result =
        imported(pixi_showing(R"(art\\spark.png)"), {.read_image = read, .name_image = rename});
    CHECK(asked == std::vector<std::string>{"art/spark.png", "spark.png"});
    CHECK(result.images.at(0).name == "fx/spark.png");
    CHECK(result.description.layers.at(0).settings.texture == "fx/spark.png");
}

TEST_CASE("the format is told from the content") {
    const auto format = [](std::string_view text) { return importing::recognise(text).format; };
    CHECK(format("<?xml version='1.0'?><plist><dict>") == ImportFormat::cocos2d);
    CHECK(format("\n<particleEmitterConfig>") == ImportFormat::starling);
    CHECK(format("{smoke}\r\n- Delay -\r\nactive: false") == ImportFormat::libgdx);
    CHECK(format("// Mine.\n{\"lifetime\" : {") == ImportFormat::pixi);
    CHECK(format(R"({"version": 1, "layers": [{"frequency": 2}]})") == ImportFormat::wick);
    CHECK(format(R"({"name": "lifetime"})") == ImportFormat::unknown);
}

TEST_CASE("what cannot be imported is refused with its cause") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {" \r\n", "test: the file is empty"},
        {"bplist00", "binary property list"},
        {"{resource:{class:com.badlogic.gdx.graphics.g3d.particles.ParticleEffect}}", "libGDX 3D"},
        {R"({"version": 1, "layers": []})", "wick effect file already"},
        {R"({"maxParticles": 5, "particleLifespan": 1})", "export it as .plist or .pex"},
        {"<plist><dict><key>frames</key></dict></plist>", "sprite sheet"},
        {"<html/>", "neither <plist>"},
        {"Dear diary", "not XML or JSON"},
        {plain_png(1, 1, red_pixel), "not text"},
        {"<plist>" + std::string(100'000, '<'), "at most 100000"},
        {R"({"lifetime": )" + std::string(1000, '['), "nesting is too deep"},
        {std::string((std::size_t{16} << 20U) + 1, ' '), "at most 16777216"}};
    for (const auto& [text, cause] : cases) {
        const wick::Imported result = imported(text);
        CAPTURE(cause, error_of(result));
        CHECK(has(error_of(result), cause));
        CHECK(result.text.empty());
    }
    const Scratch folder;
    CHECK(has(error_of(wick::import_file(folder / "none.p")), "none.p: the file cannot be read"));
    CHECK(has(error_of(wick::import_file(folder.path)), "not a regular file"));
    CHECK(has(error_of(imported(pixi_showing(""), {.image_size = -1})), "image size is -1"));
}

TEST_CASE("text is the same in every encoding, and with any line ends") {
    const std::string expected = "caf\xc3\xa9 \xf0\x9f\x94\xa5\n- Delay -\n";
    for (const bool is_big_endian : {false, true}) {
        for (const std::size_t skipped : {0U, 1U}) {
            const std::u16string narrow = u"\ufeffcaf\u00e9 \U0001f525\r\n- Delay -\r\n";
            const std::u32string wide = U"\ufeffcaf\u00e9 \U0001f525\r- Delay -\r";
            CHECK(importing::decode_text(bytes_of(narrow.substr(skipped), is_big_endian)) == expected);
            CHECK(importing::decode_text(bytes_of(wide.substr(skipped), is_big_endian)) == expected);
        }
    }
    CHECK(importing::decode_text("\xef\xbb\xbf\xef\xbb\xbf" + expected + '\x1a') == expected);
    CHECK(importing::decode_text("\x80 caf\xe9") == "\xe2\x82\xac caf\xc3\xa9");
    CHECK(importing::decode_text("a\r\r\nb\r\rc") == "a\nb\n\nc");
}

TEST_CASE("messages have file and line, and neither repeat nor pile up") {
    const wick::ImportOptions options;
    importing::ImportJob job{"a.p", std::nullopt, options};
    for (std::size_t i = 0; i < 410; ++i) job.warn(1 + i / 2, "odd\nthing");
    const wick::ImportedText result =
        job.finish(ImportFormat::libgdx, wick::detail::json::list({wick::detail::json::object()}));
    REQUIRE(result.warnings.size() == 201);
    CHECK(result.warnings[1].message == "a.p:2: odd thing");
    CHECK(has(result.warnings.back().message, "more warnings"));

    importing::ImportJob failed{"a.p", std::nullopt, options};
    failed.fail(7, "first");
    failed.fail(8, "second");
    CHECK(error_of(failed.finish(ImportFormat::libgdx, {})) == "a.p:7: first");
}

} // namespace api_test
