#pragma once

#include "common/image.hpp"

#include <glm/vec2.hpp>

#include <functional>

namespace harness {

/// Some of a picture's pixels, summed up. With none of them, everything is zero.
struct Patch {
    int area = 0;
    glm::ivec2 origin{0}; ///< The top left of the bounding box.
    glm::ivec2 size{0};
    glm::vec2 centre{0}; ///< The mean position; the middle of the first pixel is (0.5, 0.5).
};

using PixelTest = std::function<bool(example::Pixel)>;

/// Clearly not black.
bool lit(example::Pixel pixel);

Patch measure(const example::Image& image, const PixelTest& test = lit);

/// The number of lit pixels in a row.
int lit_width(const example::Image& image, int y);

/// The largest difference between two pixels' channels, in levels.
int difference(example::Pixel a, example::Pixel b);

} // namespace harness
