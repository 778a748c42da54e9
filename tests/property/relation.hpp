#pragma once

#include "compare.hpp"

namespace property {

/// Two ways to play a case that must give the same result.
struct Relation {
    std::string_view name;
    Exemptions exempt;
    std::uint64_t seeds; ///< How many it runs by default.
    /// Whether the two ways round differently. See `fails_again` in main.cpp.
    bool rounds;
    void (*test)(const Case& one, Tally& tally);
};

// Each is one CTest entry.
std::vector<Relation> time_relations();
std::vector<Relation> frame_relations();
std::vector<Relation> replay_relations();
std::vector<Relation> memory_relations();
std::vector<Relation> control_relations();
std::vector<Relation> output_relations();

} // namespace property
