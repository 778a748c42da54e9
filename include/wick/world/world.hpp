#pragma once

#include "drawer.hpp"
#include "effect.hpp"
#include "instance.hpp"
#include "snapshot.hpp"

namespace wick {

/// Plays many effects at once, and draws them in few calls.
///
/// Pools are reused, so a play allocates only if it finds none free, and `update` and `write` never do.
/// One thread at a time may use a world; to use more, give `update` and `write` a parallel-for.
class World {
public:
    explicit World(const WorldSettings& settings = {}) { adopt(settings); }

    /// Starts an instance, which ends by itself when it has finished. If the play is refused, `stats()`
    /// says why and the handle is stale.
    Handle play(const Effect& effect, const PlayOptions& options = {}) {
        if (effect.error() ||
            !detail::is_usable(BurstOptions{
                options.position, options.direction, options.rotation, {}, options.tint, options.scale})) {
            ++state_.totals.refused.error;
            return {};
        }
        if (state_.playing.size() >= settings_.max_instances) {
            ++state_.totals.refused.max_instances;
            return {};
        }
        const Handle handle = occupy_slot(effect.plan_, options);
        const Instance instance = (*this)[handle];
        if (options.direction)
            instance.rotate_to(Rotation::toward(*options.direction));
        else if (options.rotation)
            instance.rotate_to(*options.rotation);
        if (options.position) instance.teleport(*options.position);
        instance.set_tint(options.tint);
        instance.set_scale(options.scale);
        return handle;
    }

    [[nodiscard]] Instance operator[](Handle handle) {
        return Instance{is_live(handle) ? &slots_[handle.index] : nullptr};
    }
    [[nodiscard]] ConstInstance operator[](Handle handle) const {
        return ConstInstance{is_live(handle) ? &slots_[handle.index] : nullptr};
    }

    /// Runs `dt` seconds, times the time scale. The result does not depend on the parallel-for.
    template <ParallelFor Parallel = Serial>
    void update(float dt, const Parallel& parallel_for = {}) {
        state_.events.clear();
        if (!detail::is_step(dt)) return;
        const float scaled = detail::least(detail::mul(dt, state_.time_scale), detail::largest);
        state_.clock += static_cast<double>(scaled);
        detail::Workers{parallel_for}.for_each(state_.playing.size(), [&](std::size_t i) {
            if (i + 2 < state_.playing.size())
                slots_[state_.playing[i + 1]].fetch_ahead(slots_[state_.playing[i + 2]]);
            slots_[state_.playing[i]].update(scaled);
        });
        gather_events();
        enforce_budget();
        free_finished();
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
        return drawer_.draw({slots_, state_.playing, view, moment, detail::Workers{parallel_for}},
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
        return drawer_.draw({slots_, state_.playing, view, moment, detail::Workers{parallel_for}},
                            detail::QuadFormat<Make>{vertices, make}, runs);
    }

    /// The events of the last update, in order of play, layer and time. Playing does not invalidate them.
    [[nodiscard]] std::span<const WorldEvent> events() const { return state_.events; }

    /// Of the instances that were played with a `reach`, puts to sleep those that cannot reach into sight,
    /// and wakes the others.
    void sleep_outside(const View& view) {
        for (const std::uint32_t index : state_.playing) {
            detail::Slot& slot = slots_[index];
            if (!detail::is_usable(slot.reach)) continue;
            slot.set_asleep(!view.sees(slot.first().controls.target.position,
                                       detail::mul(slot.reach, slot.first().size_scale())));
        }
    }

    /// Multiplies the time that passes for every instance. 0 pauses the world.
    void set_time_scale(float scale) {
        if (detail::is_usable(scale)) state_.time_scale = detail::most(scale, 0.0f);
    }

    /// Adds `offset` to every instance, particle and event.
    void shift_origin(Vec3 offset) {
        if (!detail::is_usable(offset)) return;
        for (const std::uint32_t index : state_.playing)
            for (detail::Simulation& sim : slots_[index].rig.layers) sim.shift_origin(offset);
        for (WorldEvent& event : state_.events) event.position = offset + event.position;
    }

    /// Makes each instance of `old` an instance of `fresh`, with the same handle, controls, seed and time.
    /// Those that were stopped finish as they are. Does nothing if `fresh` has an error.
    void replace(const Effect& old, const Effect& fresh) {
        if (fresh.error() || old == fresh) return;
        for (const std::uint32_t index : state_.playing)
            if (slots_[index].plan == old.plan_ && !slots_[index].first().progress.stopped)
                refit(slots_[index], fresh.plan_);
        make_room(); // It moves the slots and the list of them, so it must wait for the loop.
    }

    /// Ends every instance at once.
    void clear() {
        for (const std::uint32_t index : state_.playing) free_slot(index);
        state_.playing.clear();
        state_.events.clear();
    }

    /// Makes pools for `instances` plays of `effect` at the same time, so that those allocate nothing.
    void reserve(const Effect& effect, std::size_t instances) {
        if (effect.error()) return;
        stock_.reserve(effect.plan_, detail::least(instances, settings_.max_instances),
                       settings_.interpolate);
        make_room();
    }

    /// Frees the pools that are not in use.
    void shrink_to_fit() { stock_.trim(); }

    /// Copies the parts of the pools that are in use, and all else that the world remembers.
    void save(Snapshot& snapshot) const {
        snapshot.settings_ = settings_;
        detail::copy_state(state_, snapshot.state_);
        snapshot.instances_.reserve(slots_.capacity());
        snapshot.instances_.assign(slots_.begin(), slots_.end());
        snapshot.layers_.clear();
        for (const std::uint32_t index : state_.playing)
            for (const detail::Simulation& sim : slots_[index].rig.layers) snapshot.layers_.save(sim);
    }

    /// Goes back to a save. The same calls then give the same bits, events and handles as they did after it.
    /// Handles from before the save are valid again; those from after it must be forgotten.
    void restore(const Snapshot& snapshot) {
        if (!snapshot.settings_) return;
        clear();
        adopt(*snapshot.settings_);
        detail::copy_state(snapshot.state_, state_);
        slots_.resize(snapshot.instances_.size());
        state_.free_slots.reserve(slots_.capacity());
        for (std::size_t i = 0; i < slots_.size(); ++i)
            static_cast<detail::InstanceState&>(slots_[i]) = snapshot.instances_[i];
        detail::SavedLayers::Reader reader{snapshot.layers_};
        for (const std::uint32_t index : state_.playing) {
            slots_[index].rig = stock_.take(slots_[index].plan, settings_.interpolate);
            for (detail::Simulation& sim : slots_[index].rig.layers) reader.restore(sim);
        }
        make_room();
    }

    /// The particles of the instances that are awake.
    [[nodiscard]] std::size_t size() const {
        std::size_t alive = 0;
        for (const std::uint32_t index : state_.playing)
            alive += slots_[index].asleep ? 0 : slots_[index].rig.size();
        return alive;
    }

    /// Seconds since construction, as scaled.
    [[nodiscard]] double time() const { return state_.clock; }

    [[nodiscard]] WorldStats stats() const {
        WorldStats stats = state_.totals;
        stats.instances = state_.playing.size();
        stats.particles = size();
        for (const std::uint32_t index : state_.playing) {
            stats.asleep += slots_[index].asleep ? 1U : 0U;
            add_counts(slots_[index], stats);
        }
        return stats;
    }

private:
    [[nodiscard]] bool is_live(Handle handle) const {
        return handle.index < slots_.size() && slots_[handle.index].plan &&
               slots_[handle.index].generation == handle.generation;
    }

    void adopt(const WorldSettings& settings) {
        if (settings.interpolate != settings_.interpolate) stock_.trim();
        settings_ = settings;
        settings_.max_instances = detail::least(settings.max_instances, max_capacity);
        settings_.max_events = detail::least(settings.max_events, max_capacity);
        state_.events.reserve(settings_.max_events);
    }

    /// Sizes every list for the rigs that exist, so that nothing grows later.
    void make_room() {
        if (!std::exchange(stock_.has_grown, false)) return;
        const detail::Stock::Demand demand = stock_.demand();
        const auto grow = [&](auto& list) {
            if (list.capacity() < demand.rigs) list.reserve(2 * demand.rigs);
        };
        grow(slots_);
        grow(state_.playing);
        state_.free_slots.reserve(slots_.capacity());
        by_priority_.reserve(2 * demand.rigs);
        drawer_.reserve(demand);
    }

    Handle occupy_slot(const detail::PlanPointer& plan, const PlayOptions& options) {
        detail::Rig rig = stock_.take(plan, settings_.interpolate);
        make_room();
        if (state_.free_slots.empty()) {
            state_.free_slots.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.emplace_back();
        }
        const std::uint32_t index = state_.free_slots.back();
        state_.free_slots.pop_back();
        state_.playing.push_back(index);

        detail::Slot& slot = slots_[index];
        const std::uint32_t generation = detail::most(slot.generation + 1, 1U);
        const std::uint64_t seed = options.seed.value_or(detail::derive_seed(settings_.seed, state_.plays++));
        slot = {{.plan = plan,
                 .generation = generation,
                 .seed = seed,
                 .priority = options.priority,
                 .reach = options.reach,
                 .keep = options.keep},
                std::move(rig)};
        slot.rig.reset({}, seed);
        return {index, generation};
    }

    static void add_counts(const detail::Slot& slot, WorldStats& stats) {
        stats.dropped.capacity += slot.dropped + slot.rig.dropped();
        stats.overflowed.capacity += slot.overflowed + slot.rig.overflowed();
    }

    void free_slot(std::uint32_t index) {
        add_counts(slots_[index], state_.totals);
        stock_.put_back(slots_[index].rig);
        slots_[index].plan = nullptr;
        state_.free_slots.push_back(index);
    }

    void free_finished() {
        std::erase_if(state_.playing, [this](std::uint32_t index) {
            if (!slots_[index].is_over()) return false;
            free_slot(index);
            return true;
        });
    }

    void refit(detail::Slot& slot, const detail::PlanPointer& plan) {
        const detail::Controls controls = slot.first().controls;
        const detail::Progress progress = slot.first().progress;
        const double time = slot.time();
        slot.restart();
        stock_.put_back(slot.rig);
        slot.plan = plan;
        slot.rig = stock_.take(plan, settings_.interpolate);
        slot.rig.reset(controls, slot.seed);
        slot.keep_placement(progress);
        slot.seek(time);
    }

    void gather_events() {
        for (const std::uint32_t index : state_.playing) {
            const detail::Slot& slot = slots_[index];
            for (std::size_t layer = 0; slot.stepped && layer < slot.rig.layers.size(); ++layer) {
                const EventSettings& reported = slot.plan->plans[layer].reported;
                if (reported.capacity == 0) continue;
                for (const Event& event : slot.rig.layers[layer].events.published())
                    if (event.type != EventType::death || reported.deaths)
                        report({event, {index, slot.generation}, layer}, slot);
            }
        }
    }

    void report(WorldEvent event, const detail::Slot& slot) {
        event.time = state_.clock - (slot.time() - event.time) / static_cast<double>(slot.time_scale);
        if (state_.events.size() < settings_.max_events)
            state_.events.push_back(event);
        else
            ++state_.totals.overflowed.max_events;
    }

    void enforce_budget() {
        if (settings_.budget == SIZE_MAX) return;
        std::size_t excess = detail::most(size(), settings_.budget) - settings_.budget;
        if (excess == 0) return;
        state_.totals.dropped.budget += excess;
        const std::size_t count = state_.playing.size();
        detail::SortEntry* entries = by_priority_.data();
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t index = state_.playing[count - 1 - i];
            entries[i] = {static_cast<std::uint32_t>(slots_[index].priority) ^ 0x80000000U, index};
        }
        for (const detail::SortEntry& entry : detail::radix_sort({entries, count}, entries + count)) {
            detail::Slot& slot = slots_[entry.index];
            for (std::size_t layer = slot.rig.layers.size(); layer > 0 && excess > 0 && !slot.asleep; --layer)
                excess -= slot.rig.layers[layer - 1].remove_newest(excess);
        }
    }

    WorldSettings settings_;
    detail::WorldState state_;
    std::vector<detail::Slot> slots_;
    detail::Stock stock_;
    detail::Drawer drawer_;
    detail::Scratch<detail::SortEntry> by_priority_;
};

} // namespace wick
