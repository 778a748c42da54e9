#include "starters.hpp"

#include "metadata.hpp"
#include "session.hpp"

#include <wick/editing/module_menu.hpp>

namespace editor {
namespace {

Starter blank_starter(bool is_flat) {
    wick::EffectDescription effect;
    change_preview(effect, is_flat ? Json{{"size", {480, 360}}, {"target", {0, -60}}}
                                   : Json{{"target", {0, 1, 0}}, {"distance", 6}});
    change_preview(effect, {{"background", "#1c2028"}});
    effect.layers.push_back(wick::detail::starter_layer(effect, {}));
    return {is_flat ? "blank 2D" : "blank 3D", std::move(effect), is_flat};
}

bool chooses_frames(const wick::ModuleDescription& module) {
    return module.as<wick::Frame>() != nullptr || module.as<wick::Flipbook>() != nullptr ||
           module.as<wick::FrameList>() != nullptr;
}

} // namespace

std::vector<Starter> read_starters(const Path& assets) {
    std::vector<Starter> starters{blank_starter(false), blank_starter(true)};
    for (const Path& file : entries_of(assets / "effects")) {
        wick::EffectDescription effect;
        if (extension_of(file) != ".json" || wick::load_description(file, effect)) continue;
        anchor_textures(effect, file.parent_path());
        Json metadata = object_in(effect.metadata);
        metadata.erase("$schema");
        set_metadata(effect, metadata);
        const player::Preview preview = preview_of(effect);
        starters.push_back({text_of(file.stem()), std::move(effect), preview.size || preview.flat});
    }
    return starters;
}

std::vector<wick::LayerDescription> stock_textures(const std::vector<Starter>& starters) {
    std::map<std::string, const wick::LayerDescription*> first;
    for (const Starter& starter : starters)
        for (const wick::LayerDescription& layer : starter.description.layers)
            if (!layer.settings.texture.empty()) first.emplace(layer.settings.texture, &layer);
    std::vector<wick::LayerDescription> layers;
    layers.reserve(first.size());
    for (const auto& [texture, layer] : first) layers.push_back(*layer);
    return layers;
}

void take_texture(wick::LayerDescription& layer, const wick::LayerDescription& from) {
    layer.settings.texture = from.settings.texture;
    if (layer.material.atlas == from.material.atlas) return;
    layer.material.atlas = from.material.atlas;
    std::erase_if(layer.modules, chooses_frames);
    std::copy_if(from.modules.begin(), from.modules.end(), std::back_inserter(layer.modules), chooses_frames);
}

} // namespace editor
