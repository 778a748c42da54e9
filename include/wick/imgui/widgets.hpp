#pragma once

// Small widgets that all parts of the panel share. They use only what Dear ImGui 1.86 and later ones all
// have.

#include "../description/record.hpp"

#include <imgui.h>

#include "../hide_macros.hpp"

/// Is called after each widget with a name for it, so that a test can find out where to click.
#ifndef WICK_NOTE_WIDGET
#define WICK_NOTE_WIDGET(name) static_cast<void>(0)
#endif

namespace wick::detail::gui {

inline constexpr ImU32 error_color = IM_COL32(255, 110, 100, 255);
inline constexpr ImU32 warning_color = IM_COL32(255, 200, 90, 255);

/// Makes the ids of the widgets within its scope differ from those of like ones elsewhere.
class Scope {
public:
    explicit Scope(std::string_view name) { ImGui::PushID(std::string{name}.c_str()); }
    explicit Scope(std::size_t number) { ImGui::PushID(static_cast<int>(number)); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { ImGui::PopID(); }
};

inline float em(float count) { return ImGui::GetFontSize() * count; }
inline float gap() { return ImGui::GetStyle().ItemInnerSpacing.x; }
inline void beside() { ImGui::SameLine(0, gap()); }

/// The width of each of `count` widgets that share a line with some square buttons.
inline float share_of_line(int count, int buttons = 0) {
    const float room =
        ImGui::GetContentRegionAvail().x - static_cast<float>(buttons) * (ImGui::GetFrameHeight() + gap());
    return most((room - static_cast<float>(count - 1) * gap()) / static_cast<float>(count), em(1));
}

/// A name from a file or a `describe`, as words.
inline std::string in_words(std::string_view name) {
    std::string words{name};
    std::replace(words.begin(), words.end(), '_', ' ');
    return words;
}

inline void text(std::string_view words) { ImGui::TextUnformatted(std::string{words}.c_str()); }

inline void wrapped(std::string_view words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::PushTextWrapPos(0);
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

inline void hint(std::string_view words) { wrapped(words, ImGui::GetColorU32(ImGuiCol_TextDisabled)); }

/// For the last widget.
inline void tooltip(std::string_view words) {
    if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(26));
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

inline bool button(const char* label, std::string_view help = {}, bool is_enabled = true, ImVec2 size = {}) {
    ImGui::BeginDisabled(!is_enabled);
    const bool is_pressed = ImGui::Button(label, size);
    WICK_NOTE_WIDGET(label);
    tooltip(help);
    ImGui::EndDisabled();
    return is_pressed;
}

/// A square button, which is lit while it is on.
inline bool toggle(const char* label, bool is_on, std::string_view help) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(is_on ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{0, ImGui::GetStyle().FramePadding.y});
    const bool is_pressed = button(label, help, true, {ImGui::GetFrameHeight(), 0});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    return is_pressed;
}

inline bool menu_item(const std::string& label, bool is_enabled = true, bool is_chosen = false) {
    const bool is_picked = ImGui::MenuItem(label.c_str(), nullptr, is_chosen, is_enabled);
    WICK_NOTE_WIDGET(label);
    return is_picked;
}

inline bool begin_combo(const char* id, const std::string& shown, float width) {
    ImGui::SetNextItemWidth(width);
    const bool is_open = ImGui::BeginCombo(id, shown.c_str(), ImGuiComboFlags_HeightLarge);
    if (!is_open) WICK_NOTE_WIDGET(id);
    return is_open;
}

inline bool choose(const char* id, int& index, std::span<const std::string_view> names, float width) {
    const auto place = static_cast<std::size_t>(index);
    if (!begin_combo(id, place < names.size() ? in_words(names[place]) : std::to_string(index), width))
        return false;
    for (std::size_t i = 0; i < names.size(); ++i)
        if (menu_item(in_words(names[i]), true, i == place)) index = static_cast<int>(i);
    ImGui::EndCombo();
    return static_cast<std::size_t>(index) != place;
}

/// A line of text. It changes with each key.
inline bool type(const char* id, std::string& words, const char* when_empty = "",
                 ImGuiInputTextFlags flags = 0) {
    const auto grow = [](ImGuiInputTextCallbackData* data) {
        auto& grown = *static_cast<std::string*>(data->UserData);
        grown.resize(static_cast<std::size_t>(data->BufTextLen));
        data->Buf = grown.data();
        return 0;
    };
    const bool result = ImGui::InputTextWithHint(id, when_empty, words.data(), words.capacity() + 1,
                                                 flags | ImGuiInputTextFlags_CallbackResize, grow, &words);
    WICK_NOTE_WIDGET(id);
    return result;
}

/// Lines of text that count only once they are finished, since half a name or a path means something else.
class Typing {
public:
    /// Returns true once, when the text has been changed and left.
    bool operator()(const char* id, std::string& value, const char* when_empty = "") {
        const ImGuiID own = ImGui::GetID(id);
        const auto found = std::find_if(drafts_.begin(), drafts_.end(),
                                        [own](const auto& draft) { return draft.first == own; });
        std::string shown = found != drafts_.end() ? found->second : value;
        const bool was_typed_in = found != drafts_.end();
        if (was_typed_in) drafts_.erase(found);
        type(id, shown, when_empty);
        if (ImGui::IsItemActive()) drafts_.emplace_back(own, shown);
        if (ImGui::IsItemActive() || !was_typed_in || shown == value) return false;
        value = std::move(shown);
        return true;
    }

private:
    /// There are two for a moment, when a click goes from one line to an earlier one.
    std::vector<std::pair<ImGuiID, std::string>> drafts_;
};

/// A number that is dragged, or typed after a double click. It stays in its field's range, and an angle is in
/// degrees.
inline bool drag(const char* id, float& value, const Field& field, float width,
                 std::string_view prefix = {}) {
    const float per_shown = is_angle(field) ? pi / 180 : 1;
    std::string unit{field.unit};
    if (is_angle(field)) unit.replace(0, 3, "\xc2\xb0");
    if (unit.starts_with("units") || unit.starts_with("1/")) unit.erase(0, unit.find('/'));
    if (!unit.empty() && !is_angle(field)) unit.insert(0, " ");
    if (!prefix.empty() || width < em(5)) unit.resize(is_angle(field) ? 2 : 0);
    for (std::size_t at = unit.find('%'); at != std::string::npos; at = unit.find('%', at + 2))
        unit.insert(at, "%");

    float shown = value / per_shown;
    const float low = field.min / per_shown;
    const float high = least(field.max, largest) / per_shown;
    const float pace = is_angle(field) ? most(std::abs(shown) * 0.004f, 0.5f)
                                       : most(std::abs(shown) * 0.01f, least((high - low) / 200, 0.01f));
    // Four digits keep a dragged value tidy, and a typed one may have more.
    const char* digits = std::abs(shown) >= 1000 || ImGui::GetIO().WantTextInput ? "%.7g" : "%.4g";
    ImGui::SetNextItemWidth(width);
    const bool is_changed =
        ImGui::DragFloat(id, &shown, pace, low, high, std::string{prefix}.append(digits).append(unit).c_str(),
                         ImGuiSliderFlags_AlwaysClamp);
    WICK_NOTE_WIDGET(id);
    if (is_changed) value = limit(shown * per_shown, field.min, field.max);
    return is_changed;
}

/// A colour that may be brighter than white: a swatch with a picker, then its brightness and its alpha.
inline bool edit_color(glm::vec4& color, const Field& field, float width) {
    float brightness = most(most(color.x, color.y), most(color.z, 1.0f));
    std::array<float, 4> plain{color.x / brightness, color.y / brightness, color.z / brightness, color.w};
    bool is_changed = ImGui::ColorEdit4("##color", plain.data(),
                                        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_AlphaBar |
                                            ImGuiColorEditFlags_AlphaPreviewHalf);
    WICK_NOTE_WIDGET("##color");
    const float each = (width - ImGui::GetFrameHeight() - 2 * gap()) / 2;
    beside();
    is_changed |= drag("##brightness", brightness, {.name = "", .min = 1, .max = most(field.max, 1.0f)}, each,
                       "\xc3\x97");
    tooltip("Brightness. Above 1, the colour is brighter than white, and blooms.");
    beside();
    is_changed |= drag("##alpha", plain[3], {.name = "", .min = 0, .max = 1}, each, "a ");
    tooltip("Alpha.");
    // Bytes are saved as a hex colour, and anything brighter as numbers, which three decimals keep tidy.
    const auto lit = [&](float share) {
        return brightness > 1 ? std::round(share * brightness * 1000) / 1000 : share;
    };
    if (is_changed) color = {lit(plain[0]), lit(plain[1]), lit(plain[2]), plain[3]};
    return is_changed;
}

/// Makes the last widget one that can be dragged onto another of its list. Returns the place of the one that
/// was dropped on it, if any.
inline std::optional<std::size_t> reorder(const char* list, std::size_t place, const std::string& label) {
    if (ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoHoldToOpenOthers)) {
        ImGui::SetDragDropPayload(list, &place, sizeof place);
        text(label);
        ImGui::EndDragDropSource();
    }
    if (!ImGui::BeginDragDropTarget()) return std::nullopt;
    const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload(list);
    const std::optional<std::size_t> from =
        dropped != nullptr ? std::optional{read<std::size_t>(dropped->Data)} : std::nullopt;
    ImGui::EndDragDropTarget();
    return from;
}

inline bool is_pressed(ImGuiKey key) {
#if IMGUI_VERSION_NUM < 18700
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
#else
    return ImGui::IsKeyPressed(key);
#endif
}

} // namespace wick::detail::gui

#include "../restore_macros.hpp"
