#pragma once

// The game's own world, which wick knows nothing of: a road that winds in a ring between hills.

#include <glm/glm.hpp>

#include <cmath>
#include <cstddef>
#include <vector>

namespace scenery {

/// Metres from the origin to the middle of the road, at an angle from +x toward +z.
inline float road_radius(float angle) { return 44 + 2.2f * std::sin(7 * angle); }

/// About how many metres a place is from the middle of the road, along the ground.
inline float off_road(glm::vec3 at) {
    return std::abs(std::hypot(at.x, at.z) - road_radius(std::atan2(at.z, at.x)));
}

/// Heights on a grid of one metre, centred on the origin, y up. Beyond it the edge goes on.
class Heightmap {
public:
    static constexpr int half_side = 72;

    Heightmap() {
        for (int row = -half_side; row <= half_side; ++row) {
            for (int column = -half_side; column <= half_side; ++column) {
                const glm::vec3 at{column, 0, row};
                const float swell = 1.3f * std::sin(0.13f * at.x) + 1.5f * std::sin(0.11f * at.z - 1.7f);
                const float lumps =
                    std::sin(0.5f * at.x + 1.5f * std::sin(0.31f * at.z)) * std::sin(0.43f * at.z);
                const float hills = 5.5f + 2.5f * std::sin(0.17f * at.x + 0.12f * at.z) + 0.7f * lumps;
                heights_.push_back(swell + hills * glm::smoothstep(2.0f, 19.0f, off_road(at)));
            }
        }
    }

    /// The point of the ground that is under or over `at`.
    [[nodiscard]] glm::vec3 ground(glm::vec3 at) const {
        const float x = glm::clamp(at.x + half_side, 0.0f, side - 1.001f);
        const float z = glm::clamp(at.z + half_side, 0.0f, side - 1.001f);
        const float* const first =
            &heights_[static_cast<std::size_t>(z) * side + static_cast<std::size_t>(x)];
        const float east = glm::fract(x);
        const float south = glm::fract(z);
        // A cell is two flat triangles, as it is drawn.
        const float corner = east > south ? first[1] : first[side];
        return {at.x,
                first[0] + (corner - first[0]) * glm::max(east, south) +
                    (first[side + 1] - corner) * glm::min(east, south),
                at.z};
    }

    [[nodiscard]] glm::vec3 normal(glm::vec3 at) const {
        const auto tangent = [&](glm::vec3 step) { return ground(at + step) - ground(at - step); };
        return glm::normalize(glm::cross(tangent({0, 0, 0.5f}), tangent({0.5f, 0, 0})));
    }

    /// The point of the ground that is `aside` metres outward from the middle of the road.
    [[nodiscard]] glm::vec3 by_road(float angle, float aside = 0) const {
        return ground(glm::vec3{std::cos(angle), 0, std::sin(angle)} * (road_radius(angle) + aside));
    }

private:
    static constexpr std::size_t side = 2 * half_side + 1;

    std::vector<float> heights_;
};

} // namespace scenery
