// A walk in the rain, down a road of 200 torches. Drops hit the game's own heightmap through a `collide` hook
// and splash: see effects/rain.hpp. The torches that are out of sight sleep.

#include "effects/rain.hpp"
#include "common/app.hpp"
#include "common/render/world_renderer.hpp"
#include "scenery/valley.hpp"

#include <string>
#include <vector>

namespace {

std::vector<glm::vec3> place_flames(const scenery::Heightmap& heightmap) {
    constexpr int count = 200;
    std::vector<glm::vec3> flames;
    flames.reserve(count);
    for (int i = 0; i < count; ++i) {
        const float angle = 2 * wick::pi * static_cast<float>(i) / count;
        flames.push_back(heightmap.by_road(angle, i % 2 == 0 ? 2.5f : -2.5f) + glm::vec3{0, 1.5f, 0});
    }
    return flames;
}

} // namespace

int main(int argc, char** argv) {
    const example::Options options = example::parse_options(
        argc, argv, "rain",
        "Rain and torches. Left drag orbits, middle drag pans, right drag or the wheel zooms.");
    const scenery::Heightmap heightmap;
    const example::OrbitCamera start{.target = heightmap.by_road(0) + glm::vec3{0, 1.2f, 0},
                                     .distance = 6,
                                     .yaw = wick::pi + 0.1f,
                                     .pitch = 0.1f};
    example::App app{options, start};
    auto& camera = *std::get_if<example::OrbitCamera>(&app.camera);
    example::WorldRenderer renderer{options, effects::textures::files};
    const std::vector<glm::vec3> flames = place_flames(heightmap);
    scenery::Valley valley{heightmap, flames};

    const wick::Effect rain = effects::rain(heightmap);
    const wick::Effect torch = effects::torch();
    wick::World world{{.seed = options.seed}};
    wick::Handle shower;
    float walked = 0; // Radians around the ring.

    // Over the ground just ahead of the camera, where drops are large enough to see.
    const auto shower_place = [&] {
        return heightmap.ground(camera.eye() + 9.0f * glm::normalize(camera.target - camera.eye()));
    };
    const auto restart = [&] {
        camera = start;
        walked = 0;
        world.clear();
        for (const glm::vec3 flame : flames) {
            const wick::Instance lit =
                world[world.play(torch, {.position = flame, .reach = effects::torch_reach})];
            lit.sleep();
            lit.seek(3); // Free while it sleeps: it catches up when it comes into sight.
        }
        shower = world.play(rain, {.position = shower_place()});
        world[shower].prewarm(1.2f, 0.1f);
    };
    const auto update = [&](float dt) {
        const float stride = 0.012f * dt;
        camera.target += heightmap.by_road(walked + stride) - heightmap.by_road(walked);
        camera.yaw -= stride;
        walked += stride;

        world[shower].move_to(shower_place());
        world.sleep_outside(app.view());
        world.update(dt);
    };
    const auto draw = [&](const example::View& view) {
        valley.draw(view, static_cast<float>(world.time()));
        const std::size_t calls = renderer.draw_quads(world, view, example::Depth::test);
        app.caption = std::to_string(world.stats().asleep) + " torches asleep, " + std::to_string(calls) +
                      " draw calls";
    };
    restart();
    return app.run(
        {.restart = restart, .update = update, .draw = draw, .live = [&] { return world.size(); }});
}
