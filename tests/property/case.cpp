#include "case.hpp"

#include <harness/harness.hpp>

namespace property {
namespace {

class Shrinker {
public:
    Shrinker(Case& smallest, const std::function<bool(const Case&)>& fails)
        : smallest_{smallest}, fails_{fails} {}

    /// Returns whether anything could go.
    bool take_turn() {
        thin([](Case& c) -> auto& { return c.after; });
        thin([](Case& c) -> auto& { return c.before; });
        thin([](Case& c) -> auto& { return c.effects; });
        for (std::size_t e = 0; e < smallest_.effects.size(); ++e) {
            thin([=](Case& c) -> auto& { return c.effects[e].layers; });
            for (std::size_t i = 0; i < smallest_.effects[e].layers.size(); ++i) {
                thin([=](Case& c) -> auto& { return c.effects[e].layers[i].settings.sub_emitters; });
                thin([=](Case& c) -> auto& { return c.effects[e].layers[i].settings.trails; });
                thin([=](Case& c) -> auto& { return c.effects[e].layers[i].modules; });
            }
        }
        return std::exchange(has_shrunk_, false);
    }

private:
    static bool can_play(const Case& one) {
        return !one.effects.empty() &&
               std::none_of(
                   one.effects.begin(), one.effects.end(), [](const wick::EffectDescription& effect) {
                       return wick::build_effect(declared(effect), file_options()).error().has_value();
                   });
    }

    template <class List>
    void thin(const List& list_of) {
        for (auto i = std::ssize(list_of(smallest_)); i-- > 0;) {
            Case smaller = smallest_;
            list_of(smaller).erase(list_of(smaller).begin() + i);
            if (!can_play(smaller) || !fails_(smaller)) continue;
            smallest_ = smaller;
            has_shrunk_ = true;
        }
    }

    Case& smallest_;
    const std::function<bool(const Case&)>& fails_;
    bool has_shrunk_ = false;
};

bool uses(const Case& one, std::string_view name) {
    for (const wick::EffectDescription& effect : one.effects)
        for (const wick::LayerDescription& layer : effect.layers)
            if (has_module(layer, name)) return true;
    return false;
}

} // namespace

Case random_case(std::uint64_t seed, const Exemptions& exempt) {
    Dice dice{seed};
    Case made{.settings = {.seed = seed,
                           .max_events = 8000,
                           .interpolate = dice.chance(0.3f),
                           .shift_places = dice.chance(0.5f)},
              .choices = dice.bits()};
    if (dice.chance(0.4f)) made.settings.wake_steps = dice.one_of<std::size_t>({2, 40, 200});
    if (!exempt.limits) {
        made.settings.max_events = dice.one_of<std::size_t>({3, 200});
        made.settings.max_instances = dice.one_of<std::size_t>({2, 100, 100});
        made.settings.budget = dice.one_of<std::size_t>({5, 30, SIZE_MAX, SIZE_MAX});
    }
    for (int i = dice.whole(1, 2); i > 0; --i) made.effects.push_back(random_effect(dice, exempt));
    for (int i = dice.whole(1, 3); i > 0; --i) made.before.push_back(random_call("play", dice));
    made.before.push_back(random_call("steer", dice));
    const Traits left_out = exempt.everywhere | exempt.in_world_space;
    if (uses(made, "world_forces")) made.before.push_back(random_call_among("force_", dice, left_out));
    if (uses(made, "world_colliders")) made.before.push_back(random_call_among("collider_", dice, left_out));
    for (const Call& call : random_calls(dice, left_out, 8)) made.before.push_back(call);
    made.after = random_calls(dice, left_out, 8);
    return made;
}

Case shrink(Case failing, const std::function<bool(const Case&)>& fails) {
    Shrinker shrinker{failing, fails};
    while (shrinker.take_turn()) {
    }
    return failing;
}

std::string to_text(const Case& one) {
    const wick::WorldSettings& s = one.settings;
    std::ostringstream text;
    text << "world: seed " << s.seed << ", max_instances " << s.max_instances << ", budget " << s.budget
         << ", max_events " << s.max_events << ", interpolate " << s.interpolate << ", shift_places "
         << s.shift_places << ", wake_steps " << s.wake_steps << '\n';
    for (const Call& call : one.before) text << "before: " << to_text(call) << '\n';
    for (const Call& call : one.after) text << "after: " << to_text(call) << '\n';
    for (const wick::EffectDescription& effect : one.effects)
        text << harness::saved(declared(effect), file_options());
    return text.str();
}

} // namespace property
