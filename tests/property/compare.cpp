#include "compare.hpp"

#include <tuple>

namespace property {
namespace {

using Sprites = std::vector<wick::Sprite>;

Sprites sprites_of(const wick::ConstInstance& instance, std::size_t layer) {
    Sprites sprites(instance.size());
    sprites.resize(instance.write(layer, sprites));
    for (const wick::Sprite& s : sprites)
        if (!std::isfinite(glm::length(s.position) + glm::length(s.velocity) + glm::length(s.size) +
                           glm::length(s.color) + glm::length(s.heading) + glm::length(s.orientation.quat()) +
                           s.rotation + s.age))
            throw Mismatch{"particle " + std::to_string(s.id) + " is not finite"};
    return sprites;
}

struct OwnSprite : wick::Sprite {
    glm::vec3 corner; ///< Where its mirroring and orientation take a point that is on none of its axes.
};

using OwnSprites = std::vector<OwnSprite>;

/// By id, and in the case's own coordinates. A sprite's velocity is relative to its space.
OwnSprites own_sprites(Stage& stage, std::size_t actor, std::size_t index,
                       const wick::LayerDescription& layer) {
    OwnSprites sprites;
    const glm::dvec3 drift = layer.settings.space == wick::Space::world ? stage.frame.drift : glm::dvec3{};
    for (const wick::Sprite& written : sprites_of(stage.world[stage.cast.actors[actor].handle], index)) {
        OwnSprite& s = sprites.emplace_back(
            OwnSprite{written, written.orientation.turn(written.mirror * glm::vec3{0.3f, 0.5f, 0.8f})});
        if (layer.material.align == wick::Align::emitter) s.corner = stage.frame.own_vector(s.corner);
        s.position = stage.own_place(s.position, stage.cast.time);
        s.velocity = stage.frame.own_vector(glm::dvec3{s.velocity} - drift);
    }
    std::sort(sprites.begin(), sprites.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
    return sprites;
}

bool has_met_a_limit(const wick::World& world) {
    const wick::WorldStats stats = world.stats();
    return stats.dropped.capacity + stats.overflowed.capacity + stats.overflowed.max_events > 0;
}

/// Compares the values of one thing.
struct Values {
    const std::string& owner;
    float tolerance;
    std::uint32_t id = 0;

    [[noreturn]] void fail(const char* what, const std::string& expected, const std::string& found) const {
        throw Mismatch{owner + ", id " + std::to_string(id) + ": " + what + " is " + found + ", not " +
                       expected};
    }

    void same(const char* what, std::size_t expected, std::size_t found) const {
        if (expected != found) fail(what, std::to_string(expected), std::to_string(found));
    }

    void close(const char* what, double expected, double found, double blur = 0) const {
        if (!(std::abs(expected - found) <= tolerance * (0.1 + std::abs(expected) / 100) + blur))
            fail(what, std::to_string(expected), std::to_string(found));
    }

    void close(const char* what, const glm::vec3& expected, const glm::vec3& found) const {
        if (!(glm::distance(expected, found) <= tolerance * (1 + glm::length(expected))))
            fail(what, to_text(expected), to_text(found));
    }
};

void expect_same_sprites(const OwnSprites& expected, const OwnSprites& found, Values values) {
    for (std::size_t i = 0; i < std::min(expected.size(), found.size()); ++i) {
        const OwnSprite& a = expected[i];
        const OwnSprite& b = found[i];
        values.id = a.id;
        values.same("the id", a.id, b.id);
        values.close("the age", a.age, b.age);
        values.close("the position", a.position, b.position);
        values.close("the velocity", a.velocity, b.velocity);
        values.close("size and rotation", {a.size, a.rotation}, {b.size, b.rotation});
        values.close("the colour", glm::vec3{a.color} * a.color.w, glm::vec3{b.color} * b.color.w);
        values.close("the orientation", a.corner, b.corner);
        values.same("the frame", a.frame, b.frame);
    }
    values.same("the count", expected.size(), found.size());
}

/// Whether it descends from a population that a collider can kill at birth. Each death there brings a run of
/// births, and the count of their children depends on when the last run was, which a seek draws afresh.
bool is_born_in_runs(const wick::EffectDescription& effect, const wick::LayerDescription& layer) {
    bool in_runs = false;
    for_each_feed(effect, layer, [&](const wick::LayerDescription& parent, const auto&) {
        in_runs = in_runs || (inherited_traits(effect, parent) & trait::retries_births) != 0;
    });
    return in_runs;
}

/// About as many, and none much further out or faster.
void expect_plausible(const OwnSprites& expected, const OwnSprites& found, bool in_runs,
                      const Values& values) {
    constexpr std::size_t few = 25;
    if (!in_runs && (found.size() > 2 * expected.size() + few || expected.size() > 2 * found.size() + few))
        values.same("the count", expected.size(), found.size());
    const auto reach = [](const OwnSprites& sprites) {
        float most = 0;
        for (const wick::Sprite& s : sprites)
            most = std::max({most, glm::length(s.position), glm::length(s.velocity)});
        return most;
    };
    if (reach(found) > 3 * reach(expected) + 30)
        values.fail("the reach", std::to_string(reach(expected)), std::to_string(reach(found)));
}

using Events = std::vector<wick::WorldEvent>;

/// By particle, and then in the order in which the world gave them.
std::vector<const wick::WorldEvent*> by_particle(const Events& events) {
    std::vector<const wick::WorldEvent*> sorted;
    for (const wick::WorldEvent& event : events) sorted.push_back(&event);
    const auto key = [](const wick::WorldEvent* e) {
        return std::tuple{e->instance.index, e->layer, e->id, e->type, e->tag, e};
    };
    std::sort(sorted.begin(), sorted.end(), [&](const auto* a, const auto* b) { return key(a) < key(b); });
    return sorted;
}

/// The time that a contact takes to cross the error of a place. A slow one has no sharp moment.
double blur_of(const wick::WorldEvent& event, const Match& match) {
    constexpr double most_blur = 0.004;
    if (event.type != wick::EventType::collision) return 0;
    return std::min(match.place_error / std::abs(glm::dot(event.velocity, event.normal)), most_blur);
}

/// The contacts of the layers that have a sub-emitter for them.
Events fertile_contacts(const Stage& stage, Events events) {
    std::erase_if(events, [&](const wick::WorldEvent& e) {
        if (e.type != wick::EventType::collision) return true;
        const wick::EffectDescription& effect =
            stage.script.effects[stage.cast.actors[e.instance.index].effect];
        const std::vector<wick::SubEmitter>& links = effect.layers[e.layer].settings.sub_emitters;
        return std::none_of(links.begin(), links.end(), [&](const auto& link) { return link.on == e.type; });
    });
    return events;
}

/// Whether two particles of a layer made contact within the blur of one moment, and the two worlds timed them
/// in different orders. Their children then swap ids.
bool have_swapped_contacts(const Events& expected, const Events& found, const Match& match) {
    const auto precedes = [](const auto* a, const auto* b) {
        return std::tuple{a->instance.index, a->layer, a->id} <
               std::tuple{b->instance.index, b->layer, b->id};
    };
    const auto also_in = [&](const Events& events, const Events& others) {
        const auto own = by_particle(events);
        const auto theirs = by_particle(others);
        std::vector<const wick::WorldEvent*> common;
        std::set_intersection(own.begin(), own.end(), theirs.begin(), theirs.end(),
                              std::back_inserter(common), precedes);
        return common;
    };
    const auto one = also_in(expected, found);
    const auto other = also_in(found, expected);
    for (std::size_t i = 0; i < one.size(); ++i)
        for (std::size_t k = i + 1; k < one.size(); ++k) {
            if (one[k]->instance != one[i]->instance || one[k]->layer != one[i]->layer) break;
            const double gap = one[k]->time - one[i]->time;
            const double other_gap = other[k]->time - other[i]->time;
            if ((gap < 0) != (other_gap < 0) &&
                std::abs(gap - other_gap) < blur_of(*one[i], match) + blur_of(*one[k], match))
                return true;
        }
    return false;
}

void expect_same_events(const Events& expected, const Events& found, const Match& match) {
    const auto one = by_particle(expected);
    const auto other = by_particle(found);
    for (std::size_t i = 0; i < std::min(one.size(), other.size()); ++i) {
        const wick::WorldEvent& a = *one[i];
        const wick::WorldEvent& b = *other[i];
        const std::string owner = std::string{wick::detail::event_names[static_cast<std::size_t>(a.type)]} +
                                  " event of layer " + std::to_string(a.layer) + " at " +
                                  std::to_string(a.time);
        const Values values{owner, match.tolerance, a.id};
        values.same("the layer", a.layer, b.layer);
        values.same("the id", a.id, b.id);
        values.same("the type", static_cast<std::size_t>(a.type), static_cast<std::size_t>(b.type));
        values.same("the tag", a.tag, b.tag);
        values.same("the value", a.value, b.value);
        values.close("the time", a.time, b.time, blur_of(a, match));
        values.close("the age", a.age, b.age, blur_of(a, match));
        values.close("the position", a.position, b.position);
        values.close("the velocity", a.velocity, b.velocity);
        values.close("the normal", a.normal, b.normal);
        values.close("the colour", glm::vec3{a.color} * a.color.w, glm::vec3{b.color} * b.color.w);
    }
    Values{"events", 0}.same("the count", expected.size(), found.size());
}

void expect_same_instance(Stage& expected, Stage& found, std::size_t i, const Match& match, Tally& tally) {
    const wick::EffectDescription& effect = expected.script.effects[expected.cast.actors[i].effect];
    const wick::ConstInstance one = expected.world[expected.cast.actors[i].handle];
    const wick::ConstInstance other = found.world[found.cast.actors[i].handle];
    const std::string name = "instance " + std::to_string(i);
    const Values whole{name, match.tolerance};
    whole.same("asleep", one.asleep() ? 1 : 0, other.asleep() ? 1 : 0);
    if (one && other) whole.close("the time", one.time(), other.time());
    if (match.loose == 0) whole.same("finished", one.finished() ? 1 : 0, other.finished() ? 1 : 0);
    for (std::size_t k = 0; k < effect.layers.size(); ++k) {
        const wick::LayerDescription& layer = effect.layers[k];
        const std::string owner = name + ", layer " + layer.settings.name;
        const OwnSprites a = own_sprites(expected, i, k, layer);
        const OwnSprites b = own_sprites(found, i, k, layer);
        if (!a.empty()) add_features(effect, layer, tally.features);
        if (match.loose != 0 && (inherited_traits(effect, layer) & match.loose) != 0) {
            expect_plausible(a, b, is_born_in_runs(effect, layer), {owner, 0});
        } else {
            expect_same_sprites(a, b, {owner, match.tolerance});
            tally.particles += a.size();
        }
    }
}

template <class... Value>
void append(std::string& bytes, const Value&... value) {
    (bytes.append(reinterpret_cast<const char*>(&value), sizeof value), ...);
}

} // namespace

void expect_alike(Stage& expected, Stage& found, const Match& match, Tally& tally) {
    const std::vector<wick::WorldEvent> expected_events = std::exchange(expected.events, {});
    const std::vector<wick::WorldEvent> found_events = std::exchange(found.events, {});
    if (has_met_a_limit(expected.world) || has_met_a_limit(found.world)) return;
    if (match.events) {
        if (have_swapped_contacts(fertile_contacts(expected, expected_events),
                                  fertile_contacts(found, found_events), match))
            ++tally.swapped_contacts;
        expect_same_events(expected_events, found_events, match);
        tally.events += expected_events.size();
    }
    for (std::size_t i = 0; i < expected.cast.count; ++i)
        expect_same_instance(expected, found, i, match, tally);
}

void expect_alike_along(Stage& expected, Stage& found, const Calls& calls, const Match& match, Tally& tally) {
    for (const Call& call : calls) {
        expected.make(call);
        found.make(call);
        try {
            expect_alike(expected, found, match, tally);
        } catch (const Mismatch& mismatch) {
            throw Mismatch{"after " + std::string{call.kind->name} + " at " +
                           std::to_string(expected.cast.time) + " s: " + mismatch.what()};
        }
    }
}

std::string fingerprint(Stage& stage, Tally& tally) {
    const wick::World& world = stage.world;
    std::string bytes;
    append(bytes, world.time(), world.stats());
    for (const Actor& actor : stage.actors()) {
        const wick::ConstInstance one = world[actor.handle];
        append(bytes, actor.handle, static_cast<bool>(one), one.asleep(), one.finished(), one.time(),
               one.transform(), one.size(), one.dropped(), one.overflowed(), one.bounds());
        const wick::EffectDescription& effect = stage.script.effects[actor.effect];
        // After a replace it may have other layers, and those that it lacks are empty.
        for (std::size_t k = 0; k < most_layers; ++k) {
            const wick::ConstInstanceLayer layer = one.layer(k);
            const wick::LayerControls controls = layer.controls();
            append(bytes, layer.size(), layer.dropped(), controls.tint, controls.rate_scale,
                   controls.enabled);
            const Sprites sprites = sprites_of(one, k);
            for (const wick::Sprite& s : sprites) append(bytes, s);
            tally.particles += sprites.size();
            if (!sprites.empty() && k < effect.layers.size())
                add_features(effect, effect.layers[k], tally.features);
        }
    }
    for (const wick::WorldEvent& e : world.events())
        append(bytes, e.type, e.tag, e.id, e.time, e.position, e.velocity, e.normal, e.color, e.age, e.value,
               e.instance, e.layer);
    tally.events += world.events().size();
    const bool in_hdr = stage.script.choices % 2 == 0;
    bytes += stage.draw(true, in_hdr ? Format::hdr_quads : Format::quads, 0.5f);
    bytes += stage.draw(false, in_hdr ? Format::sprites : Format::billboards);
    return bytes;
}

} // namespace property
