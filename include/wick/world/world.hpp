#pragma once

#include "budget.hpp"
#include "drawer.hpp"
#include "effect.hpp"
#include "instance.hpp"
#include "snapshot.hpp"

namespace wick {

/// Plays many effects at once, and draws them in few calls.
///
/// Pools are reused, so a play allocates only if it finds none free. `update` never allocates, and `write`
/// only when it has more to order than ever before. A call that runs out of memory changes nothing.
/// One thread at a time may use a world; to use more, give `update` and `write` a parallel-for.
class World {
public:
    explicit World(const WorldSettings& settings = {}) : state_{settings} {
        state_.settings.max_instances = detail::least(settings.max_instances, max_capacity);
        state_.settings.max_events = detail::least(settings.max_events, max_capacity);
        state_.settings.wake_steps = detail::most<std::size_t>(settings.wake_steps, 2);
        events_.reserve(state_.settings.max_events);
    }

    /// Starts an instance, which ends by itself when it has finished. If the play is refused, `stats()`
    /// says why and the handle is stale. This is the only call that a hook may make on its own world.
    Handle play(const Effect& effect, const PlayOptions& options = {}) {
        const detail::SpinLock::Held held{play_lock_};
        if (effect.error() ||
            !detail::is_usable(BurstOptions{
                options.position, options.direction, options.rotation, {}, options.tint, options.scale})) {
            ++state_.totals.refused.error;
            return {};
        }
        if (table_.playing().size() >= state_.settings.max_instances) {
            ++state_.totals.refused.max_instances;
            return {};
        }
        detail::EffectMemory& memory = memory_for(effect);
        cache_.reserve_idle(memory, 1);
        reserve_lists();

        std::unique_ptr<detail::Play> fresh = detail::PlayCache::take(memory);
        fresh->start(options,
                     options.seed.value_or(detail::derive_seed(state_.settings.seed, state_.plays++)),
                     state_.origin);
        detail::self_check(fresh.get());
        return table_.add(std::move(fresh));
    }

    [[nodiscard]] Instance operator[](Handle handle) { return Instance{table_.find(handle), state_}; }
    [[nodiscard]] ConstInstance operator[](Handle handle) const { return ConstInstance{table_.find(handle)}; }

    /// Runs `dt` seconds, times the time scale. A dt of 0 is a pause. The result does not depend on the
    /// parallel-for.
    template <ParallelFor Parallel = Serial>
    void update(float dt, const Parallel& parallel_for = {}) {
        events_.clear();
        if (dt == 0)
            for (detail::Play* play : table_.playing()) play->effect.instance.settle();
        if (!detail::is_step(dt)) return;
        const float scaled = detail::least(detail::mul(dt, state_.time_scale), detail::largest);
        state_.clock += static_cast<double>(scaled);
        const std::span<detail::Play* const> playing = table_.playing();
        detail::Workers{parallel_for}.for_ranges(playing.size(), [&](std::size_t first, std::size_t end) {
            detail::update_plays(playing.subspan(first, end - first), scaled);
        });
        if (state_.wakes_gradually()) wake_some(playing, scaled);
        gather_events();
        state_.totals.dropped.budget += budget_.enforce(table_.playing(), state_.settings.budget);
        end_plays([](const detail::Play& play) { return play.is_over(); });
        self_check();
    }

    /// Writes what `view` sees, and the runs to draw it in, in order. `size()` is enough room in both; what
    /// does not fit is left out. In 3D, alpha-blended particles come first, from far to near, and then one
    /// run for each additive material. In 2D the order is by layer, and then by play.
    ///
    /// Ribbons, and facings other than `camera`, become the billboards that look most like them.
    /// A `moment` below 1 shows that share of the way through the last update.
    template <ParallelFor Parallel = Serial>
    Written write(std::span<Billboard> billboards, std::span<Run> runs, const View& view, float moment = 1,
                  const Parallel& parallel_for = {}) {
        return drawer_.draw({table_.playing(), view, moment, detail::Workers{parallel_for}},
                            detail::BillboardFormat{billboards}, runs);
    }

    /// The same as quads of four vertices, which show every facing and ribbon exactly. Runs count quads.
    template <ParallelFor Parallel = Serial>
    Written write(std::span<Vertex> vertices, std::span<Run> runs, const View& view, float moment = 1,
                  const Parallel& parallel_for = {}) {
        return write(vertices, runs, view, detail::KeepVertex{}, moment, parallel_for);
    }

    /// The same in the game's own vertex type. `make` may be called from several threads at once.
    template <VertexMaker Make, ParallelFor Parallel = Serial>
    Written write(std::span<detail::VertexOf<Make>> vertices, std::span<Run> runs, const View& view,
                  const Make& make, float moment = 1, const Parallel& parallel_for = {}) {
        return drawer_.draw({table_.playing(), view, moment, detail::Workers{parallel_for}},
                            detail::QuadFormat<Make>{vertices, make}, runs);
    }

    /// The events of the last update, in order of play, layer and time. Playing does not invalidate them.
    [[nodiscard]] std::span<const WorldEvent> events() const { return events_; }

    /// Of the instances that were played with a `reach`, puts to sleep those that cannot reach into sight,
    /// and wakes the others.
    void sleep_outside(const View& view) {
        for (detail::Play* play : table_.playing()) {
            if (!detail::is_usable(play->reach)) continue;
            const detail::InstanceState& instance = play->effect.instance;
            if (view.sees(instance.target.position, detail::mul(play->reach, instance.size_scale())))
                play->wake(state_.wakes_gradually());
            else
                play->sleep();
        }
        self_check();
    }

    /// Multiplies the time that passes for every instance. 0 pauses the world.
    void set_time_scale(float scale) {
        if (detail::is_usable(scale)) state_.time_scale = detail::most(scale, 0.0f);
    }

    /// Adds `offset` to every instance, particle and event. Places in effects stay as they are, unless
    /// `WorldSettings::shift_places` is set.
    void shift_origin(Vec3 offset) {
        if (!detail::is_usable(offset)) return;
        if (state_.settings.shift_places) state_.origin += offset;
        for (detail::Play* play : table_.playing()) {
            play->effect.instance.shift_origin(offset);
            play->effect.instance.origin = state_.origin;
            for (detail::LayerState& state : play->effect.layers) state.shift_origin(offset);
        }
        for (WorldEvent& event : events_) event.position = offset + event.position;
        self_check();
    }

    /// Makes each instance of `old` an instance of `fresh`, with the same handle, controls, seed and time.
    /// Those that were stopped finish as they are. Does nothing if `fresh` has an error.
    void replace(const Effect& old, const Effect& fresh) {
        replace_where([&](const detail::EffectPlan& plan) { return &plan == old.plan_.get(); }, fresh);
    }

    /// Ends every instance at once. Their pools stay for the next plays, until `shrink_to_fit`.
    void clear() {
        end_plays([](const detail::Play& /*play*/) { return true; });
        events_.clear();
        self_check();
    }

    /// Makes pools for `instances` plays of `effect` at the same time, and the room to draw them all full, so
    /// that those allocate nothing.
    void reserve(const Effect& effect, std::size_t instances) {
        if (effect.error()) return;
        instances = detail::least(instances, state_.settings.max_instances);
        detail::EffectMemory& memory = memory_for(effect);
        cache_.reserve(memory, instances);
        reserve_lists();
        if (instances <= memory.promised) return;
        detail::DrawLoad load = promised_;
        load.add(*memory.plan, instances - memory.promised);
        drawer_.reserve(load);
        promised_ = load;
        memory.promised = instances;
    }

    /// Frees all the memory that the instances that are playing do not use.
    void shrink_to_fit() {
        detail::Budget budget;
        budget.reserve(table_.playing().size(), state_.settings.budget);
        table_.shrink();
        budget_ = std::move(budget);
        cache_.shrink();
        drawer_ = {};
        promised_ = {};
        self_check();
    }

    /// Copies the parts of the pools that are in use, and all else that the world remembers.
    void save(Snapshot& snapshot) const {
        snapshot.handles_.reserve(table_.history().generations.size());
        snapshot.events_.reserve(events_.capacity());
        snapshot.plays_.reserve_for(table_.playing());

        snapshot.state_ = state_;
        snapshot.handles_ = table_.history();
        snapshot.events_ = events_;
        snapshot.plays_.save(table_.playing());
    }

    /// Goes back to a save. The same calls then give the same bits, events and handles as they did after it.
    /// Handles from before the save are valid again; those from after it must be forgotten.
    void restore(const Snapshot& snapshot) {
        if (!snapshot.state_) return;
        const WorldSettings& settings = snapshot.state_->settings;
        snapshot.plays_.prepare(cache_, settings.interpolate, table_.playing());
        table_.reserve(detail::most(cache_.made(), snapshot.handles_.generations.size()));
        budget_.reserve(cache_.made(), settings.budget);
        events_.reserve(settings.max_events);

        clear();
        state_ = *snapshot.state_;
        events_ = snapshot.events_;
        table_.restore(snapshot.handles_);
        snapshot.plays_.restore(cache_, settings.interpolate, table_);
        self_check();
    }

    /// The particles of the instances that are awake.
    [[nodiscard]] std::size_t size() const { return detail::count_awake(table_.playing()); }

    /// Seconds since construction, as scaled.
    [[nodiscard]] double time() const { return state_.clock; }

    [[nodiscard]] WorldStats stats() const {
        WorldStats stats = state_.totals;
        stats.instances = table_.playing().size();
        stats.particles = size();
        for (const detail::Play* play : table_.playing()) {
            stats.asleep += play->asleep ? 1U : 0U;
            add_counts(*play, stats);
        }
        return stats;
    }

private:
    friend const char* broken_invariant(const World& world) {
        return detail::broken_invariant(world.table_, world.cache_);
    }

    void self_check() const {
        if constexpr (detail::checks_invariants) detail::assert_sound(broken_invariant(*this));
    }

    detail::EffectMemory& memory_for(const Effect& effect) {
        return cache_.memory_for(effect.plan_, state_.settings.interpolate);
    }

    /// Sizes the lists for all the plays that exist, so that none grows when an idle one is used.
    void reserve_lists() {
        table_.reserve(cache_.made());
        budget_.reserve(cache_.made(), state_.settings.budget);
    }

    template <std::predicate<const detail::EffectPlan&> Chosen>
    void replace_where(const Chosen& chosen, const Effect& fresh) {
        const auto changes = [&](const detail::Play* play) {
            return play->effect.plan != fresh.plan_.get() && !play->effect.instance.stopped &&
                   chosen(*play->effect.plan);
        };
        const std::span<detail::Play* const> playing = table_.playing();
        const auto count = static_cast<std::size_t>(std::count_if(playing.begin(), playing.end(), changes));
        if (fresh.error() || count == 0) return;
        detail::EffectMemory& memory = memory_for(fresh);
        cache_.reserve_idle(memory, count);
        reserve_lists();

        for (detail::Play* play : playing) {
            if (!changes(play)) continue;
            cache_.reserve_idle(memory, 1); // A hook may have played one.
            std::unique_ptr<detail::Play> spare = detail::PlayCache::take(memory);
            const double time = play->time();
            play->swap_effects(*spare);
            detail::PlayCache::put_back(std::move(spare));
            play->seek(time);
        }
        self_check();
    }

    static void add_counts(const detail::Play& play, WorldStats& stats) {
        stats.dropped.capacity += play.dropped + play.effect.dropped();
        stats.overflowed.capacity += play.overflowed + play.effect.overflowed();
    }

    template <std::predicate<const detail::Play&> Ends>
    void end_plays(const Ends& ends) {
        table_.remove_if(ends, [this](std::unique_ptr<detail::Play> play) {
            add_counts(*play, state_.totals);
            detail::PlayCache::put_back(std::move(play));
        });
    }

    void wake_some(std::span<detail::Play* const> playing, float dt) const {
        const auto first = std::find_if(playing.begin(), playing.end(),
                                        [](const detail::Play* play) { return play->waking; });
        if (first == playing.end()) return;
        std::size_t steps =
            detail::most(state_.settings.wake_steps,
                         detail::FastForward::frames_to_gain(detail::mul(dt, (*first)->time_scale)));
        for (detail::Play* play : playing)
            if (play->waking && steps > 0) play->catch_up(steps);
    }

    void gather_events() {
        for (detail::Play* play : table_.playing()) {
            detail::RunningEffect& effect = play->effect;
            for (std::size_t layer = 0; play->stepped && layer < effect.layers.size(); ++layer) {
                const detail::LayerPlan& plan = effect.plan->plans[layer];
                if (plan.settings.events.capacity == 0) continue;
                detail::EventBuffer& buffer = effect.layers[layer].events;
                for (const Event& event : buffer.records())
                    if (plan.reported.capacity > 0 &&
                        (event.type != EventType::death || plan.reported.deaths))
                        report({event, play->handle, layer}, *play);
                buffer.clear();
            }
        }
    }

    void report(WorldEvent event, const detail::Play& play) {
        event.time = state_.clock - (play.time() - event.time) / static_cast<double>(play.time_scale);
        if (events_.size() < state_.settings.max_events)
            events_.push_back(event);
        else
            ++state_.totals.overflowed.max_events;
    }

    detail::WorldState state_;
    std::vector<WorldEvent> events_;
    detail::PlayCache cache_;
    detail::PlayTable table_;
    detail::SpinLock play_lock_; ///< For hooks that play, on several threads.
    detail::Budget budget_;
    detail::Drawer drawer_;
    detail::DrawLoad promised_; ///< What `reserve` has been asked for.
};

} // namespace wick
