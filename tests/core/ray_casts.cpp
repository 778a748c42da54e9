// Hooks that cast rays, as a physics engine does: a ray does not hit a surface that it starts on or behind.

#include "effects.hpp"

namespace core_test {
namespace {

using wick::Vec3;

/// Planes through one point.
struct Terrain {
    Vec3 point;
    std::vector<glm::vec3> normals;
    float restitution;
    float friction;
};

struct PlainCast : Terrain {
    void collide(const wick::Particle<>&, wick::Sweep& sweep, wick::Context&) const {
        for (const glm::vec3& normal : normals) {
            const float from = glm::dot(sweep.from - glm::vec3{point}, normal);
            const float to = glm::dot(sweep.to - glm::vec3{point}, normal);
            if (from <= 0 || to > 0) continue;
            const float share = from / (from - to);
            sweep.hit({share, sweep.from + (sweep.to - sweep.from) * share, normal, restitution, friction});
        }
    }
};

struct BatchCast : Terrain {
    void collide(const wick::Batch<>&, wick::BatchSweep& sweep, wick::BatchContext&) const {
        for (const Vec3 normal : normals) {
            const wick::Floats from = wick::dot(sweep.from - point, normal);
            const wick::Floats to = wick::dot(sweep.to - point, normal);
            const wick::Floats share = from / wick::maximum(from - to, 1e-20f);
            sweep.hit((from > 0.0f) & (to <= 0.0f), {share, sweep.from + (sweep.to - sweep.from) * share,
                                                     normal, restitution, friction, false, 0});
        }
    }
};

template <class Cast>
auto pebbles_over(const Terrain& terrain, int count) {
    wick::Emitter emitter{wick::Modules{wick::Lifespan{wick::forever},
                                        wick::Velocity{.speed = {0, 2}, .spread = 3},
                                        wick::ConstantForce{{0, -10}}, Cast{terrain}},
                          {.capacity = 200}};
    emitter.burst(count, {.position = terrain.point + Vec3{0, 0.5f}});
    return emitter;
}

} // namespace

TEMPLATE_TEST_CASE("Nothing falls through surfaces that rays find", "", PlainCast, BatchCast) {
    const std::vector<std::vector<glm::vec3>> shapes{
        {{0, 1, 0}},                                                       // A floor,
        {{0.6f, 0.8f, 0}},                                                 // a slope,
        {{0.6f, 0.8f, 0}, {-0.8f, 0.6f, 0}},                               // a corner,
        {{0.28f, 0.96f, 0}, {-0.28f, 0.96f, 0}},                           // a shallow trough,
        {{0.96f, 0.28f, 0}, {-0.96f, 0.28f, 0}},                           // a narrow one,
        {{0.8f, 0.6f, 0}, {-0.48f, 0.6f, 0.64f}, {-0.48f, 0.6f, -0.64f}}}; // and a pit.
    const std::size_t shape = GENERATE(0U, 1U, 2U, 3U, 4U, 5U);
    const Vec3 point = GENERATE(Vec3{}, Vec3{3000, -2000, 1000});
    const auto [restitution, friction] = GENERATE(std::pair{0.0f, 0.0f}, std::pair{0.4f, 0.3f});
    CAPTURE(shape, point.x, restitution);
    auto emitter = pebbles_over<TestType>({point, shapes[shape], restitution, friction}, 8);
    run(emitter, 1, 30);
    int fallen = 0;
    for (const wick::Particle<>& p : living(emitter))
        for (const glm::vec3& normal : shapes[shape])
            fallen += glm::dot(p.position - glm::vec3{point}, normal) < -0.01f ? 1 : 0;
    CHECK(emitter.size() == 8);
    CHECK(fallen == 0);
}

TEMPLATE_TEST_CASE("A narrow wedge that rays find keeps every pebble, far from the origin too", "", PlainCast,
                   BatchCast) {
    const float half_angle = GENERATE(1.0f, 3.0f, 10.0f) * wick::pi / 180;
    const Vec3 point = GENERATE(Vec3{}, Vec3{3000, 0, 0}, Vec3{3000, -2000, 1000});
    const auto [restitution, friction] = GENERATE(std::pair{0.0f, 0.0f}, std::pair{0.4f, 0.3f});
    const glm::vec3 side{std::cos(half_angle), std::sin(half_angle), 0};
    const std::vector<glm::vec3> wedge{side, {-side.x, side.y, 0}};
    CAPTURE(half_angle, point.x, point.y, restitution);
    auto emitter = pebbles_over<TestType>({point, wedge, restitution, friction}, 200);
    run(emitter, 2, 60);
    int fallen = 0;
    int stuck = 0;
    for (const wick::Particle<>& p : living(emitter)) {
        fallen += p.position.y - point.y < -0.01f ? 1 : 0;
        stuck += p.position.y - point.y > 0.25f ? 1 : 0;
    }
    CHECK(emitter.size() == 200);
    CHECK(fallen == 0);
    CHECK(stuck == 0);
}

TEMPLATE_TEST_CASE("On a slope that rays find, a pebble slides as Coulomb's law says", "", PlainCast,
                   BatchCast) {
    const float friction = GENERATE(0.0f, 0.5f, 1.0f);
    const int hz = GENERATE(30, 144);
    auto emitter = pebbles_over<TestType>({{}, {{0.6f, 0.8f, 0}}, 0, friction}, 1);
    emitter.edit_particles([](wick::Particle<>& p) { p.position = {0, 1e-4f, 0}, p.velocity = {0, 0, 0}; });
    run(emitter, 1, hz);
    const float slid = std::max(6 - 8 * friction, 0.0f) / 2;
    CHECK(is_at(living(emitter).at(0).position, {0.8f * slid, -0.6f * slid}, 0.02f));
}

} // namespace core_test
