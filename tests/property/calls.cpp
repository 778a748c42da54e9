#include "calls.hpp"

#include "stage.hpp"

#include <sstream>

namespace property {
namespace {

glm::dquat turn_of(const glm::vec3& v) { return glm::normalize(glm::dquat{0.5, glm::dvec3{v}}); }
glm::vec4 tint_of(const glm::vec3& v) { return {v * 0.4f + 0.6f, 0.8f}; }

void play(Stage& stage, const Call& call, bool keep) {
    stage.play(call.pick, {.position = glm::dvec3{call.a} * 0.3, .rotation = turn_of(call.b)},
               {.tint = tint_of(call.a),
                .scale = call.x < 0.5f ? 1 : call.x + 0.2f,
                .priority = static_cast<int>(call.pick % 3),
                .keep = keep,
                .reach = 2});
}

wick::BurstOptions burst_options(Stage& stage, const Call& call) {
    wick::BurstOptions options{.velocity = stage.frame.vector(call.b * 2.0f)};
    if (call.x > 0.5f) {
        options.tint = tint_of(call.a);
        options.scale = call.x + 0.2f;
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
    stage.world.sleep_outside({corner, corner + 1.0f});
}

const std::vector<CallKind>& call_kinds() {
    using namespace trait;
    using S = Stage&;
    using C = const Call&;
    static const std::vector<CallKind> kinds{
        // A length that is not round keeps calls and looks off the moments of births and deaths.
        {"run", 30, 0, [](S s, C c) { s.run(0.03 + 0.5 * c.x); }},
        {"play", 3, 0, [](S s, C c) { play(s, c, true); }},
        {"play_to_end", 2, may_end, [](S s, C c) { play(s, c, false); }},
        {"steer", 10, 0, steer},
        {"teleport", 4, jumps, teleport},
        {"stretch", 4, jumps, stretch},
        {"set_tint", 1, 0, [](S s, C c) { s.instance(c).set_tint(tint_of(c.a)); }},
        {"set_rate_scale", 4, 0, set_rate_scale},
        {"burst", 3, 0, [](S s, C c) { s.instance(c).burst(4, burst_options(s, c)); }},
        {"burst_at", 2, jumps, burst_at},
        {"burst_toward", 2, aims, burst_toward},
        {"burst_in_layer", 2, 0, [](S s, C c) { s.instance(c).burst("b", 3, burst_options(s, c)); }},
        {"clear", 1, 0, [](S s, C c) { s.instance(c).clear(); }},
        {"restart", 1, 0, restart},
        {"stop", 1, 0, stop},
        {"shift_origin", 2, shifts | jumps, shift_origin},
        {"set_time_scale", 2, scales_time, [](S s, C c) { s.instance(c).set_time_scale(0.5f + c.x); }},
        {"scale_world_time", 1, scales_time, [](S s, C c) { s.scale_time(0.5f + c.x); }},

        {"pause", 1, untracked, [](S s, C c) { s.instance(c).set_time_scale(0); }},
        {"update_once", 2, untracked, [](S s, C c) { s.update(c.x < 0.4f ? 0 : c.x * 6); }},
        {"move_to", 2, untracked, [](S s, C c) { s.instance(c).move_to(c.a); }},
        {"stop_and_hold", 1, untracked, [](S s, C c) { s.instance(c).stop(); }},
        {"sleep", 3, untracked, [](S s, C c) { s.instance(c).sleep(); }},
        {"wake", 3, untracked, [](S s, C c) { s.instance(c).wake(); }},
        {"sleep_outside", 2, untracked, sleep_outside},
        {"seek", 3, untracked, [](S s, C c) { s.instance(c).seek(c.x * c.x * 6); }},
        {"prewarm", 1, untracked, [](S s, C c) { s.instance(c).prewarm(c.x, 0.1f); }},
        {"replace", 3, untracked, [](S s, C c) { s.replace(c.pick, c.x < 0.5f ? c.pick : c.pick + 1); }},
        {"reserve", 2, untracked, [](S s, C c) { s.world.reserve(s.effect(c.pick), 2); }},
        {"shrink_to_fit", 2, untracked, [](S s, C) { s.world.shrink_to_fit(); }},
        {"clear_world", 1, untracked, [](S s, C) { s.world.clear(); }},
        {"draw", 3, untracked, [](S s, C c) { s.draw(c.x < 0.7f, c.a.x < 0); }},

        {"save", 6, untracked | uses_snapshot, [](S s, C) { s.world.save(s.snapshot); }},
        {"restore", 4, untracked | uses_snapshot, [](S s, C) { s.world.restore(s.snapshot); }},
        {"copy_snapshot", 3, untracked | uses_snapshot, [](S s, C) { s.spare = s.snapshot; }},
        {"restore_copy", 2, untracked | uses_snapshot, [](S s, C) { s.world.restore(s.spare); }},
    };
    return kinds;
}

} // namespace

Call random_call(std::string_view name, Dice& dice) {
    for (const CallKind& kind : call_kinds())
        if (kind.name == name)
            return {&kind, dice.below(12), dice.real(0, 1), dice.vector(1), dice.vector(1)};
    throw std::logic_error{"there is no call " + std::string{name}};
}

Calls random_calls(Dice& dice, Traits exempt, int count) {
    std::vector<std::string_view> urn;
    for (const CallKind& kind : call_kinds())
        if ((kind.traits & exempt) == 0)
            urn.insert(urn.end(), static_cast<std::size_t>(kind.weight), kind.name);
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
