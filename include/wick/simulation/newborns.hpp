#pragma once

// Puts blocks of newborns into a pool.

#include "birth_sources.hpp"
#include "sifting.hpp"

namespace wick::detail {

/// What a call of the spawn kernel costs, in particles.
inline constexpr std::uint64_t work_of_block = 16;

/// Keeps a layer from recording events and leaving trails while it lives.
class Muted {
public:
    explicit Muted(LayerState& state, bool muted = true)
        : state_{state}, was_{std::exchange(state.muted, state.muted || muted)} {}
    Muted(const Muted&) = delete;
    Muted& operator=(const Muted&) = delete;
    ~Muted() { state_.muted = was_; }

private:
    LayerState& state_;
    bool was_;
};

/// The strand that the emitter itself is adding to. A strip that its emitter carries does not see it jump.
inline std::uint32_t own_strand(const LayerView& layer) {
    return layer.state.progress.gaps + (layer.state.space == Space::world ? layer.instance.jumps : 0);
}

/// Whether all of a step's births start at one place, and are not turned.
WICK_INLINE bool is_still(const LayerView& layer) {
    return layer.state.space == Space::local ||
           WICK_LIKELY(layer.step.is_at_rest && same_bits(layer.step.to.rotation, Rotation{}));
}

/// The origin of the particles that an emitter gives birth to during a step.
WICK_INLINE Origin origin_of_step(const LayerView& layer) {
    if (layer.state.space == Space::local) return {.strand = own_strand(layer)};
    const Step& step = layer.step;
    return {.motion = is_still(layer) ? nullptr : &step,
            .position = step.to.position,
            .scale = step.to.scale,
            .strand = own_strand(layer)};
}

/// Stores newborns just past the pool's end, where they are not yet part of it. Returns how many would be
/// alive at the end of the step.
WICK_INLINE std::size_t spawn_block(const LayerRef& layer, const Stepper& stepper, BirthBlock& block,
                                    const Origin& origin) {
    const Pool& pool = layer.pool();
    WICK_ASSERT(pool.alive() + block.size <= pool.capacity());
    if (!pool.has_slots_for(block.size)) stepper.compact(layer);
    layer.state.work += block.size;
    layer.state.events.early = {layer.state.progress.next_id, block.early};
    const std::size_t lasting = stepper.spawn(layer, {.times = block.padded(),
                                                      .origin = origin,
                                                      .first_slot = pool.end(),
                                                      .first_id = layer.state.progress.next_id});
    if (!holds_newborn(layer)) return lasting;
    hold_back(layer, pool.end(), pool.end() + block.size);
    return count_lasting(layer, pool.end(), block.size);
}

/// The same for a series of at most `block_births`, from the emitter itself.
WICK_COLD inline std::size_t spawn_series(const LayerRef& layer, const Stepper& stepper,
                                          const Series& series) {
    BirthBlock block;
    for (std::size_t i = 0; i < series.count; ++i) block.add(layer, series.time_of(i));
    return spawn_block(layer, stepper, block, origin_of_step(layer));
}

/// Makes the first `count` that were spawned part of the pool, and runs them through the rest of the step.
/// `all_survive` is whether their lifespans outlast it.
WICK_INLINE void admit_newborns(const LayerRef& layer, const Stepper& stepper, std::size_t count,
                                bool all_survive) {
    LayerState& state = layer.state;
    Pool& pool = state.pool;
    const std::size_t first = pool.end();
    state.progress.next_id += static_cast<std::uint32_t>(count);
    // With a formula there is nothing to run, unless someone follows what they do. Nor is there for a burst.
    const bool rests =
        WICK_LIKELY(all_survive && (WICK_LIKELY(state.traits.closed_form) ? WICK_LIKELY(!state.leaves_trails)
                                                                          : layer.step.dt == 0));
    pool.set_occupancy({first + count, pool.alive() + (rests ? count : 0)});
    if (rests) return;
    const std::size_t alive = stepper.advance(LayerRef{layer}, {.first_slot = first, .newborn = true});
    pool.set_occupancy({pool.end(), pool.alive() + alive});
}

WICK_INLINE void add_block(const LayerRef& layer, const Stepper& stepper, BirthBlock& block,
                           const Origin& origin) {
    const std::size_t surviving = spawn_block(layer, stepper, block, origin);
    admit_newborns(layer, stepper, block.size, surviving == block.size);
    block.size = 0;
    block.early = 0;
}

struct Lifespans {
    double mean = 0;
    double longest = 0;

    /// A time that no particle outlives. Of 256 draws from a range, the largest is all but certainly in the
    /// top twentieth.
    [[nodiscard]] double bound() const { return longest > mean ? mul(longest, 1.06) : longest; }
};

/// Learns what lifespans a policy gives, from trial births in the pool's scratch slots.
inline Lifespans sample_lifespans(const LayerRef& layer, const Stepper& stepper) {
    constexpr std::uint32_t samples = 256;
    const Pool& pool = layer.pool();
    if (pool.capacity() == 0) return {};
    const Muted muted{layer.state};
    std::array<float, scratch_slots> times{};
    times.fill(layer.now());
    const std::size_t slot = pool.shape().first_scratch();
    Lifespans found;
    for (std::uint32_t id = 0; id < samples; id += scratch_slots) {
        stepper.spawn(layer, {.times = times, .origin = {}, .first_slot = slot, .first_id = id});
        for (std::size_t i = 0; i < times.size(); ++i) {
            const auto lifespan = static_cast<double>(most(pool.column(lifespan_column)[slot + i], 0.0f));
            found.mean += lifespan / samples;
            found.longest = most(found.longest, lifespan);
        }
    }
    layer.state.work += samples;
    return found;
}

/// Gives ids to births that are not run because nothing would be left of them, and counts their lost events.
inline void pass_over(LayerState& state, std::uint64_t count) {
    state.progress.next_id += static_cast<std::uint32_t>(count);
    if (state.records(EventType::birth) || state.records(EventType::death)) state.events.overflowed += count;
}

} // namespace wick::detail
