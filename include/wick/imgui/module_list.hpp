#pragma once

// The modules of one layer.

#include "../description/layer_records.hpp"
#include "field_rows.hpp"

namespace wick::detail::gui {

class ModuleSections {
public:
    ModuleSections(Form& form, std::size_t layer)
        : form_{form}, layer_{layer}, modules_{form.effect.layers[layer].modules} {}

    void show() {
        const Scope scope{layer_};
        const std::optional<std::size_t> added = std::exchange(form_.state.added_module, std::nullopt);
        const float half = share_of_line(2);
        if (button("Add a module", {}, true, {half, 0})) {
            form_.state.module_search.clear();
            ImGui::OpenPopup("add");
        }
        beside();
        if (button("Paste a module", "Copy one from the menu of its header.", has_copy(), {half, 0}))
            paste(modules_.size());
        show_add_menu();
        if (modules_.empty()) hint("With no module, a layer has no births of its own.");
        ImGui::BeginChild("modules");
        for (std::size_t i = 0; i < modules_.size(); ++i) {
            if (i == added) ImGui::SetScrollHereY(0.2f);
            show_module(i);
        }
        ImGui::EndChild();
    }

private:
    [[nodiscard]] bool has_copy() const { return !form_.state.copied_module.layers.empty(); }

    void edit(const char* label, std::function<void(std::vector<ModuleDescription>&)> change) {
        form_.edit_later(label, [layer = layer_, change = std::move(change)](EffectDescription& effect) {
            change(effect.layers[layer].modules);
        });
    }

    void move(std::size_t from, std::size_t to) {
        if (most(from, to) < modules_.size())
            edit("Move a module", [=](auto& modules) { move_within(modules, from, to); });
    }

    void paste(std::size_t place) {
        form_.edit_later("Paste a module", [layer = layer_, place,
                                            copied = form_.state.copied_module](EffectDescription& effect) {
            ModuleDescription module = ready_to_paste(copied, effect).front().modules.front();
            insert_at(effect.layers[layer].modules, place, std::move(module));
        });
    }

    void add(const std::string& name) {
        const std::size_t place = place_for(form_.effect.layers[layer_], name, form_.registry());
        form_.state.added_module = place;
        edit("Add a module", [place, module = fresh_module(form_.effect, name, form_.registry())](
                                 auto& modules) { insert_at(modules, place, module); });
        ImGui::CloseCurrentPopup();
    }

    void show_entry(const MenuEntry& entry) {
        if (menu_item(in_words(entry.name))) add(entry.name);
        tooltip(entry.help.about);
    }

    void show_add_menu() {
        if (!ImGui::BeginPopup("add")) return;
        std::string& search = form_.state.module_search;
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(em(14));
        type("##module_search", search, "search");
        const bool takes_first = ImGui::IsItemDeactivated() && is_pressed(ImGuiKey_Enter);
        const std::vector<MenuEntry> entries = module_menu(form_.registry(), search);
        if (entries.empty()) hint("No module has that.");
        if (takes_first && !search.empty() && !entries.empty()) add(entries.front().name);
        constexpr std::size_t most_found = 16;
        for (std::size_t i = 0; i < least(entries.size(), most_found) && !search.empty(); ++i)
            show_entry(entries[i]);
        for (std::size_t first = 0, end = 0; first < entries.size() && search.empty(); first = end) {
            const std::string family{entries[first].help.family};
            while (end < entries.size() && entries[end].help.family == family) ++end;
            if (!ImGui::BeginMenu(family.c_str())) {
                WICK_NOTE_WIDGET(family);
                continue;
            }
            for (std::size_t i = first; i < end; ++i) show_entry(entries[i]);
            ImGui::EndMenu();
        }
        ImGui::EndPopup();
    }

    void show_menu(std::size_t i) {
        const ModuleDescription plain = form_.registry().make(modules_[i].name());
        if (menu_item("Copy")) form_.state.copied_module = copy_module(form_.effect, layer_, i);
        if (menu_item("Paste after", has_copy())) paste(i + 1);
        if (menu_item("Duplicate"))
            edit("Duplicate a module", [i](auto& modules) { insert_at(modules, i, modules[i]); });
        if (menu_item("Reset", plain.is_known()))
            edit("Reset a module", [i, plain](auto& modules) { modules[i] = plain; });
        ImGui::Separator();
        if (menu_item("Move up", i > 0)) move(i, i - 1);
        if (menu_item("Move down", i + 1 < modules_.size())) move(i, i + 1);
    }

    void show_module(std::size_t i) {
        ModuleDescription& module = modules_[i];
        // By its name and not its place, so that what is folded stays so when modules move.
        const auto namesakes = std::count_if(modules_.data(), &module, [&](const ModuleDescription& one) {
            return one.name() == module.name();
        });
        const Scope scope{module.name() + std::to_string(namesakes)};
        const std::string entry = indexed("layers", layer_) + indexed(".modules", i);
        const std::string title = in_words(module.name()) + (module.is_known() ? "" : " (not known here)");
        WICK_NOTE_FIELD(entry);
        if (ImGui::Checkbox("##enabled", &module.enabled))
            form_.changed(module.enabled ? "Switch a module on" : "Switch a module off");
        WICK_NOTE_WIDGET("##enabled");
        tooltip("Off, it is kept but not played.");
        beside();
        bool stays = true;
        const bool is_open = section(form_, title, entry, ImGuiTreeNodeFlags_DefaultOpen, &stays);
        if (ImGui::IsItemHovered())
            tooltip(std::string{help_for(module, form_.registry()).about} +
                    "\n\nDrag it to move it, and right-click for more.");
        if (const std::optional<std::size_t> from = reorder("wick module", i, title)) move(*from, i);
        if (ImGui::BeginPopupContextItem("menu")) {
            show_menu(i);
            ImGui::EndPopup();
        }
        WICK_NOTE_FIELD("");
        if (!stays) edit("Remove a module", [i](auto& modules) { erase_at(modules, i); });
        if (is_open) show_body(i, entry);
    }

    void show_body(std::size_t i, const std::string& entry) {
        const ModuleDescription& module = modules_[i];
        ImGui::Indent(em(0.5f));
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, ImGui::GetStyle().Alpha * (module.enabled ? 1 : 0.5f));
        if (module.is_known()) {
            form_.show_trouble_at(entry);
            form_.show_trouble_at(entry + '.' + module.name());
            FieldRows::show(form_, in_layer(layer_, LayerRecords{form_.effect.layers[layer_]}.module(i)));
        } else {
            hint(
                "This program does not have it, so the effect plays here without it. It is saved as it is: " +
                brief(module.text()));
        }
        ImGui::PopStyleVar();
        ImGui::Unindent(em(0.5f));
    }

    Form& form_;
    std::size_t layer_;
    std::vector<ModuleDescription>& modules_;
};

} // namespace wick::detail::gui
