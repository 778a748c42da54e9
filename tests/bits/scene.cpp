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
        wick::layer(bits::solved(),
                    {.id = 1, .atlas = {3, 3}, .align = wick::Align::emitter, .pivot = {0.1f, -0.3f}},
                    {.name = "first", .capacity = 300, .events = {.capacity = 8, .births = true}})
            .bind("sphere.radius", "radius")
            .bind("wind.velocity", "aim"),
        wick::layer(bits::solved(),
                    {.id = 2,
                     .blend = wick::Blend::premultiplied,
                     .facing = wick::Facing::plane,
                     .axis = {1, 2, 3},
                     .align = wick::Align::emitter,
                     .newest_behind = true},
                    {.space = wick::Space::local, .events = {64}, .draw_at_least_once = true}),
        wick::layer(bits::stepped(),
                    {.id = 3,
                     .blend = wick::Blend::additive,
                     .facing = wick::Facing::velocity,
                     .stretch = 0.03f,
                     .pivot = {0, 0.3f},
                     .order = 1},
                    {.events = {16},
                     .sub_emitters = {{.layer = "splash",
                                       .on = wick::EventType::collision,
                                       .inherit_velocity = 0.3f,
                                       .inherit_color = true}},
                     .trails = {{.layer = "trail", .per_second = 3}},
                     .material_data = {{"softness", 0.3f}}})
            .bind("homing.target", "aim"),
        wick::layer(quiet,
                    {.id = 4,
                     .blend = wick::Blend::multiply,
                     .facing = wick::Facing::axis,
                     .align = wick::Align::emitter,
                     .order = -1},
                    {.name = "splash"}),
        wick::layer(quiet,
                    {.id = 5, .facing = wick::Facing::ribbon, .texture_length = 0.7f, .texture_scroll = 1.3f},
                    {.name = "trail"}),
    };
}

/// What a file has that C++ has not: decimal numbers, colours in hex, and short forms. The beams are here
/// since a file's modules are compiled already.
constexpr std::string_view written_by_hand = R"({"version": 1,
 "parameters": {"radius": 0.3, "aim": [0.7, 1.9, 0.3]}, "layers": [
  {"name": "first", "capacity": 900, "material": {"facing": "velocity", "stretch": 0.07}, "trails": [{"layer": "smoke", "per_second": 7}],
   "modules": [{"rate": 310.7}, {"lifespan": [0.9, 2.3]}, {"velocity": {"speed": [1.1, 3.3], "spread": 0.7}},
               {"curl_noise": 1.9}, {"drag": 0.3}, {"color_over_life": ["#fc3", "#f8102040", "out_quad"]}]},
  {"name": "smoke", "capacity": 900, "material": {"atlas": {"columns": 3, "rows": 2}},
   "modules": [{"lifespan": 7e-1}, {"wind": [0.1, 0.7]}, {"flipbook": 6}, {"size_over_life": [[0.1, 0.3], [0.9, 1.7]]}]},
  {"material": {"facing": "ribbon", "blend": "screen", "texture_length": 0.3, "data": {"shader": "bolt"}},
   "modules": [{"beam": {"to": "$aim", "from": [0.1, 0.3], "points": 23, "jitter": "$radius"}}]},
  {"name": "lights", "space": "local", "material": {"only_by_name": true},
   "modules": [{"rate": 31}, {"sphere": {"radius": "$radius"}}, {"world_forces": 0.7}, {"tumble": [1.1, 2.3]}]}
]})";

/// Returns the collider that the scene moves. The game's functions here have no product for a compiler to
/// fuse.
wick::InfluenceHandle furnish(wick::World& world) {
    world.add(wick::Wind{{-1.3f, 0.3f, 0.7f}, 0.7f}, {.duration = 1.9f});
    world.add(
        wick::TileMapCollider{[](int x, int y) { return x > 2 || y > 1; }, {.size = 0.7f, .friction = 0.1f}},
        {.position = {0.1f, 0.3f}, .duration = 1.1f});
    const auto cast = [](glm::vec3 from, glm::vec3 to) -> std::optional<wick::Contact> {
        if (from.z > 1.3f || to.z <= 1.3f) return std::nullopt;
        return wick::Contact{(1.3f - from.z) / (to.z - from.z), {to.x, to.y, 1.3f}, {0, 0, -1}, 0.3f};
    };
    world.add(wick::RayCastCollider{cast}, {.duration = 0.7f});
    return world.add(wick::PlaneCollider{.point = {-1.7f, 0, 0}, .normal = {1, 0.1f, 0.3f}});
}

/// What the game does before a frame.
void control(wick::World& world, wick::Handle& handle, wick::InfluenceHandle wall, int frame) {
    const wick::Instance instance = world[handle];
    instance.move_to(bits::place_at(frame));
    world.move_to(wall, bits::place_at(frame / 2));
    if (frame % 3 == 0) instance.rotate_to(static_cast<float>(frame) / 90);
    if (frame % 11 == 0) instance.set_parameter("aim", bits::place_at(frame + 17));
    switch (frame) {
    case 15: {
        const wick::InstanceRecord record = world.instances().front();
        world.clear();
        handle = world.resume(record);
        break;
    }
    case 20: world.set_quality(0.7f); break;
    case 30: instance.layer("first").set_tint({3.1f, 1.3f, 0.7f, 0.9f}); break;
    case 40: instance.layer(1).set_rate_scale(0.9f); break;
    case 50:
        instance.burst(9,
                       {.position = wick::Vec3{1, 1}, .tint = {0.3f, 0.7f, 1, 1}, .scale = 0.7f, .value = 5});
        break;
    case 60: world.set(wall, wick::PlaneCollider{.point = {-1.3f, 0, 0}, .normal = {1, 0.3f, 0}}); break;
    case 70: instance.layer("first").set_enabled(false); break;
    case 85:
        instance.layer("first").set_enabled(true);
        instance.layer("first").burst(7, {}, [](wick::Newborn& p) {
            p.position = bits::place_at(static_cast<int>(p.index));
            p.scale = 1.3f;
            p.value = p.index;
        });
        break;
    case 90: world.set_quality(1); break;
    case 95: world.remove(wall); break;
    case 100: world.sleep_outside({wick::View{{90, 0}, {91, 1}}, wick::View{{0, 90}, {1, 91}}}); break;
    case 170: instance.wake(); break;
    case 200: world.shift_origin({0.3f, -0.1f, 0.7f}); break;
    default: break;
    }
}

/// Returns 0 if too little is drawn to prove anything.
std::uint64_t hash_of_playing(const wick::Effect& effect) {
    const glm::mat4 camera{0.8f, 0, 0.6f, 0, 0, 1, 0, 0, -0.6f, 0, 0.8f, 0, 0.1f, -0.3f, -9, 1};
    const glm::mat4 lens{1.3f, 0, 0, 0, 0, 1.7f, 0, 0, 0, 0, -1.002f, -1, 0, 0, -0.2f, 0};
    const wick::View view{camera, lens};
    wick::World world{{.seed = 7, .interpolate = true}};
    const wick::InfluenceHandle wall = furnish(world);
    wick::Handle handle = world.play(effect, {.direction = wick::Vec3{1, 5, 2},
                                              .tint = {0.9f, 0.8f, 0.7f, 1},
                                              .scale = 1.1f,
                                              .reach = 7,
                                              .axis_scale = {-0.9f, 1.1f, 0.7f},
                                              .parameters = {{"radius", 0.7f}}});

    std::vector<wick::Billboard> billboards(5000);
    std::vector<wick::Sprite> sprites(billboards.size());
    std::vector<wick::Vertex> vertices(4 * billboards.size());
    std::vector<wick::HdrVertex> hdr_vertices(vertices.size());
    std::vector<wick::Run> runs(billboards.size());
    bits::Hash hash;
    std::size_t written = 0;
    for (int frame = 0; frame < 260; ++frame) {
        control(world, handle, wall, frame);
        world.update(bits::step_of(frame));
        for (const wick::WorldEvent& event : world.events()) hash.add(event);
        if (frame % 20 == 0) {
            written = world.write(billboards, runs, view).count;
            hash.add(billboards.data(), written);
            hash.add(vertices.data(), 4 * world.write(vertices, runs, view, 0.3f).count);
        } else if (frame % 20 == 10) {
            hash.add(hdr_vertices.data(),
                     4 * world.write(hdr_vertices, runs, view, {.moment = 0.7f, .first_order = 0}).count);
            const std::size_t count =
                world.write(sprites, runs, view, {.layers = {"first", "splash", "trail", "lights"}}).count;
            for (std::size_t i = 0; i < count; ++i) hash.add(sprites[i]);
        }
    }
    return written > 1000 ? hash.value : 0;
}

/// The effect of the policies, compiled and then from its saved text, and two that were only ever text.
std::uint64_t hash_scene() {
    const wick::Effect compiled = make_effect();
    const wick::FileOptions options;
    std::string text;
    if (wick::format_effect(compiled, text, options)) return 0;
    bits::Hash hash;
    hash.add(text.data(), text.size());
    for (const wick::Effect& effect :
         {compiled, wick::parse_effect(text, options), wick::parse_effect(written_by_hand, options),
          wick::parse_effect(bits::other_modules, options)}) {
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
