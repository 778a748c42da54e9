#pragma once

// What belongs to a whole effect: its parameters, its prewarm and its scale.

#include "field_rows.hpp"

namespace wick::detail::gui {

/// A parameter is edited as the first field that is bound to it would be, with its unit and its range.
inline bool edit_as_its_field(Form& form, Parameter& parameter) {
    bool is_shown = false;
    for_each_field(form.effect, [&]<class T>(const Record& record, const T& own, const Field& field) {
        if constexpr (Bindable<T>) {
            const Binding* binding = record.binding_of(field);
            T value = own;
            if (is_shown || binding == nullptr || binding->parameter != parameter.name ||
                !take_numbers(parameter.value.numbers(), field, value))
                return;
            is_shown = true;
            if (!ValueEditor{field, form.state.typing}(value)) return;
            parameter.value = numbers_of(value);
            form.changed("Change $" + parameter.name);
        }
    });
    return is_shown;
}

inline void show_parameter(Form& form, std::size_t i) {
    const Scope scope{i};
    Parameter& parameter = form.effect.parameters[i];
    const std::string path = "parameters." + printable(parameter.name);
    WICK_NOTE_FIELD(path);
    if (toggle("\xc3\x97", false, "Removes it. Its fields keep its value."))
        form.edit_later("Remove a parameter",
                        [i](EffectDescription& effect) { remove_parameter(effect, i); });
    beside();
    ImGui::SetNextItemWidth(share_of_line(3));
    if (std::string name = parameter.name; form.state.typing("##parameter", name))
        form.edit_later("Rename a parameter",
                        [i, name](EffectDescription& effect) { rename_parameter(effect, i, name); });
    beside();
    if (!edit_as_its_field(form, parameter)) {
        ImGui::AlignTextToFramePadding();
        hint(listed(parameter.value.numbers()) + ", for no field");
    }
    form.show_trouble_at(path);
    WICK_NOTE_FIELD("");
}

inline void show_scaling(Form& form, const char* label, float& factor, float Scaling::* part,
                         std::string_view help) {
    const Scope scope{label};
    WICK_NOTE_FIELD(label);
    begin_row(label);
    tooltip(help);
    const float half = share_of_line(2);
    drag("##factor", factor, {.name = "", .min = 0.001f, .max = 1000}, half, "\xc3\x97");
    beside();
    if (button("Apply", help, factor != 1, {half, 0})) {
        Scaling scaling;
        scaling.*part = factor;
        form.edit_later("Scale the effect",
                        [scaling, &registry = form.registry()](EffectDescription& effect) {
                            scale_effect(effect, scaling, registry);
                        });
    }
    WICK_NOTE_FIELD("");
}

inline void show_effect_settings(Form& form) {
    WICK_NOTE_FIELD("prewarm");
    begin_row("prewarm");
    tooltip(prewarm_field.about);
    if (ValueEditor{prewarm_field, form.state.typing}(form.effect.prewarm)) form.changed("Change prewarm");
    form.show_trouble_at("prewarm");
    show_scaling(form, "scale in size", form.state.size_factor, &Scaling::size,
                 "Multiplies every length, speed and force.");
    show_scaling(form, "scale in time", form.state.time_factor, &Scaling::time,
                 "Makes everything take so many times as long, along the same paths.");
    if (!section(form, "parameters", "parameters", ImGuiTreeNodeFlags_DefaultOpen)) return;
    for (std::size_t i = 0; i < form.effect.parameters.size(); ++i) show_parameter(form, i);
    hint("A game can set a parameter for each instance. To make one, click the name of a field.");
}

} // namespace wick::detail::gui
