#pragma once

// One editor for each type of field. Each fills the rest of its line, and returns whether the value has
// changed.

#include "key_editors.hpp"

#include <sstream>

#include "../hide_macros.hpp"

namespace wick::detail::gui {

/// The numbers in a text, however they are set apart. Nothing if it has other words.
template <Number T>
std::optional<std::vector<T>> numbers_in(std::string words) {
    std::replace(words.begin(), words.end(), ',', ' ');
    std::istringstream stream{words};
    stream.imbue(std::locale::classic());
    std::vector<T> numbers;
    while (!(stream >> std::ws).eof())
        if (!(stream >> numbers.emplace_back())) return std::nullopt;
    return numbers;
}

template <Number T>
std::string listed(std::span<const T> numbers) {
    std::string words;
    for (const T one : numbers)
        words.append(words.empty() ? "" : ", ").append(to_text(static_cast<float>(one)));
    return words;
}

class ValueEditor {
public:
    ValueEditor(const Field& field, Typing& typing) : field_{field}, typing_{typing} {}

    bool operator()(bool& value) const {
        const bool is_changed = ImGui::Checkbox("##value", &value);
        WICK_NOTE_WIDGET("##value");
        return is_changed;
    }

    bool operator()(int& value) const {
        const auto bound = [](float end) { return static_cast<int>(limit(end, -largest, largest)); };
        ImGui::SetNextItemWidth(share_of_line(1));
        const bool is_changed =
            ImGui::DragInt("##value", &value, most(std::abs(static_cast<float>(value)) * 0.01f, 0.1f),
                           bound(field_.min), bound(field_.max), "%d", ImGuiSliderFlags_AlwaysClamp);
        WICK_NOTE_WIDGET("##value");
        return is_changed;
    }

    bool operator()(float& value) const {
        const bool is_changed = number("##value", value, share_of_line(1, may_be_endless() ? 1 : 0));
        return switch_endless(value) || is_changed;
    }

    bool operator()(Range& value) const {
        // It stays split while it is dragged through a single value.
        const ImGuiID split = ImGui::GetID("split");
        const bool is_split = value.min != value.max || ImGui::GetStateStorage()->GetBool(split);
        const Range before = value;
        const float width = share_of_line(is_split ? 2 : 1, may_be_endless() ? 2 : 1);
        if (number("##value", value.min, width))
            value.max = is_split ? most(value.max, value.min) : value.min;
        if (is_split) {
            beside();
            if (number("##max", value.max, width)) value.min = least(value.min, value.max);
        }
        if (switch_endless(value.max)) value.min = value.max;
        beside();
        const bool flips = toggle("\xc2\xb1", is_split, "Draws a value at random, between two.");
        if (flips && is_split) value = value.max >= forever ? value.min : (value.min + value.max) / 2;
        ImGui::GetStateStorage()->SetBool(split, is_split != flips);
        return !same_value(value, before);
    }

    bool operator()(Vec3& value) const { return vector(value, share_of_line(3)); }
    bool operator()(glm::vec4& value) const { return edit_color(value, field_, share_of_line(1)); }
    bool operator()(Choice& value) const {
        return field_.choices.empty() ? (*this)(value.index)
                                      : choose("##value", value.index, field_.choices, share_of_line(1));
    }

    bool operator()(std::string& value) const {
        ImGui::SetNextItemWidth(share_of_line(1));
        return typing_("##value", value);
    }

    bool operator()(std::vector<int>& value) const {
        std::string words = listed<int>(value);
        if (!(*this)(words)) return false;
        const std::optional<std::vector<int>> numbers = numbers_in<int>(words);
        if (numbers) value = *numbers;
        return numbers.has_value();
    }

    bool operator()(Mesh& value) const {
        const std::size_t corners =
            value.indices().empty() ? value.vertices().size() : value.indices().size();
        ImGui::AlignTextToFramePadding();
        hint(std::to_string(corners / 3) + " triangles, from a file or from code");
        return false;
    }

    template <CurveValue T>
    bool operator()(BasicCurve<T>& curve) const {
        bool is_changed = false;
        bool flips = false;
        if (curve.keys().size() == 1 && !is_unfolded()) {
            T value = curve.keys()[0].value;
            if constexpr (std::same_as<T, float>)
                is_changed = drag("##value", value, field_, share_of_line(1, 1));
            else
                is_changed = edit_color(value, field_, share_of_line(1, 1));
            if (is_changed) set_key(curve, 0, 0, value);
        } else {
            flips = picture_button("##value", curve, share_of_line(1, 1));
        }
        if (!unfold(flips)) return is_changed;
        is_changed = KeyEditor<T>::edit(curve, field_) || is_changed;
        // What has just unfolded scrolls into view.
        if (ImGui::GetStateStorage()->GetBool(ImGui::GetID("is_new")) &&
            ImGui::GetItemRectMax().y > ImGui::GetWindowPos().y + ImGui::GetWindowHeight())
            ImGui::SetScrollHereY(1);
        return is_changed;
    }

    bool operator()(Polyline& line) const {
        const std::string count = std::to_string(line.points().size()) + " points###value";
        if (!unfold(button(count.c_str(), {}, true, {share_of_line(1, 1), 0}))) return false;
        std::vector<Polyline::Strip> strips{line.strips().begin(), line.strips().end()};
        bool is_changed = false;
        for (std::size_t i = 0; i < strips.size(); ++i) {
            const Scope scope{i};
            if (i > 0) ImGui::Separator();
            is_changed |= strip(strips[i], strips.size() > 1);
        }
        if (button("Add a strip", "Points that are not joined to the others.")) {
            strips.push_back({Vec3{}, Vec3{1, 0}});
            is_changed = true;
        }
        std::erase_if(strips, [](const Polyline::Strip& one) { return one.empty(); });
        if (is_changed) line = Polyline(strips);
        return is_changed;
    }

private:
    [[nodiscard]] bool may_be_endless() const { return field_.max == forever; }

    bool number(const char* id, float& value, float width) const {
        if (!may_be_endless() || value < forever) return drag(id, value, field_, width);
        ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(ImGuiCol_FrameBg));
        const bool is_pressed =
            button((std::string{"endless"} + id).c_str(), "Click to give it an end.", true, {width, 0});
        ImGui::PopStyleColor();
        if (is_pressed) value = most(field_.min, 1.0f);
        return is_pressed;
    }

    bool switch_endless(float& value) const {
        if (!may_be_endless()) return false;
        beside();
        if (!toggle("\xc2\xbb", value >= forever, "Makes it endless.")) return false;
        value = value >= forever ? most(field_.min, 1.0f) : forever;
        return true;
    }

    bool vector(Vec3& value, float width) const {
        bool is_changed = drag("##x", value.x, field_, width, "x ");
        beside();
        is_changed |= drag("##y", value.y, field_, width, "y ");
        beside();
        return drag("##z", value.z, field_, width, "z ") || is_changed;
    }

    bool strip(Polyline::Strip& points, bool may_go) const {
        bool is_changed = false;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Scope scope{i};
            is_changed |= vector(points[i], share_of_line(3, 2));
            beside();
            const bool adds = toggle("+", false, "Adds a point after this one.");
            beside();
            const bool removes =
                toggle("\xc3\x97", false, "Removes this point.") && (may_go || points.size() > 1);
            if (adds)
                insert_at(points, i + 1,
                          i + 1 < points.size() ? (points[i] + points[i + 1]) / 2 : points[i] + Vec3{1, 0});
            if (removes) erase_at(points, i);
            is_changed |= adds || removes;
        }
        return is_changed;
    }

    static bool is_unfolded() { return ImGui::GetStateStorage()->GetBool(ImGui::GetID("unfolded")); }

    /// Ends the line with an arrow. Returns whether more is shown below.
    static bool unfold(bool flips) {
        beside();
        flips |= ImGui::ArrowButton("##unfold", is_unfolded() ? ImGuiDir_Up : ImGuiDir_Down);
        WICK_NOTE_WIDGET("##unfold");
        ImGui::GetStateStorage()->SetBool(ImGui::GetID("unfolded"), is_unfolded() != flips);
        ImGui::GetStateStorage()->SetBool(ImGui::GetID("is_new"), flips);
        return is_unfolded();
    }

    const Field& field_;
    Typing& typing_;
};

} // namespace wick::detail::gui

#include "../restore_macros.hpp"
