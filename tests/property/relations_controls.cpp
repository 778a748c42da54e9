// A control gives what the plainer way to the same end gives.

#include "relation.hpp"

namespace property {
namespace {

/// A parameter that is set in a play, or right after it, gives the effect that was built with that value.
void a_parameter_built_in(const Case& one, Tally& tally) {
    Dice dice{one.choices};
    Case built_in = one;
    Stage found{one};
    for (std::size_t i = 0; i < one.effects.size(); ++i) {
        wick::EffectDescription& effect = built_in.effects[i];
        effect = unbound(effect);
        for (const BoundField& field : bound_fields(one.effects[i])) {
            const wick::ParameterValue value = scaled(field.parameter.value, dice.real(0.4f, 1.6f));
            wick::EffectDescription changed = effect;
            set_directly(changed, field, value);
            // A field refuses what a parameter would clamp.
            if (wick::build_effect(changed, file_options()).error()) continue;
            effect = changed;
            found.presets[i].push_back({field.parameter.name, value});
        }
    }
    Stage expected{built_in};
    Tally ignored;
    for (const Calls* calls : {&one.before, &one.after}) {
        expected.make(*calls);
        found.make(*calls);
        if (fingerprint(expected, ignored) != fingerprint(found, tally))
            throw Mismatch{"a parameter differs from the value built in"};
    }
}

/// With several views, an instance sleeps only if it would with each alone.
void several_views(const Case& one, Tally& tally) {
    Dice dice{one.choices};
    Stage stage{one, 4};
    stage.make(one.before);
    stage.make(one.after);
    fingerprint(stage, tally);
    const auto sleepers = [&](std::span<const wick::View> views) {
        stage.world.sleep_outside(views);
        unsigned bits = 0;
        for (const wick::InstanceRecord& record : stage.world.instances())
            bits = bits << 1U | (record.asleep ? 1U : 0U);
        return bits;
    };
    std::vector<wick::View> views;
    unsigned in_each = ~0U;
    for (int i = 0; i < 4; ++i) {
        const glm::vec2 corner = dice.vector(6);
        in_each &= sleepers({&views.emplace_back(corner, corner + 1.0f), 1});
        if (sleepers(views) != in_each) throw Mismatch{"other instances sleep than in each view alone"};
    }
}

} // namespace

std::vector<Relation> control_relations() {
    using namespace trait;
    return {
        {"parameters", {.everywhere = sets_parameters, .limits = false}, 10, false, a_parameter_built_in},
        {"views", {.limits = false}, 6, false, several_views},
    };
}

} // namespace property
