#pragma once

// What the members of an `Effect` do. See WICK_ENTRY.

#include "effect_plan.hpp"

namespace wick::detail::inline WICK_LINKAGE {

// NOLINTBEGIN(misc-definitions-in-headers): they are inline, unless one file of the library includes them
WICK_ENTRY std::shared_ptr<const EffectPlan> plan_effect(std::vector<Layer> layers, std::string metadata,
                                                         float prewarm) {
    Verdict verdict = EffectCheck::of(layers);
    auto plan = std::make_shared<EffectPlan>(std::move(layers), std::move(verdict), std::move(metadata));
    plan->plan_parameters({});
    plan->set_prewarm(prewarm);
    return plan;
}

WICK_ENTRY std::shared_ptr<const EffectPlan> plan_failure(Error error) {
    return std::make_shared<EffectPlan>(std::move(error));
}

WICK_ENTRY const std::optional<Error>& error_of(const EffectPlan& plan) { return plan.error; }
WICK_ENTRY std::span<const Warning> warnings_of(const EffectPlan& plan) { return plan.provenance.warnings; }
WICK_ENTRY std::span<const Layer> layers_of(const EffectPlan& plan) { return plan.layers; }
WICK_ENTRY const std::string& metadata_of(const EffectPlan& plan) { return plan.metadata; }
WICK_ENTRY float prewarm_of(const EffectPlan& plan) { return plan.prewarm; }
WICK_ENTRY std::span<const Parameter> parameters_in(const EffectPlan& plan) {
    return plan.parameters.parameters;
}
// NOLINTEND(misc-definitions-in-headers)

} // namespace wick::detail::inline WICK_LINKAGE
