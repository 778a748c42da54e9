#include "game.hpp"

#include <wick/controls.hpp>

void game::steer(wick::World& world, wick::Handle handle, const wick::Effect& effect, int frame) {
    const float time = static_cast<float>(frame) / 32;
    world[handle].move_to({time, 0, -time});
    world[handle].rotate_to(time);
    switch (frame) {
    case 3: world[handle].prewarm(0.2f); break;
    case 6: world[handle].burst(5, {.tint = {1, 0.5f, 0.25f, 1}}); break;
    case 9: world[handle].set_tint({0.5f, 1, 1, 1}); break;
    case 12: world[handle].set_scale(1.5f); break;
    case 15: world[handle].set_rate_scale(0.5f); break;
    case 18: world[handle].set_time_scale(1.5f); break;
    case 21: world[handle].sleep(); break;
    case 24: world[handle].wake(); break;
    case 27: world[handle].clear(); break;
    case 30: world[handle].restart(); break;
    case 33: world[handle].seek(1); break;
    case 36: world[handle].teleport({1, 2, 3}); break;
    case 39: world.play(wick::Effect{effect}, {.position = world[handle].transform().position}); break;
    case 57: world[handle].stop(); break;
    default: break;
    }
}
