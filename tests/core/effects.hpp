#pragma once

// The few policy types that most tests of the core share, since each costs a second to compile.

#include "../support/catch.hpp"

#include <wick/wick.hpp>

#include <cstring>
#include <limits>
#include <random>
#include <vector>

namespace core_test {

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinite = std::numeric_limits<float>::infinity();

/// Kills what passes `x`. Having an update hook, it forces a policy onto the stepped path.
struct Wall {
    float x = wick::forever;
    void update(wick::Batch<>& b, wick::BatchContext&) const { b.kill(b.position.x > x); }
};

/// By default nothing is born, and a particle rests for ever.
struct Recipe {
    wick::Rate rate{0, 0, 0};
    wick::Burst burst{0};
    int population = 0;     ///< Endless paths only.
    float per_distance = 0; ///< Endless paths only.
    wick::Range life = wick::forever;
    wick::Sphere shape{0};
    wick::Velocity velocity{{1, 0, 0}, 0};
    float inherit = 0;
    wick::Vec3 force{};
    wick::Range drag = 0;
    wick::Curve size{};
    wick::Curve alpha{};
    float wall = wick::forever; ///< Stepped paths only.
};

inline auto body(const Recipe& r) {
    return wick::Modules{wick::Lifespan{r.life.min, r.life.max},
                         r.shape,
                         r.velocity,
                         wick::InheritVelocity{r.inherit},
                         wick::ConstantForce{r.force},
                         wick::Drag{r.drag},
                         wick::SizeOverLife(r.size),
                         wick::AlphaOverLife(r.alpha)};
}

struct Solved {
    static auto policy(const Recipe& r) { return wick::Modules{r.rate, r.burst, body(r)}; }
};

struct Stepped {
    static auto policy(const Recipe& r) { return wick::Modules{Solved::policy(r), Wall{r.wall}}; }
};

// These never finish, and always watch for deaths, so they would hide faults of the two above.

struct SolvedEndless {
    static auto policy(const Recipe& r) {
        return wick::Modules{wick::Population{r.population}, wick::RateOverDistance{r.per_distance}, body(r)};
    }
};

struct SteppedEndless {
    static auto policy(const Recipe& r) { return wick::Modules{SolvedEndless::policy(r), Wall{r.wall}}; }
};

#define WICK_TEST_BOTH_PATHS(name) TEMPLATE_TEST_CASE(name, "", Solved, Stepped)
#define WICK_TEST_ENDLESS_PATHS(name) TEMPLATE_TEST_CASE(name, "", SolvedEndless, SteppedEndless)

template <class Path>
auto make(const Recipe& recipe, const wick::EmitterSettings& settings = {}) {
    return wick::Emitter{Path::policy(recipe), settings};
}

inline Approx about(double value, double margin = 1e-4) { return Approx(value).epsilon(0).margin(margin); }

inline bool is_at(const glm::vec3& found, wick::Vec3 expected, float margin = 1e-4f) {
    UNSCOPED_INFO("found " << found.x << ", " << found.y << ", " << found.z);
    return glm::length(found - glm::vec3{expected.x, expected.y, expected.z}) <= margin;
}

/// In Hz. The 0 stands for a seeded, uneven sequence.
inline constexpr std::array<int, 4> any_rate{30, 60, 144, 0};

/// Steps that add up to `seconds`.
inline std::vector<float> steps(double seconds, int hz) {
    std::mt19937 random{5};
    std::vector<float> all;
    while (seconds > 1e-6) {
        const double step = hz > 0 ? 1.0 / hz : static_cast<double>(1 + random() % 500) * 1e-4;
        all.push_back(static_cast<float>(std::min(step, seconds)));
        seconds -= all.back();
    }
    return all;
}

template <class P>
void run(wick::Emitter<P>& emitter, double seconds, int hz = 60) {
    for (const float dt : steps(seconds, hz)) emitter.update(dt);
}

template <class P>
std::vector<wick::Particle<>> living(const wick::Emitter<P>& emitter) {
    std::vector<wick::Particle<>> all;
    for (const wick::Particle<>& p : emitter.particles()) all.push_back(p);
    if (all.size() != emitter.size()) FAIL("size() is " << emitter.size() << ", but found " << all.size());
    return all;
}

template <class Record = wick::Billboard, class P>
std::vector<Record> drawn(const wick::Emitter<P>& emitter, float blend = 1) {
    std::vector<Record> out(emitter.size());
    out.resize(emitter.write(out, blend));
    return out;
}

/// Whether two lists of records, which have no padding that matters, hold the same bits.
inline bool same_bits(const std::vector<wick::Billboard>& a, const std::vector<wick::Billboard>& b) {
    const auto x = std::as_bytes(std::span{a});
    const auto y = std::as_bytes(std::span{b});
    return std::equal(x.begin(), x.end(), y.begin(), y.end());
}

inline bool agree(const std::vector<wick::Particle<>>& a, const std::vector<wick::Particle<>>& b,
                  float margin) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [margin](const auto& p, const auto& q) {
        return p.id == q.id && p.lifespan == q.lifespan && std::abs(p.age - q.age) <= margin &&
               glm::length(p.position - q.position) <= margin &&
               glm::length(p.velocity - q.velocity) <= margin;
    });
}

/// Uses every kind of random number, force and source.
inline Recipe fountain() {
    return {.rate = {170},
            .burst = {9, 0.25f, 0.4f},
            .life = {0.5f, 1.5f},
            .shape = {0.5f},
            .velocity = {{0, 1, 0}, {4, 6}, 0.4f},
            .force = {0, -9.8f, 0},
            .drag = {0.2f, 0.8f},
            .size = {0.2f, 0},
            .alpha = {1, 0}};
}

} // namespace core_test
