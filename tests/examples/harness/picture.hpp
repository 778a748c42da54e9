#pragma once

#include "common/image.hpp"

#include <glm/vec2.hpp>

#include <functional>
#include <string>
#include <vector>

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

/// Runs an example off screen, and gives its last frame. If it fails, so does the test.
example::Image picture_of(const std::string& name, std::vector<std::string> arguments);

/// The part of an image that has its top left at `origin`.
example::Image crop(const example::Image& image, glm::ivec2 origin, glm::ivec2 size);

Patch measure(const example::Image& image, const PixelTest& test = lit);

/// The number of lit pixels in a row.
int lit_width(const example::Image& image, int y);

/// The largest difference between two pixels' channels, in levels.
int difference(example::Pixel a, example::Pixel b);

} // namespace harness
