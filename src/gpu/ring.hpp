#pragma once

#include <wick/gpu/driver.hpp>
#include <wick/output/radix_sort.hpp>
#include <wick/output/scratch.hpp>
#include <wick/simulation/layer_state.hpp>

namespace wick::detail {

/// Which records of a layer's buffer are in use, and when each particle's life is over. Records are added in
/// order of birth, and wrap around. It knows the living exactly, and yet a step looks only at those that die
/// in it or just after: each batch of records has its lives nearly in order of death.
class Ring {
public:
    /// The most records in a batch. So many are sorted within the nearest caches.
    static constexpr std::uint32_t batch_records = 4096;

    struct Life {
        float birth, lifespan;
        std::uint16_t place; ///< In its batch.
        bool is_away;        ///< The pool does not have it too.
    };

    /// With `newest_first`, the records run down through the buffer, so that they are drawn in that order.
    Ring(std::uint32_t size, bool newest_first);

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return oldest_ == batches_.size(); }
    [[nodiscard]] std::array<GpuRange, 2> ranges() const;
    void clear();

    /// The records for the next batch: `wanted` of them, or as many as fit.
    [[nodiscard]] GpuRange next_range(std::size_t wanted) const;

    /// Forgets the oldest until `count` are free. Returns how many of those were alive.
    std::size_t make_room(std::uint32_t count, LayerState& state);

    /// Takes the records that `next_range` gave. Their birth times count from the layer's epoch.
    void add(std::span<const Life> lives, const LayerState& state);

    /// Forgets those that have died by the end of a step. Those that were away are counted off, and reported
    /// to a population.
    void expire(const LayerRef& layer);

private:
    struct Batch {
        double epoch;
        double due;          ///< How long after that the first of its living dies.
        std::uint64_t start; ///< How many records came before it.
        std::uint32_t count;
        std::uint32_t dead = 0; ///< So many of its lives are over.
        std::uint32_t gone = 0; ///< So many of its records have been overwritten.
    };

    [[nodiscard]] Life* lives_of(const Batch& batch) const { return lives_.data() + batch.start % size_; }
    [[nodiscard]] GpuRange placed(std::uint64_t start, std::uint64_t count) const;

    void find_due(Batch& batch) const;
    void drop_dead_batches();

    std::uint32_t size_;
    bool newest_first_;
    std::uint64_t added_ = 0;
    std::vector<Batch> batches_;
    std::size_t oldest_ = 0; ///< The batches before it are over.
    Scratch<Life> lives_;    ///< One for each record.
    Scratch<SortEntry> order_;
};

} // namespace wick::detail
