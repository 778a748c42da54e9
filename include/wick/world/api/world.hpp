#pragma once

#include "world_calls.hpp"

namespace wick {

/// Plays many effects at once, and draws them in few calls.
///
/// Pools are reused, so a play allocates only if it finds none free. `update` never allocates, and `write`
/// only when it has more to order than ever before. A call that runs out of memory changes nothing.
/// One thread at a time may use a world; to use more, give `update` and `write` a parallel-for.
class World {
public:
    /// world/world.hpp defines it.
    WICK_INLINE explicit World(const WorldSettings& settings = {});

    /// Starts an instance, which ends by itself when it has finished. If the play is refused, `stats()`
    /// says why and the handle is stale. This is the only call that a hook may make on its own world.
    Handle play(const Effect& effect, const PlayOptions& options = {}) {
        return core().play(effect, options);
    }

    [[nodiscard]] Instance operator[](Handle handle) { return Instance{core().find(handle)}; }
    [[nodiscard]] ConstInstance operator[](Handle handle) const { return ConstInstance{core().find(handle)}; }

    /// Runs `dt` seconds, times the time scale. A dt of 0 is a pause. The result does not depend on the
    /// parallel-for.
    template <ParallelFor Parallel = Serial>
    void update(float dt, const Parallel& parallel_for = {}) {
        core().update(dt, detail::Workers{parallel_for});
    }

    /// Writes what `view` sees, and the runs to draw it in, in order. `size()` is enough room in both; what
    /// does not fit is left out. Materials with a lower `order` come first. Within one order, in 3D,
    /// alpha-blended particles come first, from far to near, and then one run for each other material. In 2D
    /// it goes by layer, and then by play.
    ///
    /// Ribbons, and facings other than `camera`, become the billboards that look most like them.
    /// A `moment` below 1 shows that share of the way through the last update.
    template <ParallelFor Parallel = Serial>
    Written write(std::span<Billboard> billboards, std::span<Run> runs, const View& view, float moment = 1,
                  const Parallel& parallel_for = {}) {
        return write(detail::OutputBuffer{billboards}, runs, view, WriteOptions{.moment = moment},
                     parallel_for);
    }

    /// The same as quads of four vertices, which show every facing and ribbon exactly. Runs count quads.
    template <ParallelFor Parallel = Serial>
    Written write(std::span<Vertex> vertices, std::span<Run> runs, const View& view, float moment = 1,
                  const Parallel& parallel_for = {}) {
        return write(detail::OutputBuffer{vertices}, runs, view, WriteOptions{.moment = moment},
                     parallel_for);
    }

    /// The same with colours that may exceed 1: as quads of `HdrVertex`, or as `Sprite`s. A ribbon becomes
    /// the sprites that look most like it.
    template <detail::BufferOf<HdrVertex, Sprite> Buffer, ParallelFor Parallel = Serial>
    Written write(Buffer&& out, std::span<Run> runs, const View& view, float moment = 1,
                  const Parallel& parallel_for = {}) {
        return write(out, runs, view, WriteOptions{.moment = moment}, parallel_for);
    }

    /// Any of those, with only some orders or layers.
    template <ParallelFor Parallel = Serial>
    Written write(const detail::OutputBuffer& out, std::span<Run> runs, const View& view,
                  const WriteOptions& options, const Parallel& parallel_for = {}) {
        return core().write(out, {runs, view, options, detail::Workers{parallel_for}});
    }

    /// Quads in the game's own vertex type, which `make` makes from a `Vertex` or from an `HdrVertex`. It may
    /// be called from several threads at once.
    template <QuadVertexMaker Make, ParallelFor Parallel = Serial>
    Written write(std::span<detail::VertexOf<Make>> vertices, std::span<Run> runs, const View& view,
                  const Make& make, float moment = 1, const Parallel& parallel_for = {}) {
        return write(vertices, runs, view, make, WriteOptions{.moment = moment}, parallel_for);
    }

    template <QuadVertexMaker Make, ParallelFor Parallel = Serial>
    Written write(std::span<detail::VertexOf<Make>> vertices, std::span<Run> runs, const View& view,
                  const Make& make, const WriteOptions& options, const Parallel& parallel_for = {}) {
        return core().write(detail::OutputBuffer{vertices, make},
                            {runs, view, options, detail::Workers{parallel_for}});
    }

    /// The events of the last update, in order of play, layer and time. Playing does not invalidate them.
    [[nodiscard]] std::span<const WorldEvent> events() const { return core().events(); }

    /// Of the instances that were played with a `reach`, puts to sleep those that cannot reach into sight,
    /// and wakes the others.
    void sleep_outside(const View& view) { core().sleep_outside({&view, 1}); }

    /// The same for a split screen: an instance is awake if it can reach into any of the views.
    template <detail::BufferOf<View, const View> Views>
    void sleep_outside(const Views& views) {
        core().sleep_outside(views);
    }

    template <std::same_as<View> AnyView>
    void sleep_outside(std::initializer_list<AnyView> views) {
        core().sleep_outside({views.begin(), views.size()});
    }

    /// Keeps only this share of all births, from 0 to 1, in every instance. It never takes away a layer's
    /// only sprite.
    void set_quality(float share) { core().set_quality(share); }

    /// Gives it a `Gpu`, on which it then runs the layers that ask for one, or with null takes that away.
    /// Particles go to the GPU whole, but do not come back from it. It needs <wick/gpu.hpp>.
    inline void set_gpu(const Gpu* gpu);

    /// Adds a force or a collider, such as a `Wind`, for the layers that have `WorldForces` or
    /// `WorldColliders`. It is any one module with those hooks that owns nothing. Its values are clamped.
    template <class Module, std::same_as<detail::Isa> Isa = detail::Isa>
        requires std::is_class_v<Module>
    InfluenceHandle add(const Module& module, const InfluenceOptions& options = {}) {
        return core().add(detail::InfluenceKernels<Module, Isa>::erase(module), options);
    }

    /// Puts another module in its place.
    template <class Module, std::same_as<detail::Isa> Isa = detail::Isa>
        requires std::is_class_v<Module>
    void set(InfluenceHandle handle, const Module& module) {
        core().set(handle, detail::InfluenceKernels<Module, Isa>::erase(module));
    }

    /// Moves it over the next update. A stock collider pushes what it meets on the way.
    void move_to(InfluenceHandle handle, Vec3 position) { core().move_to(handle, position); }

    /// Puts it there at once, and it meets nothing on the way.
    void teleport(InfluenceHandle handle, Vec3 position) { core().teleport(handle, position); }

    void remove(InfluenceHandle handle) { core().remove(handle); }

    /// The instances in order of play, for a saved game.
    [[nodiscard]] std::vector<InstanceRecord> instances() const { return core().instances(); }

    /// Plays an instance again, and takes it to its time as `seek` does. It can be refused as `play` can.
    Handle resume(const InstanceRecord& record) { return core().resume(record); }

    /// Multiplies the time that passes for every instance. 0 pauses the world.
    void set_time_scale(float scale) { core().set_time_scale(scale); }

    /// Adds `offset` to every instance, particle and event. Places in effects stay as they are, unless
    /// `WorldSettings::shift_places` is set.
    void shift_origin(Vec3 offset) { core().shift_origin(offset); }

    /// Makes each instance of `old` an instance of `fresh`, with the same handle, controls, seed and time.
    /// Those that were stopped finish as they are. Does nothing if `fresh` has an error.
    void replace(const Effect& old, const Effect& fresh) { core().replace(old, fresh); }

    /// Ends every instance at once. Their pools stay for the next plays, until `shrink_to_fit`.
    void clear() { core().clear(); }

    /// Makes pools for `instances` plays of `effect` at the same time, and the room to draw them all full, so
    /// that those allocate nothing. With a `Gpu`, it makes their shaders and buffers too.
    void reserve(const Effect& effect, std::size_t instances) { core().reserve(effect, instances); }

    /// Frees all the memory that the instances that are playing do not use.
    void shrink_to_fit() { core().shrink_to_fit(); }

    /// Copies the parts of the pools that are in use, and all else that the world remembers.
    void save(Snapshot& snapshot) const { core().save(snapshot); }

    /// Goes back to a save. The same calls then give the same bits, events and handles as they did after it.
    /// Handles from before the save are valid again; those from after it must be forgotten.
    void restore(const Snapshot& snapshot) { core().restore(snapshot); }

    /// The particles of the instances that are awake.
    [[nodiscard]] std::size_t size() const { return core().size(); }

    /// Seconds since construction, as scaled.
    [[nodiscard]] double time() const { return core().time(); }

    [[nodiscard]] WorldStats stats() const { return core().stats(); }

private:
    /// A world that has been moved from starts afresh when it is next used.
    [[nodiscard]] detail::WorldCalls& core() const {
        if (!core_) core_ = make_(settings_, report_);
        return *core_;
    }

    WorldSettings settings_;
    detail::MakeWorld make_;
    detail::ReportInvariant report_;
    mutable std::unique_ptr<detail::WorldCalls> core_{make_(settings_, report_)};
};

} // namespace wick
