#include "../examples/harness/process.hpp"
#include "samples.hpp"

namespace converter_test {
namespace {

using namespace import_test;
namespace fs = std::filesystem;

/// Checks the exit status, and that the output has some words.
void expect(harness::Words arguments, int status, const std::string& words) {
    arguments.insert(arguments.begin(), harness::example_path("wick-convert"));
    const harness::Outcome outcome = harness::run(arguments);
    CAPTURE(arguments, outcome.output, words);
    CHECK(outcome.status == status);
    CHECK(has(outcome.output, words));
}

} // namespace

TEST_CASE("the converter writes an effect and its image, and replaces nothing unasked") {
    const Scratch folder;
    folder.put("in/a.json", pixi_showing("spark.png"));
    folder.put("in/spark.png", plain_png(2, 2, red_pixel));
    const harness::Words both{folder / "in/a.json", folder / "out/a.json"};
    expect(both, 0, "wrote " + folder / "out/spark.png");
    CHECK(wick::load_effect(folder / "out/a.json").layers()[0].settings.texture == "spark.png");
    expect(both, 0, "up to date");

    const std::string first = folder.get("out/a.json");
    folder.put("in/spark.png", plain_png(2, 2, green_pixel));
    expect(both, 1, "--force replaces it");
    CHECK(folder.get("out/a.json") == first);
    CHECK(!fs::exists(folder / "out/spark-2.png"));

    expect({both[0], both[1], "--force"}, 0, "spark-2.png");
    CHECK(has(folder.get("out/a.json"), "spark-2.png"));
    CHECK(folder.get("out/spark.png") == plain_png(2, 2, red_pixel));
    expect({both[0], both[0], "--force"}, 1, "the input itself");
}

TEST_CASE("an image's name does not make the converter write outside the output's folder") {
    const Scratch folder;
    folder.put("in/a.json", pixi_showing("../spark.png"));
    folder.put("in/spark.png", plain_png(2, 2, red_pixel));
    fs::create_directory(folder / "out");
    fs::create_symlink(folder / "elsewhere.png", folder / "out/spark.png");
    expect({folder / "in/a.json", folder / "out", "--force"}, 0, "out/spark-2.png");
    CHECK(std::distance(fs::directory_iterator{folder.path}, {}) == 2);
}

TEST_CASE("the converter takes images, or a size for them, and refuses bad arguments") {
    const Scratch folder;
    folder.put("a.json", pixi_showing(""));
    folder.put("r.png", plain_png(2, 2, red_pixel));
    folder.put("g.png", plain_png(2, 2, green_pixel));
    const std::string in = folder / "a.json";
    expect({in, folder / "dot/a.json"}, 0, "names no image");
    expect({"--image", folder / "r.png", "--image", folder / "g.png", in, folder / "two/a.json"}, 0,
           "a-atlas.png");
    expect({in, folder / "sized/a.json", "--image-size", "50"}, 0, "wrote");
    CHECK(std::distance(fs::directory_iterator{folder / "sized"}, {}) == 1);

    expect({in, folder / "b.json", "--image-size", "0"}, 2, "from 1 to 8192");
    expect({in, folder / "b.json", "--image", folder / "none.png"}, 2, "there is no file");
    expect({in}, 2, "OUT is required");
    expect({folder / "sized/a.json", folder / "b.json"}, 1, "wick effect file already");
    CHECK(!fs::exists(folder / "b.json"));
}

TEST_CASE("a folder is converted with progress and a summary, and one bad file does not stop it") {
    const Scratch folder;
    folder.put("in/a.p", "");
    folder.put("in/deep/b.json", pixi_showing(""));
    folder.put("in/deep/b.txt", pixi_showing("", "0.5"));
    folder.put("in/notes.txt", "Nothing.");
    expect({folder / "in", folder / "out"}, 1,
           "2 converted (2 with warnings), 1 failed, 1 other file skipped");
    CHECK(!wick::load_effect(folder / "out/deep/b.json").error());
    CHECK(!wick::load_effect(folder / "out/deep/b.txt.json").error());

    expect({folder / "in/deep", folder / "in/deep", "--force"}, 0,
           "[1/2] b.json -> " + folder / "in/deep/b.wick.json");
    CHECK(folder.get("in/deep/b.json") == pixi_showing(""));
    expect({folder / "out", folder / "again"}, 1, "no effect to convert");
}

} // namespace converter_test
