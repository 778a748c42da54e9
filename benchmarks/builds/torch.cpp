// A file that only holds a handle and calls controls. scripts/benchmark_builds.sh also times it after
// <wick/wick.hpp>.

#include <wick/controls.hpp>

// NOLINTNEXTLINE(misc-use-internal-linkage): unused, it would not be compiled
void carry_torch(wick::World& world, const wick::Effect& fire, wick::Handle& torch, glm::vec3 hand,
                 bool is_lit) {
    if (is_lit && !world[torch]) torch = world.play(fire, {.position = hand});
    world[torch].move_to(hand);
    if (!is_lit) world[torch].stop();
}
