#pragma once

// Emission that runs in cycles, and starting values that follow them.

#include "../core/random_curve.hpp"
#include "../core/shading.hpp"
#include "emission.hpp"

#include "../hide_macros.hpp"

namespace wick {
namespace detail {

/// The `Data` in which a `Timeline` says when a particle was born.
struct Cycle {
    std::uint32_t number = 0;
    float share = 0; ///< Of its duration.
};

inline namespace WICK_ISA {

/// Random numbers that are the same throughout a cycle. `key` tells one user's from another's.
class CycleRandom {
public:
    CycleRandom(Uints number, const EmitterInfo& emitter, std::uint32_t key)
        : mixed_{mix(number ^ inputs_of(emitter).seed.for_id)}, key_{key} {}

    Floats random(Range range) {
        return range.min + to_unit(mix(mixed_ + (key_ += draw_stride))) * (range.max - range.min);
    }

private:
    Uints mixed_;
    std::uint32_t key_;
};

} // namespace WICK_ISA
} // namespace detail

/// Emits in cycles, each a delay and then a duration. What is a range here is drawn once for each cycle.
struct Timeline {
    Range duration = 1;
    Range delay{};
    int times = 0;
    Range per_second = 10;
    Curve curve{};
    Range base{};

    using State = detail::Dispenser;
    using Data = detail::Cycle;

    void describe(Fields& f) {
        f(duration, {.name = "duration",
                     .unit = "s",
                     .min = 0.001f,
                     .max = 1e6f,
                     .about = "How long it emits in each cycle."});
        f(delay, {.name = "delay", .unit = "s", .min = 0, .max = 1e6f, .about = "The wait before that."});
        f(times, {.name = "times", .min = 0, .about = "How many cycles there are. With 0 they never end."});
        f(per_second, {.name = "per_second",
                       .unit = "1/s",
                       .min = 0,
                       .about = "Births per second, where the curve is 1."});
        f(curve, {.name = "curve",
                  .min = 0,
                  .max = 1000,
                  .about = "Takes the rate there from the base, over the duration, in 32 even steps."});
        f(base,
          {.name = "base", .unit = "1/s", .min = 0, .about = "Births per second, where the curve is 0."});
    }

    /// A step that covers very many slices or cycles gives only the last ones their exact times.
    void emit(State& state, EmitContext& c) const {
        constexpr double most_cycles = 1024;
        constexpr int most_pieces = 96;
        if (times > 0) c.ends_at(span_of(times - 1, c).end);
        const int slices = curve.keys().size() > 1 ? 32 : 1;
        const double last = number_at(c.end(), c);
        const double first = detail::most(number_at(c.begin(), c), last - most_cycles);
        const double first_exact = detail::most(last + 1 - static_cast<double>(most_pieces) / slices, first);
        double early_births = 0;
        for (int i = 0; first + i < first_exact; ++i)
            for_each_piece(first + i, slices, c,
                           [&](double births, double /*from*/, double /*to*/) { early_births += births; });
        if (first < first_exact)
            state.pour(early_births, detail::most(c.begin(), span_of(first, c).begin),
                       span_of(first_exact - 1, c).end, c);
        for (int i = 0; first_exact + i <= last; ++i)
            for_each_piece(first_exact + i, slices, c,
                           [&](double births, double from, double to) { state.pour(births, from, to, c); });
    }

    void spawn(Batch<Data>& b, BatchContext& c) const {
        constexpr double slack = 2e-5; // A birth at the start of a cycle must not be rounded into the last.
        Uints numbers = b.id;
        Floats shares = c.random();
        const Floats early = seconds_early(c);
        for (std::size_t i = 0; i < lane_count; ++i) {
            if (!(detail::lane(early, i) < forever)) continue;
            const double time = c.time() - static_cast<double>(detail::lane(early, i));
            const double number = number_at(time + slack, c);
            const detail::Flow span = span_of(number, c);
            detail::set_lane(numbers, i, wrapped(number));
            detail::set_lane(
                shares, i,
                static_cast<float>(detail::limit((time - span.begin) / (span.end - span.begin), 0.0, 1.0)));
        }
        b.set(&Data::number, numbers);
        b.set(&Data::share, shares);
    }

private:
    static std::uint32_t wrapped(double number) {
        return static_cast<std::uint32_t>(static_cast<std::uint64_t>(number));
    }

    static double drawn(Range range, double share) {
        return static_cast<double>(range.min) +
               detail::mul(share, static_cast<double>(range.max - range.min));
    }

    /// From 0 to 1.
    static double chance(double number, std::uint32_t draw, const detail::EmitterInfo& c) {
        const detail::Seed seed = inputs_of(c).seed;
        return detail::to_unit(detail::mix(detail::mix(wrapped(number) ^ seed.for_id) + seed.for_stream +
                                           draw * detail::draw_stride));
    }

    [[nodiscard]] double pair_length() const { return 2 * (drawn(delay, 0.5) + drawn(duration, 0.5)); }

    /// When a cycle emits. Of each two, the second is as much shorter than the mean as the first is longer,
    /// so any of them is found without going through those before.
    [[nodiscard]] detail::Flow span_of(double number, const detail::EmitterInfo& c) const {
        const double pair = std::floor(number / 2);
        const double waits = chance(pair, 1, c);
        const double lasts = chance(pair, 2, c);
        double begin = detail::mul(pair, pair_length()) + drawn(delay, waits);
        if (number == 2 * pair) return {begin, begin + drawn(duration, lasts)};
        begin += drawn(duration, lasts) + drawn(delay, 1 - waits);
        return {begin, begin + drawn(duration, 1 - lasts)};
    }

    /// The cycle that a time is in, or else the nearest.
    [[nodiscard]] double number_at(double time, const detail::EmitterInfo& c) const {
        const double even = 2 * std::floor(detail::limit(time / pair_length(), 0.0, 0x1p50));
        const double number = time < span_of(even, c).end ? even : even + 1;
        return times > 0 ? detail::least<double>(number, times - 1) : number;
    }

    /// Calls `take(births, from, to)` for each slice of a cycle, as far as it is in the step.
    template <std::invocable<double, double, double> Take>
    void for_each_piece(double number, int slices, const EmitContext& c, const Take& take) const {
        const detail::Flow span = span_of(number, c);
        const double length = span.end - span.begin;
        // As in `Rate`, a duration that is a little long must not let in one more birth.
        const double end = detail::least(c.end(), span.end - detail::mul(length, 2 * detail::float_epsilon));
        const double begin = detail::most(c.begin(), span.begin);
        if (!(begin < end)) return;
        const double low = drawn(base, chance(number, 3, c));
        const double high = drawn(per_second, chance(number, 4, c));
        const double slice = length / slices;
        const auto sum_to = [&](int i) {
            return static_cast<double>(detail::lane(
                detail::integrate(curve, static_cast<float>(i) / static_cast<float>(slices)).first, 0));
        };
        for (int i = static_cast<int>((begin - span.begin) / slice); i < slices; ++i) {
            const double from = detail::most(span.begin + detail::mul<double>(i, slice), begin);
            const double to = detail::least(span.begin + detail::mul<double>(i + 1, slice), end);
            if (from >= end) break;
            const double rate = low + detail::mul(high - low, (sum_to(i + 1) - sum_to(i)) * slices);
            take(detail::mul(detail::scaled(detail::most(rate, 0.0), c), to - from), from, to);
        }
    }
};

/// Multiplies a starting value by one that follows the cycle of a `Timeline`. List it after that, and after
/// the modules that give the value.
struct OverCycle {
    enum class Scales : std::uint8_t { lifespan, speed, shape, shape_x, shape_y, size, alpha };

    Scales scales = Scales::lifespan;
    RandomCurve factor{};
    bool per_particle = false;

    void describe(Fields& f) {
        static constexpr std::array<std::string_view, 7> names{"lifespan", "speed", "shape", "shape_x",
                                                               "shape_y",  "size",  "alpha"};
        f(scales, {.name = "scales",
                   .about = "What it multiplies. The shape is the offset from the emitter.",
                   .choices = names});
        factor.describe(f, "");
        f(per_particle,
          {.name = "per_particle", .about = "Each particle draws its own values, and not each cycle."});
    }

    void spawn(Batch<detail::Cycle>& b, BatchContext& c) const {
        if (is_a_look()) return;
        const Floats k = factor_for(b, c);
        if (scales == Scales::lifespan) b.lifespan = select(b.lifespan < forever, b.lifespan * k, b.lifespan);
        if (scales == Scales::shape || scales == Scales::shape_x) b.position.x *= k;
        if (scales == Scales::shape || scales == Scales::shape_y) b.position.y *= k;
        if (scales == Scales::shape) b.position.z *= k;
        if (scales != Scales::speed) return;
        b.velocity = b.velocity * k;
        c.launch.speed *= k;
    }

    void shade(const Batch<detail::Cycle>& b, BatchSprite& s, BatchContext& c) const {
        if (!is_a_look()) return;
        const Floats k = maximum(factor_for(b, c), 0.0f);
        if (scales == Scales::size)
            s.size *= k;
        else
            s.color.a *= k;
    }

private:
    [[nodiscard]] bool is_a_look() const { return scales == Scales::size || scales == Scales::alpha; }

    [[nodiscard]] Floats factor_for(const Batch<detail::Cycle>& b, BatchContext& c) const {
        const Floats share = b.get(&detail::Cycle::share);
        if (per_particle) return DrawnCurve{factor, c}(share);
        detail::CycleRandom source{b.get(&detail::Cycle::number), c, ~key_of(c)};
        return DrawnCurve{factor, source}(share);
    }
};

template <>
inline constexpr bool detail::needs_short_steps<Timeline> = true;
template <>
inline constexpr detail::Shading detail::shading_of<OverCycle>{.size = true, .alpha = true, .reads_id = true};

} // namespace wick

#include "../restore_macros.hpp"
