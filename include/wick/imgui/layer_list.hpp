#pragma once

// The layers of an effect, of which one is chosen.

#include "field_rows.hpp"

namespace wick::detail::gui {

inline void show_layer_row(Form& form, std::size_t i) {
    const Scope scope{i};
    const std::string path = indexed("layers", i);
    const std::string label = label_of(form.effect, i);
    WICK_NOTE_FIELD(path);
    LayerSwitches switches = form.document.switches(i);
    if (toggle("S", switches.solo, "Solo: hides the other layers.")) switches.solo = !switches.solo;
    beside();
    if (toggle("M", switches.muted, "Mute: hides this layer. It still feeds others, and is saved as it is."))
        switches.muted = !switches.muted;
    if (switches != form.document.switches(i))
        form.later([=](EffectDocument& document) { document.set_switches(i, switches); });

    beside();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushStyleColor(ImGuiCol_Button, form.state.layer == i ? ImGui::GetColorU32(ImGuiCol_Header) : 0);
    if (button("##layer", {}, true, {share_of_line(1), 0})) form.state.layer = i;
    ImGui::PopStyleColor();
    if (form.state.layer == i && std::exchange(form.state.scrolled_to, i) != i && !ImGui::IsItemHovered())
        ImGui::SetScrollHereY();
    const ImU32 plain =
        ImGui::GetColorU32(form.document.is_hidden(i) ? ImGuiCol_TextDisabled : ImGuiCol_Text);
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::GetWindowDrawList()->AddText({corner.x + padding.x, corner.y + padding.y},
                                        form.trouble_in(path) != 0 ? form.trouble_in(path) : plain,
                                        label.c_str());
    if (const std::optional<std::size_t> from = reorder("wick layer", i, label)) {
        form.later([from = *from, i](EffectDocument& document) { document.move_layer(from, i); });
        form.state.layer = i;
    }
    WICK_NOTE_FIELD("");
}

inline void show_layer_buttons(Form& form) {
    PanelState& state = form.state;
    const std::size_t chosen = state.layer;
    const bool has_layer = chosen < form.effect.layers.size();
    const ImVec2 size{share_of_line(5), 0};
    const auto insert = [&](const EffectDescription& layers, const char* label) {
        state.layer = form.effect.layers.size();
        form.later([layers, label, place = state.layer](EffectDocument& document) {
            document.insert_layers(place, layers, label);
        });
    };
    if (button("Add", "A new layer. Drag layers to change the order in which they are drawn.", true, size))
        insert({.layers = {starter_layer(form.effect, form.registry())}}, "Add a layer");
    beside();
    if (button("Clone", "Duplicates the chosen layer.", has_layer, size)) {
        form.later([chosen](EffectDocument& document) { document.duplicate_layer(chosen); });
        ++state.layer;
    }
    beside();
    if (button("Copy##layer", "Copies the chosen layer and those that it feeds, for this effect or another.",
               has_layer, size))
        state.copied_layers = form.document.copy_layer(chosen);
    beside();
    if (button("Paste", {}, !state.copied_layers.layers.empty(), size))
        insert(state.copied_layers, "Paste a layer");
    beside();
    if (button("Delete", "Removes the chosen layer.", has_layer, size))
        form.later([chosen](EffectDocument& document) { document.remove_layer(chosen); });
}

inline void show_layer_list(Form& form) {
    constexpr std::size_t most_rows = 6;
    const auto rows = static_cast<float>(limit<std::size_t>(form.effect.layers.size(), 1, most_rows));
    const float spacing = em(0.15f);
    ImGui::BeginChild("layers", {0, rows * (ImGui::GetFrameHeight() + spacing) - spacing});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{ImGui::GetStyle().ItemSpacing.x, spacing});
    for (std::size_t i = 0; i < form.effect.layers.size(); ++i) show_layer_row(form, i);
    ImGui::PopStyleVar();
    ImGui::EndChild();
    show_layer_buttons(form);
}

} // namespace wick::detail::gui
