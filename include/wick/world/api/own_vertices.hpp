#pragma once

#include "../../math/platform.hpp"
#include "../../output/vertex.hpp"
#include "erased_ref.hpp"

#include <span>

namespace wick::detail {

/// A buffer of the game's own vertex type and the function that fills it, with both types erased. The two
/// loops here are all that is compiled for them. They use bare pointers, to be quick when not optimised.
class OwnVertices {
public:
    template <VertexMaker Make>
    OwnVertices(std::span<VertexOf<Make>> out, const Make& make)
        : size_{out.size()},
          out_{out.data()},
          make_{[](const OwnVertices& own, std::size_t first, const Vertex* from, std::size_t count) {
              const Make& maker = own.maker_.as<Make>();
              auto* to = static_cast<VertexOf<Make>*>(own.out_) + first;
              for (const Vertex* end = from + count; from != end; from += 4, to += 4) {
                  // A store to a line that is not in the cache holds up all the stores behind it.
                  prefetch_past(to, 128 * sizeof *to);
                  prefetch_past(to, 130 * sizeof *to);
                  to[0] = maker(from[0]);
                  to[1] = maker(from[1]);
                  to[2] = maker(from[2]);
                  to[3] = maker(from[3]);
              }
          }},
          move_{[](void* all, std::size_t to, std::size_t from, std::size_t count) {
              auto* vertices = static_cast<VertexOf<Make>*>(all);
              for (std::size_t i = 0; i < count; ++i) vertices[to + i] = vertices[from + i];
          }},
          maker_{ErasedRef::to<Make>(make)} {}

    [[nodiscard]] std::size_t size() const { return size_; }

    /// Makes the vertices from number `first` on. `from` holds whole quads.
    void make(std::size_t first, std::span<const Vertex> from) const {
        make_(*this, first, from.data(), from.size());
    }

    /// `to` is below `from`.
    void move(std::size_t to, std::size_t from, std::size_t count) const { move_(out_, to, from, count); }

private:
    std::size_t size_;
    void* out_;
    void (*make_)(const OwnVertices& own, std::size_t first, const Vertex* from, std::size_t count);
    void (*move_)(void* all, std::size_t to, std::size_t from, std::size_t count);
    ErasedRef maker_;
};

} // namespace wick::detail
