#pragma once

// Packs batches into billboards and quads. Every such record that wick gives is made here.

#include "../core/billboard.hpp"
#include "facing.hpp"
#include "vertex.hpp"

#include <algorithm>
#include <utility>

namespace wick::detail::inline WICK_ISA {

/// Red, green, blue and alpha as the bytes of a word, which travels as a float's bits.
WICK_INLINE Floats packed(const Colors& c) {
    return from_bits(pack_bytes(to_channel(c.r, 255.0f), to_channel(c.g, 255.0f), to_channel(c.b, 255.0f),
                                to_channel(c.a, 255.0f)));
}

/// The same for white, which a layer is until something gives it a colour.
WICK_INLINE Floats packed_white(Floats alpha) {
    return from_bits(to_channel(maximum(alpha, 0.0f), 255.0f) << 24 | 0xffffffU);
}

/// Where the records of a batch go, side by side. An unwanted lane's is overwritten by the next lane's.
///
/// They are all in one word. Where a processor is kept from guessing at the addresses of stores, as in many
/// virtual machines, a load between two stores would have to wait for the one before it.
template <std::size_t Bytes>
class RecordPlaces {
public:
    WICK_INLINE explicit RecordPlaces(Mask wanted) : left_{table[lane_bits(wanted)]} {}

    /// Of all the records.
    [[nodiscard]] WICK_INLINE std::size_t bytes() const {
        return static_cast<std::size_t>(left_ >> 8 * (lane_count - 1)) * unit;
    }

    /// Where a lane's record starts. Ask for each lane from 1 on, in order, which uses this up. Offsets that
    /// were found all at once would not fit in the registers.
    [[nodiscard]] WICK_INLINE std::size_t operator[](std::size_t lane) {
        if (lane > 1 && lane % 2 == 1) {
            left_ >>= 16;
            WICK_OPAQUE(left_); // One shift then serves two lanes.
        }
        return static_cast<std::size_t>(left_ >> 8 * ((lane - 1) % 2) & 0xffU) * unit;
    }

private:
    static constexpr std::size_t unit = 8;
    static_assert(Bytes % unit == 0 && lane_count * Bytes / unit < 256);

    /// For each set of lanes, a byte for each lane: the units up to the end of its record.
    static constexpr auto table = [] {
        std::array<std::uint64_t, all_lanes + 1> ends{};
        for (unsigned bits = 0; bits <= all_lanes; ++bits)
            for (std::uint64_t i = 0, end = 0; i < lane_count; ++i) {
                end += (bits >> i & 1U) * Bytes / unit;
                ends[bits] |= end << 8 * i;
            }
        return ends;
    }();

    std::uint64_t left_;
};

/// Writes the wanted lanes of batches side by side, as records of `Parts` times eight words. It scribbles one
/// record ahead of itself, so give it just the room for what will come.
template <std::size_t Parts>
class RecordWriter {
public:
    using Words = std::array<std::array<Floats, 8>, Parts>;

    WICK_INLINE RecordWriter(void* out, std::size_t room)
        : first_{static_cast<std::byte*>(out)}, next_{first_}, end_{first_ + room * bytes} {}

    WICK_INLINE void put(Mask wanted, const Words& words) {
        if (room() > lane_count) [[likely]]
            next_ = store(words, Places{wanted}, next_);
        else
            put_near_end(Places{wanted}, words);
    }

    /// Writes the particles that a sheet shows. `words_at(i)` gives the batch at `i`.
    template <std::invocable<std::size_t> WordsAt>
    WICK_INLINE void put(const Sheet& sheet, const WordsAt& words_at) {
        const std::size_t count = sheet.rows.count;
        const std::size_t sure = least(count, (most<std::size_t>(room(), 1) - 1) / lane_count * lane_count);
        std::byte* next = next_;
        Places places{shown_at(sheet, 0)};
        for (std::size_t i = 0; i < sure; i += lane_count) {
            // The stores would wait for it, so it is found a batch early.
            Places ahead{shown_at(sheet, i + lane_count)};
            next = store(words_at(i), places, next);
            places = ahead;
        }
        next_ = next;
        for (std::size_t i = sure; i < count; i += lane_count)
            put_near_end(Places{shown_at(sheet, i)}, words_at(i));
    }

    [[nodiscard]] std::size_t written() const { return static_cast<std::size_t>(next_ - first_) / bytes; }
    [[nodiscard]] std::size_t room() const { return static_cast<std::size_t>(end_ - next_) / bytes; }
    void start_again() { next_ = first_; }

private:
    static constexpr std::size_t part_bytes = 8 * sizeof(float);
    static constexpr std::size_t bytes = Parts * part_bytes;
    using Places = RecordPlaces<bytes>;

    WICK_COLD void put_near_end(Places places, const Words& words) {
        std::array<std::byte, lane_count * bytes> last;
        const bool fits = places.bytes() < room() * bytes;
        std::byte* next = std::exchange(next_, fits ? next_ + places.bytes() : end_);
        store(words, places, fits ? next : last.data());
        for (const std::byte* from = last.data(); !fits && next != end_; from += bytes, next += bytes)
            std::memcpy(next, from, bytes);
    }

    /// A store to a line that is not in the cache holds up all the stores behind it.
    WICK_INLINE static void fetch_ahead(const std::byte* next) {
        constexpr std::size_t distance = 3072;
        [&]<std::size_t... Line>(std::index_sequence<Line...>) WICK_LAMBDA {
            (prefetch_past(next, distance + Line * line_bytes), ...);
        }(std::make_index_sequence<(lane_count * bytes + line_bytes - 1) / line_bytes>{});
    }

    /// Returns the end of the records.
    WICK_INLINE static std::byte* store(const Words& words, Places places, std::byte* to) {
        if constexpr (is_optimised) fetch_ahead(to);
        [&]<std::size_t... Part>(std::index_sequence<Part...>) WICK_LAMBDA {
            (store_records(words[Part], to + Part * part_bytes, places), ...);
        }(std::make_index_sequence<Parts>{});
        return to + places.bytes();
    }

    std::byte* first_;
    std::byte* next_;
    std::byte* end_;
};

using BillboardWriter = RecordWriter<sizeof(Billboard) / 32>;
template <class AnyVertex>
using QuadWriter = RecordWriter<vertices_per_quad * sizeof(AnyVertex) / 32>;

/// `color` is `packed`.
WICK_INLINE BillboardWriter::Words billboard_words(const Vec3s& center, Floats rotation, const Vec2s& size,
                                                   Floats color, Uints frame) {
    return {{{center.x, center.y, center.z, rotation, size.x, size.y, color, from_bits(frame)}}};
}

/// The part of the image that each lane's quad shows.
struct ImageRect {
    Floats left = 0.0f, right = 1.0f, top = 0.0f, bottom = 1.0f;
};

/// Four-cornered pieces that need not be parallelograms, such as a ribbon's.
struct Patches {
    std::array<Vec3s, 4> corners; ///< In the order of a quad's vertices.
    Vec3s center; ///< Exact, as the corners' mean is not: rounding must not break a tie in depth.
    Colors top_color, bottom_color;
    Floats top_v, bottom_v;
    Floats top_age, bottom_age;
    Uints id, frame;
};

template <class AnyVertex>
WICK_INLINE typename QuadWriter<AnyVertex>::Words quad_words(const Patches& p, const ImageRect& uv) {
    const std::array<Vec3s, 4>& c = p.corners;
    if constexpr (std::same_as<AnyVertex, Vertex>) {
        const Floats top = packed(p.top_color);
        const Floats bottom = packed(p.bottom_color);
        return {{{c[0].x, c[0].y, c[0].z, uv.left, uv.top, top, c[1].x, c[1].y},
                 {c[1].z, uv.right, uv.top, top, c[2].x, c[2].y, c[2].z, uv.right},
                 {uv.bottom, bottom, c[3].x, c[3].y, c[3].z, uv.left, uv.bottom, bottom}}};
    } else {
        const Colors& top = p.top_color;
        const Colors& bottom = p.bottom_color;
        const Floats id = from_bits(p.id);
        const Floats frame = from_bits(p.frame);
        return {{{c[0].x, c[0].y, c[0].z, uv.left, uv.top, top.r, top.g, top.b},
                 {top.a, p.top_age, id, frame, c[1].x, c[1].y, c[1].z, uv.right},
                 {uv.top, top.r, top.g, top.b, top.a, p.top_age, id, frame},
                 {c[2].x, c[2].y, c[2].z, uv.right, uv.bottom, bottom.r, bottom.g, bottom.b},
                 {bottom.a, p.bottom_age, id, frame, c[3].x, c[3].y, c[3].z, uv.left},
                 {uv.bottom, bottom.r, bottom.g, bottom.b, bottom.a, p.bottom_age, id, frame}}};
    }
}

/// Writes the depth of each record beside it, if that is wanted.
class DepthWriter {
public:
    WICK_INLINE DepthWriter(float* depths, std::size_t room, const View& view)
        : next_{depths}, room_{depths != nullptr ? room : 0}, view_{view} {}

    WICK_INLINE void put(Mask wanted, const Vec3s& center, const Sight& sight) {
        if (room_ == 0) return;
        const Floats depth = wick::dot(center - sight.eye, sight.forward);
        const std::size_t count = least(count_lanes(lane_bits(wanted)), room_);
        std::array<float, lane_count> last;
        Packer{lane_bits(wanted)}.store(bits_of(depth), room_ >= lane_count ? next_ : last.data());
        if (room_ < lane_count) [[unlikely]]
            std::copy_n(last.data(), count, next_);
        next_ += count;
        room_ -= count;
    }

    WICK_INLINE void put(const Sheet& sheet) {
        if (WICK_UNLIKELY(room_ > 0)) put_all(sheet);
    }

private:
    WICK_COLD WICK_KERNEL void put_all(const Sheet& sheet) {
        Sight sight{Camera{view_}};
        const VectorRows positions = sheet.rows.position;
        DepthWriter own = *this; // A copy, which the stores cannot change.
        for (std::size_t i = 0, count = sheet.rows.count; i < count; i += lane_count)
            own.put(shown_at(sheet, i), load3(positions, i), sight);
        next_ = own.next_;
        room_ = own.room_;
    }

    float* next_;
    std::size_t room_;
    const View& view_;
};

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
        column = select(where, to_floats(remainder(frame, columns_)), column);
        row = select(where, to_floats(remainder(quotient(frame, columns_), rows_)), row);
    }

    std::uint32_t columns_, rows_;
    float inset_;
};

} // namespace wick::detail::inline WICK_ISA
