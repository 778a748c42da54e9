#pragma once

// The ways in which two worlds can be the same. Each throws a `Mismatch` that says how they are not.

#include "stage.hpp"

namespace property {

/// What was really compared, so that a relation cannot pass on empty worlds.
struct Tally {
    std::size_t particles = 0;
    std::size_t events = 0;
    std::size_t failed_allocations = 0;
    std::size_t swapped_contacts = 0; ///< How often rounding was seen to reorder contacts that have children.
    Features features{};
};

struct Match {
    float tolerance = 2e-3f; ///< For a value of about 1. It grows with the value.
    /// Layers with these traits, and their descendants, need only be plausible.
    Traits loose = 0;
    bool events = true;
    /// How far across a surface the two places of a particle that meets it can be apart.
    double place_error = 1e-5;
};

/// Compares the instances, their particles by id, and the events since the last comparison, in the case's own
/// coordinates. It compares nothing once a limit has been met: which births are dropped depends on the steps.
void expect_alike(Stage& expected, Stage& found, const Match& match, Tally& tally);

/// Makes the calls on both, and compares after each.
void expect_alike_along(Stage& expected, Stage& found, const Calls& calls, const Match& match, Tally& tally);

/// All that a game can see of a world, bit for bit. It also checks that all of it is finite.
std::string fingerprint(Stage& stage, Tally& tally);

} // namespace property
