#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace wick {

/// One corner of a quad or one end of a line.
///
/// A quad is 4 vertices: top-left, top-right, bottom-right, bottom-left. Draw it as the triangles 0 1 2 and
/// 0 2 3, without culling. A line is 2 vertices.
struct Vertex {
    float x, y, z;           ///< World space.
    float u, v;              ///< 0 to 1 across the whole image; v = 0 is its top row.
    std::uint8_t r, g, b, a; ///< Straight (not premultiplied) alpha.
};

static_assert(sizeof(Vertex) == 24);

/// A `Vertex` with its colour in full, and what a shader may want to know of the particle.
struct HdrVertex {
    float x, y, z;
    float u, v;
    float r, g, b, a; ///< Straight alpha. They may exceed 1.
    float age;        ///< In seconds. Along a ribbon, it is that of each point.
    std::uint32_t id;
    std::uint32_t frame; ///< The atlas cell, which `u` and `v` already allow for.
};

static_assert(sizeof(HdrVertex) == 48);

inline constexpr std::size_t vertices_per_quad = 4;

namespace detail {

template <class F, class From>
concept MakesFrom =
    std::invocable<const F&, const From&> && std::is_object_v<std::invoke_result_t<const F&, const From&>>;

} // namespace detail

/// A function that makes the game's own vertex type from a `Vertex`.
template <class F>
concept VertexMaker = detail::MakesFrom<F, Vertex>;

/// One that makes it from a `Vertex` or from an `HdrVertex`. If it takes both, it is given the first.
template <class F>
concept QuadVertexMaker = VertexMaker<F> || detail::MakesFrom<F, HdrVertex>;

namespace detail {

template <class F>
using SourceVertexOf = std::conditional_t<VertexMaker<F>, Vertex, HdrVertex>;

template <class F>
using VertexOf = std::invoke_result_t<const F&, const SourceVertexOf<F>&>;

} // namespace detail
} // namespace wick
