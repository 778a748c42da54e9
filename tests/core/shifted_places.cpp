#include "effects.hpp"

namespace core_test {

TEST_CASE("With shift_places, a shift of the origin changes nothing but the coordinates") {
    const wick::Modules swirl{wick::Rate{60},
                              wick::Lifespan{2},
                              wick::Velocity{.speed = 3, .spread = 3},
                              wick::Attractor{.center = {1, 0}},
                              wick::Vortex{},
                              wick::CurlNoise{},
                              wick::PlaneCollider{.point = {0, -1}},
                              wick::SphereCollider{.center = {2, 0}},
                              wick::BoxCollider{.center = {-1.5f, 0}},
                              wick::KillBox{.center = {0, 1.5f}},
                              wick::KillSphere{.center = {0, 0, 1.5f}, .radius = 0.5f},
                              wick::Wrap{.size = {0, 0, 3}}};
    const wick::Space space = GENERATE(wick::Space::world, wick::Space::local);
    const bool shifts = GENERATE(false, true);
    const glm::vec3 offset{4, 8, -2};
    wick::Emitter still{swirl, {.space = space}};
    wick::Emitter shifted{swirl, shifts ? wick::EmitterSettings{.space = space, .shift_places = true}
                                        : wick::EmitterSettings{.space = space}};
    run(still, 0.2);
    run(shifted, 0.2);
    shifted.shift_origin(offset);
    run(still, 0.6);
    run(shifted, 0.6);
    const std::vector<wick::Sprite> a = drawn<wick::Sprite>(still);
    const std::vector<wick::Sprite> b = drawn<wick::Sprite>(shifted);
    const bool same = std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](const auto& p, const auto& q) {
        return glm::distance(p.position + offset, q.position) < 1e-3f;
    });
    CHECK(a.size() > 30);
    CHECK(same == (shifts || space == wick::Space::local));
}

} // namespace core_test
