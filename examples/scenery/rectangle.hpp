#pragma once

#include <wick/output/vertex.hpp>

#include <glm/glm.hpp>

#include <cstdint>
#include <vector>

namespace scenery {

/// Adds an upright quad that shades from one colour at `from.y` to another at `to.y`.
inline void add_rectangle(std::vector<wick::Vertex>& quads, glm::vec2 from, glm::vec2 to, glm::vec4 first,
                          glm::vec4 last) {
    const auto corner = [&](float x, float y, glm::vec4 color) {
        const glm::vec<4, std::uint8_t> bytes{glm::round(color * 255.0f)};
        quads.push_back({x, y, 0, 0, 0, bytes.x, bytes.y, bytes.z, bytes.w});
    };
    corner(from.x, from.y, first);
    corner(to.x, from.y, first);
    corner(to.x, to.y, last);
    corner(from.x, to.y, last);
}

} // namespace scenery
