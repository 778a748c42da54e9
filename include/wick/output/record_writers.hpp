#pragma once

// Packs batches into billboards and quads. Every such record that wick gives is made here.

#include "../core/batch.hpp"
#include "../core/billboard.hpp"
#include "material.hpp"
#include "vertex.hpp"

namespace wick::detail::inline WICK_ISA {

/// Red, green, blue and alpha as the bytes of a word, which travels as a float's bits.
WICK_INLINE Floats packed(const Colors& c) {
    return from_bits(pack_bytes(to_channel(c.r, 255.0f), to_channel(c.g, 255.0f), to_channel(c.b, 255.0f),
                                to_channel(c.a, 255.0f)));
}

/// For each set of lanes, the byte at which each lane's record goes. An unwanted lane's is overwritten by
/// the next lane's.
template <std::size_t Bytes>
inline constexpr auto record_offsets = [] {
    std::array<std::array<std::uint16_t, lane_count>, all_lanes + 1> offsets{};
    for (unsigned bits = 0; bits <= all_lanes; ++bits)
        for (unsigned i = 1; i < lane_count; ++i)
            offsets[bits][i] =
                static_cast<std::uint16_t>(offsets[bits][i - 1] + (bits >> (i - 1) & 1U) * Bytes);
    return offsets;
}();

/// Writes the active lanes of batches side by side, as records of `Parts` times eight words. It scribbles one
/// record ahead of itself, so give it just the room for what will come.
template <std::size_t Parts>
class RecordWriter {
public:
    using Words = std::array<std::array<Floats, 8>, Parts>;

    WICK_INLINE RecordWriter(void* out, std::size_t room)
        : first_{static_cast<std::byte*>(out)}, next_{first_}, end_{first_ + room * bytes} {}

    /// Returns whether there is room left.
    WICK_INLINE bool put(Mask active, const Words& words) {
        const unsigned bits = lane_bits(active);
        if (end_ - next_ > static_cast<std::ptrdiff_t>(count_lanes(bits) * bytes)) [[likely]] {
            if constexpr (is_optimised) fetch_ahead();
            store(words, bits, next_);
            next_ += count_lanes(bits) * bytes;
            return true;
        }
        std::array<std::byte, lane_count * bytes> last;
        store(words, bits, last.data());
        for (std::size_t i = 0; i < count_lanes(bits) && next_ != end_; ++i, next_ += bytes)
            std::memcpy(next_, &last[i * bytes], bytes);
        return next_ != end_;
    }

    [[nodiscard]] std::size_t written() const { return static_cast<std::size_t>(next_ - first_) / bytes; }
    void start_again() { next_ = first_; }

private:
    static constexpr std::size_t part_bytes = 8 * sizeof(float);
    static constexpr std::size_t bytes = Parts * part_bytes;

    /// A store to a line that is not in the cache holds up all the stores behind it.
    WICK_INLINE void fetch_ahead() const {
        constexpr std::size_t line = 64;
        [&]<std::size_t... Line>(std::index_sequence<Line...>) WICK_LAMBDA {
            (prefetch_past(next_, 32 * bytes + Line * line), ...);
        }(std::make_index_sequence<(lane_count * bytes + line - 1) / line>{});
    }

    WICK_INLINE static void store(const Words& words, unsigned bits, std::byte* to) {
        [&]<std::size_t... Part>(std::index_sequence<Part...>) WICK_LAMBDA {
            (store_records(words[Part], to + Part * part_bytes, record_offsets<bytes>[bits].data()), ...);
        }(std::make_index_sequence<Parts>{});
    }

    std::byte* first_;
    std::byte* next_;
    std::byte* end_;
};

using BillboardWriter = RecordWriter<sizeof(Billboard) / 32>;
using QuadWriter = RecordWriter<vertices_per_quad * sizeof(Vertex) / 32>;

WICK_INLINE BillboardWriter::Words billboard_words(const Vec3s& center, Floats rotation, const Vec2s& size,
                                                   const Colors& color, Uints frame) {
    return {{{center.x, center.y, center.z, rotation, size.x, size.y, packed(color), from_bits(frame)}}};
}

/// The part of the image that each lane's quad shows.
struct ImageRect {
    Floats left = 0.0f, right = 1.0f, top = 0.0f, bottom = 1.0f;
};

/// Corners are in the order of a quad's vertices, and colours are `packed`.
WICK_INLINE QuadWriter::Words quad_words(const std::array<Vec3s, 4>& c, const ImageRect& uv, Floats top_color,
                                         Floats bottom_color) {
    return {{{c[0].x, c[0].y, c[0].z, uv.left, uv.top, top_color, c[1].x, c[1].y},
             {c[1].z, uv.right, uv.top, top_color, c[2].x, c[2].y, c[2].z, uv.right},
             {uv.bottom, bottom_color, c[3].x, c[3].y, c[3].z, uv.left, uv.bottom, bottom_color}}};
}

/// Finds frames in an atlas.
class AtlasCells {
public:
    explicit AtlasCells(const Atlas& atlas)
        : columns_{static_cast<std::uint32_t>(most(atlas.columns, 1))},
          rows_{static_cast<std::uint32_t>(most(atlas.rows, 1))},
          inset_{limit(atlas.inset, 0.0f, 0.5f)} {}

    /// Takes a part of one frame to the same part of the whole image.
    [[nodiscard]] WICK_INLINE ImageRect locate(const ImageRect& part, Uints frame) const {
        if (columns_ == 1 && rows_ == 1) return part;
        const Floats across = static_cast<float>(columns_);
        const Floats down = static_cast<float>(rows_);
        const Floats cell = to_floats(frame);
        const Floats line = to_floats(truncate((cell + 0.5f) / across));
        Floats column = cell - line * across;
        Floats row = line - to_floats(truncate((line + 0.5f) / down)) * down;
        if (const Mask huge = ~((frame >> exact_bits) == Uints{0}); any(huge)) [[unlikely]]
            divide_as_integers(huge, frame, column, row);
        const Floats span = 1 - (inset_ + inset_);
        return {(column + inset_ + part.left * span) / across, (column + inset_ + part.right * span) / across,
                (row + inset_ + part.top * span) / down, (row + inset_ + part.bottom * span) / down};
    }

private:
    /// Frames below this power of two are divided exactly as floats.
    static constexpr int exact_bits = 20;

    WICK_COLD void divide_as_integers(Mask where, Uints frame, Floats& column, Floats& row) const {
        for_each_lane(where, [&](std::size_t i) {
            set_lane(column, i, static_cast<float>(lane(frame, i) % columns_));
            set_lane(row, i, static_cast<float>(lane(frame, i) / columns_ % rows_));
        });
    }

    std::uint32_t columns_, rows_;
    float inset_;
};

} // namespace wick::detail::inline WICK_ISA
