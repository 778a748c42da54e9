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

inline constexpr std::size_t vertices_per_quad = 4;

/// A function that makes the game's own vertex type from a `Vertex`.
template <class F>
concept VertexMaker = std::invocable<const F&, const Vertex&> &&
                      std::is_object_v<std::invoke_result_t<const F&, const Vertex&>>;

namespace detail {

template <class F>
using VertexOf = std::invoke_result_t<const F&, const Vertex&>;

} // namespace detail
} // namespace wick
