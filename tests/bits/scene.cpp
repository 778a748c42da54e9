// Plays one scene and prints a hash of all that it gives; scripts/same_bits.sh compares builds by it. It also
// checks some known answers, which must hold even where the bits may differ, as under fast-math.

#if defined(_WIN32)
#include <windows.h>
#endif

#include "every_module.hpp"

#include <wick/json.hpp>

#include <cstdio>
#include <vector>

namespace {

wick::Effect make_effect() {
    auto quiet = bits::solved();
    quiet.get<wick::Rate>().per_second = 0;
    quiet.get<wick::Burst>().count = 0;
    quiet.get<wick::RateOverDistance>().per_unit = 0;
    return {
        wick::layer(bits::solved(), {.id = 1, .atlas = {3, 3}},
                    {.capacity = 300, .events = {.capacity = 8, .births = true}}),
        wick::layer(bits::solved(), {.id = 2, .facing = wick::Facing::plane, .axis = {1, 2, 3}},
                    {.space = wick::Space::local, .events = {64}}),
        wick::layer(
            bits::stepped(),
            {.id = 3, .blend = wick::Blend::additive, .facing = wick::Facing::velocity, .stretch = 0.03f},
            {.sub_emitters = {{.layer = "splash",
                               .on = wick::EventType::collision,
                               .inherit_velocity = 0.3f,
                               .inherit_color = true}},
             .trails = {{.layer = "trail", .per_second = 3}}}),
        wick::layer(quiet, {.id = 4, .facing = wick::Facing::axis}, {.name = "splash"}),
        wick::layer(quiet, {.id = 5, .facing = wick::Facing::ribbon}, {.name = "trail"}),
    };
}

/// What a file has that C++ has not: decimal numbers, colours in hex, and short forms.
constexpr std::string_view written_by_hand = R"({"version": 1, "layers": [
  {"capacity": 900, "material": {"facing": "velocity", "stretch": 0.07}, "trails": [{"layer": "smoke", "per_second": 7}],
   "modules": [{"rate": 310.7}, {"lifespan": [0.9, 2.3]}, {"velocity": {"speed": [1.1, 3.3], "spread": 0.7}},
               {"curl_noise": 1.9}, {"drag": 0.3}, {"color_over_life": ["#fc3", "#f8102040", "out_quad"]}]},
  {"name": "smoke", "capacity": 900, "material": {"atlas": {"columns": 3, "rows": 2}},
   "modules": [{"lifespan": 7e-1}, {"wind": [0.1, 0.7]}, {"flipbook": 6}, {"size_over_life": [[0.1, 0.3], [0.9, 1.7]]}]}
]})";

/// Returns 0 if too little is drawn to prove anything.
std::uint64_t hash_of_playing(const wick::Effect& effect) {
    const glm::mat4 camera{0.8f, 0, 0.6f, 0, 0, 1, 0, 0, -0.6f, 0, 0.8f, 0, 0.1f, -0.3f, -9, 1};
    const glm::mat4 lens{1.3f, 0, 0, 0, 0, 1.7f, 0, 0, 0, 0, -1.002f, -1, 0, 0, -0.2f, 0};
    const wick::View view{camera, lens};
    wick::World world{{.seed = 7, .interpolate = true}};
    const wick::Handle handle =
        world.play(effect, {.direction = wick::Vec3{1, 5, 2}, .tint = {0.9f, 0.8f, 0.7f, 1}, .scale = 1.1f});

    std::vector<wick::Billboard> billboards(5000);
    std::vector<wick::Vertex> vertices(4 * billboards.size());
    std::vector<wick::Run> runs(billboards.size());
    bits::Hash hash;
    std::size_t written = 0;
    for (int frame = 0; frame < 260; ++frame) {
        world[handle].move_to(bits::place_at(frame));
        if (frame % 3 == 0) world[handle].rotate_to(static_cast<float>(frame) / 90);
        if (frame == 50)
            world[handle].burst(9, {.position = wick::Vec3{1, 1}, .tint = {0.3f, 0.7f, 1, 1}, .scale = 0.7f});
        if (frame == 100) world[handle].sleep();
        if (frame == 170) world[handle].wake();
        world.update(bits::step_of(frame));
        for (const wick::WorldEvent& event : world.events()) hash.add(event);
        if (frame % 10 != 0) continue;
        written = world.write(billboards, runs, view).count;
        hash.add(billboards.data(), written);
        hash.add(vertices.data(), 4 * world.write(vertices, runs, view, 0.3f).count);
    }
    return written > 1000 ? hash.value : 0;
}

/// The effect that uses every module, compiled and then from its saved text, and one that was only ever text.
std::uint64_t hash_scene() {
    const wick::Effect compiled = make_effect();
    const wick::FileOptions options;
    std::string text;
    if (wick::format_effect(compiled, text, options)) return 0;
    bits::Hash hash;
    hash.add(text.data(), text.size());
    for (const wick::Effect& effect :
         {compiled, wick::parse_effect(text, options), wick::parse_effect(written_by_hand, options)}) {
        const std::uint64_t played = hash_of_playing(effect);
        if (played == 0) return 0;
        hash.add(&played, 1);
    }
    return hash.value;
}

bool expect(const char* what, float found, float wanted) {
    if (std::abs(found - wanted) < 1e-3f) return true;
    std::printf("%s is %g, not %g\n", what, static_cast<double>(found), static_cast<double>(wanted));
    return false;
}

bool has_known_answers() {
    const auto not_a_number = wick::detail::bit_cast<float>(0x7fc00000U);
    const auto infinity = wick::detail::bit_cast<float>(0x7f800000U);
    // Dropped from 1 with g = 10 and restitution 0.5, it is on its second bounce at 0.8 s.
    wick::Emitter ball{wick::Modules{wick::Rate{7}, wick::Lifespan{infinity},
                                     wick::ConstantForce{{0, -10, 0}}, wick::PlaneCollider{}}};
    ball.move_to({0, 1, 0});
    for (int i = 0; i < 48; ++i) {
        for (const float bad : {not_a_number, infinity, -1.0f}) ball.update(bad);
        ball.move_to({not_a_number, 0, 0});
        ball.update(1.0f / 60);
    }
    return expect("the height", (*ball.particles().begin()).position.y, 0.16656f) &&
           expect("the count", static_cast<float>(ball.size()), 6) &&
           expect("the errors in a NaN rate", wick::check(wick::Rate{not_a_number}) ? 1 : 0, 1);
}

} // namespace

int main() {
    const std::uint64_t hash = hash_scene();
    if (hash == 0) std::puts("the scene is nearly empty");
    if (hash == 0 || !has_known_answers()) return 1;
    std::printf("%08x%08x %s\n", static_cast<unsigned>(hash >> 32), static_cast<unsigned>(hash),
                wick::detail::isa_name);
}
