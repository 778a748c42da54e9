#pragma once

// The panel's small widgets, and a few more that the editor's own parts share.

#include <imgui.h>

#include <string>

namespace editor {

/// Where each widget of the last frame was, for a script that works the editor with mouse and keys.
struct WidgetMap {
    bool is_wanted = false;
    std::string field; ///< The path of the field, module or layer that is being drawn, if any.
    std::string
        lines; ///< Left, top, right and bottom in window units, a tab, the field, a tab, and the name.

    void note(std::string_view name, ImVec2 low, ImVec2 high) {
        if (!is_wanted) return;
        for (const float side : {low.x, low.y, high.x, high.y})
            lines += std::to_string(static_cast<int>(side)) + ' ';
        lines.append("\t").append(field).append("\t").append(name).append("\n");
    }

    void note(std::string_view name) {
        if (is_wanted && ImGui::IsItemVisible()) note(name, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    }
};

inline WidgetMap widget_map;

} // namespace editor

#define WICK_NOTE_WIDGET(name) editor::widget_map.note(name)
#define WICK_NOTE_FIELD(path) editor::widget_map.field = (path)
#include <wick/imgui.hpp>

namespace editor {

namespace gui = wick::detail::gui;
using gui::em;

inline constexpr ImU32 accent_color = IM_COL32(255, 174, 64, 255);

inline ImVec2 point_of(glm::vec2 v) { return {v.x, v.y}; }
inline glm::vec2 vector_of(ImVec2 v) { return {v.x, v.y}; }

/// Its type is a pointer in some versions of Dear ImGui, and a number in others.
template <std::same_as<ImTextureID> Id = ImTextureID>
Id texture_id(std::uintptr_t texture) {
    if constexpr (std::is_pointer_v<Id>)
        return reinterpret_cast<Id>(texture); // NOLINT(performance-no-int-to-ptr)
    else
        return static_cast<Id>(texture);
}

inline bool has_command_key() { return ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeySuper; }

/// Of a capital letter.
inline bool is_pressed(char letter) {
#if IMGUI_VERSION_NUM < 18700
    return ImGui::IsKeyPressed(letter, false);
#else
    return ImGui::IsKeyPressed(static_cast<ImGuiKey>(ImGuiKey_A + (letter - 'A')), false);
#endif
}

/// A button that is lit while it is on. Returns whether it was switched.
inline bool switch_button(const char* label, bool& is_on, std::string_view help) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(is_on ? ImGuiCol_Header : ImGuiCol_FrameBg));
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_Text, is_on ? 1 : 0.75f));
    const bool is_switched = ImGui::Button(label);
    ImGui::PopStyleColor(2);
    WICK_NOTE_WIDGET(label);
    gui::tooltip(help);
    if (is_switched) is_on = !is_on;
    return is_switched;
}

inline bool checkbox(const char* label, bool& is_on, std::string_view help) {
    const bool is_switched = ImGui::Checkbox(label, &is_on);
    WICK_NOTE_WIDGET(label);
    gui::tooltip(help);
    return is_switched;
}

inline void begin_bordered(const char* id, ImVec2 size) {
    ImGui::BeginChild(id, size,
                      true); // Later versions take flags there, and the first of them is the border.
}

inline bool begin_menu(const std::string& label, bool is_enabled = true) {
    const bool is_open = ImGui::BeginMenu(label.c_str(), is_enabled);
    if (!is_open) WICK_NOTE_WIDGET(label);
    return is_open;
}

inline bool command(const char* label, const char* keys, bool is_enabled = true) {
    const bool is_picked = ImGui::MenuItem(label, keys, false, is_enabled);
    WICK_NOTE_WIDGET(label);
    return is_picked;
}

/// Whether the widget was active at the last `note_activity`.
inline bool was_active(const char* id) { return ImGui::GetStateStorage()->GetBool(ImGui::GetID(id)); }
inline void note_activity(const char* id) {
    ImGui::GetStateStorage()->SetBool(ImGui::GetID(id), ImGui::IsItemActive());
}

/// A number that is dragged, or typed after a double click.
inline bool drag_whole(const char* id, int& value, int low, int high, const char* format, float width) {
    ImGui::SetNextItemWidth(width);
    const bool is_changed =
        ImGui::DragInt(id, &value, 0.25f, low, high, format, ImGuiSliderFlags_AlwaysClamp);
    WICK_NOTE_WIDGET(id);
    note_activity(id);
    return is_changed;
}

/// Seconds, where 0 stands for the whole effect.
inline bool drag_seconds(const char* id, float& seconds, float width) {
    ImGui::SetNextItemWidth(width);
    const bool is_changed =
        ImGui::DragFloat(id, &seconds, 0.02f, 0, 120, seconds > 0 || was_active(id) ? "%.2f s" : "whole",
                         ImGuiSliderFlags_AlwaysClamp);
    WICK_NOTE_WIDGET(id);
    note_activity(id);
    return is_changed;
}

inline std::string formatted(const char* format, double value) {
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), format, value);
    return text.data();
}

} // namespace editor
