#include "recipe.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace world_test {
namespace {

struct Probe {
    std::uint32_t mark;
    std::atomic<int>* steps;
    std::function<void()> on_hook;

    void spawn(wick::Batch<>&, wick::BatchContext&) const {
        if (on_hook) on_hook();
    }
    void emit(wick::EmitContext& c) const {
        if (steps != nullptr) ++*steps;
        c.ends_at(0);
    }
    void shade(const wick::Batch<>&, wick::BatchSprite& s, wick::BatchContext& c) const {
        if (on_hook) on_hook();
        s.frame = mark + static_cast<std::uint32_t>(c.parameter(0));
    }
};

struct StepProbe {
    std::function<void()> on_hook;

    void update(wick::Batch<>&, wick::BatchContext&) const {
        if (on_hook) on_hook();
    }
};

struct Tap {
    void emit(wick::EmitContext& c) const {
        if (c.parameter(1) == 0) return;
        c.flows(c.begin(), c.end());
        c.spawn(1);
    }
};

struct Alarm {
    struct Data {
        std::uint32_t has_rung = 0;
    };

    float age;

    void update(wick::Particle<Data>& p, wick::Context& c) const {
        if (p.age < age || p.data.has_rung != 0) return;
        p.data.has_rung = 1;
        c.raise(alarm_tag);
    }
};

auto modules_of(const Recipe& r) {
    return wick::Modules{r.rate,
                         r.burst,
                         wick::Lifespan{r.life.min, r.life.max},
                         wick::Sphere{.radius = r.radius, .center = r.offset},
                         r.velocity,
                         wick::InheritVelocity{r.inherit},
                         wick::ConstantForce{r.force},
                         wick::Drag{r.drag},
                         wick::SizeOverLife(r.size),
                         wick::Color{r.color},
                         wick::AlphaOverLife(r.alpha),
                         Probe{r.mark, r.steps, r.on_hook}};
}

auto endless_modules_of(const Recipe& r) {
    return wick::Modules{modules_of(r), wick::Population{r.population}, Tap{}};
}

} // namespace

wick::Layer solved(const Recipe& recipe, const wick::Material& material,
                   const wick::LayerSettings& settings) {
    return wick::layer(modules_of(recipe), material, settings);
}

wick::Layer stepped(const Recipe& recipe, const wick::Material& material,
                    const wick::LayerSettings& settings) {
    return wick::layer(
        wick::Modules{modules_of(recipe), recipe.floor, Alarm{recipe.alarm}, StepProbe{recipe.on_hook}},
        material, settings);
}

wick::Layer solved_endless(const Recipe& recipe, const wick::Material& material,
                           const wick::LayerSettings& settings) {
    return wick::layer(endless_modules_of(recipe), material, settings);
}

wick::Layer stepped_endless(const Recipe& recipe, const wick::Material& material,
                            const wick::LayerSettings& settings) {
    return wick::layer(
        wick::Modules{endless_modules_of(recipe), recipe.attractor, recipe.wrap, StepProbe{recipe.on_hook}},
        material, settings);
}

wick::Effect fireworks(int rockets) {
    return {
        solved({.burst = {rockets}, .life = {0.1f, 0.2f}, .velocity = {{0, 1, 0}, {4, 6}, 0.4f}},
               {.id = 1, .blend = wick::Blend::additive},
               {.name = "rocket",
                .capacity = 4,
                .sub_emitters = {{.layer = "star", .count = 4, .inherit_color = true}},
                .trails = {{.layer = "tail", .per_second = 40}},
                .tinted_bursts = true}),
        solved({.life = 0.1f, .size = {0.2f, 0}}, ribbon, {.name = "tail", .capacity = 16}),
        stepped({.life = {0.1f, 0.3f},
                 .velocity = {{0, -1, 0}, {5, 9}, 1},
                 .force = {0, -10, 0},
                 .floor = {.restitution = {0.2f, 0.8f}},
                 .alarm = 0.15f},
                {.id = 2, .facing = wick::Facing::velocity, .stretch = 0.05f},
                {.name = "star",
                 .capacity = 12,
                 .sub_emitters = {{.layer = "dust", .on = wick::EventType::collision}}}),
        solved({.life = 0.1f, .radius = 0.1f}, {.id = 3, .atlas = {2, 2}}, {.name = "dust", .capacity = 8})};
}

wick::Effect smoke() {
    return {solved({.rate = {40}, .life = {0.2f, 0.6f}, .radius = 1, .alpha = {1, 0}}, {.id = 4},
                   {.name = "puff", .capacity = 32, .tinted_bursts = true})};
}

wick::View camera(const glm::vec3& eye) {
    return {glm::lookAtRH(eye, glm::vec3{0, 0, 0}, glm::vec3{0, 1, 0}),
            glm::perspectiveRH(wick::pi / 2, 1.0f, 0.1f, 100.0f)};
}

} // namespace world_test
