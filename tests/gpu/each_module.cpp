// Each stock module against the CPU, particle by particle. A new one joins through the registry.

#include "../property/modules.hpp"
#include "harness/twins.hpp"

namespace gpu_test {
namespace {

void check_module(Machine& machine, std::string_view name) {
    INFO(name);
    Twins twins{machine};
    twins.strays = 0.02;
    twins.both([](World& world, Handle) {
        world.add(wick::Vortex{.strength = 5});
        world.add(wick::PlaneCollider{.point = {0, -0.7f, 0}, .restitution = {0.2f, 0.8f}});
    });
    twins.play(wick::build_effect(effect_around(name, 7), property::file_options()),
               {.position = Vec3{0.1f, 0.2f, 0}, .rotation = 0.4f});
    const std::size_t late = machine.gpu.stats().shaders_in_play;
    twins.run(0.3);
    CHECK(twins.check() > 0);
    twins.both([](World& world, Handle handle) { world[handle].move_to({0.3f, 0, 0.2f}); });
    twins.run(0.8);
    twins.check(distant_view(), 0.4f);
    INFO(machine.warnings());
    CHECK(twins.gpu.stats().gpu.layers == 1);
    CHECK(machine.gpu.stats().shaders_in_play == late);
}

} // namespace

TEST_CASE("Each stock module gives on the GPU what it gives on the CPU") {
    Machine machine{wick::Glsl::gl_430};
    const wick::Registry stock;
    for (const std::string_view name : stock.names()) check_module(machine, name);
}

TEST_CASE("A module of each kind does so in every language") {
    Machine machine{GENERATE(wick::Glsl::gl_330, wick::Glsl::es_300, wick::Glsl::es_310)};
    for (const std::string_view name :
         {"curl_noise", "plane_collider", "follow_path", "frame_list", "population"})
        check_module(machine, name);
}

} // namespace gpu_test
