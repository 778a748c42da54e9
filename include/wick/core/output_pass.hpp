#pragma once

#include "closed_form.hpp"

namespace wick::detail::inline WICK_ISA {

WICK_INLINE BatchSprite plain_sprite(const Batch<>& p) {
    return {p.position, p.velocity, {1.0f, 1.0f}, {1.0f, 1.0f, 1.0f, 1.0f}, 0.0f, 0U};
}

/// Applies the tints and scales of the emitter and of each particle's burst.
WICK_INLINE void apply_looks(BatchSprite& sprite, const Stage& stage, std::size_t slot) {
    sprite.color *= stage.sim.controls.tint;
    sprite.size *= stage.sim.size_scale();
    if (const PoolShape& shape = stage.sim.pool.shape(); shape.has_looks) {
        const Vec3s tint = load3(stage, shape.looks_column(), slot);
        sprite.color *= {tint.x, tint.y, tint.z, load(stage, shape.looks_column() + 3, slot)};
        sprite.size *= load(stage, shape.looks_column() + 4, slot);
    }
}

/// The moment to show: `blend` of the way through the last step.
struct Moment {
    float lag;
    Transform place;

    Moment(const Simulation& sim, float blend) : lag{lag_at(sim, blend)}, place{sim.controls.reached} {
        if (lag > 0) place = between(sim.controls.previous, sim.controls.reached, most(blend, 0.0f));
    }

    static float lag_at(const Simulation& sim, float blend) {
        return is_finite(blend) && blend < 1 ? mul(1 - most(blend, 0.0f), sim.progress.dt) : 0;
    }
};

template <class Hooks>
WICK_INLINE void go_back(Work& work, const Stage& stage, float lag) {
    Batch<>& p = work.particle;
    const PoolShape& shape = stage.sim.pool.shape();
    if (shape.has_previous) {
        const Floats share = lag / clamp(p.age, lag, stage.sim.progress.dt);
        p.position += (load3(stage, shape.previous_column(), work.slot) - p.position) * share;
    } else {
        // The formula for drag cannot run backwards, so before the anchor closed form does this too.
        const Progress& progress = stage.sim.progress;
        const float solved =
            is_closed_form<Hooks>(stage.sim) ? least(progress.now - progress.anchor, lag) : 0;
        p.position -= p.velocity * (lag - solved);
    }
    work.active = work.active & (p.age >= lag);
    p.age -= lag;
}

class Sink {
public:
    /// Returns whether it wants more.
    virtual bool take(const Work& work, const BatchSprite& sprite) = 0;
    virtual ~Sink() = default;
};

/// Hands the sink each batch of the slots from `first`, a multiple of `padding`, up to `last`, as it is
/// drawn.
template <class Hooks>
WICK_COLD WICK_KERNEL void for_each_sprite(const Hooks& hooks, const Simulation& sim, float blend,
                                           std::size_t first, std::size_t last, Sink& sink) {
    const Stage stage{sim};
    const Moment moment{sim, blend};
    const float now = sim.progress.now;
    const float since_anchor = most(now - moment.lag - sim.progress.anchor, 0.0f);
    const bool local = sim.space == Space::local;
    const bool tinted =
        sim.pool.shape().has_looks || sim.size_scale() != 1 || sim.controls.tint != glm::vec4{1, 1, 1, 1};

    for (std::size_t slot = first; slot < last; slot += Hooks::chunk * lane_count) {
        std::array<Work, Hooks::chunk> work;
        std::array<BatchSprite, Hooks::chunk> sprites;
        const std::size_t count = batches_in<Hooks::chunk>(slot, last);
        for_batches<Hooks::chunk>(count, [&](std::size_t k) WICK_LAMBDA {
            load_work(work[k], stage, slot + k * lane_count, now);
            if (moment.lag > 0) go_back<Hooks>(work[k], stage, moment.lag);
            if (is_closed_form<Hooks>(sim))
                work[k].dt = keep(work[k].active, minimum(work[k].particle.age, since_anchor));
        });
        if (is_closed_form<Hooks>(sim)) solve(hooks, stage, work.data(), count);
        for_batches<Hooks::chunk>(count, [&](std::size_t k)
                                             WICK_LAMBDA { sprites[k] = plain_sprite(work[k].particle); });
        hooks.template run<Hook::shade>(stage, work.data(), sprites.data(), count);
        bool wanted = true;
        for_batches<Hooks::chunk>(count, [&](std::size_t k) WICK_LAMBDA {
            BatchSprite& sprite = sprites[k];
            if (tinted) apply_looks(sprite, stage, work[k].slot);
            if (local) {
                const Rotations turn{moment.place.rotation};
                const Vec3s scale{Vec3{moment.place.scale}};
                sprite.position = turn(sprite.position * scale) + Vec3{moment.place.position};
                sprite.velocity = turn(sprite.velocity * scale);
            }
            wanted = wanted && sink.take(work[k], sprite);
        });
        if (!wanted) return;
    }
}

} // namespace wick::detail::inline WICK_ISA
