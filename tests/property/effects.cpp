#include "effects.hpp"

namespace property {
namespace {

using wick::EventType;
using wick::LayerDescription;
using wick::Space;

constexpr std::size_t facing_count = wick::detail::facing_names.size();
constexpr std::size_t event_type_count = wick::detail::event_names.size();

std::string facing_feature(std::size_t facing) {
    return "facing " + std::string{wick::detail::facing_names[facing]};
}

std::string event_feature(std::size_t type) {
    return "sub-emitter on " + std::string{wick::detail::event_names[type]};
}

std::string spaces_feature(std::string_view link, Space parent, Space child) {
    return std::string{link} + (parent == Space::local ? " from local" : " from world") +
           (child == Space::local ? " to local" : " to world");
}

wick::Material random_material(Dice& dice) {
    using wick::Blend;
    return {.id = static_cast<std::uint32_t>(dice.below(3)),
            .blend = dice.one_of({Blend::alpha, Blend::alpha, Blend::additive, Blend::premultiplied,
                                  Blend::multiply, Blend::screen}),
            .facing = static_cast<wick::Facing>(dice.below(facing_count)),
            .stretch = dice.real(0, 0.1f),
            .align = dice.chance(0.4f) ? wick::Align::emitter : wick::Align::world,
            .pivot = dice.chance(0.3f) ? dice.vector(0.5f) : glm::vec3{},
            .order = dice.one_of({-2, 0, 0, 0, 1, 3}),
            .newest_behind = dice.chance(0.3f),
            .only_by_name = dice.chance(0.1f),
            .texture_length = dice.one_of({0.0f, 0.7f}),
            .texture_scroll = dice.one_of({0.0f, -1.3f})};
}

class EffectMaker {
public:
    EffectMaker(Dice& dice, const Exemptions& exempt) : dice_{dice}, exempt_{exempt} {
        // Most ways to move have no formula, and the effects that do need their share.
        if (dice.chance(0.3f)) exempt_.everywhere |= trait::has_no_formula;
    }

    wick::EffectDescription make() {
        const std::size_t count = 1 + dice_.below(most_layers);
        for (std::size_t i = 0; i < count; ++i) add_layer();
        // Parents need not be listed before their children.
        for (std::size_t i = 1; i < count; ++i) std::swap(layers_[i], layers_[dice_.below(i + 1)]);
        wick::EffectDescription effect{.layers = layers_};
        if (dice_.chance(0.2f) && (exempt_.everywhere & trait::prewarms) == 0)
            effect.prewarm = dice_.chance(0.5f) ? 0.5f : dice_.real(0.05f, 1.5f);
        if (dice_.chance(0.6f)) bind_some_fields(effect, dice_);
        return effect;
    }

private:
    void add_layer() {
        LayerDescription layer{.settings = {.name = std::string{layer_names[layers_.size()]},
                                            .capacity = 1500,
                                            .space = dice_.chance(0.4f) ? Space::local : Space::world}};
        if (!exempt_.limits) layer.settings.capacity = dice_.one_of<std::size_t>({1, 7, 20, 64, 150});
        layer.settings.drop_on_purpose = !exempt_.limits && dice_.chance(0.2f);
        if (dice_.chance(0.4f))
            layer.settings.events = {layer.settings.capacity, dice_.chance(0.5f), dice_.chance(0.7f), true};
        layer.settings.tinted_bursts = dice_.chance(0.2f);
        layer.settings.draw_at_least_once =
            dice_.chance(0.2f) && (exempt_.everywhere & trait::holds_newborn) == 0;
        layer.settings.keep_quality = dice_.chance(0.15f);
        if (dice_.chance(0.2f)) layer.settings.material_data = {{"softness", dice_.one_of({0.5f, 2.0f})}};
        layer.material = random_material(dice_);
        if (dice_.chance(0.1f)) add_modules(layer, Role::beam, 1);
        if (layer.modules.empty())
            add_particles(layer);
        else
            finish_beam(layer);
        add_modules(layer, Role::look, dice_.whole(0, 3));
        layers_.push_back(layer);
    }

    void finish_beam(LayerDescription& layer) {
        layer.material.facing = wick::Facing::ribbon;
        add_modules(layer, Role::lifespan, dice_.whole(0, 1));
    }

    void add_particles(LayerDescription& layer) {
        const int feeds = layers_.empty() ? 0 : dice_.one_of({0, 1, 1, 1, 2});
        for (int i = 0; i < feeds; ++i) feed(layers_[dice_.below(layers_.size())], layer);
        if (feeds > 0 && (exempt_.everywhere & trait::thins_feeds) != 0) layer.settings.keep_quality = true;
        add_modules(layer, Role::source, feeds > 0 ? dice_.one_of({0, 0, 0, 1}) : dice_.one_of({1, 1, 2, 3}));
        add_modules(layer, Role::lifespan, dice_.chance(0.9f) ? 1 : 0);
        if (!exempt_.limits && dice_.chance(0.1f))
            set_field(layer.modules.emplace_back(file_options().registry.make("lifespan")), "seconds",
                      wick::Range{dice_.one_of({wick::forever, 0.0f, 0.002f, 60.0f})});
        add_modules(layer, Role::start, dice_.whole(1, 4));
        add_modules(layer, Role::cycle, has_module(layer, "timeline") ? dice_.whole(0, 2) : 0);
        add_modules(layer, Role::course, dice_.one_of({0, 0, 0, 0, 1, 2}));
        add_modules(layer, Role::motion, dice_.whole(0, 3));
        // The calls on the world's forces and colliders are wasted unless some layer feels them.
        if (dice_.chance(0.15f)) add_named(layer, dice_.one_of({"world_forces", "world_colliders"}));
    }

    void feed(LayerDescription& parent, const LayerDescription& child) {
        const std::string& name = child.settings.name;
        // A trail behind each point of a trail would make thousands.
        if (!is_trail(parent) && dice_.chance(0.35f)) {
            const float rate = dice_.chance(0.5f) ? dice_.one_of({5.0f, 10.0f}) : dice_.real(3, 12);
            parent.settings.trails.push_back({name, rate, dice_.chance(0.5f), dice_.chance(0.5f)});
            return;
        }
        EventType on = dice_.one_of({EventType::birth, EventType::death});
        if (dice_.chance(0.3f) &&
            add_named(parent, dice_.one_of({"plane_collider", "box_collider", "world_colliders"})))
            on = EventType::collision;
        else if (dice_.chance(0.3f) && add_named(parent, dice_.one_of({"chime", "homing"})))
            on = EventType::custom;
        parent.settings.sub_emitters.push_back({.layer = name,
                                                .on = on,
                                                .count = dice_.whole(1, 2),
                                                .inherit_velocity = dice_.one_of({0.0f, 0.5f, 1.0f}),
                                                .inherit_color = dice_.chance(0.5f),
                                                .tag = dice_.one_of({-1, -1, -1, 0}),
                                                .inherit_burst = dice_.chance(0.5f)});
    }

    [[nodiscard]] bool is_trail(const LayerDescription& layer) const {
        for (const LayerDescription& parent : layers_)
            for (const wick::Trail& trail : parent.settings.trails)
                if (trail.layer == layer.settings.name) return true;
        return false;
    }

    [[nodiscard]] bool allows(const LayerDescription& layer, const ModuleKind& kind) const {
        const bool in_world = layer.settings.space == Space::world;
        // Of several minimums a step has only the highest, so what they give depends on the steps.
        if (kind.name == "minimum_count" && has_module(layer, kind.name)) return false;
        if (kind.name == "world_colliders" && !in_world) return false;
        return (kind.traits &
                (exempt_.everywhere | (in_world ? exempt_.in_world_space : exempt_.in_local_space))) == 0;
    }

    /// Returns false if the module is exempt.
    bool add_named(LayerDescription& layer, std::string_view name) {
        const ModuleKind& kind = kind_of(file_options().registry.make(name));
        if (!allows(layer, kind)) return false;
        layer.modules.push_back(random_module(kind, dice_));
        return true;
    }

    void add_modules(LayerDescription& layer, Role role, int count) {
        for (int i = 0; i < count; ++i) {
            std::vector<const ModuleKind*> kinds;
            for (const ModuleKind& kind : module_kinds())
                if (kind.role == role && allows(layer, kind)) kinds.push_back(&kind);
            if (!kinds.empty())
                layer.modules.push_back(random_module(*kinds[dice_.below(kinds.size())], dice_));
        }
    }

    Dice& dice_;
    Exemptions exempt_;
    std::vector<LayerDescription> layers_;
};

} // namespace

wick::EffectDescription random_effect(Dice& dice, const Exemptions& exempt) {
    return EffectMaker{dice, exempt}.make();
}

Traits inherited_traits(const wick::EffectDescription& effect, const LayerDescription& layer) {
    Traits traits = 0;
    std::vector<const LayerDescription*> lineage{&layer};
    for (std::size_t i = 0; i < lineage.size(); ++i) {
        traits |= traits_of(*lineage[i]);
        for_each_feed(effect, *lineage[i],
                      [&](const LayerDescription& parent, const auto&) { lineage.push_back(&parent); });
    }
    return traits;
}

void add_features(const wick::EffectDescription& effect, const LayerDescription& layer, Features& features) {
    for (const wick::ModuleDescription& module : layer.modules) features.insert(module.name());
    features.insert(facing_feature(static_cast<std::size_t>(layer.material.facing)));
    if (layer.material.align == wick::Align::emitter) features.insert("align emitter");
    for_each_feed(effect, layer, [&]<class Link>(const LayerDescription& parent, const Link& link) {
        constexpr bool is_sub_emitter = std::same_as<Link, wick::SubEmitter>;
        features.insert(spaces_feature(is_sub_emitter ? "sub-emitter" : "trail", parent.settings.space,
                                       layer.settings.space));
        if constexpr (is_sub_emitter) features.insert(event_feature(static_cast<std::size_t>(link.on)));
    });
}

Features possible_features(Traits exempt) {
    Features features{"align emitter"};
    for (const ModuleKind& kind : module_kinds())
        if ((kind.traits & exempt) == 0) features.emplace(kind.name);
    for (std::size_t facing = 0; facing < facing_count; ++facing) features.insert(facing_feature(facing));
    for (std::size_t type = 0; type < event_type_count; ++type) features.insert(event_feature(type));
    if (!features.contains("chime")) features.erase("sub-emitter on custom");
    if (!features.contains("plane_collider")) features.erase("sub-emitter on collision");
    for (const Space parent : {Space::world, Space::local})
        for (const Space child : {Space::world, Space::local})
            for (const char* link : {"sub-emitter", "trail"})
                features.insert(spaces_feature(link, parent, child));
    return features;
}

} // namespace property
