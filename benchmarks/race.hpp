#pragma once

#include "contender.hpp"

#include <string>
#include <vector>

namespace bench {

struct Entry {
    std::string name;
    ContenderPointer contender;
    double expected_live; ///< From the rates and lifespans.
};

struct Result {
    std::string name;
    double nanoseconds;      ///< For each particle in a frame: the median of the rounds.
    double ratio;            ///< Its cost for each particle over the first entry's: the median of the rounds.
    double live;             ///< The mean of the rounds.
    bool has_expected_count; ///< Within 5%.
};

/// Brings each entry to its steady state, and times them in turns, so that a change in the machine's speed
/// falls on all alike.
std::vector<Result> race(std::vector<Entry>& entries, int rounds);

} // namespace bench
