#pragma once

// Looks ahead at particles that are about to be taken through a step, for the points of their trails.

#include "draw_pass.hpp"
#include "step_pass.hpp"

namespace wick::detail {

struct PreviewRequest {
    std::size_t first_slot;
    std::span<const float>
        ages; ///< Within the step, one for each slot. A whole batch must be readable from each.
    bool newborn;
};

/// One particle as it would be drawn, in its own space and without the instance's tint.
struct Preview {
    Vec3 position;
    glm::vec4 color;
    bool is_alive;
};

inline namespace WICK_ISA {

/// It stores nothing in the pool.
template <class Hooks>
void preview(const Hooks& hooks, const Reporter& reporter, const PreviewRequest& request,
             std::span<Preview> out) {
    const LayerView layer = reporter.layer;
    for (std::size_t first = 0; first < request.ages.size(); first += lane_count) {
        const std::size_t count = least(request.ages.size() - first, lane_count);
        const Floats ages = Floats::load(&request.ages[first]);
        Work work{};
        work.slot = request.first_slot + first;
        work.active = first_lanes(count);
        if (is_closed_form<Hooks>(layer))
            work.particle = solve_at(hooks, layer, work.slot, work.active, ages);
        else if constexpr (Hooks::may_step)
            work.particle = StepPass<typename Hooks::Cold>::move_with_contacts(
                                hooks, reporter, request.newborn, work.slot, ages)
                                .work.particle;
        const unsigned alive =
            lane_bits((work.particle.age < work.particle.lifespan) & ~is_broken(work.particle));
        const BatchSprite sprite = shade_alone(HookPainter{hooks}, layer, work);
        for (std::size_t i = 0; i < count; ++i)
            out[first + i] = {lane(sprite.position, i), lane(sprite.color, i), (alive >> i & 1U) != 0};
    }
}

} // namespace WICK_ISA
} // namespace wick::detail
