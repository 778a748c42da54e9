#pragma once

// Where an `EmitContext` keeps what its hook asks for.

#include "../math/scalar.hpp"

#include <array>

namespace wick::detail {

/// The largest count that a double holds exactly.
inline constexpr double most_births = 0x1p53;

/// Births at even intervals, `each` at a time. Those from `next` up to `count` are still to come.
struct Series {
    double first;
    double interval;
    std::uint64_t each;
    std::uint64_t next;
    std::uint64_t count;

    [[nodiscard]] double next_time() const { return time_of(next); }
    [[nodiscard]] double time_of(std::uint64_t birth) const {
        const std::uint64_t group = each > 1 ? birth / each : birth;
        return first + mul(static_cast<double>(static_cast<std::int64_t>(group)), interval);
    }
};

/// A stretch of time in which an emit hook was running.
struct Flow {
    double begin;
    double end;
};

/// Flows that are closer than this are one, in seconds. It covers the allowances at the ends of steps and
/// durations.
inline constexpr double flow_slack = 1e-4;

/// The births that the emit hooks ask for in one step. It holds series and not single births, so that asking
/// costs the same for ten as for a billion, and the engine can skip those that could not be seen.
struct Schedule {
    double emission_end = 0;    ///< The time from which no hook will ask for more.
    std::size_t population = 0; ///< How many to keep alive.
    std::size_t size = 0;
    std::size_t flow_count = 0;
    /// If not 0, the births make up one thing of so many. None is thinned, and ids start at a multiple.
    std::uint32_t whole = 0;
    /// The population is only the fewest that may be alive, from the start to the end of `minimum`. It starts
    /// with newborns, not in a steady state.
    bool is_minimum = false;
    Flow minimum;
    // Aligned, so that the first is never stored across two pages.
    alignas(16) std::array<Series, 128> series; // Not cleared: it is made anew for each step of each emitter.

    /// Enough for a curve that is 0 in every other of its 64 slices.
    static constexpr std::size_t most_flows = 32;
    std::array<Flow, most_flows> flows;

    Schedule() {} // NOLINT(modernize-use-equals-default): keeps `Schedule{}` from clearing the array

    void add_flow(double begin, double end) {
        if (WICK_UNLIKELY(flow_count > 0)) {
            Flow& last = flows[flow_count - 1];
            if (flow_count == most_flows || (begin <= last.end + flow_slack && end >= last.begin)) {
                last = {least(begin, last.begin), most(end, last.end)};
                return;
            }
        }
        flows[flow_count++] = {begin, end};
    }

    void add(double first, double interval, double groups, double each) {
        const auto count =
            static_cast<std::uint64_t>(static_cast<std::int64_t>(limit(groups * each, 0.0, most_births)));
        if (count > 0)
            add({first, interval,
                 static_cast<std::uint64_t>(static_cast<std::int64_t>(least(each, most_births))), 0, count});
    }

    void add(const Series& births) {
        // Past the end of the array, births keep their number and lose their exact times.
        if (WICK_UNLIKELY(size == series.size()))
            series.back().count += births.count;
        else
            series[size++] = births;
    }
};

/// The most that a sum of float steps is taken to be too long, in seconds. A float dt such as 0.1f is a
/// little long, and without an allowance the birth due at the start of the next step would fall into this
/// one.
inline constexpr double clock_slack = 0x1p-18;

/// A step's edge for the purpose of emission. Early on, the allowance is just a float's rounding of the time.
inline double emission_edge(double time) { return time - least(mul(time, float_epsilon), clock_slack); }

} // namespace wick::detail
