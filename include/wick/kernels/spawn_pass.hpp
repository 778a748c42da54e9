#pragma once

#include "closed_form.hpp"

#include "../hide_macros.hpp"

namespace wick::detail::inline WICK_ISA {

/// Gives a batch of newborns what they take from their origin. Either all share that, or each has a
/// placement.
class BirthPlacer {
public:
    WICK_INLINE BirthPlacer(const Origin& origin, std::size_t first) : origin_{origin}, first_{first} {}

    /// Takes them from the emitter's frame to where the emitter, or their parent, was at their birth. Returns
    /// their offsets from there, in the emitter's frame.
    WICK_INLINE Vec3s place(Work& work, Floats share_of_step) const {
        Batch<>& p = work.particle;
        p.velocity += work.launch.normal * work.launch.speed;
        if (is_placed()) {
            const Rotations turn{own3(Placements::turn), own(Placements::turn + 3)};
            p.position = turn(p.position * own(Placements::scale));
            p.velocity = turn(p.velocity * own(Placements::scale));
        }
        const Vec3s offset = p.position;
        const Vec3s scale{Vec3{origin_.to.scale}};
        p.position = p.position * scale;
        p.velocity = p.velocity * scale;
        if (const bool turning = origin_.from.rotation != origin_.to.rotation;
            turning || origin_.to.rotation != Rotation{}) {
            Rotations turn{origin_.from.rotation};
            if (turning) turn.turn_toward(Rotations{origin_.to.rotation}, share_of_step);
            p.position = turn(p.position);
            p.velocity = turn(p.velocity);
        }

        Vec3s inherited = origin_.emitter_velocity;
        if (origin_.emitter_spin != Vec3{}) inherited += wick::cross(origin_.emitter_spin, p.position);
        const Vec3 to = origin_.to.position;
        p.position += is_placed() ? own3(Placements::position)
                                  : to - (to - origin_.from.position) * (1.0f - share_of_step);
        p.velocity += (is_placed() ? own3(Placements::velocity) : origin_.added_velocity) +
                      inherited * work.launch.inherit;
        return offset;
    }

    /// Fills the columns that only some pools have.
    WICK_INLINE void store_extras(const Pass& pass, const PoolShape& shape, const Work& work,
                                  const Vec3s& offset) const {
        const std::size_t slot = work.slot;
        if (shape.has_previous) store3(pass, shape.previous_column(), slot, work.particle.position);
        if (shape.has_heading) store3(pass, shape.heading_column(), slot, work.particle.velocity);
        if (shape.has_strands)
            (is_placed() ? bits_of(own(Placements::strand)) : Uints{origin_.strand})
                .store(pass.at(shape.strand_column(), slot));
        if (shape.has_offsets) store3(pass, shape.offset_column(), slot, offset);
        if (shape.has_bursts) {
            const Rotation& q = origin_.burst_turn;
            std::size_t k = 0;
            for (const float shared : {q.x, q.y, q.z, q.w, origin_.burst_scale}) {
                own_or(Placements::turn + k, shared).store(pass.at(shape.burst_column() + k, slot));
                ++k;
            }
        }
        if (shape.has_tints) {
            for (std::size_t k = 0; k < 4; ++k)
                own_or(Placements::tint + k, origin_.tint[static_cast<int>(k)])
                    .store(pass.at(shape.tint_column() + k, slot));
            abs(own_or(Placements::scale, origin_.burst_scale)).store(pass.at(shape.tint_column() + 4, slot));
        }
    }

private:
    [[nodiscard]] WICK_INLINE bool is_placed() const { return origin_.placements != nullptr; }
    [[nodiscard]] WICK_INLINE Floats own(std::size_t column) const {
        return Floats::load(origin_.placements->at(column, first_));
    }
    [[nodiscard]] WICK_INLINE Vec3s own3(std::size_t column) const {
        return {own(column), own(column + 1), own(column + 2)};
    }
    [[nodiscard]] WICK_INLINE Floats own_or(std::size_t column, float shared) const {
        return is_placed() ? own(column) : shared;
    }

    const Origin& origin_;
    std::size_t first_;
};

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
    const std::size_t end = request.first_slot;
    const float now = layer.now();
    WICK_ASSERT(end + (births.size() + lane_count - 1) / lane_count * lane_count <=
                layer.pool().shape().first_guard());
    const float per_second = 1 / most(layer.step.dt, tiny);
    hooks.default_data(pass, end, births.size());

    std::size_t alive = 0;
    for (std::size_t i = 0; i < births.size(); i += lane_count) {
        Work work;
        work.particle = {Vec3{}, Vec3{}, 0.0f, 1.0f,
                         lane_index() + (request.first_id + static_cast<std::uint32_t>(i))};
        work.active = first_lanes(births.size() - i);
        begin_work(work, end + i);
        Nothing nothing;
        hooks.template run<Hook::spawn>(pass, work, nothing);

        Batch<>& p = work.particle;
        const Floats birth = Floats::load(births.data() + i);
        const Floats age = now - birth;
        const BirthPlacer placer{request.origin, i};
        const Vec3s offset = placer.place(work, maximum(1.0f - age * per_second, 0.0f));

        const Mask born = work.active & (p.lifespan > 0.0f) & ~is_broken(p);
        p.lifespan = select(born, minimum(p.lifespan, forever), vacant);
        p.id = lane_index() + (request.first_id + static_cast<std::uint32_t>(i));
        p.age = 0.0f;
        store3(pass, position_column, end + i, p.position);
        store3(pass, velocity_column, end + i, p.velocity);
        birth.store(pass.at(birth_column, end + i));
        p.lifespan.store(pass.at(lifespan_column, end + i));
        p.id.store(pass.at(id_column, end + i));
        placer.store_extras(pass, layer.pool().shape(), work, offset);
        alive += count_lanes(lane_bits(age + death_allowance(layer.step.dt) < p.lifespan));

        if (layer.state.records(EventType::birth))
            raise(reporter, born, EventType::birth, end + i, p, 0U, Vec3{});
        if constexpr (Hooks::may_solve)
            if (is_closed_form<Hooks>(layer) && any(born & (birth < layer.state.progress.anchor)))
                catch_up_with_anchor(hooks, layer, end + i);
    }
    return alive;
}

} // namespace wick::detail::inline WICK_ISA

#include "../restore_macros.hpp"
