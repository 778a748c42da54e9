#pragma once

// Modules as a game would write them. own_modules.cpp gives them to a GPU.

#include <wick/core/batch.hpp>
#include <wick/core/sweep.hpp>
#include <wick/fwd.hpp>

#include <cmath>

namespace gpu_test {

/// Both source files have a copy of each of these three, for their own lanes.
inline wick::Floats halved(float value) { return wick::Floats{value} * 0.5f; }

struct Pair {
    wick::Floats low, high;

    explicit Pair(float middle) : low{middle - 1}, high{middle + 1} {}
};

inline float gain = 1;

struct Cooling {
    struct Data {
        float heat = 1;
        glm::vec3 home{0, 0, 0};
        std::uint32_t steps = 0;
    };

    void spawn(wick::Particle<Data>& p, wick::Context& c) const {
        p.data.heat = c.random(0.2f, 1.5f);
        p.data.home = p.position = {std::sin(c.random(0, 6)), 0, 0};
    }

    void accelerate(const wick::Batch<Data>& b, wick::BatchForces& f, wick::BatchContext& c) const {
        f.acceleration += (b.get(&Data::home) - b.position) * (c.parameter(0) + 3);
    }

    void update(wick::Batch<Data>& b, wick::BatchContext& c) const {
        const Pair limits{2};
        const wick::Floats heat =
            b.get(&Data::heat) - halved(3) * c.dt() * clamp(c.random(0, 4), limits.low, limits.high);
        b.set(&Data::heat, heat);
        b.set(&Data::steps, b.get(&Data::steps) + 1U);
        b.kill(heat <= 0.0f);
    }
};

/// It reads another module's `Data`, the clock and a variable of the game's, and has a scalar branch.
struct Glow {
    void shade(const wick::Batch<Cooling::Data>& b, wick::BatchSprite& s, wick::BatchContext& c) const {
        s.color.r *= b.get(&Cooling::Data::heat) * gain;
        s.color.g *= static_cast<float>(std::sin(c.time() * 3)) + c.transform().position.x;
        s.frame = b.get(&Cooling::Data::steps);
        if (c.time() > 1) s.size *= c.random(1, 2);
    }
};

/// A floor that reports its contacts as a ray cast would.
struct Floor {
    void collide(const wick::Batch<>& /*b*/, wick::BatchSweep& sweep, wick::BatchContext& c) const {
        const wick::Floats above = sweep.from.y + 1.0f;
        const wick::Floats fraction = above / (sweep.from.y - sweep.to.y);
        wick::Vec3s point = sweep.from + (sweep.to - sweep.from) * fraction;
        point.y = -1.0f;
        sweep.hit((above >= 0.0f) & (sweep.to.y < -1.0f),
                  {fraction, point, wick::Vec3{0, 1, 0}, c.random(0.3f, 0.8f), 0.1f, false, 0});
    }
};

struct PlainPush {
    void update(wick::Particle<>& p, wick::Context& c) const { p.velocity.x += c.dt(); }
};

struct Endless {
    void update(wick::Batch<>& b, wick::BatchContext& /*c*/) const {
        while (any(b.position.y > 1.0f))
            b.position.y = select(b.position.y > 1.0f, b.position.y - 1.0f, b.position.y);
    }
};

struct Youth {
    void update(wick::Batch<>& b, wick::BatchContext& /*c*/) const { b.lifespan = b.lifespan * 1.001f; }
};

struct Stranger {
    void shade(const wick::Batch<>& /*b*/, wick::BatchSprite& s, wick::BatchContext& /*c*/) const {
        s.size *= 2.0f;
    }
};

/// All but `Stranger`.
void add_own_modules(wick::Gpu& gpu);

} // namespace gpu_test
