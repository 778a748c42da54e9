#pragma once

#include "spans.hpp"
#include "vec3.hpp"

#include <memory>

namespace wick {

/// Triangles to be born on. It keeps a copy of them, which all copies of the mesh share.
class Mesh {
public:
    Mesh() = default;

    /// Each three indices make a triangle, whose normal points to the side from which they run
    /// counter-clockwise. With no indices, each three vertices do.
    /// A mesh with a bad index or vertex has no area, and `check` reports why.
    explicit Mesh(std::span<const glm::vec3> vertices, std::span<const std::uint32_t> indices = {}) {
        Shared data{detail::vector_of(vertices), detail::vector_of(indices), {}};
        const std::size_t corners = indices.empty() ? vertices.size() : indices.size();
        const bool sound = is_sound(data);
        double area = 0;
        for (std::size_t i = 0; sound && i + 2 < corners; i += 3) {
            const Vec3 a = data.corner(i);
            area += static_cast<double>(
                        detail::length(detail::cross(data.corner(i + 1) - a, data.corner(i + 2) - a))) /
                    2;
            data.area_up_to.push_back(area);
        }
        shared_ = std::make_shared<const Shared>(std::move(data));
    }

    [[nodiscard]] std::span<const glm::vec3> vertices() const {
        return shared_ ? detail::span_of(shared_->vertices) : std::span<const glm::vec3>{};
    }
    [[nodiscard]] std::span<const std::uint32_t> indices() const {
        return shared_ ? detail::span_of(shared_->indices) : std::span<const std::uint32_t>{};
    }
    [[nodiscard]] double area() const {
        return shared_ && !shared_->area_up_to.empty() ? shared_->area_up_to.back() : 0;
    }

    struct Triangle {
        Vec3 a, b, c;
    };

    /// The triangle that holds the given share, from 0 to 1, of the area. All zeros if there is no area.
    [[nodiscard]] Triangle pick(float share) const {
        if (!(area() > 0)) return {};
        // A share of 1 must not reach trailing triangles that have no area.
        const double wanted = area() * static_cast<double>(detail::limit(share, 0.0f, 1 - 0x1p-24f));
        std::size_t low = 0;
        for (std::size_t high = shared_->area_up_to.size() - 1; low < high;) {
            const std::size_t middle = (low + high) / 2;
            if (shared_->area_up_to[middle] > wanted)
                high = middle;
            else
                low = middle + 1;
        }
        return {shared_->corner(3 * low), shared_->corner(3 * low + 1), shared_->corner(3 * low + 2)};
    }

private:
    struct Shared {
        std::vector<glm::vec3> vertices;
        std::vector<std::uint32_t> indices;
        std::vector<double> area_up_to;

        [[nodiscard]] Vec3 corner(std::size_t i) const { return vertices[indices.empty() ? i : indices[i]]; }
    };

    static bool is_sound(const Shared& data) {
        bool sound = true;
        for (const std::uint32_t index : data.indices) sound = sound && index < data.vertices.size();
        for (const glm::vec3& v : data.vertices)
            for (const float part : {v.x, v.y, v.z})
                sound = sound && detail::is_finite(part) && std::abs(part) <= detail::largest;
        return sound;
    }

    std::shared_ptr<const Shared> shared_;
};

} // namespace wick
