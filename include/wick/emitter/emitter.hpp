#pragma once

#include "../core/check.hpp"
#include "../kernels/kernels.hpp"
#include "../kernels/plain_step.hpp"
#include "../simulation/burst.hpp"
#include "../simulation/invariants.hpp"
#include "particle_view.hpp"
#include "published_events.hpp"

namespace wick {

/// A pool of particles, and the policy that runs it. It is an ordinary value: copy it, move it, keep it in
/// a vector. Const members may run on several threads at once; the others need the emitter to themselves.
///
/// Only construction, copying, `reserve` and the first burst with a tint or scale allocate. A call with an
/// argument that is NaN, infinite or beyond 1e12 is ignored. Leave each `Isa` argument at its default.
template <Policy P>
class Emitter {
    using Plain = std::remove_cv_t<P>;

public:
    /// Values that `check` would refuse are clamped.
    Emitter(Plain policy, const EmitterSettings& settings = {})
        : policy_{std::move(policy)},
          state_{detail::traits_of<Plain>, settings},
          events_{state_.events.capacity()},
          shifts_places_{settings.shift_places} {
        detail::check_modules(detail::Leaves<Plain>{});
        detail::repair(policy_);
        restart();
    }

    Emitter(const EmitterSettings& settings = {})
        requires std::default_initializable<Plain>
        : Emitter(Plain{}, settings) {}

    /// `Emitter<decltype(effect)>` has a const policy type if `effect` is const; the two convert.
    template <Policy Other>
        requires(!std::same_as<Other, P> && std::same_as<std::remove_cv_t<Other>, Plain>)
    Emitter(Emitter<Other> other)
        : policy_{std::move(other.policy_)},
          instance_{other.instance_},
          state_{std::move(other.state_)},
          events_{std::move(other.events_)},
          shifts_places_{other.shifts_places_} {}

    Emitter(const Emitter&) = default;
    Emitter(Emitter&&) = default;            // NOLINT(performance-noexcept-move-constructor): as the policy's
    Emitter& operator=(Emitter&&) = default; // NOLINT(performance-noexcept-move-constructor)
    ~Emitter() = default;

    /// If there is no memory for the copy, this one stays as it was.
    Emitter& operator=(const Emitter& other)
        requires std::is_copy_constructible_v<Plain> && std::is_move_assignable_v<Plain>
    {
        if (this != &other) *this = Emitter(other);
        return *this;
    }

    /// Runs `dt` seconds. A dt that is not positive changes nothing.
    template <std::same_as<detail::Isa> Isa = detail::Isa>
    void update(float dt) {
        events_.clear();
        if (!detail::is_step(dt)) return;
        detail::prefetch(state_);
        detail::prefetch_lives(state_.pool);
        instance_.begin_step(dt);
        detail::prefetch_head(state_.pool); // For the write that usually follows.
        detail::run_plain_step(instance_, state_, kernels<Isa>(), nullptr);
        events_.publish(state_.events);
        self_check();
    }

    /// Runs `seconds` in updates of `step`, and discards their events.
    template <std::same_as<detail::Isa> Isa = detail::Isa>
    void prewarm(float seconds, float step = 1.0f / 60) {
        if (!detail::is_step(seconds) || !detail::is_step(step)) return;
        detail::run_in_steps(seconds, step, detail::most_prewarm_steps,
                             [this](float dt) { update<Isa>(dt); });
        events_.clear();
    }

    /// Writes the particles, oldest first, until `out` is full, and returns how many. `size()` is enough
    /// room. A `moment` below 1 shows that share of the way through the last update.
    template <std::same_as<detail::Isa> Isa = detail::Isa>
    std::size_t write(std::span<Billboard> out, float moment = 1) const {
        const std::size_t count = detail::least(out.size(), detail::count_shown(layer(), moment));
        return detail::write_layer(painter<Isa>(), layer(), {.moment = moment},
                                   detail::CameraBillboardSink{out.first(count)});
    }

    template <std::same_as<detail::Isa> Isa = detail::Isa>
    std::size_t write(std::span<Sprite> out, float moment = 1) const {
        return detail::write_layer(painter<Isa>(), layer(), {.moment = moment}, detail::PlainSpriteSink{out});
    }

    /// A box around all that `write` gives, sizes included. `stretch` is that of the material, if any.
    template <std::same_as<detail::Isa> Isa = detail::Isa>
    [[nodiscard]] Bounds bounds(float stretch = 0) const {
        return bounds<Isa>(Material{.facing = Facing::velocity, .stretch = stretch});
    }

    /// The same for the quads of any material, with its pivot.
    template <std::same_as<detail::Isa> Isa = detail::Isa>
    [[nodiscard]] Bounds bounds(const std::same_as<Material> auto& material) const {
        return detail::find_bounds(painter<Isa>(), layer(), {}, material);
    }

    /// A range of copies of the living particles, oldest first, each with all of the policy's `Data`.
    template <std::same_as<detail::Isa> Isa = detail::Isa>
    [[nodiscard]] detail::ParticleView<Plain> particles() const {
        return {policy_, layer()};
    }

    /// The events of the last update, in order of time. `EmitterSettings::events` turns them on.
    [[nodiscard]] std::span<const Event> events() const { return events_.all(); }

    /// Gives birth to `count` particles now, even after `stop()`.
    template <std::same_as<detail::Isa> Isa = detail::Isa>
    void burst(std::int64_t count, const BurstOptions& options = {}) {
        detail::burst(layer(), kernels<Isa>(), count, options);
        self_check();
    }

    /// The same, and then calls `set_up` with each newborn, as `edit_particles` does.
    template <std::invocable<detail::ParticleOf<Plain>&> SetUp, std::same_as<detail::Isa> Isa = detail::Isa>
    void burst(std::int64_t count, const BurstOptions& options, SetUp set_up) {
        const std::size_t before = size();
        burst<Isa>(count, options);
        std::size_t first = state_.pool.end();
        for (std::size_t left = size() - before; left > 0;) left -= layer().is_alive(--first) ? 1U : 0U;
        edit_from<Isa>(first, set_up);
    }

    /// Calls `change` with each living particle, oldest first. Those that it kills raise no event.
    template <std::invocable<detail::ParticleOf<Plain>&> Change, std::same_as<detail::Isa> Isa = detail::Isa>
    void edit_particles(Change change) {
        detail::anchor_now(hooks<Isa>(), layer());
        edit_from<Isa>(0, change);
    }

    /// Calls `change` with each module that it accepts, as in `[](wick::Rate& r) { r.per_second = 5; }`, or
    /// with the whole policy if it accepts that. New forces bend paths from now on. Values are clamped.
    template <std::move_constructible Change, std::same_as<detail::Isa> Isa = detail::Isa>
    void edit_policy(Change change) {
        const auto apply = [&]<class M>(M& part, auto /*index*/) {
            if constexpr (std::invocable<Change&, M&>) {
                if constexpr (detail::ModuleList<M> || detail::has_hook<M, detail::Hook::accelerate> ||
                              detail::has_hook<M, detail::Hook::steer>)
                    detail::anchor_now(hooks<Isa>(), layer());
                state_.forget_drafts();
                change(part);
                detail::repair(part);
            }
        };
        constexpr bool takes_whole = detail::Changes<Change, Plain>;
        static_assert(
            takes_whole || detail::changes_any<Change>(detail::Leaves<Plain>{}),
            "wick: the function given to edit_policy must take one of the policy's modules by reference");
        if constexpr (takes_whole)
            apply(policy_, 0);
        else
            detail::for_each_module(policy_, apply);
    }

    /// Moves the emitter over the next update, with births all along the way. The first move after
    /// construction or `restart()` is a teleport.
    void move_to(Vec3 position) { instance_.move_to(position); }
    /// Moves the emitter at once, and completes any pending turn.
    void teleport(Vec3 position) { instance_.teleport(position); }
    /// Turns the emitter over the next update. The first turn is immediate.
    void rotate_to(const Rotation& rotation) { instance_.rotate_to(rotation); }
    /// Multiplies the offsets and velocities of newborns; a negative part mirrors them. All sizes are
    /// multiplied by the mean of |x| and |y|. Each part is clamped to a million.
    void set_scale(Vec3 scale) { instance_.set_scale(scale); }
    void set_scale(float scale) { instance_.set_scale({scale, scale, scale}); }
    /// Multiplies the colour of every particle, the living too.
    void set_tint(const Rgba& tint) { instance_.set_tint(tint); }
    /// Multiplies rates, the counts of `Burst` modules, and populations. It is 1 at first.
    void set_rate_scale(float scale) { instance_.set_rate_scale(scale); }
    /// Keeps only this share of all births, from 0 to 1, but never takes away the only particle.
    void set_quality(float share) { instance_.set_quality(share); }

    /// What hooks get from `user_data<T>()`.
    void set_user_data(UserData data) { instance_.host.own = data; }

    /// Sets one of `parameter_count` numbers that hooks can read.
    void set_parameter(std::size_t index, float value) { instance_.set_parameter(index, value); }
    /// Adds `offset` to the emitter, its particles and its events. Places in the policy stay as they are,
    /// unless `EmitterSettings::shift_places` is set.
    void shift_origin(Vec3 offset) {
        if (!detail::is_usable(offset)) return;
        instance_.shift_origin(offset);
        state_.shift_origin(offset);
        events_.shift(offset);
        if (shifts_places_) instance_.origin += offset;
    }

    /// Ends emission, and lets the living finish.
    void stop() { instance_.stopped = true; }
    /// Removes every particle, without events. Emission goes on.
    void clear() {
        state_.clear();
        events_.clear();
    }
    /// Starts again from time 0, with the same seed, and keeps what the other controls have set.
    void restart() {
        state_.restart();
        events_.clear();
        instance_.restart();
        detail::start_states(state_, detail::Leaves<Plain>{});
    }
    /// Raises the capacity, and keeps every particle.
    void reserve(std::size_t capacity) {
        state_.pool.reserve(detail::least(capacity, max_capacity));
        state_.set_effort_alone();
        self_check();
    }

    /// Whether nothing is alive and the policy will ask for no more births.
    [[nodiscard]] bool finished() const { return layer().finished(); }
    [[nodiscard]] std::size_t size() const { return state_.pool.alive(); }
    [[nodiscard]] std::size_t capacity() const { return state_.pool.capacity(); }
    /// Births since the start that found the pool full. Raise `EmitterSettings::capacity`.
    [[nodiscard]] std::uint64_t dropped() const { return state_.progress.dropped; }
    /// Events since the start that found the buffer full. Raise `EmitterSettings::events.capacity`.
    [[nodiscard]] std::uint64_t overflowed() const { return state_.events.overflowed; }
    /// Seconds since the start.
    [[nodiscard]] double time() const { return instance_.time(); }
    /// With any pending move and turn.
    [[nodiscard]] const Transform& transform() const { return instance_.target; }
    [[nodiscard]] const Plain& policy() const { return policy_; }

private:
    template <Policy>
    friend class Emitter;

    [[nodiscard]] detail::LayerRef layer() { return {instance_, instance_.step, state_}; }
    [[nodiscard]] detail::LayerView layer() const { return {instance_, instance_.step, state_}; }

    void self_check() const {
        if constexpr (detail::checks_invariants) detail::assert_sound(detail::broken_invariant(layer()));
    }

    template <class Isa>
    [[nodiscard]] detail::CompiledHooks<Plain> hooks() const {
        return detail::CompiledHooks<Plain>{policy_};
    }

    template <class Isa>
    [[nodiscard]] detail::Kernels<detail::CompiledHooks<Plain>> kernels() const {
        return detail::Kernels{hooks<Isa>()};
    }

    template <class Isa>
    [[nodiscard]] detail::HookPainter<detail::CompiledHooks<Plain>> painter() const {
        return detail::HookPainter{hooks<Isa>()};
    }

    template <class Isa, class Change>
    void edit_from(std::size_t first, Change& change) {
        static_assert(detail::Changes<Change, detail::ParticleOf<Plain>>,
                      "wick: a function that edits particles must take them by reference");
        for (std::size_t slot = first; slot < state_.pool.end(); ++slot) {
            if (!layer().is_alive(slot)) continue;
            detail::ParticleOf<Plain> particle = detail::read_particle(policy_, layer(), slot);
            const float age = particle.age;
            change(particle);
            // In closed form, an earlier birth would otherwise also move the particle along its path.
            if (particle.age != age) detail::anchor_now(hooks<Isa>(), layer());
            detail::store_particle(particle, age, layer(), slot);
        }
        self_check();
    }

    Plain policy_;
    detail::InstanceState instance_;
    detail::LayerState state_;
    detail::PublishedEvents events_;
    bool shifts_places_;
};

namespace detail {

template <class P>
void as_emitter(const Emitter<P>&);

template <class T>
concept IsEmitter = requires(T& value) { as_emitter(value); };

} // namespace detail

/// `Emitter emitter{effect}` has the type `Emitter<decltype(effect)>`.
template <class P>
    requires(!detail::IsEmitter<P>)
Emitter(P&&, const EmitterSettings& = {}) -> Emitter<std::remove_reference_t<P>>;

} // namespace wick
