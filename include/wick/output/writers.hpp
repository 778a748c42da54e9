#pragma once

// Turns sprites into what a renderer draws. Each writer fills the caller's buffer with whole items until
// one of the two runs out, and returns how many items it wrote.

#include "../math/color.hpp"
#include "sinks.hpp"

#include <limits>
#include <span>

namespace wick {

namespace detail {

inline Vertex vertex_at(Vec3 p, float u, float v, const glm::vec4& color) {
    return {p.x, p.y, p.z, u, v, to_byte(color.x), to_byte(color.y), to_byte(color.z), to_byte(color.w)};
}

struct KeepVertex {
    Vertex operator()(const Vertex& vertex) const { return vertex; }
};

} // namespace detail

/// The room that the writers need for each sprite, beside `vertices_per_quad`.
inline constexpr std::size_t indices_per_quad = 6;
inline constexpr std::size_t vertices_per_line = 2;

/// A quad for each sprite, turned as `material.facing` says, with the coordinates of its atlas frame.
template <QuadVertexMaker Make = detail::KeepVertex>
std::size_t write_quads(std::span<const Sprite> sprites, std::span<detail::VertexOf<Make>> out,
                        const Material& material = {}, const View& view = {}, const Make& make = {}) {
    using Staged = detail::SourceVertexOf<Make>;
    constexpr std::size_t at_once = 64;
    const std::size_t count = detail::least(sprites.size(), out.size() / vertices_per_quad);
    std::array<Staged, at_once * vertices_per_quad> staged;
    for (std::size_t first = 0; first < count; first += at_once) {
        const std::span<const Sprite> some = sprites.subspan(first, detail::least(at_once, count - first));
        detail::QuadSink<Staged> sink{{staged.data(), at_once, material, view}};
        detail::pour_sprites(some, sink);
        for (std::size_t i = 0; i < some.size() * vertices_per_quad; ++i)
            out[first * vertices_per_quad + i] = make(staged[i]);
    }
    return count;
}

/// The same with colours in full, ages and ids.
template <std::same_as<detail::Isa> Isa = detail::Isa>
std::size_t write_hdr_quads(std::span<const Sprite> sprites, std::span<HdrVertex> out,
                            const Material& material = {}, const View& view = {}) {
    return write_quads(sprites, out, material, view, [](const HdrVertex& vertex) { return vertex; });
}

/// Two triangles for each of as many quads as fit `out`, and as the index type can number. They are the same
/// every frame, so write them once.
template <class Indices>
    requires std::integral<typename decltype(std::span{std::declval<Indices&>()})::element_type>
std::size_t write_quad_indices(Indices&& out) {
    const std::span indices{out};
    using Index = typename decltype(indices)::element_type;
    const auto numbered =
        // NOLINTNEXTLINE(readability-redundant-parentheses): Windows has a macro of that name
        static_cast<std::uint64_t>((std::numeric_limits<Index>::max)()) / vertices_per_quad + 1;
    const auto count =
        static_cast<std::size_t>(detail::least<std::uint64_t>(indices.size() / indices_per_quad, numbered));
    for (std::size_t quad = 0, next = 0; quad < count; ++quad)
        for (const std::size_t corner : {0U, 1U, 2U, 0U, 2U, 3U})
            indices[next++] = static_cast<Index>(quad * vertices_per_quad + corner);
    return count;
}

/// A line for each sprite, from its position back along its velocity, `stretch` seconds of travel long.
/// v is 0 at the head and 1 at the tail.
template <VertexMaker Make = detail::KeepVertex>
std::size_t write_lines(std::span<const Sprite> sprites, std::span<detail::VertexOf<Make>> out, float stretch,
                        const Make& make = {}) {
    const std::size_t count = detail::least(sprites.size(), out.size() / vertices_per_line);
    const float seconds = detail::is_usable(stretch) ? stretch : 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Sprite& s = sprites[i];
        out[2 * i] = make(detail::vertex_at(s.position, 0.5f, 0, s.color));
        out[2 * i + 1] =
            make(detail::vertex_at(Vec3{s.position} - Vec3{s.velocity} * seconds, 0.5f, 1, s.color));
    }
    return count;
}

/// A billboard for each sprite. A billboard is parallel to the screen, so for any facing but `camera` it is
/// the one that looks most like the quad from `view`.
inline std::size_t write_billboards(std::span<const Sprite> sprites, std::span<Billboard> out,
                                    const Material& material = {}, const View& view = {}) {
    const std::size_t count = detail::least(sprites.size(), out.size());
    detail::BillboardSink sink{{out.data(), count, material, view}};
    detail::pour_sprites(sprites.first(count), sink);
    return count;
}

} // namespace wick
