#pragma once

#include "closed_form.hpp"

namespace wick::detail::inline WICK_ISA {

/// Takes a newborn from the emitter's frame to where the emitter was at its birth.
WICK_INLINE void place(Work& work, const Origin& origin, Floats share_of_step) {
    Batch<>& p = work.particle;
    const Vec3s scale{Vec3{origin.to.scale}};
    p.position = p.position * scale;
    p.velocity = (p.velocity + work.launch.normal * work.launch.speed) * scale;
    if (const bool turning = origin.from.rotation != origin.to.rotation;
        turning || origin.to.rotation != Rotation{}) {
        Rotations turn{origin.from.rotation};
        if (turning) turn.turn_toward(Rotations{origin.to.rotation}, share_of_step);
        p.position = turn(p.position);
        p.velocity = turn(p.velocity);
    }
    const Vec3 to = origin.to.position;
    p.position += to - (to - origin.from.position) * (1.0f - share_of_step);
    p.velocity += origin.added_velocity + origin.emitter_velocity * work.launch.inherit;
}

WICK_INLINE void store_captured(const Pass& pass, const PoolShape& shape, const Work& work,
                                const Origin& origin) {
    if (shape.has_previous) store3(pass, shape.previous_column(), work.slot, work.particle.position);
    if (shape.has_strands) Uints{origin.strand}.store(pass.at(shape.strand_column(), work.slot));
    if (shape.has_tints) {
        std::size_t column = shape.tint_column();
        for (const float value : {origin.tint.x, origin.tint.y, origin.tint.z, origin.tint.w, origin.size})
            Floats{value}.store(pass.at(column++, work.slot));
    }
}

/// A closed-form particle born before the anchor must be stored as of the anchor, like all the others.
template <class Hooks>
WICK_COLD void catch_up_with_anchor(const Hooks& hooks, const LayerView& layer, std::size_t slot) {
    const Pass pass{layer};
    const Floats late = maximum(layer.state.progress.anchor - load(pass, birth_column, slot), 0.0f);
    const Batch<> p = solve_at(hooks, layer, slot, load(pass, lifespan_column, slot) > 0.0f, late + late);
    store3(pass, position_column, slot, p.position);
    store3(pass, velocity_column, slot, p.velocity);
}

/// See `Stepper::spawn`.
template <class Hooks>
WICK_INLINE std::size_t spawn_pass(const Hooks& hooks, const Reporter& reporter,
                                   const SpawnRequest& request) {
    const LayerView layer = reporter.layer;
    const Pass pass{layer};
    const std::span<const float> births = request.times;
    const Origin& origin = request.origin;
    const std::size_t end = request.first_slot;
    const float now = layer.now();
    WICK_ASSERT(end + (births.size() + lane_count - 1) / lane_count * lane_count <=
                layer.pool().shape().first_guard());
    const float per_second = 1 / most(layer.step.dt, tiny);
    hooks.default_data(pass, end, births.size());

    std::size_t alive = 0;
    for (std::size_t first = 0; first < births.size(); first += Hooks::chunk * lane_count) {
        std::array<Work, Hooks::chunk> work;
        std::array<Nothing, Hooks::chunk> nothing;
        const std::size_t count = batches_in<Hooks::chunk>(first, births.size());
        for_batches<Hooks::chunk>(count, [&](std::size_t k) WICK_LAMBDA {
            const std::size_t i = first + k * lane_count;
            work[k].particle = {Vec3{}, Vec3{}, 0.0f, 1.0f,
                                lane_index() + (request.first_id + static_cast<std::uint32_t>(i))};
            work[k].active = first_lanes(births.size() - i);
            begin_work(work[k], end + i);
        });
        hooks.template run<Hook::spawn>(pass, work.data(), nothing.data(), count);
        for_batches<Hooks::chunk>(count, [&](std::size_t k) WICK_LAMBDA {
            const std::size_t i = first + k * lane_count;
            Batch<>& p = work[k].particle;
            const Floats birth = Floats::load(births.data() + i);
            const Floats age = now - birth;
            place(work[k], origin, maximum(1.0f - age * per_second, 0.0f));

            const Mask born = work[k].active & (p.lifespan > 0.0f) & ~is_broken(p);
            p.lifespan = select(born, minimum(p.lifespan, forever), vacant);
            p.id = lane_index() + (request.first_id + static_cast<std::uint32_t>(i));
            p.age = 0.0f;
            store3(pass, position_column, end + i, p.position);
            store3(pass, velocity_column, end + i, p.velocity);
            birth.store(pass.at(birth_column, end + i));
            p.lifespan.store(pass.at(lifespan_column, end + i));
            p.id.store(pass.at(id_column, end + i));
            store_captured(pass, layer.pool().shape(), work[k], origin);
            alive += count_lanes(lane_bits(age < p.lifespan));

            if (layer.state.records(EventType::birth))
                raise(reporter, born, EventType::birth, end + i, p, 0U, Vec3{});
            if constexpr (Hooks::may_solve)
                if (is_closed_form<Hooks>(layer) && any(born & (birth < layer.state.progress.anchor)))
                    catch_up_with_anchor(hooks, layer, end + i);
        });
    }
    return alive;
}

} // namespace wick::detail::inline WICK_ISA
