// Where a case is played does not matter, if the places in its effects go along.

#include "relation.hpp"

namespace property {
namespace {

/// A sliding particle that rounding leaves 1e-7 above its surface takes some 1e-4 s to land, for that time
/// goes with the square root of the height. A force that varies turns it into an error of place.
constexpr Match after_slides{.place_error = 1e-4};

/// A restitution is drawn for each contact of a step in turn, and rounding decides whether a particle that
/// lies on a surface touches it first.
Case without_drawn_restitution(Case one) {
    for (wick::EffectDescription& effect : one.effects)
        for (wick::LayerDescription& layer : effect.layers)
            for (wick::ModuleDescription& module : layer.modules)
                if (const auto range = module.get("restitution").as<wick::Range>())
                    set_field(module, "restitution", wick::Range{range->max});
    return one;
}

/// A particle that slides on a ball lands anew in each step, and each landing enlarges that error. Gravity
/// soon takes it off, but a force that varies can hold it there until rounding decides where it leaves.
Case without_long_slides_on_balls(Case one) {
    const auto is_ball = [](wick::ModuleDescription& module) {
        const auto* ball = module.as<wick::SphereCollider>();
        return ball != nullptr && !ball->kill;
    };
    for (wick::EffectDescription& effect : one.effects)
        for (wick::LayerDescription& layer : effect.layers)
            if (std::any_of(layer.modules.begin(), layer.modules.end(), is_ball))
                std::erase_if(layer.modules, [](const auto& module) {
                    return (kind_of(module).traits & trait::varying_force) != 0;
                });
    return one;
}

Case without_luck(const Case& one) { return without_long_slides_on_balls(without_drawn_restitution(one)); }

void expect_alike_in(const Frame& frame, Case plain, Case adapted, Tally& tally) {
    plain = without_luck(plain);
    adapted = without_luck(adapted);
    Stage expected{plain};
    Stage found{adapted, expected.hertz, frame};
    expect_alike_along(expected, found, plain.before, after_slides, tally);
    expect_alike_along(expected, found, plain.after, after_slides, tally);
}

/// Calls `change(module)` for each force, collider, region and beam that is in world space.
template <class Change>
Case with_world_modules(Case one, const Change& change) {
    for (wick::EffectDescription& effect : one.effects)
        for (wick::LayerDescription& layer : effect.layers)
            for (wick::ModuleDescription& module : layer.modules)
                if (layer.settings.space == wick::Space::world &&
                    (kind_of(module).role == Role::motion || kind_of(module).role == Role::beam))
                    change(module);
    return one;
}

/// Which way round a sprite turns is seen along the world's z.
void leave_world_sprites_unturned(Case& one) {
    for (wick::EffectDescription& effect : one.effects)
        for (wick::LayerDescription& layer : effect.layers)
            for (wick::ModuleDescription& module : layer.modules)
                if (auto* turn = module.as<wick::DirectionOverLife>())
                    turn->turn_sprite = turn->turn_sprite && layer.settings.space == wick::Space::local;
}

void expect_alike_turned(const Frame& frame, const Case& given, Tally& tally) {
    // In world space, a beam strays along axes of the world.
    Case one = with_world_modules(given, [](wick::ModuleDescription& module) {
        if (auto* beam = module.as<wick::Beam>()) beam->jitter = 0;
    });
    leave_world_sprites_unturned(one);
    const Case adapted = with_world_modules(one, [&](wick::ModuleDescription& module) {
        if (auto* beam = module.as<wick::Beam>()) {
            if (!beam->from_attached) beam->from = frame.vector(glm::vec3{beam->from});
            if (!beam->to_attached) beam->to = frame.vector(glm::vec3{beam->to});
            return;
        }
        for (const wick::NamedField& field : module.fields())
            if (const auto v = field.value.as<wick::Vec3>(); v && field.path != "size")
                set_field(module, field.path,
                          frame.vector(glm::vec3{*v}) * (field.path == "axis" ? frame.handedness() : 1));
    });
    expect_alike_in(frame, one, adapted, tally);
}

void a_turned_frame(const Case& one, Tally& tally) {
    Dice dice{one.choices};
    const glm::dvec3 axis = dice.vector(1);
    expect_alike_turned({.turn = glm::angleAxis<double>(dice.real(0.5f, 3), glm::normalize(axis))}, one,
                        tally);
}

void a_mirrored_frame(const Case& one, Tally& tally) {
    const std::uint64_t axes = 1 + one.choices % 7;
    const auto side = [&](unsigned axis) { return (axes >> axis & 1U) != 0 ? -1.0f : 1.0f; };
    expect_alike_turned({.mirror = {side(0), side(1), side(2)}}, one, tally);
}

/// Makes a layer's newborns take on all of the frame's speed: from their parents if they all have one and
/// `from_parents` is set, and otherwise from the emitter.
void keep_up(wick::EffectDescription& effect, wick::LayerDescription& layer, bool from_parents) {
    std::erase_if(layer.modules, [](const auto& module) { return module.name() == "inherit_velocity"; });
    int feeds = 0;
    for (const wick::ModuleDescription& module : layer.modules)
        from_parents = from_parents && kind_of(module).role != Role::source;
    for_each_feed(effect, layer, [&]<class Link>(const auto&, const Link&) {
        from_parents = from_parents && std::same_as<Link, wick::SubEmitter>;
        ++feeds;
    });
    from_parents = from_parents && feeds > 0;
    for_each_feed(effect, layer, [&]<class Link>(const auto&, Link& link) {
        if constexpr (std::same_as<Link, wick::SubEmitter>) link.inherit_velocity = from_parents ? 1 : 0;
    });
    if (!from_parents) layer.modules.push_back(file_options().registry.make("inherit_velocity"));
}

/// A burst has the speed of the last step, so there must have been one since the instance was put in place.
void keep_bursts_under_way(Calls& calls, bool in_fed_layers) {
    bool is_under_way = false;
    std::erase_if(calls, [&](const Call& call) {
        if (call.kind->name.starts_with("burst"))
            return !is_under_way || (call.kind->name.starts_with("burst_in_layer") && !in_fed_layers);
        is_under_way = call.is("run");
        return false;
    });
}

void a_moving_frame(const Case& one, Tally& tally) {
    Dice dice{one.choices};
    const Frame frame{.drift = dice.vector(3)};
    const bool from_parents = dice.chance(0.6f);
    Case plain = with_world_modules(one, [](wick::ModuleDescription& module) {
        if (module.get("attached")) set_field(module, "attached", true);
        // A parameter would scale the frame's share of its velocity too.
        if (module.name() == "wind") module.bindings.clear();
    });
    for (wick::EffectDescription& effect : plain.effects)
        for (wick::LayerDescription& layer : effect.layers)
            if (layer.settings.space == wick::Space::world) keep_up(effect, layer, from_parents);
    keep_bursts_under_way(plain.before, !from_parents);
    keep_bursts_under_way(plain.after, !from_parents);
    const Case adapted = with_world_modules(plain, [&](wick::ModuleDescription& module) {
        if (auto* wind = module.as<wick::Wind>()) wind->velocity += wick::Vec3{glm::vec3{frame.drift}};
    });
    expect_alike_in(frame, plain, adapted, tally);
}

void a_shifted_origin(const Case& one, Tally& tally) {
    Dice dice{one.choices};
    const Case plain = without_luck(one);
    Case shifting = plain;
    shifting.settings.shift_places = true;
    Stage expected{plain};
    Stage found{shifting};
    for (const Calls* calls : {&one.before, &one.after})
        for (const Call& call : *calls) {
            if (dice.chance(0.3f)) found.make(random_call("shift_origin", dice));
            expect_alike_along(expected, found, {call}, after_slides, tally);
        }
}

} // namespace

std::vector<Relation> frame_relations() {
    using namespace trait;
    constexpr Traits left_out = untracked | shifts;
    return {
        {"moving",
         {left_out | scales_time | measures_distance | prewarms,
          measures_speed | starts_at_rest | fixed_field, feels_world},
         15,
         true,
         a_moving_frame},
        {"turned", {left_out | aims, axis_aligned | fixed_field}, 15, true, a_turned_frame},
        {"mirrored", {left_out, fixed_field}, 15, true, a_mirrored_frame},
        {"shifted", {left_out}, 15, true, a_shifted_origin},
    };
}

} // namespace property
