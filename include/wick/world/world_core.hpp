#pragma once

#include "budget.hpp"
#include "drawer.hpp"
#include "effect.hpp"
#include "gpu_layers.hpp"
#include "influences.hpp"
#include "instance_core.hpp"
#include "records.hpp"
#include "saved_world.hpp"

namespace wick::detail {

/// The state and the work of a `World`, which says what each call does.
class WorldCore final : public WorldCalls {
public:
    static std::unique_ptr<WorldCalls> make(const WorldSettings& settings, ReportInvariant report) {
        return std::make_unique<WorldCore>(settings, report);
    }

    WorldCore(const WorldSettings& settings, ReportInvariant report) : state_{settings}, report_{report} {
        state_.settings.max_instances = least(settings.max_instances, max_capacity);
        state_.settings.max_events = least(settings.max_events, max_capacity);
        state_.settings.wake_steps = most<std::size_t>(settings.wake_steps, 2);
        events_.reserve(state_.settings.max_events);
    }

    Handle play(const Effect& effect, const PlayOptions& options) override {
        const SpinLock::Held held{play_lock_};
        if (effect.error() || !is_usable(options.axis_scale) || options.parameters.has_overflowed() ||
            !is_usable(BurstOptions{
                options.position, options.direction, options.rotation, {}, options.tint, options.scale})) {
            ++state_.totals.refused.error;
            return {};
        }
        if (table_.playing().size() >= state_.settings.max_instances) {
            ++state_.totals.refused.max_instances;
            return {};
        }
        EffectMemory& memory = memory_for(effect);
        cache_.reserve_idle(memory, 1);
        reserve_lists();
        gpu_.attach_idle(memory, 1, state_, false);

        std::unique_ptr<Play> fresh = PlayCache::take(memory);
        state_.totals.ignored_parameters += fresh->start(
            options, options.seed.value_or(derive_seed(state_.settings.seed, state_.plays++)), state_);
        instances_.self_check(*fresh);
        return table_.add(std::move(fresh));
    }

    [[nodiscard]] FoundPlay find(Handle handle) const override {
        Play* found = table_.find(handle);
        return found != nullptr ? FoundPlay{found, &found->effect.instance, &instances_} : FoundPlay{};
    }

    void update(float dt, const Workers& workers) override {
        events_.clear();
        if (dt == 0) {
            for (Play* play : table_.playing()) play->effect.instance.settle();
            advance_influences(state_.surroundings, state_.clock, 0);
        }
        if (!is_step(dt)) return;
        const float scaled = least(mul(dt, state_.time_scale), largest);
        state_.clock += static_cast<double>(scaled);
        advance_influences(state_.surroundings, state_.clock, scaled);
        const std::span<Play* const> playing = table_.playing();
        std::atomic<bool> are_quiet{true};
        workers.for_ranges(playing.size(), [&](std::size_t first, std::size_t end) {
            if (!update_plays(playing.subspan(first, end - first), scaled))
                are_quiet.store(false, std::memory_order_relaxed);
        });
        if (gpu_) gpu_.update(playing, scaled);
        if (state_.wakes_gradually()) wake_some(playing, scaled);
        if (scaled > 0) end_influences(state_.surroundings);
        if (gpu_) gpu_.hand_over(table_.playing());
        const bool is_quiet =
            are_quiet.load(std::memory_order_relaxed) && table_.playing().size() == playing.size();
        if (!is_quiet) gather_events();
        const std::size_t cut = budget_.enforce(table_.playing(), state_.settings.budget);
        state_.totals.dropped.budget += cut;
        if (!is_quiet || cut > 0)
            end_plays([cut](const Play& play) { return (!play.is_quiet || cut > 0) && play.is_over(); });
        self_check();
    }

    Written write(const OutputBuffer& out, const WriteRequest& request) override {
        if (gpu_) gpu_.hand_over(table_.playing());
        return drawer_.draw({table_.playing(), request.view, request.options, request.workers}, out,
                            request.runs);
    }

    [[nodiscard]] std::span<const WorldEvent> events() const override { return events_; }

    void sleep_outside(std::span<const View> views) override {
        for (Play* play : table_.playing()) {
            if (!is_usable(play->reach)) continue;
            const InstanceState& instance = play->effect.instance;
            const auto sees = [&](const View& view) {
                return view.sees(instance.target.position, mul(play->reach, instance.size_scale()));
            };
            if (std::any_of(views.begin(), views.end(), sees))
                play->wake(state_.wakes_gradually());
            else
                play->sleep();
        }
        self_check();
    }

    void set_quality(float share) override {
        if (!is_usable(share)) return;
        state_.quality = limit(share, 0.0f, 1.0f);
        for (Play* play : table_.playing()) play->effect.instance.quality = state_.quality;
    }

    void set_gpu(std::shared_ptr<GpuCalls> gpu) override {
        gpu_.set(std::move(gpu), table_.playing(), cache_);
    }

    InfluenceHandle add(const ErasedInfluence& influence, const InfluenceOptions& options) override {
        return add_influence(state_.surroundings, influence, options);
    }

    void set(InfluenceHandle handle, const ErasedInfluence& influence) override {
        if (PlacedInfluence* found = find_influence(state_.surroundings, handle))
            found->influence = influence;
    }

    void move_to(InfluenceHandle handle, Vec3 position) override {
        if (PlacedInfluence* found = find_influence(state_.surroundings, handle);
            found != nullptr && is_usable(position))
            found->target = position;
    }

    void teleport(InfluenceHandle handle, Vec3 position) override {
        if (PlacedInfluence* found = find_influence(state_.surroundings, handle);
            found != nullptr && is_usable(position))
            found->place.position = found->origin = found->target = position;
    }

    void remove(InfluenceHandle handle) override {
        std::erase_if(state_.surroundings.influences,
                      [handle](const PlacedInfluence& one) { return one.handle == handle; });
    }

    [[nodiscard]] std::vector<InstanceRecord> instances() const override {
        std::vector<InstanceRecord> records;
        records.reserve(table_.playing().size());
        for (const Play* play : table_.playing()) records.push_back(record_of(*play));
        return records;
    }

    Handle resume(const InstanceRecord& record) override {
        if (!has_usable_times(record)) {
            ++state_.totals.refused.error;
            return {};
        }
        const Handle handle = play(record.effect, options_of(record));
        if (Play* resumed = table_.find(handle)) resume_from(record, *resumed);
        self_check();
        return handle;
    }

    void set_time_scale(float scale) override {
        if (is_usable(scale)) state_.time_scale = most(scale, 0.0f);
    }

    void shift_origin(Vec3 offset) override {
        if (!is_usable(offset)) return;
        if (state_.settings.shift_places) state_.origin += offset;
        shift_influences(state_.surroundings, offset);
        for (Play* play : table_.playing()) {
            play->effect.instance.shift_origin(offset);
            play->effect.instance.origin = state_.origin;
            for (LayerState& state : play->effect.layers) state.shift_origin(offset);
        }
        for (WorldEvent& event : events_) event.position = offset + event.position;
        self_check();
    }

    void replace(const Effect& old, const Effect& fresh) override {
        const auto changes = [&](const Play* play) {
            return play->effect.shared_plan == EffectAccess::plan_of(old).get() &&
                   !play->effect.instance.stopped;
        };
        const std::span<Play* const> playing = table_.playing();
        const auto count = static_cast<std::size_t>(std::count_if(playing.begin(), playing.end(), changes));
        if (fresh.error() || fresh == old || count == 0) return;
        EffectMemory& memory = memory_for(fresh);
        cache_.reserve_idle(memory, count);
        reserve_lists();
        gpu_.attach_idle(memory, count, state_, true);

        for (Play* play : playing) {
            if (!changes(play)) continue;
            cache_.reserve_idle(memory, 1); // A hook may have played one.
            gpu_.attach_idle(memory, 1, state_, true);
            std::unique_ptr<Play> spare = PlayCache::take(memory);
            const double time = play->time();
            play->swap_effects(*spare);
            PlayCache::put_back(std::move(spare));
            play->seek(time);
        }
        self_check();
    }

    void clear() override {
        end_plays([](const Play& /*play*/) { return true; });
        events_.clear();
        self_check();
    }

    void reserve(const Effect& effect, std::size_t instances) override {
        if (effect.error()) return;
        instances = least(instances, state_.settings.max_instances);
        EffectMemory& memory = memory_for(effect);
        cache_.reserve(memory, instances);
        reserve_lists();
        gpu_.attach_idle(memory, instances, state_, true);
        if (instances <= memory.promised) return;
        DrawLoad load = promised_;
        load.add(*memory.plan, instances - memory.promised);
        drawer_.reserve(load);
        promised_ = load;
        memory.promised = instances;
    }

    void shrink_to_fit() override {
        Budget budget;
        budget.reserve(table_.playing().size(), state_.settings.budget);
        table_.shrink();
        budget_ = std::move(budget);
        cache_.shrink();
        drawer_ = {};
        promised_ = {};
        self_check();
    }

    void save(Snapshot& snapshot) const override {
        if (!snapshot.saved_) snapshot.saved_ = std::make_unique<SavedWorld>();
        auto& saved = static_cast<SavedWorld&>(*snapshot.saved_);
        saved.handles.reserve(table_.history().generations.size());
        saved.events.reserve(events_.capacity());
        saved.plays.reserve_for(table_.playing());

        make_room(saved.state.surroundings.influences, state_.surroundings.influences.size());
        saved.state = state_;
        saved.is_filled = true;
        saved.handles = table_.history();
        saved.events = events_;
        saved.plays.save(table_.playing());
    }

    void restore(const Snapshot& snapshot) override {
        if (!snapshot.saved_) return;
        const auto& saved = static_cast<const SavedWorld&>(*snapshot.saved_);
        if (!saved.is_filled) return;
        const WorldSettings& settings = saved.state.settings;
        make_room(state_.surroundings.influences, saved.state.surroundings.influences.size());
        saved.plays.prepare(cache_, settings.interpolate, table_.playing());
        table_.reserve(most(cache_.made(), saved.handles.generations.size()));
        budget_.reserve(cache_.made(), settings.budget);
        events_.reserve(settings.max_events);

        clear();
        state_ = saved.state;
        events_ = saved.events;
        table_.restore(saved.handles);
        saved.plays.restore(cache_, settings.interpolate, table_, gpu_);
        for (Play* play : table_.playing()) {
            play->join(state_);
            gpu_.attach(play->effect);
        }
        self_check();
    }

    [[nodiscard]] std::size_t size() const override { return count_awake(table_.playing()); }

    [[nodiscard]] double time() const override { return state_.clock; }

    [[nodiscard]] WorldStats stats() const override {
        WorldStats stats = state_.totals;
        std::uint64_t worst_drops = state_.worst_drops;
        stats.instances = table_.playing().size();
        stats.particles = size();
        for (const Play* play : table_.playing()) {
            stats.asleep += play->asleep ? 1U : 0U;
            for (const LayerState& state : play->effect.layers) {
                if (state.remote == nullptr) continue;
                ++stats.gpu.layers;
                stats.gpu.particles += play->asleep ? 0 : state.alive();
            }
            add_counts(*play, stats, worst_drops);
        }
        return stats;
    }

private:
    void self_check() const {
        if (report_ != nullptr) report_(broken_invariant(table_, cache_));
    }

    EffectMemory& memory_for(const Effect& effect) {
        return cache_.memory_for(EffectAccess::plan_of(effect), state_.settings.interpolate);
    }

    /// Sizes the lists for all the plays that exist, so that none grows when an idle one is used.
    void reserve_lists() {
        table_.reserve(cache_.made());
        budget_.reserve(cache_.made(), state_.settings.budget);
    }

    static void add_counts(const Play& play, WorldStats& stats, std::uint64_t& worst_drops) {
        if (const LayerDrops drops = play.worst_drops(); drops.count > worst_drops) {
            worst_drops = drops.count;
            stats.dropped.layer = drops.name;
        }
        stats.dropped.capacity += play.dropped + play.effect.dropped();
        stats.overflowed.capacity += play.overflowed + play.effect.overflowed();
    }

    template <std::predicate<const Play&> Ends>
    void end_plays(const Ends& ends) {
        table_.remove_if(ends, [this](std::unique_ptr<Play> play) {
            add_counts(*play, state_.totals, state_.worst_drops);
            PlayCache::put_back(std::move(play));
        });
    }

    void wake_some(std::span<Play* const> playing, float dt) const {
        const auto first =
            std::find_if(playing.begin(), playing.end(), [](const Play* play) { return play->waking; });
        if (first == playing.end()) return;
        std::size_t steps =
            most(state_.settings.wake_steps, FastForward::frames_to_gain(mul(dt, (*first)->time_scale)));
        for (Play* play : playing)
            if (play->waking && steps > 0) play->catch_up(steps);
    }

    void gather_events() {
        for (Play* play : table_.playing()) {
            if (!play->stepped || play->is_quiet) continue;
            RunningEffect& effect = play->effect;
            for (std::size_t layer = 0; layer < effect.layers.size(); ++layer) {
                const LayerPlan& plan = effect.plan->plans[layer];
                if (plan.settings.events.capacity == 0) continue;
                EventBuffer& buffer = effect.layers[layer].events;
                for (const Event& event : buffer.records())
                    if (plan.reported.capacity > 0 &&
                        (event.type != EventType::death || plan.reported.deaths))
                        add_event({event, play->handle, layer}, *play);
                buffer.clear();
            }
        }
    }

    void add_event(WorldEvent event, const Play& play) {
        event.time = state_.clock - (play.time() - event.time) / static_cast<double>(play.time_scale);
        if (events_.size() < state_.settings.max_events)
            events_.push_back(event);
        else
            ++state_.totals.overflowed.max_events;
    }

    WorldState state_;
    ReportInvariant report_;
    InstanceCore instances_{state_, report_};
    std::vector<WorldEvent> events_;
    PlayCache cache_;
    PlayTable table_;
    SpinLock play_lock_; ///< For hooks that play, on several threads.
    Budget budget_;
    Drawer drawer_;
    GpuLayers gpu_{state_.totals.gpu};
    DrawLoad promised_; ///< What `reserve` has been asked for.
};

} // namespace wick::detail
