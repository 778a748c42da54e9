#include "ring.hpp"

#include <cfloat>

namespace wick::detail {
namespace {

/// Times of death are rounded down by so many bits, which mostly lets one pass sort a batch.
constexpr unsigned dropped_bits = 12;

std::uint32_t key_of(const Ring::Life& life) {
    return bit_cast<std::uint32_t>(most(life.birth + life.lifespan, 0.0f)) >> dropped_bits;
}

/// A little before it dies.
double due_of(const Ring::Life& life) {
    return static_cast<double>(bit_cast<float>(key_of(life) << dropped_bits));
}

} // namespace

Ring::Ring(std::uint32_t size, bool newest_first) : size_{size}, newest_first_{newest_first} {
    constexpr std::size_t frames_of_a_life = 1024;
    batches_.reserve(least<std::size_t>(2 * std::size_t{size}, size / batch_records + frames_of_a_life));
    lives_.reserve(size);
    order_.reserve(2 * std::size_t{least(size, batch_records)});
}

GpuRange Ring::placed(std::uint64_t start, std::uint64_t count) const {
    const std::uint64_t first = start % size_;
    return {static_cast<std::uint32_t>(newest_first_ ? size_ - first - count : first),
            static_cast<std::uint32_t>(count)};
}

std::array<GpuRange, 2> Ring::ranges() const {
    if (empty()) return {};
    const std::uint64_t start = batches_[oldest_].start + batches_[oldest_].gone;
    const std::uint64_t before_wrap = least(added_ - start, size_ - start % size_);
    const GpuRange older = placed(start, before_wrap);
    const GpuRange newer = placed(0, added_ - start - before_wrap);
    return {newest_first_ ? newer : older, newest_first_ ? older : newer};
}

void Ring::clear() {
    batches_.clear();
    oldest_ = 0;
    added_ = 0;
}

GpuRange Ring::next_range(std::size_t wanted) const {
    return placed(added_,
                  least<std::uint64_t>(least<std::size_t>(wanted, batch_records), size_ - added_ % size_));
}

std::size_t Ring::make_room(std::uint32_t count, LayerState& state) {
    std::size_t overwritten = 0;
    while (!empty() && added_ + count > batches_[oldest_].start + batches_[oldest_].gone + size_) {
        Batch& batch = batches_[oldest_];
        batch.gone = static_cast<std::uint32_t>(
            least<std::uint64_t>(added_ + count - size_ - batch.start, batch.count));
        // The rest move up, and so leave the places of the records that are gone.
        Life* lives = lives_of(batch);
        std::uint32_t kept = batch.count;
        for (std::uint32_t i = batch.count; i-- > batch.dead;) {
            if (lives[i].place >= batch.gone)
                lives[--kept] = lives[i];
            else if (lives[i].is_away)
                --state.away;
        }
        overwritten += kept - std::exchange(batch.dead, kept);
        find_due(batch);
        drop_dead_batches();
    }
    return overwritten;
}

void Ring::add(std::span<const Life> lives, const LayerState& state) {
    SortEntry* entries = order_.data();
    for (std::uint32_t i = 0; i < lives.size(); ++i) entries[i] = {key_of(lives[i]), i};
    Batch& batch = batches_.emplace_back(
        Batch{state.progress.epoch, 0, added_, static_cast<std::uint32_t>(lives.size())});
    Life* next = lives_of(batch);
    for (const SortEntry& entry : radix_sort({entries, lives.size()}, entries + lives.size()))
        *next++ = lives[entry.index];
    added_ += lives.size();
    find_due(batch);
}

void Ring::expire(const LayerRef& layer) {
    LayerState& state = layer.state;
    const float now = layer.now();
    const float allowance = state.watches_deaths() ? death_allowance(layer.step.dt) : 0;
    for (Batch& batch : std::span{batches_}.subspan(oldest_)) {
        // The order is that of rounded sums, so it looks a little further than the end of the step.
        const double reached = layer.step.end - batch.epoch;
        const double horizon = reached + static_cast<double>(allowance) + mul(reached + 4, 4 * float_epsilon);
        if (batch.due > horizon) continue;

        const auto shift = static_cast<float>(state.progress.epoch - batch.epoch);
        Life* lives = lives_of(batch);
        for (std::uint32_t i = batch.dead; i < batch.count && due_of(lives[i]) <= horizon; ++i) {
            const Life life = lives[i];
            const float birth = life.birth - shift;
            const float age = state.traits.closed_form ? now + allowance - birth : now - birth + allowance;
            if (age < life.lifespan) continue;
            lives[i] = lives[batch.dead++];
            if (!life.is_away) continue;
            --state.away;
            if (state.traits.replaces_dead && state.death_count <= state.pool.capacity())
                state.pool.death_times()[state.death_count++] = birth + life.lifespan;
        }
        find_due(batch);
    }
    drop_dead_batches();
}

void Ring::find_due(Batch& batch) const {
    batch.due = batch.dead < batch.count ? due_of(lives_of(batch)[batch.dead]) : DBL_MAX;
}

void Ring::drop_dead_batches() {
    while (!empty() && batches_[oldest_].dead == batches_[oldest_].count) ++oldest_;
    if (2 * oldest_ < batches_.size()) return;
    batches_.erase(batches_.begin(),
                   batches_.begin() + static_cast<std::ptrdiff_t>(std::exchange(oldest_, 0)));
}

} // namespace wick::detail
