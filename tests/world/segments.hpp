#pragma once

#include "checks.hpp"

namespace world_test {

/// One quad, usually of a ribbon.
struct Segment {
    std::array<wick::Vertex, 4> vertices;

    [[nodiscard]] glm::vec3 corner(std::size_t i) const {
        return {vertices[i].x, vertices[i].y, vertices[i].z};
    }
    [[nodiscard]] glm::vec3 front() const { return (corner(0) + corner(1)) / 2.0f; }
    [[nodiscard]] glm::vec3 back() const { return (corner(2) + corner(3)) / 2.0f; }
    [[nodiscard]] float length() const { return glm::distance(front(), back()); }

    /// Whether it is convex and runs clockwise on a screen with y down, as an unfolded quad does.
    [[nodiscard]] bool is_sound() const {
        bool sound = true;
        for (std::size_t i = 0; i < 4; ++i)
            sound =
                sound &&
                glm::cross(corner((i + 1) % 4) - corner(i), corner((i + 2) % 4) - corner((i + 1) % 4)).z > 0;
        return sound;
    }
};

/// The quads of material 0.
inline std::vector<Segment> segments(World& world, const wick::View& view = {}, float blend = 1) {
    const Drawn<wick::Vertex> drawn = draw<wick::Vertex>(world, view, blend);
    std::vector<Segment> all;
    for (const wick::Run& r : drawn.runs)
        for (std::size_t i = r.first; r.material.id == 0 && i < r.first + r.count; ++i)
            std::copy_n(&drawn.items[4 * i], 4, all.emplace_back().vertices.begin());
    return all;
}

} // namespace world_test
