#pragma once

#include "context.hpp"

#include <array>

namespace wick {
namespace detail {

/// The largest count that a double holds exactly.
inline constexpr double most_births = 0x1p53;

/// Births at even intervals, `each` at a time. Those from `next` up to `count` are still to come.
struct Series {
    double first;
    double interval;
    std::uint64_t each;
    std::uint64_t next;
    std::uint64_t count;

    [[nodiscard]] double next_time() const {
        const std::uint64_t group = each == 1 ? next : next / each;
        return first + mul(static_cast<double>(static_cast<std::int64_t>(group)), interval);
    }
};

/// The births that the emit hooks ask for in one step.
struct Schedule {
    double begin = 0;
    double end = 0;
    float dt = 0;
    double emission_end = 0;
    std::size_t population = 0;
    std::size_t size = 0;
    std::array<Series, 128> series; // Not cleared: it is made anew for each step of each emitter.

    Schedule() {} // NOLINT(modernize-use-equals-default): keeps `Schedule{}` from clearing the array

    void add(double first, double interval, double groups, double each) {
        const auto count =
            static_cast<std::uint64_t>(static_cast<std::int64_t>(limit(groups * each, 0.0, most_births)));
        if (count == 0) return;
        // Past the end of the array, births keep their number and lose their exact times.
        if (size == series.size())
            series.back().count += count;
        else
            series[size++] = {first, interval,
                              static_cast<std::uint64_t>(static_cast<std::int64_t>(least(each, most_births))),
                              0, count};
    }
};

/// A step's edge for the purpose of emission. A float dt such as 0.1f is a little long, and without this
/// allowance the birth due at the start of the next step would fall into this one.
inline double emission_edge(double time) { return time - least(mul(time, 0x1p-23), 0x1p-18); }

} // namespace detail

/// What `emit` is given. Times are seconds since the emitter started.
class EmitContext : public detail::EmitterInfo, public detail::RandomSource<float, std::uint32_t> {
public:
    EmitContext(const detail::Simulation& sim, detail::Schedule& schedule, std::uint32_t stream)
        : EmitterInfo{sim},
          RandomSource{sim.controls.seed, sim.progress.steps, stream},
          schedule_{schedule} {}

    /// The step covers the times from `begin()` up to, but not including, `end()`.
    [[nodiscard]] double begin() const { return schedule_.begin; }
    [[nodiscard]] double end() const { return schedule_.end; }
    [[nodiscard]] float dt() const { return schedule_.dt; }

    /// How many particles are alive at the start of the step.
    [[nodiscard]] std::size_t size() const { return sim().pool.alive; }

    /// What the game gave to `set_rate_scale`. The stock modules multiply their counts by it.
    [[nodiscard]] float rate_scale() const { return sim().controls.rate_scale; }

    /// How far the emitter moves in this step. A teleport does not count.
    [[nodiscard]] float distance() const {
        return detail::length(Vec3{sim().controls.target.position} - sim().controls.reached.position);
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
    void keep_alive(std::size_t count) { schedule_.population += detail::least(count, max_capacity + 1); }

    /// Says that this hook asks for no births from time `at` on. The emitter cannot finish by itself until
    /// every emit hook says so, in each step.
    void ends_at(double at) { ends_at_ = at; }

private:
    friend double declared_end(const EmitContext& context) { return context.ends_at_; }

    detail::Schedule& schedule_;
    double ends_at_ = forever;
};

} // namespace wick
