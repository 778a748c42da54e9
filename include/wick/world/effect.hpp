#pragma once

#include "api/effect.hpp"
#include "api/parameter_value.hpp"
#include "layer.hpp"

#if defined(WICK_COMPILED)
namespace wick::detail::inline WICK_LINKAGE {

std::shared_ptr<const EffectPlan> plan_effect(std::vector<Layer> layers, std::string metadata, float prewarm);
std::shared_ptr<const EffectPlan> plan_failure(Error error);
const std::optional<Error>& error_of(const EffectPlan& plan);
std::span<const Warning> warnings_of(const EffectPlan& plan);
std::span<const Layer> layers_of(const EffectPlan& plan);
const std::string& metadata_of(const EffectPlan& plan);
float prewarm_of(const EffectPlan& plan);
std::span<const Parameter> parameters_in(const EffectPlan& plan);

} // namespace wick::detail::inline WICK_LINKAGE
#else
#include "effect_entries.hpp"
#endif

namespace wick {

inline Effect::Effect() : Effect(std::vector<Layer>{}) {}
inline Effect::Effect(std::initializer_list<Layer> layers) : Effect(std::vector<Layer>(layers)) {}
inline Effect::Effect(std::vector<Layer> layers, std::string metadata, float prewarm)
    : plan_{detail::plan_effect(std::move(layers), std::move(metadata), prewarm)} {}
inline Effect::Effect(Error error) : plan_{detail::plan_failure(std::move(error))} {}

inline const std::optional<Error>& Effect::error() const { return detail::error_of(*plan_); }
inline std::span<const Warning> Effect::warnings() const { return detail::warnings_of(*plan_); }
inline std::span<const Layer> Effect::layers() const { return detail::layers_of(*plan_); }
inline std::span<const Parameter> Effect::parameters() const { return detail::parameters_in(*plan_); }
inline float Effect::prewarm() const { return detail::prewarm_of(*plan_); }
inline const std::string& Effect::metadata() const { return detail::metadata_of(*plan_); }

} // namespace wick
