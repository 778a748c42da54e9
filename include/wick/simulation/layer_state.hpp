#pragma once

#include "../core/hook_inputs.hpp"
#include "../hooks/needs.hpp"
#include "event_buffer.hpp"
#include "instance_state.hpp"
#include "pool.hpp"

#include <vector>

namespace wick::detail {

/// How far a layer has run. A restart resets it.
struct Progress {
    /// Birth times are floats that count from here. It follows the clock, which keeps them precise.
    double epoch = 0;
    /// In closed form, a particle's stored state is that of its birth or of this time, whichever is later.
    float anchor = -forever;
    std::uint32_t next_id = 0;
    double emission_end = 0;
    std::uint64_t dropped = 0;
    std::uint64_t shortfall = 0; ///< By how many the population exceeded the capacity in the last step.
};

/// What one policy remembers in one instance. An emitter has one of these, and a play of an effect one for
/// each layer. It holds no clock, place or control: those are the instance's. It is all the memory that a
/// play needs, so a world keeps it for the next.
struct LayerState {
    Pool pool;
    Progress progress;
    Seed seed;
    Space space;
    Traits traits;
    EventSettings recorded;
    std::size_t death_count = 0;    ///< How many of the pool's death times are of this step.
    std::vector<StateBlock> states; ///< Of the emit hooks.
    EventBuffer events;

    LayerState(const Traits& policy, const EmitterSettings& settings, bool has_strands = false)
        : pool{{.capacity = least(settings.capacity, max_capacity),
                .data_words = policy.data_words,
                .has_previous = settings.interpolate && !policy.closed_form,
                .has_strands = has_strands,
                .has_tints = settings.tinted_bursts,
                .has_death_times = policy.replaces_dead,
                .has_hit_queue = !policy.closed_form}},
          seed{settings.seed},
          space{settings.space},
          traits{policy},
          recorded{settings.events},
          states(policy.state_blocks),
          events{least(settings.events.capacity, max_capacity)} {}

    [[nodiscard]] bool records(EventType type) const {
        if (recorded.capacity == 0) return false;
        if (type == EventType::birth) return recorded.births;
        if (type == EventType::death) return recorded.deaths;
        return type != EventType::collision || recorded.collisions;
    }

    [[nodiscard]] bool watches_deaths() const { return traits.replaces_dead || records(EventType::death); }

    void clear() {
        pool.set_occupancy({});
        events.clear();
    }

    /// The caller renews the `states`.
    void restart() {
        clear();
        events.overflowed = 0;
        states.resize(traits.state_blocks); // A move takes them away.
        progress = {.emission_end = traits.emits ? static_cast<double>(forever) : 0};
    }

    void shift_origin(Vec3 offset) {
        events.shift(offset);
        if (space == Space::local) return;
        shift_columns(position_column, offset);
        if (pool.shape().has_previous) shift_columns(pool.shape().previous_column(), offset);
    }

private:
    void shift_columns(std::size_t first, Vec3 offset) const {
        for (const float amount : {offset.x, offset.y, offset.z}) {
            float* values = pool.column(first++);
            for (std::size_t i = 0; i < pool.end(); ++i) values[i] += amount;
        }
    }
};

template <class T>
WICK_INLINE void prefetch(const T& object) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t byte = 0; byte < sizeof object; byte += cache_line)
        WICK_PREFETCH(reinterpret_cast<const char*>(&object) + byte);
}

/// A layer together with its instance, as of one step: what the stages of a step and the kernels are given.
/// It only refers to them, and is made for the length of a call. `State` is `LayerState`, const or not.
template <class State>
struct BasicLayerRef {
    const InstanceState& instance;
    const Step& step;
    State& state;

    operator BasicLayerRef<const LayerState>() const
        requires(!std::is_const_v<State>)
    {
        return {instance, step, state};
    }

    [[nodiscard]] auto& pool() const { return state.pool; }

    /// The step's start and end, as birth times are counted.
    [[nodiscard]] float before() const { return static_cast<float>(step.begin - state.progress.epoch); }
    [[nodiscard]] float now() const { return static_cast<float>(step.end - state.progress.epoch); }

    [[nodiscard]] bool is_alive(std::size_t slot) const {
        return now() - pool().column(birth_column)[slot] < pool().column(lifespan_column)[slot];
    }

    [[nodiscard]] bool emitting() const {
        return !instance.stopped && step.end < state.progress.emission_end;
    }
    [[nodiscard]] bool finished() const { return pool().alive() == 0 && !emitting(); }

    [[nodiscard]] HookInputs hook_inputs() const {
        return {step.end, &step.to, instance.parameters.data(), state.space, state.seed};
    }

    /// The same layer as of another step.
    [[nodiscard]] BasicLayerRef during(const Step& other) const { return {instance, other, state}; }
};

using LayerRef = BasicLayerRef<LayerState>;
using LayerView = BasicLayerRef<const LayerState>;

/// Removes up to `count` of the newest particles, without events. Returns how many.
inline std::size_t remove_newest(const LayerRef& layer, std::size_t count) {
    Pool& pool = layer.pool();
    count = least(count, pool.alive());
    std::size_t end = pool.end();
    for (std::size_t removed = 0; removed < count && end > 0;) removed += layer.is_alive(--end) ? 1U : 0U;
    pool.set_occupancy({end, pool.alive() - count});
    return count;
}

} // namespace wick::detail
