#pragma once

// Editing parameters, and the fields that are bound to them.

#include "../description/layer_records.hpp"
#include "../world/binding.hpp"
#include "references.hpp"

namespace wick::detail {

/// Shows each field of a record to a generic lambda.
template <class Visit>
class EachField final : public TypedFields<EachField<Visit>> {
public:
    EachField(const Record& record, const Visit& visit) : record_{record}, visit_{visit} {}

    template <class T>
    void visit(T& value, const Field& field) {
        visit_(record_, value, field);
    }

private:
    const Record& record_;
    const Visit& visit_;
};

/// Calls `visit(record, value, field)` for every field. The records' paths start at the effect.
template <std::invocable<const Record&, float&, const Field&> Visit>
void for_each_field(EffectDescription& effect, const Visit& visit) {
    for (std::size_t i = 0; i < effect.layers.size(); ++i) {
        for (const Record& record : LayerRecords{effect.layers[i]}.all(i)) {
            EachField<Visit> fields{record, visit};
            record.show(fields);
        }
    }
}

/// What a parameter must hold to give a field its present value.
template <Bindable T>
ParameterValue numbers_of(const T& value) {
    if constexpr (std::same_as<T, Range>)
        if (value.min == value.max) return value.min;
    return value;
}

/// Gives each bound field the value of its parameter as its own, so that ending a binding changes nothing.
inline void settle_bound_fields(EffectDescription& effect) {
    for_each_field(effect, [&]<class T>(const Record& record, [[maybe_unused]] T& value,
                                        [[maybe_unused]] const Field& field) {
        if constexpr (Bindable<T>)
            if (const Binding* binding = record.binding_of(field))
                if (const Parameter* parameter = find_parameter(effect.parameters, binding->parameter))
                    take_numbers(parameter->value.numbers(), field, value);
    });
}

/// Binds the field at `path`, or with an empty name ends its binding. A parameter that does not exist is
/// made, with the field's value.
inline void bind_field(EffectDescription& effect, std::string_view path, const std::string& parameter) {
    settle_bound_fields(effect);
    for_each_field(effect, [&]<class T>(const Record& record, [[maybe_unused]] T& value,
                                        [[maybe_unused]] const Field& field) {
        if constexpr (Bindable<T>) {
            if (record.bindings == nullptr || record.path + std::string{field.name} != path) return;
            const std::string own_path = record.binding_path + std::string{field.name};
            std::erase_if(*record.bindings,
                          [&](const Binding& binding) { return binding.field == own_path; });
            if (parameter.empty()) return;
            record.bindings->push_back({own_path, parameter});
            if (find_parameter(effect.parameters, parameter) == nullptr)
                effect.parameters.push_back({parameter, numbers_of(value)});
        }
    });
}

/// It gets a number after the name if another has that.
inline void rename_parameter(EffectDescription& effect, std::size_t index, const std::string& wanted) {
    const std::string old = effect.parameters[index].name;
    if (wanted.empty() || wanted == old) return;
    const std::string name = effect.parameters[index].name = free_parameter_name(effect, wanted);
    for (LayerDescription& layer : effect.layers)
        for_each_binding(layer, [&](Binding& binding) {
            if (binding.parameter == old) binding.parameter = name;
        });
}

/// The fields that were bound to it keep its value.
inline void remove_parameter(EffectDescription& effect, std::size_t index) {
    settle_bound_fields(effect);
    const auto is_its = [&](const Binding& binding) {
        return binding.parameter == effect.parameters[index].name;
    };
    for (LayerDescription& layer : effect.layers) {
        std::erase_if(layer.bindings, is_its);
        for (ModuleDescription& module : layer.modules) std::erase_if(module.bindings, is_its);
    }
    erase_at(effect.parameters, index);
}

} // namespace wick::detail
