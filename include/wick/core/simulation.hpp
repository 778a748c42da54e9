#pragma once

#include "../math/random.hpp"
#include "../math/transform.hpp"
#include "event.hpp"
#include "pool.hpp"
#include "settings.hpp"

#include <array>
#include <vector>

namespace wick::detail {

/// What the engine needs to know of a policy.
struct Traits {
    std::size_t data_words = 0;
    std::size_t state_blocks = 0;
    bool emits = false;
    bool replaces_dead = false;
    /// Motion has a formula: particles keep their starting state, and are moved only on output.
    bool closed_form = true;
};

/// Scales are kept within a million, so that their products with the largest settings still fit a float.
inline float limit_scale(float scale) { return limit(scale, -1e6f, 1e6f); }

/// A unit of storage for the `State` of emit hooks.
struct alignas(16) StateBlock {
    std::array<std::byte, 16> bytes;
};

/// How far an emitter has run. A restart resets it.
struct Progress {
    double clock = 0;
    double emission_end = 0;
    /// The floats below, and birth times, count from here. It follows the clock, which keeps them precise.
    double epoch = 0;
    float before = 0; ///< The start of the last step.
    float now = 0;    ///< Its end.
    float dt = 0;     ///< Its length.
    float anchor =
        -forever; ///< In closed form, a particle's stored state is that of its birth or of this time.
    std::uint32_t steps = 0;
    std::uint32_t next_id = 0;
    std::uint32_t strand = 0; ///< Counts teleports, which break a ribbon.
    std::uint64_t dropped = 0;
    std::uint64_t shortfall = 0; ///< By how many the population exceeded the capacity in the last step.
    /// Whether a particle has had a tint or scale of its own. Output goes by this and not by the pool, which
    /// keeps its columns when it is reused or restored, because the two billboard loops round differently.
    bool has_looks = false;
    bool stopped = false;
    bool placed = false; ///< Whether there is a position for a move to sweep from.
    bool turned = false; ///< The same for rotation.
};

/// What the game has set. A restart keeps it.
struct Controls {
    Transform previous; ///< At the start of the last step.
    Transform reached;  ///< At its end.
    Transform target;   ///< At the end of the next.
    Vec3 velocity;      ///< Over the last step.
    glm::vec4 tint{1, 1, 1, 1};
    float rate_scale = 1;
    std::array<float, parameter_count> parameters{};
    Seed seed;
};

/// All that an emitter remembers apart from its policy, and the controls that need no kernel.
/// Each control ignores a value that is not finite.
struct Simulation {
    Pool pool;
    Progress progress;
    Controls controls;
    Traits traits;
    Space space;
    EventSettings recorded;
    std::size_t vacancy_count = 0;
    std::vector<StateBlock> states;
    EventBuffer events;

    Simulation(const Traits& policy, const EmitterSettings& settings, bool has_strands = false)
        : pool{{.capacity = least(settings.capacity, max_capacity),
                .data_words = policy.data_words,
                .has_previous = settings.interpolate && !policy.closed_form,
                .has_strands = has_strands,
                .has_looks = settings.tinted_bursts,
                .has_vacancies = policy.replaces_dead,
                .has_spare = !policy.closed_form}},
          traits{policy},
          space{settings.space},
          recorded{settings.events},
          states(policy.state_blocks),
          events{least(settings.events.capacity, max_capacity)} {
        controls.seed = Seed{settings.seed};
    }

    [[nodiscard]] bool records(EventType type) const {
        if (recorded.capacity == 0) return false;
        if (type == EventType::birth) return recorded.births;
        if (type == EventType::death) return recorded.deaths;
        return type != EventType::collision || recorded.collisions;
    }

    [[nodiscard]] bool watches_deaths() const { return traits.replaces_dead || records(EventType::death); }
    [[nodiscard]] bool emitting() const {
        return !progress.stopped && progress.clock < progress.emission_end;
    }
    [[nodiscard]] bool finished() const { return pool.alive == 0 && !emitting(); }

    [[nodiscard]] bool is_alive(std::size_t slot) const {
        return progress.now - pool.column(birth_column)[slot] < pool.column(lifespan_column)[slot];
    }

    /// What the emitter's scale does to sizes. Depth is left out, so that 2D and 3D agree.
    [[nodiscard]] float size_scale() const {
        return (std::abs(controls.reached.scale.x) + std::abs(controls.reached.scale.y)) / 2;
    }

    void move_to(Vec3 position) {
        if (!progress.placed)
            teleport(position);
        else if (is_usable(position))
            controls.target.position = position;
    }

    void teleport(Vec3 position) {
        if (!is_usable(position)) return;
        controls.target.position = position;
        controls.previous = controls.reached = controls.target;
        controls.velocity = {};
        progress.placed = true;
        ++progress.strand;
    }

    void rotate_to(const Rotation& rotation) {
        if (!is_usable(rotation)) return;
        controls.target.rotation = nearest(rotation, controls.reached.rotation);
        if (!progress.turned)
            controls.previous.rotation = controls.reached.rotation = controls.target.rotation;
        progress.turned = true;
    }

    void set_scale(Vec3 scale) {
        if (!is_usable(scale)) return;
        controls.previous.scale = controls.reached.scale = controls.target.scale =
            glm::vec3{limit_scale(scale.x), limit_scale(scale.y), limit_scale(scale.z)};
    }

    void set_tint(const glm::vec4& tint) {
        if (is_usable(tint)) controls.tint = tint;
    }

    void set_rate_scale(float scale) {
        if (is_usable(scale)) controls.rate_scale = most(scale, 0.0f);
    }

    void set_parameter(std::size_t index, float value) {
        if (index < parameter_count && is_usable(value)) controls.parameters[index] = value;
    }

    void clear() {
        pool.alive = 0;
        pool.set_end(0);
        events.clear();
    }

    /// The caller renews the `states`.
    void restart() {
        clear();
        events.overflowed = 0;
        states.resize(traits.state_blocks); // A move takes them away.
        progress = {.emission_end = traits.emits ? static_cast<double>(forever) : 0};
        controls.previous = controls.reached = controls.target;
        controls.velocity = {};
    }

    void reserve(std::size_t capacity) {
        PoolShape shape = pool.shape();
        shape.capacity = least(capacity, max_capacity);
        if (shape.capacity > pool.shape().capacity) pool.grow(shape);
    }

    void shift_origin(Vec3 offset) {
        if (!is_usable(offset)) return;
        for (Transform* t : {&controls.previous, &controls.reached, &controls.target})
            t->position = offset + t->position;
        events.shift(offset);
        if (space == Space::local) return;
        shift_columns(position_column, offset);
        if (pool.shape().has_previous) shift_columns(pool.shape().previous_column(), offset);
    }

    /// Removes up to `count` of the newest particles, without events. Returns how many.
    std::size_t remove_newest(std::size_t count) {
        count = least(count, pool.alive);
        std::size_t end = pool.end();
        for (std::size_t removed = 0; removed < count && end > 0;) removed += is_alive(--end) ? 1U : 0U;
        pool.set_end(end);
        pool.alive -= count;
        return count;
    }

private:
    void shift_columns(std::size_t first, Vec3 offset) const {
        for (const float amount : {offset.x, offset.y, offset.z}) {
            float* values = pool.column(first++);
            for (std::size_t i = 0; i < pool.end(); ++i) values[i] += amount;
        }
    }
};

WICK_INLINE void prefetch(const Simulation& sim) {
    for (std::size_t byte = 0; byte < sizeof sim; byte += 64)
        WICK_PREFETCH(reinterpret_cast<const char*>(&sim) + byte);
}

} // namespace wick::detail
