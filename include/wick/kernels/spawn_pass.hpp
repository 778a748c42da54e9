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
        if (is_placed()) {
            const Rotations turn{own3(Placements::turn), own(Placements::turn + 3)};
            p.position = turn(p.position * own(Placements::scale));
            p.velocity = turn(p.velocity * own(Placements::scale));
        }
        Vec3s offset = copy_of(p.position);
        Vec3s scale{Vec3{origin_.to.scale}};
        p.position = p.position * scale;
        p.velocity = p.velocity * scale;
        if (const bool turning = !same_bits(origin_.from.rotation, origin_.to.rotation);
            turning || !same_bits(origin_.to.rotation, Rotation{})) {
            Rotations turn{origin_.from.rotation};
            if (turning) turn.turn_toward(Rotations{origin_.to.rotation}, share_of_step);
            p.position = turn(p.position);
            p.velocity = turn(p.velocity);
        }

        Vec3s inherited = origin_.emitter_velocity;
        if (!same_bits(origin_.emitter_spin, Vec3{}))
            inherited += wick::cross(origin_.emitter_spin, p.position);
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

WICK_INLINE void store_drafts(Drafts& drafts, std::uint32_t id, const Work& work) {
    drafts.first_id = id;
    drafts.count = lane_count;
    const Batch<>& p = work.particle;
    const auto store = [&](auto... rows) WICK_LAMBDA {
        std::size_t row = 0;
        (rows.store(drafts.at(row++, id)), ...);
    };
    store(p.position.x, p.position.y, p.position.z, p.velocity.x, p.velocity.y, p.velocity.z, p.lifespan,
          work.launch.inherit);
}

WICK_INLINE void load_drafts(Drafts& drafts, std::uint32_t id, Work& work) {
    const auto row = [&](std::size_t index) WICK_LAMBDA { return Floats::load(drafts.at(index, id)); };
    work.particle.position = {row(Drafts::position), row(Drafts::position + 1), row(Drafts::position + 2)};
    work.particle.velocity = {row(Drafts::velocity), row(Drafts::velocity + 1), row(Drafts::velocity + 2)};
    work.particle.lifespan = row(Drafts::lifespan);
    work.launch.inherit = row(Drafts::inherit);
}

/// Runs the `spawn` hooks on a batch whose first `count` lanes are wanted, and leaves it in the emitter's
/// frame.
template <class Hooks>
WICK_COLD WICK_KERNEL void draft(Drafts& drafts, const Hooks& hooks, const LayerView& layer, std::size_t slot,
                                 std::uint32_t id, std::size_t count) {
    Work work;
    work.particle = {Vec3{}, Vec3{}, 0.0f, 1.0f, lane_index() + id};
    work.active = first_lanes(count);
    begin_work(work, slot);
    Nothing nothing;
    hooks.template run<Hook::spawn>(Pass{layer}, work, nothing);
    work.particle.velocity += work.launch.normal * work.launch.speed;
    store_drafts(drafts, id, work);
    if (!layer.state.traits.spawns_by_id) drafts.forget();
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
        const std::uint32_t id = request.first_id + static_cast<std::uint32_t>(i);
        const std::size_t count = least(births.size() - i, lane_count);
        Drafts& drafts = reporter.layer.state.drafts;
        if (!drafts.holds(id, count)) draft(drafts, hooks, layer, end + i, id, count);
        Work work;
        work.slot = end + i;
        load_drafts(drafts, id, work);

        Batch<>& p = work.particle;
        const Floats birth = Floats::load(births.data() + i);
        const Floats age = now - birth;
        const BirthPlacer placer{request.origin, i};
        Vec3s offset = placer.place(work, maximum(1.0f - age * per_second, 0.0f));

        const Mask born = first_lanes(count) & (p.lifespan > 0.0f) & ~is_broken(p);
        p.lifespan = select(born, minimum(p.lifespan, forever), vacant);
        p.id = lane_index() + id;
        p.age = 0.0f;
        store3(pass, position_column, end + i, p.position);
        store3(pass, velocity_column, end + i, p.velocity);
        store3(pass, birth_column, end + i, {birth, p.lifespan, from_bits(p.id)});
        if (layer.pool().has_extras()) placer.store_extras(pass, layer.pool().shape(), work, offset);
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
