#pragma once

// All of a layer but its modules.

#include "../description/layer_records.hpp"
#include "field_rows.hpp"

namespace wick::detail::gui {

/// What is typed as 1 to 4 numbers is kept as those, and anything else as a text.
inline void show_material_data(Form& form, std::vector<MaterialValue>& values) {
    const auto is_taken = [&](const std::string& name) {
        return std::any_of(values.begin(), values.end(),
                           [&](const MaterialValue& value) { return value.name == name; });
    };
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Scope scope{i};
        MaterialValue& value = values[i];
        const float half = share_of_line(2, 1);
        ImGui::SetNextItemWidth(half);
        if (std::string name = value.name; form.state.typing("##data_name", name)) {
            value.name = free_name(name, is_taken);
            form.changed("Rename material data");
        }
        beside();
        ImGui::SetNextItemWidth(half);
        if (std::string words = value.numbers.empty() ? value.text : listed<float>(value.numbers);
            form.state.typing("##data_value", words)) {
            value.numbers = numbers_in<float>(words).value_or(std::vector<float>{});
            if (value.numbers.size() > 4) value.numbers.clear();
            value.text = value.numbers.empty() ? words : "";
            form.changed("Change material data");
        }
        beside();
        if (!toggle("\xc3\x97", false, "Removes it.")) continue;
        erase_at(values, i);
        form.changed("Remove material data");
    }
    if (!button("Add data", "A named text or some numbers, for the game's renderer.")) return;
    values.emplace_back(free_name("softness", is_taken), 0.0f);
    form.changed("Add material data");
}

inline void show_material(Form& form, std::size_t layer) {
    const LayerRecords records{form.effect.layers[layer]};
    form.show_trouble_at(indexed("layers", layer) + ".material");
    FieldRows::show(form, in_layer(layer, records.material()));
    if (section(form, "atlas", indexed("layers", layer) + ".material.atlas", ImGuiTreeNodeFlags_DefaultOpen))
        FieldRows::show(form, in_layer(layer, records.atlas()));
    if (section(form, "data", "data", ImGuiTreeNodeFlags_DefaultOpen))
        show_material_data(form, records.layer.settings.material_data);
}

/// Offers the layers that `parent` may feed. One that is picked and has no name is given one.
inline std::optional<std::string> pick_child(Form& form, std::size_t parent, const char* id,
                                             const std::string& shown) {
    if (!begin_combo(id, shown, share_of_line(1))) return std::nullopt;
    std::optional<std::string> picked;
    if (form.effect.layers.size() < 2) hint("Add another layer first.");
    for (std::size_t i = 0; i < form.effect.layers.size(); ++i) {
        const Scope scope{i};
        std::string& name = form.effect.layers[i].settings.name;
        if (i == parent ||
            !menu_item(label_of(form.effect, i), may_feed(form.effect, parent, i), name == shown))
            continue;
        if (name.empty()) name = free_layer_name(form.effect, label_of(form.effect, i));
        picked = name;
    }
    ImGui::EndCombo();
    return picked;
}

template <OneOf<SubEmitter, Trail> Link>
void show_links(Form& form, std::size_t layer, std::vector<Link>& links) {
    constexpr bool is_trail = std::same_as<Link, Trail>;
    const std::string noun = is_trail ? "trail" : "sub-emitter";
    const Scope scope{noun};
    const LayerRecords records{form.effect.layers[layer]};
    for (std::size_t i = 0; i < links.size(); ++i) {
        const Scope own{i};
        const Record record = in_layer(layer, is_trail ? records.trail(i) : records.sub_emitter(i));
        const std::string path = record.path.substr(0, record.path.size() - 1);
        bool stays = true;
        if (section(form, noun + ": " + links[i].layer + "###link", path, ImGuiTreeNodeFlags_DefaultOpen,
                    &stays)) {
            begin_row("layer");
            if (const auto child = pick_child(form, layer, "##child", links[i].layer)) {
                links[i].layer = *child;
                form.changed("Change a " + noun);
            }
            form.show_trouble_at(path);
            form.show_trouble_at(path + ".layer");
            FieldRows::show(form, record);
        }
        if (stays) continue;
        remove_link(records.layer, links, i);
        form.changed("Remove a " + noun);
    }
    if (const auto child =
            pick_child(form, layer, is_trail ? "##add_trail" : "##add_sub_emitter", "Add a " + noun)) {
        links.push_back({*child});
        form.changed("Add a " + noun);
    }
}

inline void show_children(Form& form, std::size_t layer) {
    LayerSettings& settings = form.effect.layers[layer].settings;
    hint("A sub-emitter gives birth in another layer when a particle is born, hits something or dies.");
    show_links(form, layer, settings.sub_emitters);
    ImGui::Spacing();
    hint("A trail leaves particles of another layer behind each particle.");
    show_links(form, layer, settings.trails);
}

inline void show_settings(Form& form, std::size_t layer) {
    const LayerRecords records{form.effect.layers[layer]};
    begin_row("name");
    ImGui::SetNextItemWidth(share_of_line(1));
    if (std::string name = records.layer.settings.name; form.state.typing("##name", name))
        form.later([layer, name](EffectDocument& document) { document.rename_layer(layer, name); });
    form.show_trouble_at(indexed("layers", layer) + ".name");
    FieldRows::show(form, in_layer(layer, records.settings()));
    if (section(form, "events for the game", indexed("layers", layer) + ".events"))
        FieldRows::show(form, in_layer(layer, records.events()));
}

} // namespace wick::detail::gui
