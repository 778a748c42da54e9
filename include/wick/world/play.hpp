#pragma once

#include "fast_forward.hpp"
#include "types.hpp"
#include "world_state.hpp"

#include "../hide_macros.hpp"

namespace wick::detail {

struct EffectMemory;

/// A sleeper is not checked for having finished more often than this, in seconds.
inline constexpr double sleeper_check_interval = 1;

/// How many births one layer has dropped.
struct LayerDrops {
    std::uint64_t count = 0;
    LayerName name{};
};

/// What a world knows of one play, apart from the running effect. It is plain data, which a snapshot copies.
struct PlayState {
    Handle handle{};
    std::uint64_t seed = 0;
    int priority = 0;
    float reach = forever;
    float time_scale = 1;
    double owed = 0;       ///< Seconds that have passed while asleep, or a prewarm that has not yet been run.
    double next_check = 0; ///< What `owed` must reach before a sleeper is checked for having finished.
    bool keep = false;
    bool asleep = false;
    bool waking = false;  ///< It is asleep only until it has caught up.
    bool stepped = false; ///< In the last update.
    /// That update left it with no events and some particles, so the world need not look at it again.
    bool is_quiet = false;
    /// From before the last restart, for the world's totals.
    std::uint64_t dropped = 0;
    std::uint64_t overflowed = 0;

    double stopped_at = 0; ///< On its own clock, if it has been stopped.
};

/// One play of an effect: what a handle names. It adds to a running effect what only a world gives it, such
/// as a time scale and sleep. It never moves in memory, and when it ends it waits for the effect's next play.
struct Play : PlayState {
    RunningEffect effect;
    EffectMemory* home;       ///< Where it waits.
    LayerDrops earlier_drops; ///< The worst from before the last restart.

    Play(const EffectPlan& plan, bool interpolate, EffectMemory& memory)
        : effect{plan, interpolate}, home{&memory} {}

    [[nodiscard]] double time() const { return effect.instance.time() + owed; }
    [[nodiscard]] bool is_over() const { return (!keep || effect.instance.stopped) && effect.finished(); }
    [[nodiscard]] LayerDrops worst_drops() const {
        LayerDrops worst = earlier_drops;
        for (std::size_t i = 0; i < effect.layers.size(); ++i)
            if (const std::uint64_t count = effect.dropped_by(i); count > worst.count)
                worst = {count, LayerName{effect.shared_plan->plans[i].label}};
        return worst;
    }

    /// An instance that did not run in the last update has nothing to show between two states.
    [[nodiscard]] float moment_for(float moment) const { return stepped ? moment : 1; }

    /// Returns how many of the parameters it did not take.
    std::size_t start(const PlayOptions& options, std::uint64_t own_seed, const WorldState& world) {
        static_cast<PlayState&>(*this) = {
            .seed = own_seed, .priority = options.priority, .reach = options.reach, .keep = options.keep};
        InstanceState& instance = effect.instance = {.quality = world.quality, .origin = world.origin};
        instance.host.own = options.user_data;
        join(world);
        if (options.direction)
            instance.rotate_to(Rotation::toward(*options.direction));
        else if (options.rotation)
            instance.rotate_to(*options.rotation);
        if (options.position) instance.teleport(*options.position);
        instance.set_tint(options.tint);
        instance.set_scale(options.axis_scale * options.scale);
        earlier_drops = {};
        effect.reset_controls();
        effect.start_layers(seed);
        std::size_t ignored = 0;
        for (const PlayParameters::Entry& entry : options.parameters.entries())
            if (!effect.set_parameter(entry.key, entry.value)) ++ignored;
        owed = effect.shared_plan->prewarm;
        return ignored;
    }

    /// Lets its hooks reach the world that it now plays in.
    void join(const WorldState& world) {
        effect.instance.host.worlds = world.settings.user_data;
        effect.instance.host.surroundings = &world.surroundings;
    }

    void stop() {
        catch_up();
        if (!std::exchange(effect.instance.stopped, true)) stopped_at = time();
        next_check = sleeper_check_interval;
    }

    /// `next` is the play that will be updated after this one, if that is known.
    WICK_INLINE void update(float dt, const Play* next) {
        const float own = mul(dt, time_scale);
        if (WICK_UNLIKELY(asleep || !(own > 0))) {
            wait(own);
            return;
        }
        if (owed > 0) [[unlikely]]
            catch_up();
        stepped = true;
        is_quiet = false;
        effect.instance.host.world_pace = 1 / most(time_scale, 1e-6f);
        is_quiet = effect.step(own, WICK_LIKELY(next != nullptr && !next->asleep) ? &next->effect : nullptr);
    }

    /// Runs the time that is owed, as if the emitter had been all along where it is now. A move that a
    /// sleeper has been given counts as made, but one after a play is left for the step that follows its
    /// prewarm. It stops when it has used up `steps`.
    WICK_COLD void catch_up(std::size_t& steps) {
        if (owed > 0) {
            InstanceState& instance = effect.instance;
            if (asleep) instance.settle();
            const Transform target = std::exchange(instance.target, instance.step.to);
            instance.host.world_pace = 0;
            owed = FastForward{effect, owed}.run(steps);
            instance.aim_at(target);
            stepped = false;
        }
        if (waking && owed == 0) asleep = waking = false;
    }

    void catch_up() {
        std::size_t steps = SIZE_MAX;
        catch_up(steps);
    }

    void sleep() {
        if (!asleep) next_check = sleeper_check_interval;
        asleep = true;
        waking = false;
    }

    /// `gradually` leaves the catching up to the world's next updates.
    void wake(bool gradually) {
        waking = asleep;
        if (!gradually || owed == 0) catch_up();
    }

    /// Goes back to time 0, and keeps the controls.
    void rewind() {
        earlier_drops = worst_drops();
        dropped += effect.dropped();
        overflowed += effect.overflowed();
        effect.instance.rewind();
        effect.start_layers(seed);
        owed = 0;
        next_check = sleeper_check_interval;
        stepped = false;
    }

    void restart() {
        rewind();
        effect.instance.restart();
        owed = effect.shared_plan->prewarm;
    }

    void seek(double seconds) {
        if (seconds < time()) rewind();
        owed = seconds - effect.instance.time();
        if (asleep || owed == 0) return;
        effect.instance.settle();
        catch_up();
    }

    /// Becomes a play of the effect of `spare`, at time 0, and leaves it the old layers.
    void swap_effects(Play& spare) {
        rewind();
        std::swap(effect, spare.effect);
        effect.instance = spare.effect.instance;
        std::swap(home, spare.home);
        effect.start_layers(seed);
        effect.take_controls(spare.effect);
    }

private:
    /// An update in which it takes no step, since it is asleep or its time stands still.
    void wait(float seconds) {
        stepped = is_quiet = false;
        if (!(seconds > 0)) {
            effect.instance.settle();
            return;
        }
        owed += static_cast<double>(seconds);
        if (owed >= next_check && !waking) check_sleeper();
    }

    /// A sleeper must run now and then to find that it has finished, unless it is known to emit for ever.
    WICK_COLD void check_sleeper() {
        const Step& last = effect.instance.step;
        double emits_for = 0;
        for (std::size_t i = 0; i < effect.layers.size() && last.number > 0; ++i)
            if (effect.layer(i).emitting())
                emits_for = most(emits_for, effect.layers[i].progress.emission_end - last.end);
        if (owed < emits_for) {
            next_check = emits_for;
            return;
        }
        catch_up();
        next_check = most(sleeper_check_interval, time() / 4);
    }
};

/// Updates the plays that have no layer on the GPU in turn, and fetches ahead. Each address is found in what
/// was fetched before: a play leads to its layers, and a layer to its pool. Returns whether all are quiet.
inline bool update_plays(std::span<Play* const> plays, float dt) {
    // A step reads a play up to the end of its instance, which follows a pointer and two vectors.
    constexpr std::size_t vector_bytes = sizeof(RunningEffect::layers); // NOLINT(bugprone-sizeof-container)
    constexpr std::size_t stepped_bytes =
        sizeof(PlayState) + sizeof(void*) + 2 * vector_bytes + sizeof(InstanceState);
    bool are_quiet = true;
    for (std::size_t i = 0; i < plays.size(); ++i) {
        if (WICK_LIKELY(i + 3 < plays.size())) prefetch_bytes<stepped_bytes>(plays[i + 3]);
        if (WICK_LIKELY(i + 2 < plays.size() && !plays[i + 2]->asleep))
            prefetch_for_step(plays[i + 2]->effect.layers.front());
        Play& play = *plays[i];
        const bool is_on_cpu = WICK_LIKELY(play.effect.remotes.empty());
        if (is_on_cpu) play.update(dt, i + 1 < plays.size() ? plays[i + 1] : nullptr);
        if (!is_on_cpu || !play.is_quiet) are_quiet = false;
    }
    return are_quiet;
}

} // namespace wick::detail

#include "../restore_macros.hpp"
