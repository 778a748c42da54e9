#pragma once

// When particles are born, and how long they live. Each module's `describe` documents its fields.

#include "../core/batch.hpp"
#include "../core/emit_context.hpp"
#include "../core/fields.hpp"

#include "../hide_macros.hpp"

namespace wick {
namespace detail {

/// Turns an amount that builds up evenly over a time into whole births at their exact moments.
struct Dispenser {
    double until_next = 0; ///< In births; the first is due at once.

    WICK_INLINE void pour(double births, double begin, double end, EmitContext& c) {
        if (WICK_UNLIKELY(!(births > 0) || end <= begin)) return;
        births = least(births, most_births);
        dispense(births, (end - begin) / births, begin, end, c);
    }

    /// The same at a rate, whose interval need not wait for the length of the time.
    WICK_INLINE void flow(double per_second, double begin, double end, EmitContext& c) {
        const double births = mul(per_second, end - begin);
        if (WICK_LIKELY(births > 0 && births <= most_births && per_second > 0))
            dispense(births, 1 / per_second, begin, end, c);
        else
            pour(births, begin, end, c);
    }

private:
    WICK_INLINE void dispense(double births, double interval, double begin, double end, EmitContext& c) {
        c.flows(begin, end);
        const double count = std::ceil(births - until_next);
        if (count > 0) spawn_singly(c, count, begin + mul(until_next, interval), interval);
        until_next = limit(until_next + (count - births), 0.0, 1.0);
    }
};

inline double scaled(double count, const EmitContext& c) {
    return mul(count, static_cast<double>(c.rate_scale()));
}

/// A count times the rate scale, to the nearest whole number.
inline std::int64_t scaled_count(int count, const EmitContext& c) {
    return static_cast<std::int64_t>(least(scaled(count, c) + 0.5, 1e9));
}

} // namespace detail

/// A steady stream: birth k is at `delay + k / per_second`, from k = 0.
struct Rate {
    float per_second = 10;
    float delay = 0;
    float duration = forever;
    Curve curve{};

    using State = detail::Dispenser;

    void describe(Fields& f) {
        f(per_second,
          {.name = "per_second", .unit = "1/s", .min = 0, .is_main = true, .about = "Births per second."});
        f(delay, {.name = "delay", .unit = "s", .min = 0, .about = "Time before the first birth."});
        f(duration,
          {.name = "duration", .unit = "s", .min = 0, .max = forever, .about = "How long it emits."});
        f(curve,
          {.name = "curve", .min = 0, .about = "Multiplies the rate over the duration, in 64 even steps."});
    }

    void emit(State& state, EmitContext& c) const {
        const double rate = detail::scaled(per_second, c);
        const double start = delay;
        const double length = duration;
        double stop = start + length;
        // A float such as 0.3f is a little long, and must not let in the birth that is due at 0.3.
        if (duration < forever)
            stop -= detail::least(detail::mul(length, 2 * detail::float_epsilon),
                                  0.25 / detail::most(rate, 1e-9));
        c.ends_at(stop);
        const double begin = detail::most(c.begin(), start);
        const double end = detail::least(c.end(), stop);
        if (WICK_UNLIKELY(!(begin < end))) return;
        if (WICK_LIKELY(curve.keys().size() < 2)) {
            const double factor = curve.keys().empty() ? 0 : curve.keys()[0].value;
            state.flow(rate * factor, begin, end, c);
            return;
        }
        // The slices are fixed in time, so the births do not depend on where steps fall.
        constexpr int slices = 64;
        const double slice = length / slices;
        for (int i = static_cast<int>((begin - start) / slice); i < slices; ++i) {
            const double from = detail::most(start + detail::mul<double>(i, slice), begin);
            const double to = detail::least(start + detail::mul<double>(i + 1, slice), end);
            if (from >= end) break;
            const double factor = curve((static_cast<float>(i) + 0.5f) / slices);
            state.pour(detail::mul(rate * factor, to - from), from, to, c);
        }
    }
};

/// Many births at one moment: once, or again and again.
struct Burst {
    int count = 10;
    float delay = 0;
    float interval = 0;
    int times = 0;

    void describe(Fields& f) {
        f(count, {.name = "count", .min = 0, .is_main = true, .about = "Births in each burst."});
        f(delay, {.name = "delay", .unit = "s", .min = 0, .about = "Time before the first burst."});
        f(interval, {.name = "interval",
                     .unit = "s",
                     .min = 0,
                     .about = "Time between bursts. With 0 there is only one."});
        f(times, {.name = "times",
                  .min = 0,
                  .about = "How many bursts there are, given an interval. With 0 they never end."});
    }

    void emit(EmitContext& c) const {
        const double start = delay;
        const double period = interval;
        const double repeats = times == 0 ? detail::most_births : times;
        const double total = period == 0 ? 1 : repeats;
        if (period == 0 || times > 0) c.ends_at(start + detail::mul(total - 1, period));
        const auto bursts_before = [&](double time) {
            if (time <= start) return 0.0;
            return period == 0 ? 1 : detail::least(std::ceil((time - start) / period), total);
        };
        const double done = bursts_before(c.begin());
        c.spawn(detail::scaled_count(count, c), start + detail::mul(done, period), period,
                static_cast<std::int64_t>(bursts_before(c.end()) - done));
    }
};

/// A fixed number of particles, each reborn at the moment it dies. It starts in its steady state.
/// Given a higher count it grows at once; given a lower one it shrinks as its members die.
struct Population {
    int count = 100;

    static constexpr bool replaces_dead = true;

    void describe(Fields& f) {
        f(count,
          {.name = "count", .min = 0, .max = max_capacity, .is_main = true, .about = "How many are alive."});
    }
    void emit(EmitContext& c) const {
        c.keep_alive(static_cast<std::size_t>(detail::scaled_count(count, c)));
    }
};

/// Gives birth whenever fewer than a count are alive: at the start, and then at the moment of each death.
struct MinimumCount {
    int count = 10;
    float delay = 0;
    float duration = forever;

    static constexpr bool replaces_dead = true;

    void describe(Fields& f) {
        f(count, {.name = "count",
                  .min = 0,
                  .max = max_capacity,
                  .is_main = true,
                  .about = "The fewest that are alive."});
        f(delay, {.name = "delay", .unit = "s", .min = 0, .about = "Time before it starts."});
        f(duration,
          {.name = "duration", .unit = "s", .min = 0, .max = forever, .about = "How long it holds."});
    }

    void emit(EmitContext& c) const {
        const detail::Flow when{delay, static_cast<double>(delay) + static_cast<double>(duration)};
        c.ends_at(when.end);
        // A death at its very end is not made up, even if a step starts there.
        const double last_start = detail::most(when.begin, when.end - 4 * detail::clock_slack);
        if (when.begin < c.end() && c.begin() <= last_start)
            keep_at_least(c, static_cast<std::size_t>(detail::scaled_count(count, c)), when);
    }
};

/// Births evenly spaced along the emitter's path.
struct RateOverDistance {
    float per_unit = 1;

    using State = detail::Dispenser;

    void describe(Fields& f) {
        f(per_unit, {.name = "per_unit",
                     .unit = "1/unit",
                     .min = 0,
                     .is_main = true,
                     .about = "Births per unit moved."});
    }

    void emit(State& state, EmitContext& c) const {
        const double births = detail::mul(detail::scaled(per_unit, c), static_cast<double>(c.distance()));
        const double end = c.time() + static_cast<double>(c.dt());
        if (detail::scaled(per_unit, c) > 0) c.flows(c.time(), end); // Standing still is no stop.
        state.pour(births, c.time(), end, c);
    }
};

/// How long each particle lives. In C++: `Lifespan{2}`, `Lifespan{1, 2}` or `Lifespan{forever}`.
struct Lifespan {
    Range seconds = 1;
    float chance = 1;

    Lifespan() = default;
    explicit Lifespan(Range range) : seconds{range} {}
    Lifespan(detail::Number auto low, detail::Number auto high) : seconds{low, high} {}

    void describe(Fields& f) {
        f(seconds, {.name = "seconds",
                    .unit = "s",
                    .min = 0,
                    .max = forever,
                    .is_main = true,
                    .about = "Time from birth to death."});
        f(chance, {.name = "chance", .min = 0, .max = 1, .about = "How likely each is to be born at all."});
    }

    void spawn(Batch<>& b, BatchContext& c) const {
        b.lifespan = c.random(seconds);
        if (chance < 1) b.lifespan = detail::keep(c.random() < chance, b.lifespan);
    }
};

template <>
inline constexpr bool detail::spawns_by_id<Lifespan> = true;
template <>
inline constexpr bool detail::needs_short_steps<MinimumCount> = true;

} // namespace wick

#include "../restore_macros.hpp"
