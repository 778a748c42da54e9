#pragma once

// The part of drawing that runs a policy's hooks. draw_pass.hpp does the rest.

#include "../output/sheet.hpp"
#include "closed_form.hpp"

namespace wick::detail {

/// What drawing asks of a policy. Behind it, drawing is compiled once for all policies.
class Painter {
public:
    /// Finds the steady forces of a layer in closed form. Returns whether all its particles share them.
    virtual bool find_common_forces(const LayerView& layer, Forces& forces) const = 0;

    /// Moves each particle on under forces of its own, by its age but at most by `longest`. It leaves them in
    /// the sheet's own memory.
    virtual void solve(const LayerView& layer, Sheet& sheet, float longest) const = 0;

    /// Runs the `shade` hooks.
    virtual void shade(const LayerView& layer, Sheet& sheet) const = 0;

    virtual ~Painter() = default;
};

inline namespace WICK_ISA {

/// A batch of a sheet, as hooks see it.
WICK_INLINE void load_work(Work& work, const Sheet& sheet, const Rows& rows, std::size_t i) {
    work.particle = {load3(rows.own_position, i), load3(rows.own_velocity, i),
                     Floats::load(sheet.row(Sheet::age) + i), Floats::load(rows.lifespan + i),
                     Uints::load(rows.id + i)};
    work.active = shown_at(sheet, i);
    begin_work(work, rows.first_slot + i);
    work.early = rows.lag;
    work.spin_time = Floats::load(rows.spin_time + i);
}

/// Works out half of every random number, once for all `shade` hooks.
WICK_INLINE void mix_ids(Sheet& sheet, Seed seed) {
    const float* ids = sheet.rows.id;
    for (std::size_t i = 0, count = sheet.rows.count; i < count; i += lane_count)
        mix(Uints::load(ids + i) ^ seed.for_id).store(sheet.row(Sheet::mixed_id) + i);
}

/// Calls `shade(work, sprite)` for each batch of a sheet.
template <std::invocable<Work&, BatchSprite&> Shade>
WICK_INLINE void shade_each(Sheet& sheet, Shading shading, const Shade& shade) {
    edit_sprites(sheet, shading, [&](BatchSprite& sprite, const Rows& rows, std::size_t i) WICK_LAMBDA {
        Work work;
        load_work(work, sheet, rows, i);
        if (shading.reads_id) {
            work.mixed_id = Uints::load(sheet.row(Sheet::mixed_id) + i);
            work.has_mixed_id = true;
        }
        shade(work, sprite);
    });
}

template <class Hooks>
class HookPainter final : public Painter {
public:
    explicit HookPainter(Hooks hooks) : hooks_{hooks} {}

    /// They do unless a hook draws a random number or reads `Data`.
    WICK_KERNEL bool find_common_forces(const LayerView& layer, Forces& forces) const override {
        if constexpr (!Hooks::may_solve)
            return false;
        else
            return hooks_.for_stepping([&](const auto& hooks) WICK_LAMBDA {
                Work work;
                work.particle = {Vec3{}, Vec3{}, 0.0f, 1.0f, 0U};
                work.active = uniform_mask(false);
                begin_work(work, 0);
                BatchForces found{Vec3{}, 0.0f};
                hooks.add_steady_forces(Pass{layer}, work, found);
                forces = {lane(found.acceleration, 0), lane(found.drag, 0)};
                return !work.varies && !layer.state.traits.steers;
            });
    }

    WICK_KERNEL void solve(const LayerView& layer, Sheet& sheet, float longest) const override {
        if constexpr (Hooks::may_solve)
            hooks_.for_stepping([&](const auto& hooks) WICK_LAMBDA {
                const Pass pass{layer};
                Rows rows = sheet.rows;
                for (std::size_t i = 0; i < rows.count; i += lane_count) {
                    Work work;
                    load_work(work, sheet, rows, i);
                    work.dt = keep(work.active, minimum(work.particle.age, longest));
                    detail::solve(hooks, pass, work);
                    store3(sheet, Sheet::own_position, i, work.particle.position);
                    store3(sheet, Sheet::own_velocity, i, work.particle.velocity);
                }
            });
    }

    WICK_KERNEL void shade(const LayerView& layer, Sheet& sheet) const override {
        hooks_.shade(layer, sheet);
    }

private:
    Hooks hooks_;
};

} // namespace WICK_ISA
} // namespace wick::detail
