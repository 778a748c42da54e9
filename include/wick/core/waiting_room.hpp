#pragma once

#include "columns.hpp"

namespace wick::detail::inline WICK_ISA {

/// Holds the few particles of each batch that hit something, until there are enough to fill a batch.
/// The response to a contact costs several times a free step, and would be wasted on the other lanes.
///
/// It copies them, as they were before the step, into the pool's spare slots, and afterwards copies them
/// back.
class WaitingRoom {
public:
    explicit WaitingRoom(const Pool& pool)
        : words_{pool.column(0)},
          stride_{pool.stride()},
          columns_{pool.shape().columns()},
          seats_{pool.first_spare()} {}

    [[nodiscard]] std::size_t size() const { return size_; }

    WICK_INLINE void admit(std::size_t slot, unsigned lanes) {
        const Packer packer{lanes};
        const float* from = words_ + slot;
        float* to = words_ + seats_ + size_;
        for (std::size_t c = columns_; c > 0; --c, from += stride_, to += stride_)
            packer.store(Uints::load(from), to);
        packer.store(lane_index() + slot, &homes_[size_]);
        size_ += count_lanes(lanes);
    }

    /// The slot of the next batch to step. Its unused lanes are vacant.
    std::size_t call_next() {
        called_ = least(size_, lane_count);
        size_ -= called_;
        for (std::size_t i = called_; i < lane_count; ++i)
            words_[lifespan_column * stride_ + seats_ + i] = vacant;
        return seats_ + size_;
    }

    void send_back() const {
        const std::uint32_t* homes = &homes_[size_];
        const std::size_t seat = seats_ + size_;
        const std::size_t count = called_;
        float* column = words_;
        for (std::size_t c = columns_, stride = stride_; c > 0; --c, column += stride)
            for (std::size_t i = 0; i < count; ++i)
                write(column + homes[i], read<std::uint32_t>(column + seat + i));
    }

private:
    float* words_;
    std::size_t stride_;
    std::size_t columns_;
    std::size_t seats_;
    std::size_t size_ = 0;
    std::size_t called_ = 0;
    std::array<std::uint32_t, spare_slots> homes_;
};

} // namespace wick::detail::inline WICK_ISA
