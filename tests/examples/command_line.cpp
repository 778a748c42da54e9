#include "common/image.hpp"
#include "harness/picture.hpp"
#include "harness/process.hpp"
#include "support/catch.hpp"

#include <filesystem>

namespace {

using harness::contains;
using harness::Folder;
using harness::Outcome;
using harness::Words;

Outcome run_candle(Words arguments, const Words& environment = {}) {
    arguments.insert(arguments.begin(), harness::example_path("candle"));
    return harness::run(arguments, environment);
}

void check_refusal(const Outcome& outcome, int status, const Words& mentions) {
    CAPTURE(outcome.output);
    CHECK(outcome.status == status);
    CHECK(!contains(outcome.output, "live="));
    for (const std::string& part : mentions) CHECK(contains(outcome.output, part));
}

} // namespace

TEST_CASE("--help lists the flags, and needs no OpenGL") {
    check_refusal(run_candle({"--help"}, {"MESA_GL_VERSION_OVERRIDE=2.1"}), 0,
                  {"candle", "--frames N", "--seed S", "--screenshot FILE.png"});
}

TEST_CASE("with no display and no flags, in any folder, an example ends and says where its picture is") {
    const Outcome outcome = run_candle({});
    CAPTURE(outcome.output);
    REQUIRE(outcome.status == 0);
    CHECK(outcome.output.ends_with("live=500\n"));
    const std::string lead = "Saved the picture to ";
    REQUIRE(contains(outcome.output, lead));
    const std::string rest = outcome.output.substr(outcome.output.find(lead) + lead.size());
    const example::Image picture = example::load_image(rest.substr(0, rest.find('\n')));
    CHECK(picture.width == 800);
    CHECK(harness::measure(picture).area > 10'000);
}

TEST_CASE("the seed and the frame count decide the picture") {
    const Folder folder;
    const auto picture = [file = folder / "flämme 1.png"](const std::string& seed,
                                                          const std::string& frames) {
        REQUIRE(run_candle(
                    {"--seed", seed, "--frames", frames, "--width=90", "--height=120", "--screenshot", file})
                    .status == 0);
        return example::load_image(file);
    };
    const example::Image first = picture("10", "5");
    CHECK(glm::ivec2{first.width, first.height} == glm::ivec2{90, 120});
    CHECK((picture("010", "5") == first));
    CHECK((picture("4294967295", "5") != first));
    CHECK((picture("10", "6") != first));
}

TEST_CASE("--frames takes steps of 1/60 s, and an example can add arguments of its own") {
    const Folder folder;
    const Outcome outcome = harness::run({WICK_PROBE, "--frames", "90", "--loud", "a b.json", "--count", "3",
                                          "--screenshot", folder / "probe.png"});
    CAPTURE(outcome.output);
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.output, "loud=1 count=3 file=a b.json\n"));
    CHECK(contains(outcome.output, "live=90\nmouse=100,50 ms=1500\n"));
}

TEST_CASE("a bad flag is refused by name") {
    for (const std::string value : {"-1", "many", "1.5", "", "99999999999999999999"}) {
        check_refusal(run_candle({"--frames", value}), 2, {"--frames", "'" + value + "'", "0 to 2147483647"});
    }
    check_refusal(run_candle({"--seed", "4294967296"}), 2, {"--seed", "0 to 4294967295"});
    check_refusal(run_candle({"--width", "0"}), 2, {"--width", "1 to 8192"});
    check_refusal(run_candle({"--screenshot"}), 2, {"--screenshot"});
    check_refusal(run_candle({"--fraems", "3"}), 2, {"--fraems"});
}

TEST_CASE("a missing or broken image is named, with the cause") {
    const Folder assets;
    const std::string image = assets / "textures/candle.png";
    check_refusal(run_candle({"--assets", assets.path()}), 1, {image, "No such file"});

    std::filesystem::create_directory(assets / "textures");
    std::filesystem::copy_file(WICK_ASSET_DIR "/textures/candle.png", image);
    for (const std::uintmax_t bytes : {200U, 0U}) {
        std::filesystem::resize_file(image, bytes);
        check_refusal(run_candle({"--assets", assets.path()}), 1, {image, "not a valid PNG"});
    }
}

TEST_CASE("no usable OpenGL is reported") {
    const Folder folder;
    check_refusal(run_candle({}, {"__EGL_VENDOR_LIBRARY_FILENAMES=" + folder / "none.json"}), 1,
                  {"no display", "OpenGL 3.3", "no EGL driver"});
    check_refusal(run_candle({}, {"MESA_GL_VERSION_OVERRIDE=2.1"}), 1, {"refused a 3.3 core context"});
}

TEST_CASE("a screenshot that cannot be written is reported") {
    const Folder folder;
    const std::string lost = folder / "no/such/folder.png";
    check_refusal(run_candle({"--frames", "1", "--screenshot", lost}), 1, {lost, "No such file"});
    check_refusal(run_candle({"--frames", "1", "--screenshot", folder.path()}), 1, {"Is a directory"});
}
