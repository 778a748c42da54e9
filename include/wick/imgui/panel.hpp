#pragma once

#include "../editing/document_file.hpp"
#include "effect_settings.hpp"
#include "layer_list.hpp"
#include "layer_settings.hpp"
#include "module_list.hpp"

namespace wick {

/// Widgets that edit an effect. They fill the Dear ImGui window that is open, and take their sizes from its
/// font. One panel can show one document after another, and keeps what was copied from each.
class EffectPanel {
public:
    /// Call it once a frame. With a file, there is a button that saves, and asks first if that would lose
    /// anything.
    void show(EffectDocument& document, DocumentFile* file = nullptr) {
        using namespace detail::gui;
        state_.layer = detail::least(state_.layer,
                                     detail::most<std::size_t>(document.description().layers.size(), 1) - 1);
        Form form{document, state_};
        add_gpu_warnings(form);
        show_tools(form, file);
        show_error(form);
        if (state_.search.empty()) {
            const std::size_t layer = state_.layer;
            show_layer_list(form);
            show_tabs(form, layer);
        } else {
            ImGui::BeginChild("found");
            show_found_fields(form);
            ImGui::EndChild();
        }
        if (ImGui::IsAnyItemActive()) document.set_dragging(true);
        form.finish();
        if (!ImGui::IsAnyItemActive()) document.set_dragging(false);
    }

    /// The place of the layer whose fields are shown.
    [[nodiscard]] std::size_t layer() const { return state_.layer; }
    void choose_layer(std::size_t place) { state_.layer = place; }

    /// Widgets of the game's own for a layer's texture, such as its asset browser, in place of the line of
    /// text. They may edit the document.
    std::function<void(std::size_t layer)> show_texture;

    /// Let it call `Gpu::why_not`, and a layer that asks for the GPU in vain says why, at its switch.
    std::function<std::optional<Warning>(const Effect& effect, std::size_t layer)> why_not_on_gpu;

private:
    using Form = detail::gui::Form;

    void add_gpu_warnings(Form& form) const {
        if (!why_not_on_gpu || form.document.error()) return;
        const Effect& effect = form.document.effect();
        for (std::size_t i = 0; i < effect.layers().size(); ++i) {
            if (!effect.layers()[i].settings.gpu) continue;
            if (std::optional<Warning> warning = why_not_on_gpu(effect, i))
                form.warnings.push_back(std::move(*warning));
        }
    }

    void show_tools(Form& form, DocumentFile* file) {
        using namespace detail::gui;
        const EffectDocument& document = form.document;
        const ImGuiIO& io = ImGui::GetIO();
        const bool has_keys = (io.KeyCtrl || io.KeySuper) && !ImGui::IsAnyItemActive() &&
                              ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows);
        const bool has_z = has_keys && is_pressed(ImGuiKey_Z);
        if (button("Undo", std::string{document.undo_label()} + " (Ctrl+Z)", document.can_undo()) ||
            (has_z && !io.KeyShift))
            form.later(&EffectDocument::undo);
        beside();
        if (button("Redo", std::string{document.redo_label()} + " (Ctrl+Y)", document.can_redo()) ||
            (has_z && io.KeyShift) || (has_keys && is_pressed(ImGuiKey_Y)))
            form.later(&EffectDocument::redo);
        if (file != nullptr) {
            beside();
            show_save(form, *file);
        }
        beside();
        ImGui::SetNextItemWidth(share_of_line(1, state_.search.empty() ? 0 : 1));
        type("##search", state_.search, "find a field");
        if (!state_.search.empty()) {
            beside();
            if (toggle("\xc3\x97##search", false, "Ends the search.")) state_.search.clear();
        }
        if (!save_error_.empty()) wrapped(save_error_, error_color);
    }

    void show_save(Form& form, DocumentFile& file) {
        using namespace detail::gui;
        const auto with_file = [&](std::optional<Error> (DocumentFile::*call)(EffectDocument&)) {
            form.later([this, &file, call](EffectDocument& document) {
                save_error_ = (file.*call)(document).value_or(Error{}).message;
            });
        };
        const std::u8string name = file.path().u8string();
        if (button("Save", std::string{name.begin(), name.end()}, form.document.is_modified())) {
            risk_ = file.risk();
            if (risk_ == SaveRisk::none)
                with_file(&DocumentFile::save);
            else
                ImGui::OpenPopup("Save over the file?");
        }
        if (!ImGui::BeginPopupModal("Save over the file?", nullptr, ImGuiWindowFlags_AlwaysAutoResize))
            return;
        text(risk_ == SaveRisk::comments
                 ? "The file has comments, which saving drops."
                 : "Something else has written the file. Saving drops what it wrote.");
        const bool saves = button("Save anyway");
        ImGui::SameLine();
        const bool loads = risk_ == SaveRisk::other_changes &&
                           button("Load it instead", "Undo brings your own version back.");
        ImGui::SameLine();
        if (saves || loads) with_file(saves ? &DocumentFile::save : &DocumentFile::load);
        if (button("Cancel") || saves || loads) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }

    /// Its field may be in another layer, or folded away. The line is always there, so that no widget moves
    /// under the mouse.
    static void show_error(const Form& form) {
        using namespace detail::gui;
        const std::optional<Error>& error = form.document.error();
        const std::size_t warnings = form.warnings.size();
        std::string all = error ? error->message : "";
        for (const Warning& warning : form.warnings)
            all.append(all.empty() ? "" : "\n\n").append(warning.message);
        if (error)
            ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(error_color),
                               "An error: the last good effect plays on.");
        else if (warnings > 0)
            ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(warning_color),
                               warnings > 1 ? "%zu warnings" : "%zu warning", warnings);
        else
            ImGui::TextDisabled("%s", form.document.is_modified() ? "Changed since the last save"
                                                                  : "No changes to save");
        tooltip(all);
    }

    /// Its name takes the colour of any trouble within `paths`.
    template <std::invocable Show>
    static void show_tab(const Form& form, const char* name, const std::vector<std::string>& paths,
                         const Show& show) {
        ImU32 color = 0;
        for (const std::string& path : paths) color = color != 0 ? color : form.trouble_in(path);
        ImGui::PushStyleColor(ImGuiCol_Text, color != 0 ? color : ImGui::GetColorU32(ImGuiCol_Text));
        const bool is_chosen = ImGui::BeginTabItem(name);
        ImGui::PopStyleColor();
        WICK_NOTE_WIDGET(name);
        if (!is_chosen) return;
        ImGui::BeginChild("page");
        show();
        ImGui::EndChild();
        ImGui::EndTabItem();
    }

    void show_tabs(Form& form, std::size_t layer) const {
        using namespace detail::gui;
        form.show_trouble_at("layers");
        if (!ImGui::BeginTabBar("pages")) return;
        if (layer < form.effect.layers.size()) {
            const std::string start = detail::indexed("layers", layer) + '.';
            const auto within = [&](std::initializer_list<const char*> names) {
                std::vector<std::string> paths;
                for (const char* name : names) paths.push_back(start + name);
                return paths;
            };
            show_tab(form, "Modules", within({"modules"}), [&] { ModuleSections{form, layer}.show(); });
            show_tab(form, "Material", within({"material"}), [&] {
                form.hides_texture = static_cast<bool>(show_texture);
                if (show_texture) show_texture(layer);
                show_material(form, layer);
            });
            show_tab(form, "Children", within({"sub_emitters", "trails"}),
                     [&] { show_children(form, layer); });
            show_tab(form, "Layer", within({"name", "capacity", "events"}),
                     [&] { show_settings(form, layer); });
        }
        show_tab(form, "Effect", {"prewarm", "parameters"}, [&] { show_effect_settings(form); });
        ImGui::EndTabBar();
    }

    detail::gui::PanelState state_;
    SaveRisk risk_ = SaveRisk::none;
    std::string save_error_;
};

} // namespace wick
