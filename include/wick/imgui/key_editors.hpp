#pragma once

// Editors for curves and gradients. Both have keys that are dragged, added by a double click and removed by a
// right click. What they must remember from frame to frame is in Dear ImGui's own storage.

#include "../editing/keys.hpp"
#include "../io/format.hpp"
#include "widgets.hpp"

namespace wick::detail::gui {

/// A rectangle in which t goes to the right and a value goes up.
struct Plot {
    ImVec2 low, high;
    float bottom = 0;
    float top = 1;

    /// That of the last widget, less a margin.
    static Plot of_last(float across, float down) {
        const ImVec2 min = ImGui::GetItemRectMin();
        const ImVec2 max = ImGui::GetItemRectMax();
        return {{min.x + across, min.y + down}, {max.x - across, max.y - down}};
    }

    [[nodiscard]] float x_of(float t) const { return low.x + t * (high.x - low.x); }
    [[nodiscard]] float y_of(float value) const {
        return high.y - (value - bottom) / (top - bottom) * (high.y - low.y);
    }
    [[nodiscard]] float t_at(float x) const { return (x - low.x) / most(high.x - low.x, 1.0f); }
    [[nodiscard]] float value_at(float y) const {
        return bottom + (high.y - y) / most(high.y - low.y, 1.0f) * (top - bottom);
    }

    /// Shows 0 and every key.
    void fit(const Curve& curve) {
        top = 0;
        for (const Curve::Key& key : curve.keys()) {
            bottom = least(bottom, key.value);
            top = most(top, key.value);
        }
        if (!(top - bottom > 1e-6f)) top = 1;
    }
};

inline void paint(const Curve& curve, const Plot& plot) {
    const int count = limit(static_cast<int>(plot.high.x - plot.low.x) / 2, 2, 256);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int i = 0; i <= count; ++i) {
        const float t = static_cast<float>(i) / static_cast<float>(count);
        list.PathLineTo({plot.x_of(t), plot.y_of(curve(t))});
    }
    list.PathStroke(ImGui::GetColorU32(ImGuiCol_CheckMark), ImDrawFlags_None, em(0.12f));
}

/// What is brighter than white keeps its hue.
inline ImU32 shown_color(const glm::vec4& color, float alpha) {
    const float scale = 1 / most(most(color.x, color.y), most(color.z, 1.0f));
    return ImGui::ColorConvertFloat4ToU32({color.x * scale, color.y * scale, color.z * scale, alpha});
}

/// The lower half shows the alpha, over squares.
inline void paint(const Gradient& gradient, const Plot& plot) {
    constexpr int count = 96;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float middle = std::round((plot.low.y + plot.high.y) / 2);
    const float side = most((plot.high.y - middle) / 2, 2.0f);
    list.AddRectFilled(plot.low, plot.high, IM_COL32(48, 48, 48, 255));
    for (int i = 0; plot.low.x + static_cast<float>(i) * side < plot.high.x; ++i) {
        const ImVec2 corner{plot.low.x + static_cast<float>(i) * side,
                            middle + static_cast<float>(i % 2) * side};
        list.AddRectFilled(corner, {least(corner.x + side, plot.high.x), least(corner.y + side, plot.high.y)},
                           IM_COL32(110, 110, 110, 255));
    }
    for (int i = 0; i < count; ++i) {
        const float from = static_cast<float>(i) / count;
        const float to = static_cast<float>(i + 1) / count;
        const glm::vec4 left = gradient(from);
        const glm::vec4 right = gradient(to);
        const auto band = [&](float top, float bottom, ImU32 first, ImU32 second) {
            list.AddRectFilledMultiColor({plot.x_of(from), top}, {plot.x_of(to), bottom}, first, second,
                                         second, first);
        };
        band(plot.low.y, middle, shown_color(left, 1), shown_color(right, 1));
        band(middle, plot.high.y, shown_color(left, left.w), shown_color(right, right.w));
    }
}

/// A button with a small picture of the curve.
template <CurveValue T>
bool picture_button(const char* id, const BasicCurve<T>& curve, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(ImGuiCol_FrameBg));
    const bool is_pressed = button(id, {}, true, {width, ImGui::GetFrameHeight()});
    ImGui::PopStyleColor();
    Plot plot = Plot::of_last(em(0.2f), em(0.2f));
    if constexpr (std::same_as<T, float>) plot.fit(curve);
    if (ImGui::IsItemVisible()) paint(curve, plot);
    return is_pressed;
}

template <CurveValue T>
class KeyEditor {
public:
    /// Takes the whole width. Returns whether the curve has changed.
    static bool edit(BasicCurve<T>& curve, const Field& field) {
        if (curve.keys().empty()) curve = {};
        KeyEditor editor{curve, field};
        editor.show_canvas();
        editor.show_chosen_key();
        editor.show_choices();
        editor.storage_.SetInt(ImGui::GetID("chosen"), static_cast<int>(editor.chosen_));
        return editor.is_changed_;
    }

private:
    static constexpr bool is_curve = std::same_as<T, float>;
    static constexpr float t_step = 0.05f;

    KeyEditor(BasicCurve<T>& curve, const Field& field)
        : curve_{curve},
          field_{field},
          storage_{*ImGui::GetStateStorage()},
          chosen_{least(static_cast<std::size_t>(storage_.GetInt(ImGui::GetID("chosen"))),
                        curve.keys().size() - 1)} {}

    [[nodiscard]] ImVec2 place_of(std::size_t key, const Plot& plot) const {
        if constexpr (is_curve)
            return {plot.x_of(curve_.keys()[key].t), plot.y_of(curve_.keys()[key].value)};
        else
            return {plot.x_of(curve_.keys()[key].t), plot.high.y + em(0.1f)};
    }

    /// Of keys that lie on each other, it takes the one that can move toward the mouse.
    [[nodiscard]] std::optional<std::size_t> key_under_mouse(const Plot& plot) const {
        const ImVec2 mouse = ImGui::GetMousePos();
        std::optional<std::size_t> nearest;
        float reach = em(0.7f);
        for (std::size_t i = 0; i < curve_.keys().size(); ++i) {
            const ImVec2 place = place_of(i, plot);
            const float distance = std::hypot(place.x - mouse.x, is_curve ? place.y - mouse.y : 0.0f);
            if (distance > reach || (distance == reach && mouse.x < place.x)) continue;
            reach = distance;
            nearest = i;
        }
        return nearest;
    }

    void show_canvas() {
        ImGui::InvisibleButton("##canvas",
                               {most(ImGui::GetContentRegionAvail().x, em(4)), em(is_curve ? 7.5f : 3.0f)},
                               ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
        WICK_NOTE_WIDGET("##canvas");
        Plot plot = Plot::of_last(em(0.6f), em(0.6f));
        if constexpr (is_curve) {
            // The view holds still while a key is dragged, or the key would run from the mouse.
            plot.fit(curve_);
            if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) {
                storage_.SetFloat(ImGui::GetID("bottom"), plot.bottom);
                storage_.SetFloat(ImGui::GetID("top"), plot.top);
            }
            plot.bottom = storage_.GetFloat(ImGui::GetID("bottom"));
            plot.top = storage_.GetFloat(ImGui::GetID("top"));
        }
        follow_mouse(plot);
        tooltip(
            "Drag a key, and hold Ctrl to snap it. Double-click to add one, and right-click to remove it.");
        if (ImGui::IsItemVisible()) paint_canvas(plot);
    }

    void follow_mouse(const Plot& plot) {
        const ImGuiID held = ImGui::GetID("held");
        const ImVec2 mouse = ImGui::GetMousePos();
        if (ImGui::IsItemActivated()) {
            const std::optional<std::size_t> key = key_under_mouse(plot);
            const bool adds = !key && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            const bool removes = key && ImGui::IsMouseClicked(ImGuiMouseButton_Right);
            if (key) chosen_ = *key;
            if (removes) remove_chosen();
            if (adds) {
                chosen_ = add_key(curve_, plot.t_at(mouse.x));
                move_chosen(plot, mouse);
            }
            storage_.SetBool(held, adds || (key && !removes));
        }
        if (ImGui::IsItemActive() && storage_.GetBool(held) &&
            ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2))
            move_chosen(plot, mouse);
    }

    /// Even without snapping, the numbers are no finer than the picture.
    void move_chosen(const Plot& plot, ImVec2 to) {
        const bool snaps = ImGui::GetIO().KeyCtrl != storage_.GetBool(ImGui::GetID("snaps"));
        T value = curve_.keys()[chosen_].value;
        if constexpr (is_curve)
            value = limit(snapped(plot.value_at(to.y), round_step(plot.top - plot.bottom, snaps ? 10 : 200)),
                          field_.min, field_.max);
        set_key(curve_, chosen_, snapped(plot.t_at(to.x), snaps ? t_step : t_step / 10), value);
        is_changed_ = true;
    }

    void remove_chosen() {
        remove_key(curve_, chosen_);
        chosen_ = least(chosen_, curve_.keys().size() - 1);
        is_changed_ = true;
    }

    void paint_grid(const Plot& plot) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImU32 faint = ImGui::GetColorU32(ImGuiCol_Text, 0.12f);
        list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                           ImGui::GetColorU32(ImGuiCol_FrameBg, 0.5f), ImGui::GetStyle().FrameRounding);
        for (const float t : {0.0f, 0.25f, 0.5f, 0.75f, 1.0f})
            list.AddLine({plot.x_of(t), plot.low.y}, {plot.x_of(t), plot.high.y}, faint);
        const float step = round_step(plot.top - plot.bottom, 2.5f);
        for (auto i = static_cast<int>(std::ceil(plot.bottom / step));
             static_cast<float>(i) * step <= plot.top * 1.0001f; ++i) {
            const float value = snapped(static_cast<float>(i) * step, step);
            const float y = plot.y_of(value);
            list.AddLine({plot.low.x, y}, {plot.high.x, y}, faint);
            list.AddText({plot.low.x + em(0.5f), limit(y - em(1), plot.low.y, plot.high.y - em(1))},
                         ImGui::GetColorU32(ImGuiCol_TextDisabled), to_text(value).c_str());
        }
    }

    void paint_canvas(const Plot& plot) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
        if constexpr (is_curve) paint_grid(plot);
        paint(curve_, plot);
        for (std::size_t i = 0; i < curve_.keys().size(); ++i) {
            const float radius = em(i == chosen_ ? 0.42f : 0.32f);
            ImU32 fill = ImGui::GetColorU32(ImGuiCol_CheckMark);
            if constexpr (!is_curve) fill = shown_color(curve_.keys()[i].value, 1);
            list.AddCircleFilled(place_of(i, plot), radius + 1,
                                 ImGui::GetColorU32(i == chosen_ ? ImGuiCol_Text : ImGuiCol_TextDisabled));
            list.AddCircleFilled(place_of(i, plot), radius - 1, fill);
        }
        list.PopClipRect();
    }

    void show_chosen_key() {
        auto [t, value] = curve_.keys()[chosen_];
        const float third = share_of_line(3, 1);
        bool is_moved = drag("##t", t, {.name = "", .min = 0, .max = 1}, third, "at ");
        tooltip("Where the chosen key is, from 0 to 1.");
        beside();
        if constexpr (is_curve)
            is_moved |= drag("##key", value, field_, 2 * third + gap());
        else
            is_moved |= edit_color(value, field_, 2 * third + gap());
        if (is_moved) set_key(curve_, chosen_, t, value);
        is_changed_ |= is_moved;
        beside();
        if (toggle("\xc3\x97##remove_key", false, "Remove the chosen key.")) remove_chosen();
    }

    void show_choices() {
        const float third = share_of_line(3);
        if (auto ease = static_cast<int>(curve_.ease()); choose("##ease", ease, json::ease_names, third)) {
            curve_ = BasicCurve<T>{keys_of(curve_), static_cast<Ease>(ease)};
            is_changed_ = true;
        }
        tooltip("How it passes from each key to the next.");
        beside();
        if (begin_combo("##presets", "presets", third)) {
            for (const Preset<T>& preset : presets()) show_preset(preset);
            ImGui::EndCombo();
        }
        beside();
        ImGui::Checkbox("snap", storage_.GetBoolRef(ImGui::GetID("snaps")));
        WICK_NOTE_WIDGET("snap");
    }

    [[nodiscard]] std::vector<Preset<T>> presets() const {
        if constexpr (is_curve) {
            float peak = 0;
            for (const Curve::Key& key : curve_.keys()) peak = most(peak, key.value);
            return curve_presets(peak > 0 ? peak : least(field_.max, 1.0f));
        } else {
            return gradient_presets();
        }
    }

    void show_preset(const Preset<T>& preset) {
        const Scope scope{preset.name};
        const bool is_picked = picture_button("##picture", preset.curve, em(5));
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        if (!menu_item(preset.name) && !is_picked) return;
        curve_ = preset.curve;
        chosen_ = 0;
        is_changed_ = true;
        ImGui::CloseCurrentPopup();
    }

    BasicCurve<T>& curve_;
    const Field& field_;
    ImGuiStorage& storage_;
    std::size_t chosen_;
    bool is_changed_ = false;
};

} // namespace wick::detail::gui
