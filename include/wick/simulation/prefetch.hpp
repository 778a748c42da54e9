#pragma once

// The columns of a small pool are too short for the processor to fetch ahead by itself, and a world of them
// would spend most of its time waiting for memory. Asking for many lines at once makes it wait too, so
// kernels ask for a few with each batch.

#include "pool.hpp"

namespace wick::detail {

/// How far ahead of a kernel its particles are fetched.
inline constexpr std::size_t head_slots = 4 * line_words;

/// Starts to fetch every line that holds one of the `Bytes` from `first` on.
template <std::size_t Bytes>
WICK_INLINE void prefetch_bytes(const void* first) {
    [&]<std::size_t... Line>(std::index_sequence<Line...>) WICK_LAMBDA {
        (WICK_PREFETCH(static_cast<const char*>(first) + least(Line * line_bytes, Bytes - 1)), ...);
    }(std::make_index_sequence<(Bytes + line_bytes - 1) / line_bytes + 1>{});
}

template <class T>
WICK_INLINE void prefetch(const T& object) {
    prefetch_bytes<sizeof(T)>(&object);
}

/// Starts to fetch one line of each of the columns that every pool has.
WICK_INLINE void prefetch_line(const float* first, std::size_t stride) {
    auto place = reinterpret_cast<std::uintptr_t>(first);
    std::size_t bytes = stride * sizeof(float);
    const auto three = [&]() WICK_LAMBDA {
        WICK_OPAQUE_TOGETHER(place, bytes); // As in `Pass::three_at`.
        prefetch_at(place);
        prefetch_at(place + bytes);
        prefetch_at(place + 2 * bytes);
        place += 3 * bytes;
    };
    static_assert(data_column == 9);
    three();
    three();
    three();
}

/// Starts to fetch the first particles of a pool, up to `count`.
WICK_INLINE void prefetch_head(const Pool& pool, std::size_t count = head_slots) {
    for (std::size_t slot = 0; slot < least(pool.end(), count); slot += line_words)
        prefetch_line(pool.column(0) + slot, pool.stride());
}

/// For a step in closed form, which reads only when each particle dies, and adds to the end. The processor
/// finds the rest of a long pool by itself.
WICK_INLINE void prefetch_lives(const Pool& pool) {
    const float* births = pool.column(birth_column);
    const float* lifespans = pool.column(lifespan_column);
    const auto lines = [&]<std::size_t... Line>() WICK_LAMBDA {
        ((prefetch_past(births, Line * line_bytes), prefetch_past(lifespans, Line * line_bytes)), ...);
    };
    lines.operator()<0, 1>();
    if (pool.end() > 2 * line_words) lines.operator()<2, 3, 4, 5, 6, 7>();
    if (pool.is_short_of_laid()) prefetch_line(pool.column(0) + pool.end(), pool.stride());
}

/// Stays `head_slots` ahead of a kernel that walks a pool, and goes on into the head of the pool that is
/// `next`, if that is not null.
class FetchAhead {
public:
    WICK_INLINE FetchAhead(const Pool& own, const Pool* next)
        : own_{own},
          next_{next != nullptr ? *next : own},
          turn_{(own.end() + line_words - 1) / line_words * line_words},
          first_{turn_ > long_pool ? turn_ - head_slots : 0},
          slots_{next != nullptr ? SIZE_MAX - first_ : turn_ - least(first_ + head_slots, turn_)} {
        if (next != nullptr && turn_ < head_slots) prefetch_head(*next, head_slots - turn_);
    }

    WICK_INLINE void operator()(std::size_t slot) const {
        if (!is_optimised || slot % line_words != 0 || slot - first_ >= slots_) return;
        const std::size_t ahead = slot + head_slots;
        const bool is_own = ahead < turn_;
        const float* first = is_own ? own_.words + ahead : next_.words + (ahead - turn_);
        const std::size_t stride = is_own ? own_.stride : next_.stride;
        prefetch_line(first, stride);
        if (const std::size_t previous = is_own ? own_.previous : next_.previous; previous != 0) [[unlikely]]
            for (std::size_t axis = 0; axis < 3; ++axis)
                prefetch_past(first, (previous + axis) * stride * sizeof(float));
    }

private:
    /// The processor needs no help with columns that are longer than this.
    static constexpr std::size_t long_pool = 1024;

    struct Columns {
        const float* words;
        std::size_t stride;
        std::size_t previous; ///< The first column of previous positions, or 0.

        WICK_INLINE explicit Columns(const Pool& pool)
            : words{pool.column(0)},
              stride{pool.stride()},
              previous{pool.shape().has_previous ? pool.shape().previous_column() : 0} {}
    };

    Columns own_, next_;
    std::size_t turn_;          ///< The end of the last line in use.
    std::size_t first_, slots_; ///< Where in its own pool it has something to fetch.
};

/// Fetches some particles for drawing, while a loop works on others.
class DrawFetcher {
public:
    /// Those from `first` on, in a pool of that stride. It may run past them, which costs less than a check.
    WICK_INLINE DrawFetcher(const float* first, std::size_t stride)
        : place_{reinterpret_cast<std::uintptr_t>(first)}, stride_{stride * sizeof(float)} {}

    /// Is called with the place of each batch of `Lanes` that the loop comes to. Each half of a line fetches
    /// half of the columns up to the lifespans: 0, 1, 2 and 4, and then 7, 6, 5 and 3. Those take only two
    /// registers to address.
    template <std::size_t Lanes>
    WICK_INLINE void keep_pace(std::size_t i) {
        if (!is_optimised || (Lanes < line_words / 2 && i % (line_words / 2) != 0)) return;
        const auto fetch = [&](std::uintptr_t columns) WICK_LAMBDA {
            WICK_OPAQUE_TOGETHER(place_, stride_); // Or each address is made from the last.
            prefetch_at(place_ + columns * stride_);
        };
        fetch(0);
        fetch(1);
        fetch(2);
        fetch(4);
        WICK_OPAQUE_TOGETHER(place_, stride_);
        place_ += 8 * stride_ + line_bytes / 2;
        WICK_OPAQUE(place_);
        stride_ = 0 - stride_;
        WICK_OPAQUE(stride_);
        place_ += stride_;
    }

private:
    std::uintptr_t place_;
    std::uintptr_t stride_; ///< In bytes, forwards and backwards by turns.
};

} // namespace wick::detail
