#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace example {

/// Straight (not premultiplied) alpha.
struct Pixel {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;

    bool operator==(const Pixel&) const = default;
};

/// Pixels row by row from the top left.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;

    Image(int columns, int rows, Pixel fill = {})
        : width(columns), height(rows), pixels(index(0, rows), fill) {}

    [[nodiscard]] Pixel& at(int x, int y) { return pixels[index(x, y)]; }
    [[nodiscard]] const Pixel& at(int x, int y) const { return pixels[index(x, y)]; }

    bool operator==(const Image&) const = default;

private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        return (static_cast<std::size_t>(y) * static_cast<std::size_t>(width)) + static_cast<std::size_t>(x);
    }
};

/// White, and fading toward its edge: for particles that have no texture.
Image soft_dot();

/// Reads a PNG or JPEG from a UTF-8 path. On failure `error` names the file and the cause.
std::optional<Image> try_load_image(const std::string& path, std::string& error);

/// As `try_load_image`, but a failure ends the program.
Image load_image(const std::string& path);

/// Writes a PNG. A failure ends the program.
void save_png(const Image& image, const std::string& path);

} // namespace example
