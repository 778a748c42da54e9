#pragma once

// Finds the fields that are bound to parameters, and gives them their values.

#include "../core/typed_fields.hpp"
#include "parameter_plan.hpp"

namespace wick::detail {

/// The types of field that can be bound.
template <class T>
concept Bindable = OneOf<T, int, float, Range, Vec3, glm::vec4>;

/// Sets a field to a parameter's numbers, clamped to its range. False if it cannot take that many.
template <Bindable T>
bool take_numbers(std::span<const float> n, const Field& field, T& value) {
    if constexpr (std::same_as<T, Range>) {
        if (n.empty() || n.size() > 2) return false;
        value = {n.front(), n.back()};
    } else if constexpr (std::same_as<T, Vec3>) {
        if (n.size() < 2 || n.size() > 3) return false;
        value = {n[0], n[1], n.size() > 2 ? n[2] : 0};
    } else if constexpr (std::same_as<T, glm::vec4>) {
        if (n.size() < 3 || n.size() > 4) return false;
        value = {n[0], n[1], n[2], n.size() > 3 ? n[3] : 1};
    } else {
        if (n.size() != 1) return false;
        if constexpr (std::same_as<T, int>)
            value = static_cast<int>(limit<double>(std::round(n[0]), INT32_MIN, INT32_MAX));
        else
            value = n[0];
    }
    Repair{}(value, field);
    return true;
}

/// Finds the fields that the layers' bindings name.
class ParameterPlanner final : public TypedFields<ParameterPlanner>, ModuleVisitor {
public:
    /// Adds to `plan`, which may already declare some parameters.
    static std::optional<Error> plan(std::span<const Layer> layers, ParameterPlan& plan) {
        for (std::size_t i = 0; i < layers.size(); ++i) {
            if (layers[i].bindings.empty()) continue;
            ParameterPlanner planner{layers[i], i};
            for (const Binding& binding : layers[i].bindings)
                if (const char* fault = planner.bind(binding, plan))
                    return Error{"layer " + std::to_string(i) + ": \"" + binding.field +
                                     "\" cannot be bound to \"" + binding.parameter + "\": " + fault,
                                 indexed("layers", i) + '.' + binding.field};
            planner.hand_over(plan);
        }
        return std::nullopt;
    }

    template <class T>
    void visit([[maybe_unused]] const T& value, [[maybe_unused]] const Field& field) {
        std::vector<FieldSource>& fields = records_.back().fields;
        if constexpr (std::same_as<T, int>) fields.push_back({field.name, value, value, 0b00010});
        if constexpr (std::same_as<T, float>) fields.push_back({field.name, value, 0, 0b00010});
        if constexpr (std::same_as<T, Range>)
            fields.push_back(
                {field.name, value.min == value.max ? ParameterValue{value.min} : value, 0, 0b00110});
        if constexpr (std::same_as<T, Vec3>) fields.push_back({field.name, value, 0, 0b01100});
        if constexpr (std::same_as<T, glm::vec4>) fields.push_back({field.name, value, 0, 0b11000});
    }

private:
    using Kind = BoundRecord::Kind;

    ParameterPlanner(const Layer& layer, std::size_t index) : layer_{index} {
        layer.program->list(*this);
        list(layer.material, Kind::material, 0, "material");
        for (std::size_t i = 0; i < layer.settings.sub_emitters.size(); ++i)
            list(layer.settings.sub_emitters[i], Kind::sub_emitter, i, indexed("sub_emitters", i));
        for (std::size_t i = 0; i < layer.settings.trails.size(); ++i)
            list(layer.settings.trails[i], Kind::trail, i, indexed("trails", i));
    }

    void operator()(const ModuleRef& module) override {
        const std::size_t index = records_.size();
        records_.push_back({layer_, Kind::module, index, indexed("modules", index) + '.',
                            snake_case(module.name) + '.', module.accelerates});
        module.describe(module.value, *this);
    }

    template <Described T>
    void list(T copy, Kind kind, std::size_t index, const std::string& path) {
        records_.push_back({layer_, kind, index, path + '.'});
        copy.describe(*this);
    }

    FieldSource* find(std::string_view path) {
        for (BoundRecord& record : records_)
            for (FieldSource& field : record.fields)
                for (const std::string& start :
                     {record.path, record.module_name, record.path + record.module_name})
                    if (!start.empty() && path == start + std::string{field.name}) return &field;
        return nullptr;
    }

    /// Returns what is wrong, or null.
    const char* bind(const Binding& binding, ParameterPlan& plan) {
        FieldSource* field = find(binding.field);
        if (field == nullptr) return "the layer has no such number, range, vector or colour";
        if (field->parameter != FieldSource::unbound) return "it is bound already";
        if (binding.parameter.empty()) return "a parameter must have a name";
        field->parameter = plan.find(hash_text(binding.parameter));
        if (field->parameter == plan.uses.size()) plan.add({binding.parameter, field->given});
        plan.uses[field->parameter].counts &= field->counts;
        const std::size_t count = plan.parameters[field->parameter].value.numbers().size();
        return (field->counts >> count & 1U) != 0 ? nullptr : "that is a value of another kind";
    }

    void hand_over(ParameterPlan& plan) {
        for (BoundRecord& record : records_) {
            bool is_bound = false;
            for (const FieldSource& field : record.fields) {
                if (field.parameter == FieldSource::unbound) continue;
                is_bound = true;
                plan.uses[field.parameter].records.push_back(plan.records.size());
            }
            if (is_bound) plan.records.push_back(std::move(record));
        }
    }

    std::size_t layer_;
    std::vector<BoundRecord> records_;
};

} // namespace wick::detail
