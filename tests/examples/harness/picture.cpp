#include "picture.hpp"

#include "process.hpp"
#include "support/catch.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cstdlib>

namespace harness {

bool lit(example::Pixel pixel) { return std::max({pixel.r, pixel.g, pixel.b}) > 40; }

example::Image picture_of(const std::string& name, std::vector<std::string> arguments) {
    const Folder folder;
    const std::string file = folder / "picture.png";
    arguments.insert(arguments.begin(), {example_path(name), "--screenshot", file});
    const Outcome outcome = run(arguments);
    CAPTURE(outcome.output);
    REQUIRE(outcome.status == 0);
    return example::load_image(file);
}

example::Image crop(const example::Image& image, glm::ivec2 origin, glm::ivec2 size) {
    example::Image part{size.x, size.y};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) part.at(x, y) = image.at(origin.x + x, origin.y + y);
    }
    return part;
}

Patch measure(const example::Image& image, const PixelTest& test) {
    int area = 0;
    glm::ivec2 low{image.width, image.height};
    glm::ivec2 high{0};
    glm::dvec2 sum{0};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (!test(image.at(x, y))) continue;
            ++area;
            low = glm::min(low, {x, y});
            high = glm::max(high, {x, y});
            sum += glm::dvec2{x, y};
        }
    }
    if (area == 0) return {};
    return {area, low, high - low + 1, glm::vec2{sum / static_cast<double>(area) + 0.5}};
}

int lit_width(const example::Image& image, int y) {
    int width = 0;
    for (int x = 0; x < image.width; ++x) width += lit(image.at(x, y)) ? 1 : 0;
    return width;
}

int difference(example::Pixel a, example::Pixel b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

} // namespace harness
