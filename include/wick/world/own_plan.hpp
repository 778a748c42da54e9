#pragma once

#include "binding.hpp"
#include "effect_plan.hpp"

namespace wick::detail {

/// What one instance has for one named parameter.
struct ParameterState {
    ParameterValue value;
    bool is_set = false; ///< The game gave it, so it outlasts a reload.
};

/// One instance's copy of an effect that has named parameters, with its own values in the bound fields.
/// Hooks, materials and links then read plain fields, as in any other effect. Only making one allocates.
class OwnPlan {
public:
    explicit OwnPlan(const EffectPlan& shared)
        : wiring_{shared.parameters},
          plan_{shared.layers, {.fault = std::nullopt, .order = shared.order}},
          programs_(shared.layers.size()) {
        for (std::size_t i = 0; i < programs_.size(); ++i)
            plan_.layers[i].material.data = shared.layers[i].material.data;
        for (const Parameter& parameter : wiring_.parameters) states_.push_back({parameter.value});
        for (const BoundRecord& record : wiring_.records) {
            if (record.kind == BoundRecord::Kind::module && !programs_[record.layer])
                plan_.layers[record.layer].program = programs_[record.layer] =
                    shared.layers[record.layer].program->copy();
            apply(record);
        }
    }

    [[nodiscard]] const EffectPlan& plan() const { return plan_; }
    [[nodiscard]] std::span<const ParameterState> states() const { return states_; }

    /// Whether all the fields that are bound to a parameter can take a value.
    [[nodiscard]] bool takes(std::size_t parameter, const ParameterValue& value) const {
        const std::span<const float> numbers = value.numbers();
        return (wiring_.uses[parameter].counts >> numbers.size() & 1U) != 0 &&
               std::none_of(numbers.begin(), numbers.end(), is_nan);
    }

    /// Calls `before` with each record that is about to change.
    template <std::invocable<const BoundRecord&> Before>
    void set(std::size_t parameter, const ParameterState& state, const Before& before) {
        if (same_bits(std::exchange(states_[parameter], state).value, state.value)) return;
        for (const std::size_t record : wiring_.uses[parameter].records) {
            before(wiring_.records[record]);
            apply(wiring_.records[record]);
        }
    }

private:
    class Setter final : public TypedFields<Setter> {
    public:
        Setter(const BoundRecord& record, std::span<const ParameterState> states)
            : record_{record}, states_{states} {}

        template <class T>
        void visit([[maybe_unused]] T& value, [[maybe_unused]] const Field& field) {
            if constexpr (Bindable<T>)
                for (const FieldSource& source : record_.fields) {
                    if (source.name != field.name) continue;
                    if (source.parameter != FieldSource::unbound)
                        take_numbers(states_[source.parameter].value.numbers(), field, value);
                    else if constexpr (std::same_as<T, int>)
                        Repair{}(value = source.whole, field);
                    else
                        take_numbers(source.given.numbers(), field, value);
                }
        }

    private:
        const BoundRecord& record_;
        std::span<const ParameterState> states_;
    };

    void apply(const BoundRecord& record) {
        Setter setter{record, states_};
        Layer& layer = plan_.layers[record.layer];
        switch (record.kind) {
        case BoundRecord::Kind::module: programs_[record.layer]->edit(record.index, setter); break;
        case BoundRecord::Kind::material: layer.material.describe(setter); break;
        case BoundRecord::Kind::sub_emitter:
            layer.settings.sub_emitters[record.index].describe(setter);
            break;
        case BoundRecord::Kind::trail: layer.settings.trails[record.index].describe(setter); break;
        }
    }

    const ParameterPlan& wiring_;
    EffectPlan plan_;
    std::vector<std::shared_ptr<Program>> programs_; ///< Null for a layer with no bound module.
    std::vector<ParameterState> states_;
};

} // namespace wick::detail
