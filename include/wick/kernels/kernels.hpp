#pragma once

#include "draw_pass.hpp"
#include "spawn_pass.hpp"
#include "step_pass.hpp"

namespace wick::detail::inline WICK_ISA {

/// Implements `Base`, which is `Stepper` or extends it, for one set of hooks.
template <class Hooks, class Base = Stepper>
class Kernels : public Base {
public:
    explicit Kernels(Hooks hooks) : hooks_{hooks} {}

    void ask_for_births(const LayerRef& layer, Schedule& schedule) const final {
        hooks_.ask_for_births(layer, schedule);
    }

    void compact(const LayerRef& layer) const final { compact_pool(layer); }

    WICK_KERNEL std::size_t spawn(const LayerRef& layer, const SpawnRequest& request) const final {
        return spawn_pass(hooks_, *this, layer, request);
    }

    void draft(const LayerRef& layer) const final {
        const float now = layer.now();
        detail::draft(layer.state.drafts, hooks_, layer, layer.pool().end(), layer.state.progress.next_id,
                      {&now, 1});
    }

    std::size_t advance(const LayerRef& layer, const AdvanceRequest& request) const final {
        if constexpr (Hooks::may_solve)
            if (is_closed_form<Hooks>(layer))
                return layer.state.only_ages ? count_alive(layer, request.first_slot)
                                             : retire(hooks_, {layer, *this}, request.first_slot);
        if constexpr (Hooks::may_step)
            return hooks_.for_stepping(
                [&](const auto& hooks) { return step_pass(hooks, {layer, *this}, request); });
        else
            return 0;
    }

    [[nodiscard]] glm::vec4 color(const LayerView& layer, std::size_t slot, const Particle<>& p) const final {
        Work work;
        work.particle = {Vec3{p.position}, Vec3{p.velocity}, p.age, p.lifespan, p.id};
        work.active = first_lanes(1);
        work.slot = slot;
        return lane(shade_alone(HookPainter{hooks_}, layer, work).color, 0);
    }

protected:
    [[nodiscard]] const Hooks& hooks() const { return hooks_; }

private:
    Hooks hooks_;
};

} // namespace wick::detail::inline WICK_ISA
