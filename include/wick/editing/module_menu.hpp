#pragma once

// The modules that can be added to a layer, and what a new layer or a reset field starts with.

#include "../description/registry.hpp"
#include "../modules/forces.hpp"
#include "../modules/guidance.hpp"
#include "../modules/shapes.hpp"
#include "../modules/velocity.hpp"
#include "module_help.hpp"
#include "scaling.hpp"

namespace wick::detail {

/// A game's module has the family "game", and no help. It may have the name of a stock one.
inline ModuleHelp help_for(const ModuleDescription& module, const Registry& registry) {
    for (const StockModule& stock : catalog_of(registry).backends.front().stock)
        if (module.is_known() && stock.type == ModuleAccess::module_of(module).ref().type)
            for (const ModuleHelp& help : stock_help)
                if (help.name == stock.name) return help;
    return {"", "game", ""};
}

/// Whether a text has each word of a search, in any case, with or without its underscores.
inline bool matches_search(std::string_view text, std::string_view search) {
    std::string all;
    for (; !text.empty(); text.remove_prefix(least<std::size_t>(text.size(), 64))) all += folded(text);
    while (!search.empty()) {
        const std::size_t end = least(search.find(' '), search.size());
        if (all.find(folded(search.substr(0, end))) == std::string::npos) return false;
        search.remove_prefix(least(end + 1, search.size()));
    }
    return true;
}

struct MenuEntry {
    std::string name;
    ModuleHelp help;
};

/// By family, or with a search, by how well they match: first the names that start so, then those that have
/// it, and last the modules whose family or help has.
inline std::vector<MenuEntry> module_menu(const Registry& registry, std::string_view search) {
    std::vector<MenuEntry> all;
    for (const std::string_view name : registry.names()) {
        const MenuEntry entry{std::string{name}, help_for(registry.make(name), registry)};
        const auto last = std::find_if(all.rbegin(), all.rend(), [&](const MenuEntry& one) {
            return one.help.family == entry.help.family;
        });
        all.insert(last == all.rend() ? all.end() : last.base(), entry);
    }
    const auto rank = [&](const MenuEntry& entry) {
        if (folded(entry.name).starts_with(folded(search)))
            return search.empty() || folded(entry.name) == folded(search) ? 0 : 1;
        if (matches_search(entry.name, search)) return 2;
        return matches_search(std::string{entry.help.family}.append(entry.help.about), search) ? 3 : 4;
    };
    std::vector<MenuEntry> found;
    for (int wanted = 0; wanted < 4; ++wanted)
        for (const MenuEntry& entry : all)
            if (rank(entry) == wanted) found.push_back(entry);
    return found;
}

/// Where a new module goes. The registry has them in an order that works: shapes before the velocities that
/// follow their normals, and colours before the hue that turns them.
inline std::size_t place_for(const LayerDescription& layer, std::string_view name, const Registry& registry) {
    if (registry.make(name).as<Beam>() != nullptr)
        return 0; // It has a lifespan and a place, which others may change.
    const std::vector<std::string_view> names = registry.names();
    const auto rank = [&](std::string_view one) { return std::find(names.begin(), names.end(), one); };
    std::size_t place = layer.modules.size();
    while (place > 0 && layer.modules[place - 1].as<Beam>() == nullptr &&
           rank(layer.modules[place - 1].name()) > rank(name))
        --place;
    return place;
}

/// Whether an effect is in pixels with y down, by its preview or its velocities.
inline bool is_in_pixels(const EffectDescription& effect) {
    for (const LayerDescription& layer : effect.layers)
        for (const ModuleDescription& module : layer.modules)
            if (module.as<Velocity2D>() != nullptr &&
                effect.metadata.find(R"("distance")") == std::string::npos)
                return true;
    return effect.metadata.find(R"("size")") != std::string::npos ||
           effect.metadata.find(R"("flat")") != std::string::npos;
}

/// A module to add to an effect. Some defaults do nothing that can be seen, and none suits pixels, so it has
/// other values there.
inline ModuleDescription fresh_module(const EffectDescription& effect, std::string_view name,
                                      const Registry& registry) {
    constexpr float pixels_per_metre = 40;
    ModuleDescription module = registry.make(name);
    if (auto* sizes = module.as<SizeOverLife>()) *sizes = {1, 0};
    if (auto* alphas = module.as<AlphaOverLife>()) *alphas = {1, 0};
    if (auto* colors = module.as<ColorOverLife>()) *colors = {rgb(0xffffff), rgb(0xff8020)};
    if (auto* force = module.as<ConstantForce>()) force->acceleration = {0, -5};
    if (auto* wind = module.as<Wind>()) wind->velocity = {2, 0};
    if (auto* spin = module.as<Spin>()) spin->angle = {0, 2 * pi};
    if (auto* surface = module.as<MeshSurface>())
        surface->mesh = Mesh{std::array<glm::vec3, 3>{{{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}}}, {}};
    // Sizes multiply, and the layer has one already.
    if (!is_in_pixels(effect) || module.as<Size>() != nullptr || module.as<SizeBetween>() != nullptr)
        return module;

    EffectDescription alone{.layers = {{.modules = {module}}}};
    for_each_field(alone, [&]<class T>(const Record& record, T& value, const Field& field) {
        if (record.path.find(".modules[") == std::string::npos) return;
        multiply(value, Scaling{pixels_per_metre}.factor_of(field.unit));
        if constexpr (std::same_as<T, bool>) value = value || field.name == "planar";
        if constexpr (std::same_as<T, Vec3>)
            value = field.name == "axis" ? Vec3{0, 0, 1}
                                         : Vec3{value.x, field.name == "size" ? value.y : 0 - value.y};
    });
    return alone.layers[0].modules[0];
}

/// A small fountain, so that a new layer shows something.
inline LayerDescription starter_layer(const EffectDescription& effect, const Registry& registry) {
    const bool is_flat = is_in_pixels(effect);
    LayerDescription layer{.settings = {.name = free_layer_name(effect, "layer")}};
    const auto add = [&]<class Module>(const Module& module) {
        if (const NamedModule* known = catalog_of(registry).find(type_key<Module>, ""))
            *layer.modules.emplace_back(registry.make(known->name)).template as<Module>() = module;
    };
    add(Rate{30});
    add(Lifespan{1, 1.5f});
    if (is_flat)
        add(Velocity2D{{0, -1}, {60, 120}, pi / 6});
    else
        add(Velocity{{0, 1, 0}, {1, 2}, pi / 6});
    add(Size{is_flat ? 12 : 0.2f});
    add(AlphaOverLife{1, 0});
    return layer;
}

/// Gives a field the value that it has when a file leaves it out, and ends its binding.
inline void reset_field(EffectDescription& effect, std::string_view path, const Registry& registry) {
    EffectDescription plain;
    for (const LayerDescription& layer : effect.layers) {
        LayerDescription& bare = plain.layers.emplace_back();
        bare.settings.sub_emitters.resize(layer.settings.sub_emitters.size());
        bare.settings.trails.resize(layer.settings.trails.size());
        for (const ModuleDescription& module : layer.modules)
            bare.modules.push_back(registry.make(module.name()));
    }
    // A module that is not in the registry has no defaults, and stays as it is.
    static_cast<void>(effect.set(path, plain.get(path)));
}

} // namespace wick::detail
