#pragma once

// A line for each field of a record, from nothing but what its `describe` says.

#include "../description/layer_records.hpp"
#include "../editing/module_menu.hpp"
#include "form.hpp"
#include "value_editors.hpp"

#include "../hide_macros.hpp"

#ifndef WICK_NOTE_FIELD
#define WICK_NOTE_FIELD(path) static_cast<void>(0)
#endif

namespace wick::detail::gui {

class FieldRows final : public TypedFields<FieldRows> {
public:
    /// With a `title`, it shows only the fields that the search finds, under that. Returns how many it
    /// showed.
    static std::size_t show(Form& form, const Record& record, const std::string& title = {}) {
        // A module keeps the ids of its widgets when it moves.
        const Scope scope{title.empty() && record.path.find(".modules[") != std::string::npos ? ""
                                                                                              : record.path};
        FieldRows rows{form, record, title};
        record.show(rows);
        return rows.shown_;
    }

    template <class T>
    void visit(T& value, const Field& field) {
        // Names that others refer to have widgets of their own.
        const bool is_module = record_.path.find(".modules[") != std::string::npos;
        if (!is_module && (field.name == "name" || field.name == "layer")) return;
        if (!is_module && field.name == "texture" && form_.hides_texture) return;
        if (!title_.empty() && !matches_search(title_ + ' ' + std::string{field.name}, form_.state.search))
            return;
        if (shown_++ == 0 && !title_.empty()) {
            ImGui::Separator();
            hint(title_);
        }

        const Scope scope{field.name};
        const std::string path = record_.path + std::string{field.name};
        WICK_NOTE_FIELD(path);
        const Binding* binding = record_.binding_of(field);
        begin_row(in_words(field.name), form_.trouble_in(path));
        tooltip(help_of(field, Bindable<T> && record_.bindings != nullptr));
        ImGui::OpenPopupOnItemClick("menu", ImGuiPopupFlags_MouseButtonLeft);
        ImGui::OpenPopupOnItemClick("menu", ImGuiPopupFlags_MouseButtonRight);
        if (binding != nullptr) {
            if (button(('$' + binding->parameter + "###bound").c_str(), "It follows this parameter.", true,
                       {share_of_line(1), 0}))
                ImGui::OpenPopup("menu");
        } else if (ValueEditor{field, form_.state.typing}(value)) {
            form_.changed("Change " + path.substr(path.rfind("].") + 2));
        }
        if (ImGui::BeginPopup("menu")) {
            show_menu(value, field, path);
            ImGui::EndPopup();
        }
        form_.show_trouble_at(path);
        WICK_NOTE_FIELD("");
    }

private:
    FieldRows(Form& form, const Record& record, const std::string& title)
        : form_{form}, record_{record}, title_{title} {}

    static std::string help_of(const Field& field, bool may_bind) {
        std::string help{field.about};
        if (!field.unit.empty() && !is_angle(field)) help.append(" In ").append(field.unit).append(".");
        return help.append(help.empty() ? "" : "\n\n")
            .append(may_bind ? "Click to reset it, or to bind it to a parameter." : "Click to reset it.");
    }

    template <class T>
    void show_menu([[maybe_unused]] const T& value, [[maybe_unused]] const Field& field,
                   const std::string& path) {
        if (menu_item("Reset"))
            form_.edit_later("Reset a field",
                             [path, &registry = form_.registry()](EffectDescription& effect) {
                                 reset_field(effect, path, registry);
                             });
        if constexpr (Bindable<T>) {
            if (record_.bindings == nullptr) return;
            const auto bind = [&](const std::string& name) {
                form_.edit_later(name.empty() ? "Unbind a field" : "Bind a field",
                                 [path, name](EffectDescription& effect) { bind_field(effect, path, name); });
            };
            const Binding* binding = record_.binding_of(field);
            if (binding != nullptr && menu_item("Unbind")) bind("");
            if (menu_item("Bind to a new parameter"))
                bind(free_parameter_name(form_.effect, std::string{field.name}));
            for (const Parameter& parameter : form_.effect.parameters)
                if (T tried = value; take_numbers(parameter.value.numbers(), field, tried) &&
                                     menu_item("Bind to $" + parameter.name, true,
                                               binding != nullptr && binding->parameter == parameter.name))
                    bind(parameter.name);
        }
    }

    Form& form_;
    const Record& record_;
    const std::string& title_;
    std::size_t shown_ = 0;
};

/// A record of a layer, with a path that starts at the effect.
inline Record in_layer(std::size_t layer, Record record) {
    record.path.insert(0, indexed("layers", layer) + '.');
    return record;
}

/// The fields of every layer that the search finds.
inline void show_found_fields(Form& form) {
    std::size_t found = 0;
    for (std::size_t i = 0; i < form.effect.layers.size(); ++i) {
        for (const Record& record : LayerRecords{form.effect.layers[i]}.all(i)) {
            std::string_view owner = std::string_view{record.path}.substr(record.path.find('.'));
            if (owner.starts_with(".modules[")) owner.remove_prefix(owner.find(']') + 1);
            owner = owner.substr(1, most<std::size_t>(owner.size(), 2) - 2);
            found += FieldRows::show(
                form, record, label_of(form.effect, i) + (owner.empty() ? "" : ": " + in_words(owner)));
        }
    }
    if (found == 0) hint("No layer has such a field. A module that has it may still have to be added.");
}

} // namespace wick::detail::gui

#include "../restore_macros.hpp"
