#pragma once

#include "context.hpp"
#include "schedule.hpp"

#include "../hide_macros.hpp"

namespace wick {
namespace detail {

/// The facts behind an `EmitContext`, whose members say what they mean.
struct EmitInputs : HookInputs {
    double begin, end;
    float dt;
    std::uint32_t steps_taken;
    std::size_t alive;
    float rate_scale;
    const Transform* end_transform;
};

} // namespace detail

/// What `emit` is given. Times are seconds since the emitter started.
class EmitContext : public detail::EmitterInfo, public detail::RandomSource<float, detail::Subject> {
public:
    EmitContext(const detail::EmitInputs& inputs, detail::Schedule& schedule, std::uint32_t stream)
        : EmitterInfo{inputs},
          RandomSource{inputs.seed, {detail::mix(inputs.steps_taken ^ inputs.seed.for_id)}, stream},
          step_{inputs},
          schedule_{schedule} {}

    /// The step covers the times from `begin()` up to, but not including, `end()`.
    [[nodiscard]] double begin() const { return step_.begin; }
    [[nodiscard]] double end() const { return step_.end; }
    [[nodiscard]] float dt() const { return step_.dt; }

    /// How many particles are alive at the start of the step.
    [[nodiscard]] std::size_t size() const { return step_.alive; }

    /// What the game gave to `set_rate_scale`. The stock modules multiply their counts by it.
    [[nodiscard]] float rate_scale() const { return step_.rate_scale; }

    /// How far the emitter moves in this step. A teleport does not count.
    [[nodiscard]] float distance() const {
        return detail::length(Vec3{step_.end_transform->position} - transform().position);
    }

    /// Asks for `count` births at the start of the step.
    void spawn(std::int64_t count) { spawn(count, time()); }

    /// Asks for `count` births at time `at`, and so on every `interval` seconds, `times` times in all.
    /// Births outside the step are moved into it.
    void spawn(std::int64_t count, double at, double interval = 0, std::int64_t times = 1) {
        if (count <= 0 || times <= 0) return;
        schedule_.add(detail::limit(at, begin(), time() + static_cast<double>(dt())),
                      detail::limit(interval, 0.0, static_cast<double>(dt())), static_cast<double>(times),
                      static_cast<double>(count));
    }

    /// Asks that `count` particles be alive at the end of the step. In a module that declares
    /// `static constexpr bool replaces_dead = true`, each is reborn at the moment of a death.
    void keep_alive(std::size_t count) {
        if (schedule_.is_minimum) schedule_.population = 0;
        schedule_.is_minimum = false;
        schedule_.population += detail::least(count, max_capacity + 1);
    }

    /// Says that this hook is running from time `from` to `to`, whether or not a birth falls there. A ribbon
    /// breaks wherever no hook is. Until some hook says so, they all count as running.
    void flows(double from, double to) {
        if (from <= to) schedule_.add_flow(from, to);
    }

    /// Says that this hook asks for no births from time `at` on. The emitter cannot finish by itself until
    /// every emit hook says so, in each step.
    void ends_at(double at) { ends_at_ = at; }

private:
    friend double declared_end(const EmitContext& context) { return context.ends_at_; }

    /// As `spawn` of one at a time, for a whole `count` from 1 to `most_births` and an interval above 0.
    friend void spawn_singly(EmitContext& context, double count, double at, double interval) {
        const auto dt = static_cast<double>(context.dt());
        context.schedule_.add({detail::limit(at, context.begin(), context.time() + dt),
                               detail::least(interval, dt), 1, 0,
                               static_cast<std::uint64_t>(static_cast<std::int64_t>(count))});
    }

    /// Asks for `count` births that make up one thing. See `Schedule::whole`.
    friend void spawn_whole(EmitContext& context, int count, double at) {
        context.schedule_.whole = static_cast<std::uint32_t>(count);
        context.spawn(count, at);
    }

    /// See `Schedule::is_minimum`. A population, or a higher minimum, goes before it.
    friend void keep_at_least(EmitContext& context, std::size_t count, detail::Flow when) {
        detail::Schedule& schedule = context.schedule_;
        if (schedule.population > 0 && (!schedule.is_minimum || schedule.population >= count)) return;
        schedule.population = detail::least(count, max_capacity + 1);
        schedule.is_minimum = true;
        schedule.minimum = when;
    }

    const detail::EmitInputs& step_;
    detail::Schedule& schedule_;
    double ends_at_ = forever;
};

} // namespace wick

#include "../restore_macros.hpp"
