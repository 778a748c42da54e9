#pragma once

#include <wick/wick.hpp>

#include <cmath>

namespace effects {

/// A puff that rises, grows, turns and fades, in a scene of 500 x 500 pixels.
struct Puff {
    struct Data {
        float opacity, fade;
        float width, growth;
        float angle, spin;
    };

    void spawn(wick::Particle<Data>& p, wick::Context& c) const {
        p.position += glm::vec3{c.random(249, 251), c.random(349, 351), 0};
        p.velocity += glm::vec3{c.random(-6.67f, 6.67f), c.random(-33.3f, -16.7f), 0};
        p.data = {.opacity = c.random(0, 0.5f),
                  .fade = c.random(0.067f, 0.267f),
                  .width = c.random(3, 10),
                  .growth = c.random(16.7f, 50),
                  .angle = c.random(0, wick::pi),
                  .spin = c.random(-1.745f, 1.745f)};
        p.lifespan = wick::forever;
    }

    void update(wick::Particle<Data>& p, wick::Context& c) const {
        p.data.opacity -= p.data.fade * c.dt();
        p.data.width += p.data.growth * c.dt();
        p.data.angle += p.data.spin * c.dt();
        const bool far_outside = std::abs(p.position.x - 250) > 350 || std::abs(p.position.y - 250) > 350;
        if (p.data.opacity <= 0 || far_outside) p.kill();
    }

    void shade(const wick::Particle<Data>& p, wick::Sprite& s, wick::Context& /*c*/) const {
        s.color.a *= p.data.opacity;
        s.size *= p.data.width;
        s.rotation += p.data.angle;
    }
};

inline const wick::Modules smoke{wick::Rate{33.3f}, Puff{}};

} // namespace effects
