#pragma once

#include "billboard_pass.hpp"
#include "fused_pass.hpp"
#include "sinks.hpp"
#include "spawn_pass.hpp"

namespace wick::detail::inline WICK_ISA {

/// Implements `Base`, which is `Stepper` or extends it, for one set of hooks.
template <class Hooks, class Base = Stepper>
class Kernels : public Base {
public:
    explicit Kernels(Hooks hooks) : hooks_{hooks} {}

    void emit(Simulation& sim, Schedule& schedule) const final { hooks_.emit(sim, schedule); }
    void compact(Simulation& sim) const final { compact_pool(sim); }

    WICK_KERNEL std::size_t spawn(Simulation& sim, std::span<const float> births,
                                  const Origin& origin) const final {
        return spawn_pass(hooks_, {sim, *this}, births, origin);
    }

    WICK_KERNEL std::size_t advance(Simulation& sim, std::size_t first,
                                    [[maybe_unused]] bool newborn) const final {
        const Reporter reporter{sim, *this};
        if constexpr (Hooks::may_solve)
            if (is_closed_form<Hooks>(sim)) return retire(hooks_, reporter, first);
        if constexpr (Hooks::may_step)
            return FusedPass{hooks_, reporter, newborn}.run(first);
        else
            return 0;
    }

    [[nodiscard]] glm::vec4 color(const Simulation& sim, std::size_t slot, const Particle<>& p) const final {
        const Stage stage{sim};
        Work work;
        // A killed particle's lifespan is its age, which may be 0.
        work.particle = {Vec3{p.position}, Vec3{p.velocity}, p.age, most(p.lifespan, 1e-30f), p.id};
        work.active = lane_index() == Uints{0};
        begin_work(work, slot);
        BatchSprite sprite = plain_sprite(work.particle);
        hooks_.template run<Hook::shade>(stage, &work, &sprite, 1);
        apply_looks(sprite, stage, slot);
        return lane(sprite.color, 0);
    }

protected:
    [[nodiscard]] const Hooks& hooks() const { return hooks_; }

private:
    Hooks hooks_;
};

} // namespace wick::detail::inline WICK_ISA
