// How time is cut into steps, and where it stands still, does not matter.

#include "relation.hpp"

namespace property {
namespace {

void another_frame_rate(const Case& one, Tally& tally) {
    Dice dice{one.choices};
    Stage expected{one, 60};
    Stage found{one, dice.one_of({7, 30, 144, uneven, uneven})};
    expect_alike_along(expected, found, one.before, {}, tally);
    expect_alike_along(expected, found, one.after, {}, tally);
}

/// Leaves a layer only the bounces that are exact: without drag, a course or a range of restitution, and of
/// particles that start outside the collider. No two surfaces coincide, for rounding would choose between
/// them.
void keep_exact_bounces(wick::LayerDescription& layer, bool is_fed, Dice& dice) {
    float clearance = 2.4f;
    const Traits unwanted = is_fed ? trait::collides : trait::drags | trait::feels_world | trait::steers;
    if ((traits_of(layer) & trait::collides) == 0) return;
    std::erase_if(layer.modules,
                  [&](const auto& module) { return (kind_of(module).traits & unwanted) != 0; });
    for (wick::ModuleDescription& module : layer.modules) {
        if ((kind_of(module).traits & trait::collides) == 0) continue;
        clearance += 0.1f;
        module.bindings.clear();
        const float margin = module.get("particle_radius").as<float>().value_or(0);
        set_field(module, "restitution", wick::Range{dice.real(0.3f, 1)});
        set_field(module, "attached", true);
        if (auto* plane = module.as<wick::PlaneCollider>())
            plane->point = glm::normalize(glm::vec3{plane->normal}) * -(clearance + margin);
        if (auto* box = module.as<wick::BoxCollider>()) {
            box->size = glm::vec3{box->size} + 2.0f;
            box->center =
                glm::sign(glm::vec3{box->center}) * glm::vec3{1, clearance + margin + box->size.y / 2, 1};
        }
    }
    if (is_fed) return;
    wick::ModuleDescription& spray = layer.modules.emplace_back(file_options().registry.make("velocity"));
    set_field(spray, "speed", wick::Range{6, 14});
    set_field(spray, "spread", wick::pi);
}

void bounces_at_another_frame_rate(const Case& one, Tally& tally) {
    Dice dice{one.choices};
    Case exact = one;
    for (wick::EffectDescription& effect : exact.effects)
        for (wick::LayerDescription& layer : effect.layers) {
            bool is_fed = false;
            for_each_feed(effect, layer, [&](const auto&, const auto&) { is_fed = true; });
            keep_exact_bounces(layer, is_fed, dice);
        }
    another_frame_rate(exact, tally);
}

/// Stops time in one of three ways, and meanwhile leads `moved`, if there is one, astray and then to its
/// place.
void pause(Stage& stage, const Actor* moved, Dice& dice) {
    const int way = dice.whole(0, 2);
    const auto set_time_scale = [&](float scale) {
        if (way == 0) stage.world.set_time_scale(scale);
        if (way == 1)
            for (const Actor& actor : stage.actors()) stage.world[actor.handle].set_time_scale(scale);
    };
    set_time_scale(0);
    const int frames = dice.whole(1, 3);
    for (int frame = 1; frame <= frames; ++frame) {
        const bool is_last = frame == frames;
        if (moved != nullptr) {
            const wick::Instance instance = stage.instance(*moved);
            instance.move_to(is_last ? stage.place(moved->position) : dice.vector(50));
            instance.rotate_to(is_last ? stage.frame.rotation(moved->rotation) : dice.real(-3, 3));
        }
        // A game may resume in the frame of the last move.
        if (way == 2 || !is_last || dice.chance(0.5f)) stage.update(way == 2 ? 0 : 0.02f);
    }
    set_time_scale(1);
}

/// A pause changes nothing, and a move during one is a teleport.
void a_pause(const Case& one, Tally& tally) {
    constexpr Match match{.tolerance = 1e-4f};
    Dice dice{one.choices};
    Stage expected{one};
    Stage found{one};
    for (const Calls* calls : {&one.before, &one.after})
        for (const Call& call : *calls) {
            expect_alike_along(expected, found, {call}, match, tally);
            const Call jump = random_call("teleport", dice);
            const bool moves = dice.chance(0.3f);
            if (moves) {
                expected.make(jump);
                found.actor(jump).position = expected.actor(jump).position;
                found.actor(jump).rotation = expected.actor(jump).rotation;
            }
            pause(found, moves ? &found.actor(jump) : nullptr, dice);
            expect_alike(expected, found, match, tally);
            if (expected.draw(false, Format::quads).size() != found.draw(false, Format::quads).size())
                throw Mismatch{"a pause changed where the ribbons break"};
        }
}

} // namespace

std::vector<Relation> time_relations() {
    using namespace trait;
    constexpr Traits sees_the_step =
        untracked | acts_at_step_end | varying_force | holds_newborn | thins_feeds;
    return {
        {"frame_rate", {sees_the_step | collides, 0, feels_world}, 24, true, another_frame_rate},
        {"bounces",
         {sees_the_step | sees_straight_path | jumps, 0, feels_world},
         24,
         true,
         bounces_at_another_frame_rate},
        {"pause", {untracked | scales_time | may_end | expires}, 24, false, a_pause},
    };
}

} // namespace property
