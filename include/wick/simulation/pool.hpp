#pragma once

#include "../math/vec3.hpp"

#include <cstddef>
#include <memory>
#include <new>
#include <utility>

#include "../hide_macros.hpp"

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

/// How far past its last particle a kernel may load or store: two batches, and a line of the cache.
inline constexpr std::size_t overhang = 2 * widest_batch;

/// The scratch slots of each column. A `HitQueue` needs the most: a batch that is not yet full, and a whole
/// one that is stored after it.
inline constexpr std::size_t scratch_slots = 2 * widest_batch;

/// The slots in one line of the cache.
inline constexpr std::size_t line_words = line_bytes / sizeof(float);

/// Which columns a pool has after the common ones, in order.
struct PoolShape {
    std::size_t capacity = 0;
    std::size_t data_words = 0;
    bool has_previous = false; ///< The position before the last step.
    bool has_heading = false;  ///< The last velocity that pointed somewhere.
    bool has_strands = false;  ///< Which strip a point belongs to, or a parent's trail goes on.
    bool has_offsets = false;  ///< Where a ribbon's point was born, from its source, in the emitter's frame.
    bool has_displacements =
        false;               ///< How far `update` hooks moved a particle in the last step, for its trail.
    bool has_bursts = false; ///< The turn and scale of its burst, for its children.
    bool has_frames = false; ///< The emitter's turn and mirroring at its birth.
    bool has_tints =
        false; ///< A burst's tint, size and value. These come last, since they can be added later.
    bool has_death_times = false; ///< Not per particle: a list for a population to refill.

    [[nodiscard]] std::size_t previous_column() const { return data_column + data_words; }
    [[nodiscard]] std::size_t heading_column() const { return previous_column() + (has_previous ? 3 : 0); }
    [[nodiscard]] std::size_t strand_column() const { return heading_column() + (has_heading ? 3 : 0); }
    [[nodiscard]] std::size_t offset_column() const { return strand_column() + (has_strands ? 1 : 0); }
    [[nodiscard]] std::size_t displacement_column() const { return offset_column() + (has_offsets ? 3 : 0); }
    [[nodiscard]] std::size_t burst_column() const {
        return displacement_column() + (has_displacements ? 3 : 0);
    }
    [[nodiscard]] std::size_t frame_column() const { return burst_column() + (has_bursts ? 5 : 0); }
    [[nodiscard]] std::size_t tint_column() const { return frame_column() + (has_frames ? 7 : 0); }
    [[nodiscard]] std::size_t value_column() const { return tint_column() + 5; }
    [[nodiscard]] std::size_t columns() const { return tint_column() + (has_tints ? 6 : 0); }

    /// More than the capacity, so that the dead need not be removed at once.
    [[nodiscard]] std::size_t slot_count() const { return capacity + capacity / 10; }
    [[nodiscard]] std::size_t first_scratch() const { return slot_count() + overhang; }
    [[nodiscard]] std::size_t first_guard() const { return first_scratch() + scratch_slots; }
};

/// How much of a pool is in use.
struct Occupancy {
    std::size_t end = 0;   ///< No slot from here on holds a particle.
    std::size_t alive = 0; ///< The other slots below `end` hold dead ones.
};

/// The particles of one layer, in birth order, as columns in one allocation. Columns let a kernel load a
/// batch with one instruction, and one allocation makes a pool cheap to make and to fetch. Each column is:
///
///     | particles, some dead | free | overhang | scratch | guard |
///     0                      end    slot_count
///
/// Kernels work in whole batches, so they touch up to `overhang` slots past `end`, where every lifespan is
/// vacant. Scratch slots hold particles that are not the pool's own for the length of one call: those that
/// wait for their contacts, trial births, and parents on their way to a trail's point. Nothing may write to
/// the guard. A sanitizer cannot see one column run into the next, so `has_sound_guards` looks for that.
class Pool {
public:
    Pool() = default;

    explicit Pool(const PoolShape& shape)
        : has_extras_{shape.columns() > shape.previous_column()}, shape_{shape} {
        // An odd number of cache lines keeps the columns out of each other's cache sets.
        stride_ = ((shape.first_guard() / line_words + 1) | 1U) * line_words;
        words_.reset(static_cast<float*>(::operator new(bytes(), alignment)));
        std::memset(words_.get(), 0, bytes());
        for (std::size_t c = 0; c < stored_columns(); ++c)
            for (std::size_t i = shape.first_guard(); i < stride_; ++i) write(column(c) + i, guard_word);
        vacate_overhang();
    }

    Pool(const Pool& other) : Pool(other.shape_) { assign(other.contents()); }
    /// Leaves `other` with no room but with its columns, so that it can grow again.
    Pool(Pool&& other) noexcept : has_extras_{other.has_extras_}, shape_{other.shape_} {
        shape_.capacity = 0;
        swap(other);
    }
    ~Pool() = default;

    Pool& operator=(Pool other) noexcept {
        swap(other);
        return *this;
    }

    /// Raises the capacity, and keeps every particle.
    void reserve(std::size_t capacity) {
        PoolShape shape = shape_;
        shape.capacity = capacity;
        if (capacity > shape_.capacity) grow(shape);
    }

    /// Adds the columns for bursts' tints and scales, and keeps every particle.
    void add_tints() {
        PoolShape shape = shape_;
        shape.has_tints = true;
        if (!shape_.has_tints) grow(shape);
    }

    /// Particles in `columns` columns that lie `stride` words apart.
    struct Contents {
        const float* words;
        std::size_t stride;
        std::size_t columns;
        Occupancy occupancy;
    };

    [[nodiscard]] Contents contents() const { return {words_.get(), stride_, shape_.columns(), occupancy_}; }

    /// Replaces the particles. If they come without tints and scales, they get ones that change nothing.
    void assign(const Contents& from) {
        const std::size_t count = from.occupancy.end;
        WICK_ASSERT(count <= shape_.slot_count() && from.columns <= shape_.columns());
        for (std::size_t c = 0; c < shape_.columns() && count > 0; ++c) {
            if (c < from.columns)
                std::memcpy(column(c), from.words + c * from.stride, count * sizeof(float));
            else
                for (std::size_t i = 0; i < count; ++i) column(c)[i] = c == shape_.value_column() ? 0 : 1;
        }
        set_occupancy(from.occupancy);
        forget_laid();
    }

    /// With `admit_laid`, the only way to change `end` or `alive`.
    WICK_INLINE void set_occupancy(Occupancy occupancy) {
        WICK_ASSERT(occupancy.alive <= occupancy.end && occupancy.end <= shape_.slot_count());
        WICK_ASSERT(occupancy.alive <= shape_.capacity);
        if (std::exchange(occupancy_, occupancy).end != occupancy.end) vacate_overhang();
    }

    /// For a kernel that has scribbled past the end.
    WICK_INLINE void vacate_overhang() {
        forget_laid();
        if (WICK_UNLIKELY(!words_)) return;
        float* lifespans = column(lifespan_column) + occupancy_.end;
        for (std::size_t i = 0; i < overhang; ++i) lifespans[i] = vacant;
    }

    /// How many slots from the end on are laid: they hold all of a particle but its birth time and lifespan.
    [[nodiscard]] std::size_t laid() const { return laid_; }
    /// Whether the next step is likely to put newborns in slots that are not laid.
    [[nodiscard]] bool is_short_of_laid() const { return laid_ < 2; }
    void forget_laid() { laid_ = 0; }

    /// Takes note of up to a batch that has been laid, and vacates the overhang behind it.
    WICK_INLINE void note_laid(std::size_t count) {
        WICK_ASSERT(count <= widest_batch && end() + count <= shape_.slot_count());
        float* lifespans = column(lifespan_column) + end();
        for (std::size_t i = 0; i < widest_batch + overhang; ++i) lifespans[i] = vacant;
        laid_ = static_cast<std::uint8_t>(count);
    }

    /// For the first that are laid, once they have been born and are alive.
    WICK_INLINE void admit_laid(std::size_t count) {
        WICK_ASSERT(count <= laid() && alive() + count <= capacity());
        occupancy_.end += count;
        occupancy_.alive += count;
        laid_ = static_cast<std::uint8_t>(laid_ - count);
    }

    [[nodiscard]] WICK_INLINE float* column(std::size_t index) const {
        return words_.get() + index * stride_;
    }
    [[nodiscard]] Vec3 vector_at(std::size_t first_column, std::size_t slot) const {
        return {column(first_column)[slot], column(first_column + 1)[slot], column(first_column + 2)[slot]};
    }
    /// 0 where there is no such column.
    [[nodiscard]] std::uint32_t strand_at(std::size_t slot) const {
        return shape_.has_strands ? read<std::uint32_t>(column(shape_.strand_column()) + slot) : 0;
    }
    /// 0 where there is no such column.
    [[nodiscard]] std::uint32_t value_at(std::size_t slot) const {
        return shape_.has_tints ? read<std::uint32_t>(column(shape_.value_column()) + slot) : 0;
    }

    [[nodiscard]] float* death_times() const {
        WICK_ASSERT(shape_.has_death_times);
        return column(shape_.columns());
    }
    [[nodiscard]] std::size_t stride() const { return stride_; }
    [[nodiscard]] std::size_t end() const { return occupancy_.end; }
    [[nodiscard]] std::size_t alive() const { return occupancy_.alive; }
    [[nodiscard]] std::size_t capacity() const { return shape_.capacity; }
    /// The first test only spares a division.
    [[nodiscard]] bool has_slots_for(std::size_t count) const {
        return WICK_LIKELY(end() + count <= capacity()) || end() + count <= shape_.slot_count();
    }
    /// Whether it has any of the columns that come after the policy's `Data`.
    [[nodiscard]] bool has_extras() const { return has_extras_; }
    [[nodiscard]] const PoolShape& shape() const { return shape_; }
    [[nodiscard]] std::size_t bytes() const { return stored_columns() * stride_ * sizeof(float); }

    [[nodiscard]] bool has_sound_guards() const {
        for (std::size_t c = 0; c < stored_columns(); ++c)
            for (std::size_t i = shape_.first_guard(); i < stride_; ++i)
                if (read<std::uint32_t>(column(c) + i) != guard_word) return false;
        return true;
    }

private:
    static constexpr std::align_val_t alignment{line_bytes};
    static constexpr std::uint32_t guard_word = 0x7fd1ce55U; ///< A NaN that no arithmetic gives.

    struct Free {
        void operator()(float* words) const { ::operator delete(words, alignment); }
    };

    [[nodiscard]] std::size_t stored_columns() const {
        return shape_.columns() + (shape_.has_death_times ? 1 : 0);
    }

    void grow(const PoolShape& shape) {
        Pool grown{shape};
        grown.assign(contents());
        swap(grown);
    }

    void swap(Pool& other) noexcept {
        std::swap(words_, other.words_);
        std::swap(stride_, other.stride_);
        std::swap(occupancy_, other.occupancy_);
        std::swap(laid_, other.laid_);
        std::swap(has_extras_, other.has_extras_);
        std::swap(shape_, other.shape_);
    }

    std::unique_ptr<float, Free> words_;
    std::size_t stride_ = 0;
    Occupancy occupancy_;
    std::uint8_t laid_ = 0;
    bool has_extras_ = false;
    PoolShape shape_;
};

} // namespace wick::detail

#include "../restore_macros.hpp"
