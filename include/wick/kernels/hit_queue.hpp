#pragma once

#include "columns.hpp"

namespace wick::detail::inline WICK_ISA {

/// Holds the few particles of each batch that hit something, until there are enough to fill a batch.
/// The response to a contact costs several times a free step, and would be wasted on the other lanes.
///
/// It copies them, as they were before the step, into the pool's scratch slots, and afterwards copies them
/// back.
class HitQueue {
public:
    explicit HitQueue(const Pool& pool)
        : words_{pool.column(0)},
          stride_{pool.stride()},
          columns_{pool.shape().columns()},
          first_{pool.shape().first_scratch()} {}

    [[nodiscard]] std::size_t size() const { return size_; }

    WICK_INLINE void push(std::size_t slot, unsigned lanes) {
        WICK_ASSERT(size_ + lane_count <= scratch_slots);
        const Packer packer{lanes};
        const float* from = words_ + slot;
        float* to = words_ + first_ + size_;
        for (std::size_t c = columns_; c > 0; --c, from += stride_, to += stride_)
            packer.store(Uints::load(from), to);
        packer.store(lane_index() + slot, &homes_[size_]);
        size_ += count_lanes(lanes);
    }

    /// The slot of the next batch to step. Its unused lanes are vacant.
    std::size_t pop_batch() {
        popped_ = least(size_, lane_count);
        size_ -= popped_;
        for (std::size_t i = popped_; i < lane_count; ++i) {
            words_[birth_column * stride_ + first_ + i] =
                0; // What was left there could make an age below `vacant`.
            words_[lifespan_column * stride_ + first_ + i] = vacant;
        }
        return first_ + size_;
    }

    /// Copies the batch that was popped last to where its particles came from.
    void copy_back() const {
        const std::uint32_t* homes = &homes_[size_];
        const std::size_t slot = first_ + size_;
        const std::size_t count = popped_;
        float* column = words_;
        for (std::size_t c = columns_, stride = stride_; c > 0; --c, column += stride)
            for (std::size_t i = 0; i < count; ++i)
                write(column + homes[i], read<std::uint32_t>(column + slot + i));
    }

private:
    float* words_;
    std::size_t stride_;
    std::size_t columns_;
    std::size_t first_;
    std::size_t size_ = 0;
    std::size_t popped_ = 0;
    std::array<std::uint32_t, scratch_slots> homes_; ///< The slot that each came from.
};

} // namespace wick::detail::inline WICK_ISA
