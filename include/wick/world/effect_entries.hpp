#pragma once

// What the constructors of an `Effect` do. See WICK_ENTRY.

#include "effect_plan.hpp"

namespace wick::detail::inline WICK_LINKAGE {

WICK_ENTRY std::shared_ptr<const EffectPlan> plan_effect(std::vector<Layer> layers, std::string metadata) {
    Verdict verdict = EffectCheck::of(layers);
    return std::make_shared<EffectPlan>(std::move(layers), std::move(verdict), std::move(metadata));
}

WICK_ENTRY std::shared_ptr<const EffectPlan> plan_failure(Error error) {
    return std::make_shared<EffectPlan>(std::move(error));
}

} // namespace wick::detail::inline WICK_LINKAGE
