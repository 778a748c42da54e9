#include "effects.hpp"

namespace core_test {

WICK_TEST_BOTH_PATHS("With keep_heading, a quad still points the way that it went after it has stopped") {
    const bool keeps = GENERATE(false, true);
    auto emitter =
        make<TestType>({.burst = {1}, .velocity = {{1, 0, 0}, 2}, .drag = 100},
                       keeps ? wick::EmitterSettings{.keep_heading = true} : wick::EmitterSettings{});
    run(emitter, 2);
    std::array<wick::Vertex, wick::vertices_per_quad> quad{};
    REQUIRE(wick::write_quads(drawn<wick::Sprite>(emitter), quad, {.facing = wick::Facing::velocity},
                              wick::View{}) == 1);
    const glm::vec3 up{quad[0].x - quad[3].x, quad[0].y - quad[3].y, 0};
    CHECK(is_at(up, keeps ? wick::Vec3{1, 0} : wick::Vec3{0, -1}));
}

} // namespace core_test
