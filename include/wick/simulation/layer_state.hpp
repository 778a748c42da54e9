#pragma once

#include "../core/hook_inputs.hpp"
#include "../hooks/needs.hpp"
#include "event_buffer.hpp"
#include "instance_state.hpp"
#include "prefetch.hpp"
#include "remote.hpp"

#include <vector>

#include "../hide_macros.hpp"

namespace wick::detail {

struct PopulationState {
    std::size_t wanted = 0;         ///< In the last step, as far as the capacity goes.
    std::size_t shortfall = 0;      ///< By how many it was more than that.
    std::size_t ceiling = SIZE_MAX; ///< What a world's budget leaves for it.
    double next_seeding = 0;        ///< The time until which it may only grow by ordinary births.
    float mean_life = 0;
    bool is_cut = false; ///< A budget has taken from it, and it has not yet grown back.
};

/// How far a layer has run. A restart resets it.
struct Progress {
    /// Birth times are floats that count from here. It follows the clock, which keeps them precise.
    double epoch = 0;
    /// In closed form, a particle's stored state is that of its birth or of this time, whichever is later.
    float anchor = -forever;
    std::uint32_t next_id = 0;
    double emission_end = 0;
    std::uint64_t dropped = 0;
    PopulationState population{};

    // For thinning.
    double lit_until = -forever; ///< The end of the longest life that it has kept.
    float kept_share = 1;        ///< Of the latest births, on average.
    float parents_share = 1;     ///< How much of the full effect its parents are.

    // For a ribbon.
    double flows_until = 0;      ///< The end of the last stretch in which the emitter ran.
    std::uint32_t gaps = 0;      ///< How often it has started again after a stop.
    bool tells_of_flows = false; ///< A hook has called `EmitContext::flows`.

    [[nodiscard]] bool has_anchor() const { return anchor > -forever; }
};

/// The most work that a layer does at once, whatever its policy asks for.
struct Effort {
    std::uint64_t births; ///< In a step, before it skips to the last.
    /// Calls of the spawn kernel, which costs as much for one as for a batch, before it gives up exact order.
    std::uint64_t blocks;
    std::uint32_t steps;    ///< To bring a population to its steady state.
    std::uint32_t contacts; ///< In a step, of all its particles together.
};

/// Births beyond its capacity that even a small emitter, or effect, may run in one step.
inline constexpr std::uint64_t spare_births = 65536;

/// The contacts that the layers of an effect share in one step.
inline constexpr std::uint32_t shared_contacts = 1U << 23;

/// What a layer of an effect keeps for the layers that it feeds, or for its material.
struct LayerRole {
    bool is_ribbon = false;
    bool is_fed = false;
    bool leaves_trails = false;
    bool leaves_ribbons = false;
    bool hands_on_bursts = false;
    bool keep_quality = false;
};

/// What the `spawn` hooks gave for the next few ids. A small emitter needs only a lane or two of the batch
/// that they fill, and keeps the others for its next steps.
struct Drafts {
    enum Row : std::uint8_t { position = 0, velocity = 3, lifespan = 6, inherit = 7, rows = 8 };

    std::uint32_t first_id = 0;
    std::uint32_t count = 0;
    std::array<float, (rows + 1) * widest_batch> words{}; ///< A batch can be loaded from any place in a row.

    [[nodiscard]] bool holds(std::uint32_t id, std::size_t births) const {
        return std::uint64_t{id - first_id} + births <= count;
    }
    /// For an id that it holds.
    [[nodiscard]] std::size_t left_from(std::uint32_t id) const { return count - (id - first_id); }
    [[nodiscard]] WICK_INLINE float* at(std::size_t row, std::uint32_t id) {
        return words.data() + row * widest_batch + (id - first_id);
    }
    void forget() { count = 0; }
};

/// While an emitter stands still, where a particle starts does not depend on when. So a batch of drafts is
/// laid in the free slots of the pool at once, and each birth only adds its time and lifespan.
struct LaidBirths {
    std::uint32_t moves = 0; ///< The instance's at the time.
    std::uint32_t first_id = 0;
    std::uint32_t end_id = 0;
    std::array<float, widest_batch> lifespans{};
};

/// What one policy remembers in one instance. An emitter has one of these, and a play of an effect one for
/// each layer. It holds no clock, place or control: those are the instance's. It is all the memory that a
/// play needs, so a world keeps it for the next.
struct LayerState {
    // What drawing reads comes first, in as few lines of the cache as it can.
    Remote* remote = nullptr; ///< Its play owns it.
    std::uint32_t away = 0;   ///< How many are alive only in `remote`, as far as their lifespans tell.
    Pool pool;
    Seed seed;
    Space space;
    bool leaves_trails;
    bool is_linked;     ///< It is fed, or leaves trails.
    bool muted = false; ///< See `Muted`.
    bool holds_newborn; ///< See `EmitterSettings::draw_at_least_once`.
    bool keep_quality;
    bool only_ages = false; ///< In a step nothing happens to its particles, but that some die unwatched.
    bool has_bare_births = false; ///< Neither its policy nor its settings add to a birth.
    bool is_tinted = false;       ///< Its controls have a tint.
    bool away_take_room = true;   ///< Not if they may have died unseen.
    Traits traits;
    Progress progress;
    EventSettings recorded;
    Effort effort;
    std::uint64_t work = 0;      ///< Counts the particles that kernels were given. Only differences matter.
    std::size_t death_count = 0; ///< How many of the pool's death times are of this step.
    std::vector<StateBlock> states; ///< Of the emit hooks.
    EventBuffer events;
    LayerControls controls;
    LaidBirths laid;
    Drafts drafts; ///< Last, since few steps read it.

    LayerState(const Traits& policy, const EmitterSettings& settings, const LayerRole& role = {})
        : pool{{.capacity = least(settings.capacity, max_capacity),
                .data_words = policy.data_words,
                .has_previous = settings.interpolate && !policy.closed_form,
                .has_heading = settings.keep_heading,
                .has_strands = role.is_ribbon || role.leaves_ribbons,
                .has_offsets = role.is_ribbon,
                .has_displacements = role.leaves_trails && !policy.closed_form,
                .has_bursts = role.hands_on_bursts,
                .has_frames = settings.keep_orientation,
                .has_tints = settings.tinted_bursts,
                .has_death_times = policy.replaces_dead}},
          seed{settings.seed},
          space{settings.space},
          leaves_trails{role.leaves_trails},
          is_linked{role.is_fed || role.leaves_trails},
          holds_newborn{settings.draw_at_least_once},
          keep_quality{role.keep_quality},
          traits{policy},
          recorded{settings.events},
          states(policy.state_blocks),
          events{least(settings.events.capacity, max_capacity)} {
        only_ages = traits.closed_form && !watches_deaths();
        has_bare_births = traits.data_words == 0 && !traits.sets_out() && !asks_for(EventType::birth);
        set_effort_alone();
    }

    /// `spare` is its share of `spare_births`, and `contacts` of `shared_contacts`.
    void set_effort(std::uint64_t spare, std::uint32_t steps, std::uint32_t contacts) {
        const std::uint64_t room = pool.capacity();
        const std::uint64_t births = 2 * room + 2 * least(room, 2 * spare) + spare;
        effort = {births + least<std::uint64_t>(events.capacity(), births),
                  least(room, room / 16 + spare) + spare, steps, contacts};
    }

    /// For an emitter, which has no other layers to share with.
    void set_effort_alone() {
        constexpr std::size_t particle_steps = std::size_t{1} << 27;
        const auto steps = limit<std::size_t>(particle_steps / (pool.capacity() + 1), 128, 1200);
        set_effort(spare_births, static_cast<std::uint32_t>(steps), UINT32_MAX);
    }

    [[nodiscard]] std::size_t alive() const { return pool.alive() + away; }
    /// How much of the capacity is taken.
    [[nodiscard]] std::size_t taken() const { return pool.alive() + (away_take_room ? away : 0); }

    /// Whether a newborn is complete once it has been placed.
    [[nodiscard]] bool places_only() const {
        return WICK_LIKELY(has_bare_births && !pool.has_extras() && !progress.has_anchor());
    }

    void set_controls(const LayerControls& given) {
        controls = given;
        is_tinted = !same_bits<glm::vec4>(given.tint, {1, 1, 1, 1});
    }

    /// Whether its settings ask for a type of event.
    [[nodiscard]] bool asks_for(EventType type) const {
        if (recorded.capacity == 0) return false;
        if (type == EventType::birth) return recorded.births;
        if (type == EventType::death) return recorded.deaths;
        return type != EventType::collision || recorded.collisions;
    }

    [[nodiscard]] bool records(EventType type) const { return asks_for(type) && !muted; }
    /// If so, each of the dead is marked vacant in the step of its death, so that it is reported once.
    [[nodiscard]] bool watches_deaths() const { return traits.replaces_dead || asks_for(EventType::death); }

    /// For when the seed or a module changes.
    void forget_drafts() {
        drafts.forget();
        pool.forget_laid();
    }

    void clear() {
        pool.set_occupancy({});
        if (remote != nullptr) remote->clear();
        away = 0;
        events.clear();
        forget_drafts();
        progress.lit_until = -forever;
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
        if (remote != nullptr) remote->shift(offset);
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

WICK_INLINE void prefetch_for_drawing(const InstanceState& instance, const LayerState& state) {
    prefetch_bytes<3 * line_bytes>(&instance);
    WICK_PREFETCH(&instance.is_tinted);
    prefetch_bytes<2 * line_bytes>(&state);
    WICK_PREFETCH(&state.progress.anchor);
}

WICK_INLINE void prefetch_for_step(const LayerState& state) {
    prefetch_bytes<sizeof(LayerState) - sizeof(Drafts)>(&state);
}

inline constexpr Vec3 zero_vector{0, 0, 0};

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

    [[nodiscard]] glm::vec4 tint() const {
        return state.is_tinted ? mul(instance.tint, state.controls.tint) : instance.tint;
    }
    [[nodiscard]] float quality() const { return state.keep_quality ? 1 : instance.quality; }
    [[nodiscard]] float rate_scale() const {
        return state.controls.enabled
                   ? least(mul(instance.rate_scale, state.controls.rate_scale), largest_usable)
                   : 0;
    }

    [[nodiscard]] bool emitting() const {
        return !instance.stopped && step.end < state.progress.emission_end;
    }
    [[nodiscard]] bool finished() const { return state.alive() == 0 && !emitting(); }

    [[nodiscard]] HookInputs hook_inputs() const {
        const bool local = state.space == Space::local;
        return {.time = step.end,
                .transform = &step.to,
                .parameters = instance.parameters.data(),
                .velocity = local ? &zero_vector : &step.velocity,
                .origin = local ? &zero_vector : &instance.origin,
                .space = state.space,
                .seed = state.seed,
                .host = &instance.host};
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

#include "../restore_macros.hpp"
