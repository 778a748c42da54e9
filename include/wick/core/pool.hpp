#pragma once

#include "../math/scalar.hpp"

#include <cstddef>
#include <memory>
#include <new>
#include <utility>

namespace wick::detail {

/// The columns of every pool. A column holds one 32-bit word a particle; those that are not floats are
/// only ever copied as bytes.
enum Column : std::uint8_t {
    position_column = 0,
    velocity_column = 3,
    birth_column = 6,
    lifespan_column = 7,
    id_column = 8,
    data_column = 9
};

/// The lifespan in a slot whose particle has been dealt with, and in the slots just past the end.
inline constexpr float vacant = -forever;

/// The widest batch that any build may load or store. It is fixed, so that all builds can share a pool.
inline constexpr std::size_t padding = 16;

/// The most batches that a kernel takes at once.
inline constexpr std::size_t longest_chunk = 16;

/// Room for a chunk and a batch of the widest lanes there are.
inline constexpr std::size_t spare_slots = (longest_chunk + 2) * 8;

/// Which columns a pool has after the common ones, in order.
struct PoolShape {
    std::size_t capacity = 0;
    std::size_t data_words = 0;
    bool has_previous = false;  ///< The position before the last step.
    bool has_strands = false;   ///< Which ribbon a point belongs to.
    bool has_looks = false;     ///< A burst's tint and scale.
    bool has_vacancies = false; ///< Not per particle: the times of the step's deaths.
    bool has_spare = false;     ///< Slots for a `WaitingRoom`.

    [[nodiscard]] std::size_t previous_column() const { return data_column + data_words; }
    [[nodiscard]] std::size_t strand_column() const { return previous_column() + (has_previous ? 3 : 0); }
    [[nodiscard]] std::size_t looks_column() const { return strand_column() + (has_strands ? 1 : 0); }
    [[nodiscard]] std::size_t columns() const { return looks_column() + (has_looks ? 5 : 0); }
    /// More than the capacity, so that the dead need not be removed at once.
    [[nodiscard]] std::size_t slots() const { return capacity + capacity / 10; }
};

/// Particles in birth order, as columns in one allocation. Slots below `end` may hold dead particles.
class Pool {
public:
    Pool() = default;

    explicit Pool(const PoolShape& shape) : shape_{shape} {
        // An odd number of cache lines keeps the columns out of each other's cache sets.
        const std::size_t spare = shape.has_spare ? least(spare_slots, shape.slots() + padding) : 0;
        stride_ = ((first_spare() + spare + padding - 1) / padding | 1U) * padding;
        words_.reset(static_cast<float*>(::operator new(bytes(), alignment)));
        std::memset(words_.get(), 0, bytes());
        set_end(0);
    }

    Pool(const Pool& other) : Pool(other.shape_) { fill_from(other); }
    /// Leaves `other` with no room but with its columns, so that it can grow again.
    Pool(Pool&& other) noexcept : shape_{other.shape_} {
        shape_.capacity = 0;
        swap(other);
    }
    ~Pool() = default;

    Pool& operator=(Pool other) noexcept {
        swap(other);
        return *this;
    }

    /// Moves to a shape with more capacity, or with looks, and keeps every particle.
    void grow(const PoolShape& shape) {
        Pool grown{shape};
        grown.fill_from(*this);
        swap(grown);
    }

    /// Copies `count` particles from `columns` columns that lie `stride` words apart.
    void assign(const float* words, std::size_t stride, std::size_t columns, std::size_t count) {
        for (std::size_t c = 0; c < shape_.columns() && count > 0; ++c) {
            if (c < columns)
                std::memcpy(column(c), words + c * stride, count * sizeof(float));
            else
                for (std::size_t i = 0; i < count; ++i) column(c)[i] = 1; // Looks that change nothing.
        }
        set_end(count);
    }

    void set_end(std::size_t end) {
        end_ = end;
        if (!words_) return;
        float* lifespans = column(lifespan_column) + end;
        for (std::size_t i = 0; i < padding; ++i) lifespans[i] = vacant;
    }

    /// Starts to fetch the head of some columns. Those of a small pool are too short for the processor to
    /// notice by itself. It reads nothing that a step changes, so another thread may be running one.
    WICK_INLINE void prefetch(std::size_t first_column, std::size_t end_column) const {
        const auto slots = least<std::size_t>(shape_.capacity, 128);
        for (std::size_t c = first_column; c < end_column; ++c)
            for (std::size_t slot = 0; slot < slots; slot += padding) WICK_PREFETCH(column(c) + slot);
    }

    [[nodiscard]] WICK_INLINE float* column(std::size_t index) const {
        return words_.get() + index * stride_;
    }
    [[nodiscard]] float* vacancies() const { return column(shape_.columns()); }
    [[nodiscard]] std::size_t first_spare() const { return shape_.slots() + 2 * padding; }
    [[nodiscard]] std::size_t stride() const { return stride_; }
    [[nodiscard]] std::size_t end() const { return end_; }
    [[nodiscard]] const PoolShape& shape() const { return shape_; }
    [[nodiscard]] std::size_t bytes() const {
        return (shape_.columns() + (shape_.has_vacancies ? 1 : 0)) * stride_ * sizeof(float);
    }

    std::size_t alive = 0;

private:
    static constexpr std::align_val_t alignment{64};

    struct Free {
        void operator()(float* words) const { ::operator delete(words, alignment); }
    };

    void fill_from(const Pool& other) {
        assign(other.words_.get(), other.stride_, other.shape_.columns(), other.end_);
        alive = other.alive;
    }

    void swap(Pool& other) noexcept {
        std::swap(words_, other.words_);
        std::swap(stride_, other.stride_);
        std::swap(end_, other.end_);
        std::swap(shape_, other.shape_);
        std::swap(alive, other.alive);
    }

    std::unique_ptr<float, Free> words_;
    std::size_t stride_ = 0;
    std::size_t end_ = 0;
    PoolShape shape_;
};

} // namespace wick::detail
