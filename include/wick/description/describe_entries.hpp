#pragma once

// From an `Effect` back to a description. See WICK_ENTRY.

#include "../world/effect_plan.hpp"
#include "effect_description.hpp"

namespace wick::detail {

inline LayerDescription describe_layer(const Layer& layer) {
    struct Collector final : ModuleVisitor {
        const Layer& layer;
        LayerDescription result{layer.settings, layer.material};

        explicit Collector(const Layer& described) : layer{described} {}

        void operator()(const ModuleRef& module) override {
            result.modules.push_back(ModuleAccess::make(snake_case(module.name), AnyModule{module},
                                                        module.kernels != nullptr ? nullptr : layer.program));
        }
    } collector{layer};
    if (layer.program) layer.program->list(collector);
    set_id(collector.result, layer.material.id);
    collector.result.material.data = {}; // It points into the effect.
    return std::move(collector.result);
}

inline void describe_parameters(const ParameterPlan& plan, EffectDescription& description) {
    description.parameters = plan.parameters;
    for (const BoundRecord& record : plan.records) {
        LayerDescription& layer = description.layers[record.layer];
        const bool is_module = record.kind == BoundRecord::Kind::module;
        for (const FieldSource& field : record.fields)
            if (field.parameter != FieldSource::unbound)
                (is_module ? layer.modules[record.index].bindings : layer.bindings)
                    .push_back({(is_module ? "" : record.path) + std::string{field.name},
                                plan.parameters[field.parameter].name});
    }
}

inline namespace WICK_LINKAGE {

// NOLINTNEXTLINE(misc-definitions-in-headers): it is inline, unless one file of the library includes it
WICK_ENTRY EffectDescription description_from_effect(const Effect& effect) {
    const EffectPlan& plan = *EffectAccess::plan_of(effect);
    if (plan.provenance.description) return *plan.provenance.description;
    EffectDescription description{.metadata = effect.metadata(), .prewarm = effect.prewarm()};
    for (const Layer& layer : effect.layers()) description.layers.push_back(describe_layer(layer));
    describe_parameters(plan.parameters, description);
    return description;
}

} // namespace WICK_LINKAGE
} // namespace wick::detail
