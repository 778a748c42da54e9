#pragma once

// Small files, for the tests that are about no one format.

#include "import/images/codecs.hpp"
#include "support/catch.hpp"

#include <wick/import.hpp>

#include <array>
#include <fstream>
#include <random>

namespace import_test {

/// Imports a text as the file "test". Unless the options say otherwise, each image is 100 pixels square.
inline wick::Imported imported(std::string_view text,
                               const wick::ImportOptions& options = {.image_size = 100}) {
    return wick::import_bytes(text, "test", options);
}

/// The error's message, or "no error".
inline std::string error_of(const wick::ImportedText& result) {
    return result.error ? result.error->message : "no error";
}

/// The warnings' messages, each with a line feed.
inline std::string warnings_of(const wick::ImportedText& result) {
    std::string all;
    for (const wick::Warning& warning : result.warnings) all += warning.message + '\n';
    return all;
}

inline bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string::npos; }

using Pixel = std::array<std::uint8_t, 4>;

inline constexpr Pixel red_pixel{255, 0, 0, 255};
inline constexpr Pixel green_pixel{0, 255, 0, 255};

inline std::string plain_png(int width, int height, Pixel pixel) {
    wick::ImportedImage image{{}, width, height};
    for (int i = 0; i < width * height; ++i) image.rgba.insert(image.rgba.end(), pixel.begin(), pixel.end());
    return wick::detail::importing::encode_png(image);
}

inline Pixel pixel_at(const wick::ImportedImage& image, int x, int y) {
    const std::size_t at = 4 * static_cast<std::size_t>(y * image.width + x);
    return {image.rgba.at(at), image.rgba.at(at + 1), image.rgba.at(at + 2), image.rgba.at(at + 3)};
}

/// A pixi emitter with one image, or with none.
inline std::string pixi_showing(const std::string& image, const std::string& frequency = "0.1") {
    const std::string behavior = R"({"type": "textureSingle", "config": {"texture": ")" + image + R"("}})";
    return "{\n\"lifetime\": {\"min\": 1, \"max\": 1},\n\"frequency\": " + frequency +
           ",\n\"maxParticles\": 50,\n\"pos\": {\"x\": 0, \"y\": 0},\n\"behaviors\": [" +
           (image.empty() ? "" : behavior) + "]\n}\n";
}

/// A new empty folder, which is removed with its content.
class Scratch {
public:
    Scratch() { std::filesystem::create_directory(path); }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    [[nodiscard]] std::string operator/(const std::string& name) const { return (path / name).string(); }

    void put(const std::string& name, const std::string& bytes) const {
        std::filesystem::create_directories((path / name).parent_path());
        std::ofstream{path / name, std::ios::binary} << bytes;
    }

    [[nodiscard]] std::string get(const std::string& name) const {
        std::ifstream file{path / name, std::ios::binary};
        return {std::istreambuf_iterator<char>{file}, {}};
    }

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("wick-import-" + std::to_string(std::random_device{}()));
};

} // namespace import_test
