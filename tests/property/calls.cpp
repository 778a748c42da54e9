#include "calls.hpp"

#include "../support/allocations.hpp"
#include "stage.hpp"

#include <sstream>

namespace property {
namespace {

glm::dquat turn_of(const glm::vec3& v) { return glm::normalize(glm::dquat{0.5, glm::dvec3{v}}); }
glm::vec4 tint_of(const glm::vec3& v) { return {v * 0.6f + 0.8f, 0.8f}; }
float factor_of(const Call& call) { return 0.5f + 0.75f * call.x; }

void play(Stage& stage, const Call& call, bool keep, const wick::PlayParameters& parameters = {}) {
    stage.play(
        call.pick, {.position = glm::dvec3{call.a} * 0.3, .rotation = turn_of(call.b)},
        {.tint = tint_of(call.a),
         .scale = call.x < 0.5f ? 1 : call.x + 0.2f,
         .priority = static_cast<int>(call.pick % 3),
         .keep = keep,
         .reach = 2,
         .axis_scale = call.b.z < 0.4f ? glm::vec3{1} : (call.b * 0.3f + 1.0f) * glm::sign(call.a + 0.5f),
         .parameters = parameters});
}

void play_with_parameters(Stage& stage, const Call& call) {
    wick::PlayParameters parameters;
    for (const BoundField& field : stage.bound(call.pick))
        if (parameters.entries().size() < wick::PlayParameters::capacity)
            parameters.add({field.parameter.name, scaled(field.parameter.value, factor_of(call))});
    play(stage, call, true, parameters);
}

/// Sets every other one.
void set_parameters(Stage& stage, const Call& call) {
    const std::span<const BoundField> fields = stage.bound(stage.actor(call).effect);
    const std::size_t before = wick_test::allocations();
    for (std::size_t i = call.a.x < 0 ? 0 : 1; i < fields.size(); i += 2)
        stage.instance(call).set_parameter(fields[i].parameter.name,
                                           scaled(fields[i].parameter.value, factor_of(call)));
    if (wick_test::allocations() != before && !stage.may_allocate)
        throw Mismatch{"setting a parameter allocated"};
}

wick::InstanceLayer layer_of(Stage& stage, const Call& call) {
    return stage.instance(call).layer(call.b.x < 0 ? "a" : "b");
}

wick::BurstOptions burst_options(Stage& stage, const Call& call) {
    wick::BurstOptions options{.velocity = stage.frame.vector(call.b * 2.0f)};
    if (call.x > 0.5f) {
        options.tint = tint_of(call.a);
        options.scale = call.x + 0.2f;
        options.value = static_cast<std::uint32_t>(call.pick);
    }
    if (call.a.x > 0) options.rotation = stage.frame.rotation(turn_of(call.a));
    return options;
}

void burst_at(Stage& stage, const Call& call) {
    wick::BurstOptions options = burst_options(stage, call);
    options.position = stage.place(call.a);
    stage.instance(call).burst(3, options);
}

void burst_toward(Stage& stage, const Call& call) {
    wick::BurstOptions options = burst_options(stage, call);
    options.direction = stage.frame.vector(call.a);
    stage.instance(call).burst(3, options);
}

void burst_set_up(Stage& stage, const Call& call, bool places) {
    layer_of(stage, call).burst(4, burst_options(stage, call), [&](wick::Newborn& p) {
        const auto index = static_cast<float>(p.index);
        p.lifespan = index * (0.1f + 0.2f * call.x);
        p.tint *= tint_of(call.b);
        p.scale *= 0.5f + index;
        p.value = 100 + p.index;
        if (!places) return;
        p.position = call.a * index;
        p.velocity = call.b * index;
    });
}

void steer(Stage& stage, const Call& call) {
    Actor& actor = stage.actor(call);
    actor.velocity = call.x < 0.85f ? glm::dvec3{call.a} * 2.0 : glm::dvec3{};
    actor.spin = call.x < 0.6f ? glm::dvec3{call.b} : glm::dvec3{};
}

void teleport(Stage& stage, const Call& call) {
    Actor& actor = stage.actor(call);
    if (actor.is_dismissed) return;
    actor.position = call.a;
    if (call.x < 0.5f) actor.rotation = turn_of(call.b);
    stage.put_in_place(actor);
}

void stretch(Stage& stage, const Call& call) {
    const glm::vec3 size = call.x < 0.5f ? glm::vec3{0.6f + 2 * call.x} : call.a * 0.5f + 1.0f;
    stage.instance(call).set_scale(size * glm::sign(call.b + 0.5f) * stage.frame.mirror);
}

void restart(Stage& stage, const Call& call) {
    stage.instance(call).restart();
    stage.put_in_place(stage.actor(call));
}

/// It may end at any time from now on, so nothing more is asked of it.
void stop(Stage& stage, const Call& call) {
    stage.instance(call).stop();
    stage.actor(call).is_dismissed = true;
}

void shift_origin(Stage& stage, const Call& call) {
    stage.world.shift_origin(call.a * 4.0f);
    stage.cast.origin += glm::dvec3{call.a * 4.0f};
}

void set_rate_scale(Stage& stage, const Call& call) {
    stage.instance(call).set_rate_scale(call.x < 0.3f ? 0 : call.x * 1.5f);
}

void sleep_outside(Stage& stage, const Call& call) {
    const glm::vec2 corner = glm::vec2{call.a} * 6.0f;
    if (call.x < 0.5f)
        stage.world.sleep_outside({corner, corner + 1.0f});
    else
        stage.world.sleep_outside({wick::View{corner, corner + 1.0f}, wick::View{-corner, 1.0f - corner}});
}

/// Plays a second copy of an instance.
void resume(Stage& stage, const Call& call) {
    Actor copy = stage.actor(call);
    if (stage.cast.count == stage.cast.actors.size()) return;
    for (const wick::InstanceRecord& record : stage.world.instances()) {
        if (record.handle != copy.handle) continue;
        copy.handle = stage.world.resume(record);
        stage.cast.actors[stage.cast.count++] = copy;
        return;
    }
}

/// Adds a force or a collider to the world, or changes the one that the prop already carries.
template <class Module>
void put(Stage& stage, Prop& prop, const Call& call, const Module& module, float duration = wick::forever) {
    if (prop.handle != wick::InfluenceHandle{} && call.x < 0.6f) {
        stage.world.set(prop.handle, module);
        return;
    }
    const glm::dvec3 position = call.b * 0.3f;
    const wick::InfluenceHandle added =
        stage.world.add(module, {stage.place(position), call.pick == 0 ? 1 : 0, duration});
    stage.world.remove(prop.handle);
    prop = {.position = position, .handle = added};
}

Prop& force_of(Stage& stage, const Call& call) { return stage.cast.props[call.pick % 2]; }
Prop& collider_of(Stage& stage) { return stage.cast.props[2]; }
Prop& prop_of(Stage& stage, const Call& call) {
    return stage.cast.props[call.pick % stage.cast.props.size()];
}

void force_wind(Stage& stage, const Call& call) {
    const glm::vec3 air = stage.frame.vector(call.a * 5.0f) + glm::vec3{stage.frame.drift};
    put(stage, force_of(stage, call), call, wick::Wind{air, {0.5f, 2}});
}

void force_attractor(Stage& stage, const Call& call, float duration) {
    put(stage, force_of(stage, call), call,
        wick::Attractor{.center = stage.frame.vector(call.a), .strength = call.b.x * 6}, duration);
}

void collider_plane(Stage& stage, const Call& call) {
    const glm::vec3 normal = stage.frame.vector(glm::normalize(call.a));
    put(stage, collider_of(stage), call,
        wick::PlaneCollider{.point = normal * -0.8f, .normal = normal, .friction = call.x * 0.3f});
}

/// A room that looks the same in a mirror.
void collider_tiles(Stage& stage, const Call& call) {
    const auto is_solid = [](int x, int y) { return x < -2 || x > 1 || y < -2 || y > 1; };
    put(stage, collider_of(stage), call, wick::TileMapCollider{is_solid, {.size = 0.4f + call.x * 0.3f}});
}

void collider_ray_cast(Stage& stage, const Call& call) {
    const auto cast = [height = call.a.y - 1](glm::vec3 from, glm::vec3 to) -> std::optional<wick::Contact> {
        if (from.y < height || to.y >= height) return std::nullopt;
        const float fraction = (from.y - height) / (from.y - to.y);
        const glm::vec3 point = glm::mix(from, to, fraction);
        return wick::Contact{fraction, {point.x, height, point.z}, {0, 1, 0}, 0.5f};
    };
    put(stage, collider_of(stage), call, wick::RayCastCollider{cast});
}

void remove_prop(Stage& stage, const Call& call) {
    stage.world.remove(std::exchange(prop_of(stage, call), {}).handle);
}

const std::vector<CallKind>& call_kinds() {
    using namespace trait;
    using S = Stage&;
    using C = const Call&;
    static const std::vector<CallKind> kinds{
        // A length that is not round keeps calls and looks off the moments of births and deaths.
        {"run", 38, 0, [](S s, C c) { s.run(0.03 + 0.5 * c.x); }},
        {"play", 3, 0, [](S s, C c) { play(s, c, true); }},
        {"play_to_end", 2, may_end, [](S s, C c) { play(s, c, false); }},
        {"play_with_parameters", 2, sets_parameters, play_with_parameters},
        {"set_parameters", 6, sets_parameters, set_parameters},
        {"steer", 10, 0, steer},
        {"teleport", 4, jumps, teleport},
        {"stretch", 4, jumps, stretch},
        {"set_tint", 1, 0, [](S s, C c) { s.instance(c).set_tint(tint_of(c.a)); }},
        {"set_rate_scale", 4, 0, set_rate_scale},
        {"burst", 3, 0, [](S s, C c) { s.instance(c).burst(4, burst_options(s, c)); }},
        {"burst_at", 2, jumps, burst_at},
        {"burst_toward", 2, aims, burst_toward},
        {"burst_in_layer", 2, 0, [](S s, C c) { s.instance(c).burst("b", 3, burst_options(s, c)); }},
        {"burst_in_layer_set_up", 2, 0, [](S s, C c) { burst_set_up(s, c, false); }},
        {"tint_layer", 1, 0, [](S s, C c) { layer_of(s, c).set_tint(tint_of(c.a)); }},
        {"scale_layer_rate", 2, 0, [](S s, C c) { layer_of(s, c).set_rate_scale(c.x * 1.5f); }},
        {"switch_layer", 2, 0,
         [](S s, C c) { layer_of(s, c).set_enabled(!layer_of(s, c).controls().enabled); }},
        {"set_quality", 3, 0, [](S s, C c) { s.world.set_quality(c.x * 1.2f); }},
        {"clear", 1, 0, [](S s, C c) { s.instance(c).clear(); }},
        {"restart", 1, 0, restart},
        {"stop", 1, 0, stop},
        {"shift_origin", 2, shifts | jumps, shift_origin},
        {"set_time_scale", 2, scales_time, [](S s, C c) { s.instance(c).set_time_scale(0.5f + c.x); }},
        {"scale_world_time", 1, scales_time, [](S s, C c) { s.scale_time(0.5f + c.x); }},

        {"force_wind", 1, drags, force_wind},
        {"force_attractor", 1, varying_force, [](S s, C c) { force_attractor(s, c, wick::forever); }},
        {"force_blast", 1, varying_force | expires, [](S s, C c) { force_attractor(s, c, c.x); }},
        {"collider_plane", 1, collides, collider_plane},
        {"collider_tiles", 1, collides | sees_straight_path | fixed_field, collider_tiles},
        {"collider_ray_cast", 1, collides | untracked, collider_ray_cast},
        {"steer_prop", 3, 0, [](S s, C c) { prop_of(s, c).velocity = c.a; }},
        {"remove_prop", 1, 0, remove_prop},

        {"burst_in_layer_placed", 1, untracked, [](S s, C c) { burst_set_up(s, c, true); }},
        {"resume", 2, untracked, resume},
        {"pause", 1, untracked, [](S s, C c) { s.instance(c).set_time_scale(0); }},
        {"update_once", 2, untracked, [](S s, C c) { s.update(c.x < 0.4f ? 0 : c.x * 6); }},
        {"move_to", 2, untracked, [](S s, C c) { s.instance(c).move_to(c.a); }},
        {"stop_and_hold", 1, untracked, [](S s, C c) { s.instance(c).stop(); }},
        {"sleep", 3, untracked, [](S s, C c) { s.instance(c).sleep(); }},
        {"wake", 3, untracked, [](S s, C c) { s.instance(c).wake(); }},
        {"sleep_outside", 2, untracked, sleep_outside},
        {"seek", 3, untracked, [](S s, C c) { s.instance(c).seek(c.x * c.x * 6); }},
        {"prewarm", 1, untracked, [](S s, C c) { s.instance(c).prewarm(c.x, 0.1f); }},
        {"replace", 2, untracked, [](S s, C c) { s.replace(c.pick, c.pick); }},
        {"replace_by_another", 2, untracked | sets_parameters,
         [](S s, C c) { s.replace(c.pick, c.pick + 1); }},
        {"reserve", 2, untracked, [](S s, C c) { s.world.reserve(s.effect(c.pick), 2); }},
        {"shrink_to_fit", 2, untracked, [](S s, C) { s.world.shrink_to_fit(); }},
        {"clear_world", 1, untracked, [](S s, C) { s.world.clear(); }},
        {"draw", 3, untracked, [](S s, C c) { s.draw(c.x < 0.7f, static_cast<Format>(c.pick % 4)); }},

        {"save", 6, untracked | uses_snapshot, [](S s, C) { s.world.save(s.snapshot); }},
        {"restore", 4, untracked | uses_snapshot, [](S s, C) { s.world.restore(s.snapshot); }},
        {"copy_snapshot", 3, untracked | uses_snapshot, [](S s, C) { s.spare = s.snapshot; }},
        {"restore_copy", 2, untracked | uses_snapshot, [](S s, C) { s.world.restore(s.spare); }},
    };
    return kinds;
}

/// Each name as often as its weight.
std::vector<std::string_view> urn_of(std::string_view start, Traits exempt) {
    std::vector<std::string_view> urn;
    for (const CallKind& kind : call_kinds())
        if ((kind.traits & exempt) == 0 && kind.name.starts_with(start))
            urn.insert(urn.end(), static_cast<std::size_t>(kind.weight), kind.name);
    return urn;
}

} // namespace

Call random_call(std::string_view name, Dice& dice) {
    for (const CallKind& kind : call_kinds())
        if (kind.name == name)
            return {&kind, dice.below(12), dice.real(0, 1), dice.vector(1), dice.vector(1)};
    throw std::logic_error{"there is no call " + std::string{name}};
}

Call random_call_among(std::string_view start, Dice& dice, Traits exempt) {
    const std::vector<std::string_view> urn = urn_of(start, exempt);
    return random_call(urn.at(dice.below(urn.size())), dice);
}

Calls random_calls(Dice& dice, Traits exempt, int count) {
    const std::vector<std::string_view> urn = urn_of("", exempt);
    Calls calls;
    for (int i = 1; i < count; ++i) calls.push_back(random_call(urn[dice.below(urn.size())], dice));
    calls.push_back(random_call("run", dice));
    return calls;
}

std::string to_text(const Call& call) {
    std::ostringstream text;
    text << call.kind->name << ": pick " << call.pick << ", x " << call.x << ", a " << to_text(call.a)
         << ", b " << to_text(call.b);
    return text.str();
}

} // namespace property
