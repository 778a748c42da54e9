#pragma once

// What the constructors of an `Effect` do. See WICK_ENTRY.

#include "effect_plan.hpp"

namespace wick::detail::inline WICK_LINKAGE {

// NOLINTBEGIN(misc-definitions-in-headers): they are inline, unless one file of the library includes them
WICK_ENTRY std::shared_ptr<const EffectPlan> plan_effect(std::vector<Layer> layers, std::string metadata) {
    Verdict verdict = EffectCheck::of(layers);
    return std::make_shared<EffectPlan>(std::move(layers), std::move(verdict), std::move(metadata));
}

WICK_ENTRY std::shared_ptr<const EffectPlan> plan_failure(Error error) {
    return std::make_shared<EffectPlan>(std::move(error));
}
// NOLINTEND(misc-definitions-in-headers)

} // namespace wick::detail::inline WICK_LINKAGE
