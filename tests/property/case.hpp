#pragma once

#include "calls.hpp"
#include "effects.hpp"

namespace property {

/// All that one seed stands for.
struct Case {
    std::vector<wick::EffectDescription> effects;
    wick::WorldSettings settings;
    Calls before;
    Calls after;
    /// For the relation's own choices, such as what it does between the two lists of calls.
    std::uint64_t choices = 0;
};

Case random_case(std::uint64_t seed, const Exemptions& exempt);

/// Takes away calls, layers, links and modules for as long as `fails` stays true.
Case shrink(Case failing, const std::function<bool(const Case&)>& fails);

/// The settings, the calls, and each effect as JSON.
std::string to_text(const Case& one);

} // namespace property
