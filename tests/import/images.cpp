#include "import/images/embedded.hpp"
#include "import/images/names.hpp"
#include "import/import_job.hpp"
#include "samples.hpp"

namespace image_test {
namespace {

using namespace import_test;
namespace importing = wick::detail::importing;
namespace json = wick::detail::json;
using importing::Fit;

// A TIFF of two pixels, (200, 100, 50, 3) above (64, 0, 0, 128).
const std::string gzipped_tiff =
    "H4sIAAAAAAACA/P1ZdBiYGAQOJFixOzAwNDAwMXIwMAMFGEEQgZGRiibCUgwQdkcQIIZSQ0bkhpBJDWiUDYLkBBDUiOOpCYI"
    "IQ4CAJlmmMyOAAAA";
const std::string with_bad_checksum =
    "H4sIAAAAAAACA/P1ZdBiYGAQOJFixOzAwNDAwMXIwMAMFGEEQgZGRiibCUgwQdkcQIIZSQ0bkhpBJDWiUDYLkBBDUiOOpCYI"
    "IQ4CAAAAAACOAAAA";
const std::string premultiplied_zlib_tiff =
    "eJzz9WXQYmBgEDiRYsTswMDQwMDFyMDADBRhBEIGRkYomwlIMEHZHECCGUkNG5IaQSQ1olA2C5AQQ1IjjqQmCGEOCAAAvfsE"
    "CA==";
const std::string tiff_of_9000_pixels_a_side =
    "eJzz9WXQYmBgEDiRYsTswMDQwMDFyMDADBRhVNYAEoxIbCYIm4EDSDBD2UDFjGxQNhOQEERSIwplswAJMSRzxJHUBCH0ggAA"
    "Be4E5Q==";

struct Made : wick::ImportedText {
    std::vector<importing::Texture> textures;
};

Made made(const std::vector<importing::TextureRequest>& requests, const std::filesystem::path& folder,
          const wick::ImportOptions& options = {}) {
    importing::ImportJob job{"fx.p", folder, options};
    std::vector<importing::Texture> textures;
    textures.reserve(requests.size());
    for (const auto& request : requests) textures.push_back(job.texture(request));
    return {job.finish(wick::ImportFormat::libgdx, json::list({json::object()})), textures};
}

Made one(const importing::ImageSource& source, const std::filesystem::path& folder) {
    Made result = made({{.images = {source}}}, folder);
    REQUIRE(result.images.size() == 1);
    return result;
}

/// The pixel that a quad shows at a share of its width and height.
Pixel shown(const Made& result, int frame, double u, double v) {
    const json::Value& atlas = *result.textures.at(0).material.find("atlas");
    const int columns = std::stoi(atlas.find("columns")->text);
    const int rows = std::stoi(atlas.find("rows")->text);
    const double inset = std::stod(atlas.find("inset")->text);
    const auto place = [&](int cell, double share, int cells, int size) {
        return static_cast<int>((cell + inset + share * (1 - 2 * inset)) / cells * size);
    };
    const wick::ImportedImage& image = result.images.at(0);
    return pixel_at(image, place(frame % columns, u, columns, image.width),
                    place(frame / columns, v, rows, image.height));
}

} // namespace

TEST_CASE("an image is found however its author's computer spelled it") {
    const Scratch folder;
    folder.put("Spark.png", plain_png(1, 1, red_pixel));
    folder.put("art/Spark.png", plain_png(1, 1, green_pixel));
    for (const char* name :
         {"Spark.png", "SPARK.PNG", "spark", "spark.psd", "/E:/work/Spark.png", "../Spark.png"})
        CHECK(pixel_at(one({name}, folder.path).images[0], 0, 0) == red_pixel);
    for (const char* name : {"art/Spark.png", "./ART/spark", R"(C:\Users\me\art\spark.png)"})
        CHECK(pixel_at(one({name}, folder.path).images[0], 0, 0) == green_pixel);
}

TEST_CASE("a name never leads out of the file's folder") {
    const Scratch folder;
    folder.put("secret.png", plain_png(1, 1, red_pixel));
    folder.put("in/folder.png/other", "");
    std::error_code ignored;
    std::filesystem::create_symlink(folder / "secret.png", folder / "in/link.png", ignored);
    std::filesystem::create_directory_symlink(folder.path, folder / "in/up", ignored);
    for (const std::string& name : std::vector<std::string>{"../secret.png", folder / "secret.png",
                                                            "link.png", "up/secret.png", "folder.png"}) {
        const Made result = one({name, "", 4}, folder / "in");
        CHECK(result.images[0].name == "soft_dot.png");
        CHECK(has(warnings_of(result), "fx.p:4: the image"));
    }
    CHECK(importing::safe_stem(R"(..\..\.a:b*.png)") == "a_b_");
    CHECK(importing::safe_stem("NUL.png") == "_NUL");
    CHECK(importing::safe_stem("../..").empty());
}

TEST_CASE("an embedded image is decompressed, and keeps the colours of faint pixels") {
    const Scratch folder;
    const std::string untidy =
        " \n" + gzipped_tiff.substr(0, 9) + "\n\t" + gzipped_tiff.substr(9, gzipped_tiff.find('=') - 9);
    const Made result = one({"", untidy}, folder.path);
    CHECK(result.warnings.empty());
    CHECK(result.images[0].name == "fx.png");
    CHECK(pixel_at(result.images[0], 0, 0) == Pixel{200, 100, 50, 3});
    CHECK(one({"data:image/tiff;base64," + gzipped_tiff}, folder.path).images[0].rgba ==
          result.images[0].rgba);

    const Made premultiplied = one({"", premultiplied_zlib_tiff}, folder.path);
    CHECK(pixel_at(premultiplied.images[0], 0, 1) == Pixel{128, 0, 0, 128});
    CHECK(has(warnings_of(premultiplied), "brighter than their alpha"));
}

TEST_CASE("a damaged image gives way to the named file, then to what is left of it, then to a dot") {
    const Scratch folder;
    folder.put("a.png", plain_png(1, 1, red_pixel));
    folder.put("cut.png", plain_png(9, 9, red_pixel).substr(0, 45));
    CHECK(one({"a.png", gzipped_tiff}, folder.path).images[0].height == 2);
    const Made named = one({"a.png", with_bad_checksum}, folder.path);
    CHECK(named.images[0].height == 1);
    CHECK(has(warnings_of(named), "is damaged"));
    const Made rest = one({"b.png", with_bad_checksum}, folder.path);
    CHECK(rest.images[0].height == 2);
    CHECK(has(warnings_of(rest), "what could be read"));

    const std::vector<std::pair<importing::ImageSource, std::string>> lost{
        {{"", gzipped_tiff.substr(0, 40)}, "cut short"},
        {{"", "%%"}, "not base64"},
        {{"", "AAAA"}, "not a PNG"},
        {{"", tiff_of_9000_pixels_a_side}, "9000 x 9000"},
        {{"cut.png"}, "broken PNG"},
        {{}, "names no image"}};
    for (const auto& [source, cause] : lost) {
        const Made result = one(source, folder.path);
        CAPTURE(warnings_of(result));
        CHECK(has(warnings_of(result), cause));
        CHECK(result.images[0].name == "soft_dot.png");
    }
    CHECK(importing::unpack(gzipped_tiff, 100).damage == "decompresses to more than 100 bytes");
}

TEST_CASE("an atlas stores each image once, and sizes them as the format says") {
    const Scratch folder;
    folder.put("big.png", plain_png(16, 16, red_pixel));
    folder.put("copy.png", plain_png(16, 16, red_pixel));
    folder.put("flat.png", plain_png(8, 4, green_pixel));
    const auto atlas = [&](Fit fit) {
        return made({{{{"flat"}, {"big"}, {"flat"}, {"copy"}}, fit}}, folder.path);
    };

    const Made natural = atlas(Fit::natural);
    CHECK(natural.textures[0].frames == std::vector<int>{0, 1, 0, 1});
    CHECK(natural.textures[0].width == 16);
    CHECK(natural.textures[0].height == 16);
    CHECK(natural.textures[0].first_width == 8);
    CHECK(shown(natural, 0, 0.26, 0.39) == green_pixel);
    CHECK(shown(natural, 0, 0.24, 0.5)[3] == 0);
    CHECK(shown(natural, 0, 0.5, 0.36)[3] == 0);
    for (const double edge : {-0.1, 0.0, 1.0, 1.1}) CHECK(shown(natural, 1, edge, edge) == red_pixel);

    const Made wide = atlas(Fit::width);
    CHECK(shown(wide, 0, 0.01, 0.26) == green_pixel);
    CHECK(shown(wide, 0, 0.01, 0.24)[3] == 0);
    CHECK(shown(atlas(Fit::stretch), 0, 0.01, 0.99) == green_pixel);
}

TEST_CASE("images too large for an atlas shrink, and keep their size in the effect") {
    const Scratch folder;
    folder.put("a.png", plain_png(1, 3000, red_pixel));
    folder.put("b.png", plain_png(2, 3000, green_pixel));
    const Made result = made({{{{"a"}, {"b"}}}}, folder.path);
    CHECK(has(warnings_of(result), "do not fit in an atlas"));
    CHECK(result.images.at(0).height <= 4096);
    CHECK(result.textures[0].width == 2);
    CHECK(result.textures[0].height == Approx(3000).epsilon(0.02));
}

TEST_CASE("layers share equal textures, and others get names of their own") {
    const Scratch folder;
    folder.put("a.png", plain_png(1, 1, {50, 0, 0, 100}));
    folder.put("b.png", plain_png(1, 1, {50, 0, 0, 100}));
    const Made result = made({{{{"a"}}}, {{{"b"}}}, {{{"a"}}, Fit::natural, true}}, folder.path);
    REQUIRE(result.images.size() == 2);
    CHECK(json::flat(result.textures[1].material) == R"({"texture": "a.png"})");
    CHECK(result.images[1].name == "a-2.png");
    CHECK(pixel_at(result.images[1], 0, 0) == Pixel{128, 0, 0, 100});
}

TEST_CASE("supplied images serve layers that name none, or name them") {
    const Scratch folder;
    folder.put("art/a.png", plain_png(5, 5, red_pixel));
    folder.put("art/b.png", plain_png(5, 5, green_pixel));
    const wick::ImportOptions options{.images = {folder / "art/a.png", folder / "art/b.png"}};
    const Made both = made({{}}, folder.path, options);
    CHECK(both.warnings.empty());
    CHECK(shown(both, 1, 0.5, 0.5) == green_pixel);
    const Made named = made({{{{"A"}}}}, folder.path, options);
    CHECK(pixel_at(named.images.at(0), 0, 0) == red_pixel);
    CHECK(has(warnings_of(named), R"("b.png" was supplied, but is not used)"));
}

TEST_CASE("with an image size, every image has it, and none is read or made") {
    const Made result = made({{}, {{{"art/lost.png", "%"}}}, {{{"a"}, {"b"}, {"a"}, {"c"}}, Fit::width}}, ".",
                             {.image_size = 37});
    CHECK(result.images.empty());
    CHECK(result.warnings.empty());
    for (const importing::Texture& texture : result.textures) {
        CHECK(texture.width == 37);
        CHECK(texture.height == 37);
    }
    CHECK(json::flat(result.textures[0].material) == "{}");
    CHECK(json::flat(result.textures[1].material) == R"({"texture": "lost.png"})");
    CHECK(result.textures[2].frames == std::vector<int>{0, 1, 0, 2});
}

TEST_CASE("a file with too many images is refused") {
    importing::TextureRequest request;
    for (int i = 0; i <= 4096; ++i) request.images.push_back({std::to_string(i)});
    CHECK(has(error_of(made({request}, ".", {.image_size = 1})), "at most 4096"));
}

} // namespace image_test
