#include "pixels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wick::detail::importing {
namespace {

/// The run of old pixels that one new pixel is made from, along one axis.
struct Taps {
    int first = 0;
    std::vector<double> weights{};
};

std::vector<Taps> taps_between(int old_size, int new_size) {
    const double ratio = static_cast<double>(old_size) / new_size;
    const double reach = std::max(ratio, 1.0);
    std::vector<Taps> all;
    for (int i = 0; i < new_size; ++i) {
        const double centre = (i + 0.5) * ratio - 0.5;
        Taps taps{std::max(static_cast<int>(std::floor(centre - reach)) + 1, 0)};
        for (int k = taps.first; k < old_size && k < centre + reach; ++k)
            taps.weights.push_back(1 - std::abs(k - centre) / reach);
        all.push_back(std::move(taps));
    }
    return all;
}

void blend_taps(const ImportedImage& image, const Taps& across, const Taps& down, std::uint8_t* out) {
    // So that where all is transparent, there is still a colour for a renderer's filter to find.
    constexpr double least_alpha = 1e-3;
    std::array<double, 3> colour{};
    double colour_weight = 0;
    double alpha = 0;
    double alpha_weight = 0;
    int y = down.first;
    for (const double row_weight : down.weights) {
        const std::uint8_t* pixel = &image.rgba[pixel_offset(image, across.first, y++)];
        for (const double column_weight : across.weights) {
            const double weight = row_weight * column_weight;
            const double cover = weight * (pixel[3] + least_alpha);
            for (std::size_t c = 0; c < 3; ++c) colour[c] += cover * pixel[c];
            colour_weight += cover;
            alpha += weight * pixel[3];
            alpha_weight += weight;
            pixel += 4;
        }
    }
    for (std::size_t c = 0; c < 3; ++c)
        out[c] = static_cast<std::uint8_t>(std::lround(colour[c] / colour_weight));
    out[3] = static_cast<std::uint8_t>(std::lround(alpha / alpha_weight));
}

} // namespace

ImportedImage blank_image(int width, int height) {
    ImportedImage image{{}, width, height};
    image.rgba.resize(pixel_offset(image, 0, height));
    return image;
}

ImportedImage soft_dot() {
    constexpr int side = 64;
    ImportedImage dot{{}, side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const double radius = std::hypot(2 * x + 1 - side, 2 * y + 1 - side) / side;
            const double inward = std::clamp((1 - radius) / 0.8, 0.0, 1.0);
            const auto alpha =
                static_cast<std::uint8_t>(std::lround(255 * inward * inward * (3 - 2 * inward)));
            dot.rgba.insert(dot.rgba.end(), {255, 255, 255, alpha});
        }
    }
    return dot;
}

bool unpremultiply(ImportedImage& image) {
    constexpr int rounding = 2;
    bool is_exact = true;
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        const int alpha = image.rgba[at + 3];
        for (std::size_t c = at; c < at + 3; ++c) {
            const int value = image.rgba[c];
            is_exact = is_exact && value <= alpha + rounding;
            if (alpha > 0)
                image.rgba[c] = static_cast<std::uint8_t>(std::min((255 * value + alpha / 2) / alpha, 255));
        }
    }
    return is_exact;
}

ImportedImage resized(const ImportedImage& image, int width, int height) {
    if (width == image.width && height == image.height) return image;
    ImportedImage out = blank_image(width, height);
    const std::vector<Taps> columns = taps_between(image.width, width);
    std::size_t at = 0;
    for (const Taps& down : taps_between(image.height, height)) {
        for (const Taps& across : columns) {
            blend_taps(image, across, down, &out.rgba[at]);
            at += 4;
        }
    }
    return out;
}

} // namespace wick::detail::importing
