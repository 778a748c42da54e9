#include "race.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace bench {
namespace {

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

/// Nanoseconds for each particle in a frame. A turn is long enough to hold any periodic work, such as a
/// compaction, and starts with a frame that only fills the caches.
double take_turn(Contender& contender) {
    using Clock = std::chrono::steady_clock;
    constexpr int frames_at_a_time = 24;
    contender.frame();
    if (const std::optional<double> own = contender.timed_frame())
        return *own / static_cast<double>(contender.live());
    double particles = 0;
    const Clock::time_point start = Clock::now();
    std::chrono::duration<double, std::nano> elapsed{};
    while (elapsed < std::chrono::milliseconds{8}) {
        for (int i = 0; i < frames_at_a_time; ++i) {
            contender.frame();
            particles += static_cast<double>(contender.live());
        }
        elapsed = Clock::now() - start;
    }
    return elapsed.count() / particles;
}

} // namespace

std::vector<Result> race(std::vector<Entry>& entries, int rounds) {
    for (const Entry& entry : entries)
        for (int i = 0; i < 180; ++i) entry.contender->frame();

    std::vector<std::vector<double>> costs(entries.size());
    std::vector<std::vector<double>> ratios(entries.size());
    std::vector<double> live(entries.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
            costs[i].push_back(take_turn(*entries[i].contender));
            ratios[i].push_back(costs[i].back() / costs[0].back());
            live[i] += static_cast<double>(entries[i].contender->live()) / rounds;
        }
    }

    std::vector<Result> results;
    results.reserve(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i)
        results.push_back({entries[i].name, median(costs[i]), median(ratios[i]), live[i],
                           std::abs(live[i] / entries[i].expected_live - 1) < 0.05});
    return results;
}

} // namespace bench
