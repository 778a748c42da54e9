#pragma once

#include "../../core/billboard.hpp"
#include "../../core/particle.hpp"
#include "../../core/sprite.hpp"
#include "../../output/vertex.hpp"
#include "erased_ref.hpp"

#include <span>

namespace wick::detail {

enum class RecordKind : std::uint8_t { billboard, quad, hdr_quad, sprite };

template <class Buffer>
using RecordIn = typename decltype(std::span{std::declval<Buffer&>()})::element_type;

/// A span, vector or array of one of some types.
template <class Buffer, class... Record>
concept BufferOf = OneOf<RecordIn<Buffer>, Record...>;

/// The game's buffer for a write, with its type erased. For a vertex type of the game's own, it has the
/// function that makes those too. The two loops here are all that is compiled for them. They use bare
/// pointers, to be quick when not optimised.
class OutputBuffer {
public:
    template <BufferOf<Billboard, Vertex, HdrVertex, Sprite> Buffer>
    OutputBuffer(Buffer&& out) // NOLINT(bugprone-forwarding-reference-overload): the concept keeps copies out
        : kind_{kind_of<RecordIn<Buffer>>},
          room_{std::span{out}.size() / (BufferOf<Buffer, Vertex, HdrVertex> ? vertices_per_quad : 1)},
          out_{std::span{out}.data()} {}

    template <QuadVertexMaker Make>
    OutputBuffer(std::span<VertexOf<Make>> out, const Make& make)
        : kind_{kind_of<SourceVertexOf<Make>>},
          room_{out.size() / vertices_per_quad},
          out_{out.data()},
          make_{[](const OutputBuffer& own, std::size_t first, const void* quads, std::size_t count) {
              const Make& maker = own.maker_.as<Make>();
              const auto* from = static_cast<const SourceVertexOf<Make>*>(quads);
              auto* to = static_cast<VertexOf<Make>*>(own.out_) + 4 * first;
              for (const auto* end = from + 4 * count; from != end; from += 4, to += 4) {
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
              for (std::size_t i = 0; i < 4 * count; ++i) vertices[4 * to + i] = vertices[4 * from + i];
          }},
          maker_{ErasedRef::to<Make>(make)} {}

    // All places and counts are in particles.
    [[nodiscard]] RecordKind kind() const { return kind_; }
    [[nodiscard]] std::size_t room() const { return room_; }

    /// Whether it holds the game's own vertices, which only the next two may touch.
    [[nodiscard]] bool is_own() const { return make_ != nullptr; }
    [[nodiscard]] std::byte* bytes() const { return static_cast<std::byte*>(out_); }

    void make(std::size_t first, const void* quads, std::size_t count) const {
        make_(*this, first, quads, count);
    }

    /// `to` is below `from`.
    void move(std::size_t to, std::size_t from, std::size_t count) const { move_(out_, to, from, count); }

private:
    template <class Record>
    static constexpr RecordKind kind_of = [] {
        if (std::same_as<Record, Billboard>) return RecordKind::billboard;
        if (std::same_as<Record, Vertex>) return RecordKind::quad;
        return std::same_as<Record, HdrVertex> ? RecordKind::hdr_quad : RecordKind::sprite;
    }();

    RecordKind kind_;
    std::size_t room_;
    void* out_;
    void (*make_)(const OutputBuffer& own, std::size_t first, const void* quads, std::size_t count) = nullptr;
    void (*move_)(void* all, std::size_t to, std::size_t from, std::size_t count) = nullptr;
    ErasedRef maker_{};
};

} // namespace wick::detail
