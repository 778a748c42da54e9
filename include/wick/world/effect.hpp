#pragma once

#include "api/effect.hpp"
#include "effect_plan.hpp"

#if defined(WICK_COMPILED)
namespace wick::detail::inline WICK_LINKAGE {

std::shared_ptr<const EffectPlan> plan_effect(std::vector<Layer> layers, std::string metadata);
std::shared_ptr<const EffectPlan> plan_failure(Error error);

} // namespace wick::detail::inline WICK_LINKAGE
#else
#include "effect_entries.hpp"
#endif

namespace wick {

inline Effect::Effect() : Effect(std::vector<Layer>{}) {}
inline Effect::Effect(std::initializer_list<Layer> layers) : Effect(std::vector<Layer>(layers)) {}
inline Effect::Effect(std::vector<Layer> layers, std::string metadata)
    : plan_{detail::plan_effect(std::move(layers), std::move(metadata))} {}
inline Effect::Effect(Error error) : plan_{detail::plan_failure(std::move(error))} {}

inline const std::optional<Error>& Effect::error() const { return plan_->error; }
inline std::span<const Warning> Effect::warnings() const { return plan_->provenance.warnings; }
inline std::span<const Layer> Effect::layers() const { return plan_->layers; }
inline const std::string& Effect::metadata() const { return plan_->metadata; }

} // namespace wick
