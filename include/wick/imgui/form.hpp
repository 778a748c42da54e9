#pragma once

// What all parts of the panel share in one frame.

#include "../editing/document.hpp"
#include "widgets.hpp"

#include <functional>

namespace wick::detail::gui {

/// What the panel remembers from frame to frame, besides what is in the document.
struct PanelState {
    std::size_t layer = 0;
    std::size_t scrolled_to = 0;             ///< The layer that the list last brought into view.
    std::optional<std::size_t> added_module; ///< It is brought into view in the next frame.
    std::string search;
    std::string module_search;
    EffectDescription copied_layers;
    EffectDescription copied_module;
    float size_factor = 2;
    float time_factor = 2;
    Typing typing;
};

/// Widgets work on a copy of the description, which nothing else changes while they are drawn. What they ask
/// for is done to the document afterwards.
class Form {
public:
    Form(EffectDocument& edited, PanelState& kept)
        : document{edited}, state{kept}, effect{edited.description()}, edited_{edited} {}

    const EffectDocument& document;
    PanelState& state;
    EffectDescription effect;
    bool hides_texture = false;
    std::vector<Warning> warnings{document.warnings().begin(), document.warnings().end()};

    [[nodiscard]] const Registry& registry() const { return document.options().registry; }

    /// Says that a widget has changed `effect`.
    void changed(std::string label) { label_ = std::move(label); }

    void later(std::function<void(EffectDocument&)> action) { actions_.push_back(std::move(action)); }

    void edit_later(std::string label, std::function<void(EffectDescription&)> change) {
        later([label = std::move(label), change = std::move(change)](EffectDocument& edited) {
            edited.edit(label, change);
        });
    }

    void finish() {
        if (!label_.empty())
            edited_.edit(label_, [this](EffectDescription& description) { description = effect; });
        for (const auto& action : actions_) action(edited_);
    }

    /// The colour of the worst that is wrong at a path or within it, or 0.
    [[nodiscard]] ImU32 trouble_in(std::string_view path) const {
        const auto is_within = [&](const Error& one) {
            return one.path.starts_with(path) &&
                   (one.path.size() == path.size() || one.path[path.size()] == '.' ||
                    one.path[path.size()] == '[');
        };
        if (document.error() && is_within(*document.error())) return error_color;
        return std::any_of(warnings.begin(), warnings.end(), is_within) ? warning_color : 0;
    }

    /// Shows the errors and warnings of just that path, without it.
    void show_trouble_at(std::string_view path) const {
        const auto show = [&](const Error& one, ImU32 color) {
            if (one.path != path) return;
            const bool starts_so = one.message.starts_with(path) && !path.empty();
            wrapped(starts_so ? in_words(path.substr(path.rfind('.') + 1)) + one.message.substr(path.size())
                              : one.message,
                    color);
        };
        if (document.error()) show(*document.error(), error_color);
        for (const Warning& warning : warnings) show(warning, warning_color);
    }

private:
    EffectDocument& edited_;
    std::string label_;
    std::vector<std::function<void(EffectDocument&)>> actions_;
};

inline std::string label_of(const EffectDescription& effect, std::size_t layer) {
    const std::string& name = effect.layers[layer].settings.name;
    return name.empty() ? "layer " + std::to_string(layer + 1) : name;
}

/// Starts a line with a label, and leaves the cursor where its widget goes. The label can be hovered and
/// clicked.
inline void begin_row(const std::string& label, ImU32 color = 0) {
    const float width = limit(ImGui::GetContentRegionAvail().x * 0.32f, em(4), em(10));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::InvisibleButton("##label", {width, ImGui::GetFrameHeight()});
    WICK_NOTE_WIDGET("##label");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(corner, ImGui::GetItemRectMax(), true);
    list.AddText({corner.x, corner.y + ImGui::GetStyle().FramePadding.y},
                 color != 0 ? color : ImGui::GetColorU32(ImGuiCol_Text), label.c_str());
    list.PopClipRect();
    beside();
}

/// A header that folds, in the colour of any trouble within `path`. With `stays`, it has a button that
/// removes it.
inline bool section(const Form& form, const std::string& title, std::string_view path,
                    ImGuiTreeNodeFlags flags = 0, bool* stays = nullptr) {
    const ImU32 color = form.trouble_in(path);
    ImGui::PushStyleColor(ImGuiCol_Text, color != 0 ? color : ImGui::GetColorU32(ImGuiCol_Text));
    const bool is_open = ImGui::CollapsingHeader(title.c_str(), stays, flags);
    ImGui::PopStyleColor();
    WICK_NOTE_WIDGET(title);
    return is_open;
}

} // namespace wick::detail::gui
