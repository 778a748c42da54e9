#pragma once

#include "../simulation/sifting.hpp"
#include "closed_form.hpp"
#include "placing.hpp"

#include "../hide_macros.hpp"

namespace wick::detail::inline WICK_ISA {

/// A closed-form particle born before the anchor must be stored as of the anchor, like all the others.
template <class Hooks>
WICK_COLD void catch_up_with_anchor(const Hooks& hooks, const LayerView& layer, std::size_t slot) {
    const Pass pass{layer};
    const Floats late = maximum(layer.state.progress.anchor - load(pass, birth_column, slot), 0.0f);
    const Mask born = load(pass, lifespan_column, slot) > 0.0f;
    if (!any(born & (late > 0.0f))) return;
    Work work;
    load_work(work, pass, slot, layer.now());
    work.active = born;
    work.particle.age = work.dt = keep(born, late);
    solve(typename Hooks::Cold{hooks}, pass, work);
    store3(pass, position_column, slot, work.particle.position);
    store3(pass, velocity_column, slot, work.particle.velocity);
}

WICK_INLINE void store_drafts(Drafts& drafts, std::uint32_t id, const Work& work) {
    drafts.first_id = id;
    drafts.count = lane_count;
    const Batch<>& p = work.particle;
    const auto store = [&](auto... rows) WICK_LAMBDA {
        std::size_t row = 0;
        (rows.store(drafts.at(row++, id)), ...);
    };
    const Floats lifespan = select(p.lifespan > 0.0f, minimum(p.lifespan, forever), vacant);
    store(p.position.x, p.position.y, p.position.z, p.velocity.x, p.velocity.y, p.velocity.z, lifespan,
          work.launch.inherit);
}

/// Runs the `spawn` hooks on a batch whose first lanes are born at `times`, and leaves it in the emitter's
/// frame.
template <class Hooks>
WICK_COLD WICK_KERNEL void draft(Drafts& drafts, const Hooks& hooks, const LayerView& layer, std::size_t slot,
                                 std::uint32_t id, std::span<const float> times) {
    Work work;
    work.particle = {Vec3{}, Vec3{}, 0.0f, 1.0f, lane_index() + id};
    work.active = first_lanes(times.size());
    begin_work(work, slot);
    // A trial birth stands for those of any time.
    if (!layer.state.traits.spawns_by_id)
        work.early =
            slot >= layer.pool().shape().first_scratch() ? forever : layer.now() - Floats::load(times.data());
    Nothing nothing;
    hooks.template run<Hook::spawn>(Pass{layer}, work, nothing);
    work.particle.velocity += work.launch.normal * work.launch.speed;
    store_drafts(drafts, id, work);
    if (!layer.state.traits.spawns_by_id) drafts.forget();
}

/// What some layers do to newborns once they are placed. `lasting` is how many outlast the step, and it
/// returns how many still do.
template <class Hooks>
WICK_COLD WICK_KERNEL std::size_t finish_births(const Hooks& hooks, const Stepper& stepper,
                                                const LayerRef& layer, const SpawnRequest& request,
                                                std::size_t lasting) {
    LayerState& state = layer.state;
    const std::size_t births = request.times.size();
    if (request.origin.is_sifted()) lasting = sift_births(layer, request);
    if constexpr (Hooks::may_steer)
        for (std::size_t i = 0; i < births && hooks.steers(); i += lane_count)
            join_course(hooks, layer, request.first_slot + i);
    for (std::size_t i = 0; i < births && state.records(EventType::birth); i += lane_count)
        BirthBatch{state, request, i}.report({layer, stepper});
    if constexpr (Hooks::may_solve)
        for (std::size_t i = 0; i < births && state.progress.has_anchor() && is_closed_form<Hooks>(layer);
             i += lane_count)
            catch_up_with_anchor(hooks, layer, request.first_slot + i);
    return lasting;
}

/// See `Stepper::spawn`.
template <class Hooks>
WICK_INLINE std::size_t spawn_pass(const Hooks& hooks, const Stepper& stepper, const LayerRef& layer,
                                   const SpawnRequest& request) {
    LayerState& state = layer.state;
    const std::size_t births = request.times.size();
    WICK_ASSERT(request.first_slot + (births + lane_count - 1) / lane_count * lane_count <=
                state.pool.shape().first_guard());
    state.pool.forget_laid();
    if (state.traits.data_words > 0) hooks.default_data(Pass{layer}, request.first_slot, births);
    std::size_t lasting = 0;
    for (std::size_t i = 0; i < births; i += lane_count) {
        const std::uint32_t id = request.first_id + static_cast<std::uint32_t>(i);
        const std::size_t count = least(births - i, lane_count);
        if (!state.drafts.holds(id, count))
            draft(state.drafts, hooks, layer, request.first_slot + i, id, request.times.subspan(i, count));
        lasting += place_births(layer, request, i);
        if (state.pool.has_extras() || state.traits.sets_out()) store_extras(layer, request, i);
    }
    if (state.places_only() && !request.origin.is_sifted()) return lasting;
    return finish_births(hooks, stepper, layer, request, lasting);
}

} // namespace wick::detail::inline WICK_ISA

#include "../restore_macros.hpp"
