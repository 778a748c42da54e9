#pragma once

#include "painter.hpp"

#include "../hide_macros.hpp"

namespace wick::detail::inline WICK_ISA {

/// The hooks of a policy that is known at compile time. The kernels are written against this interface;
/// policies put together at run time have their own.
template <class P>
class CompiledHooks {
public:
    /// The same hooks, for code that seldom runs and should be small.
    using Cold = CompiledHooks;

    static constexpr bool may_step = !traits_of<P>.closed_form;
    static constexpr bool may_solve = traits_of<P>.closed_form;
    static constexpr bool may_steer = traits_of<P>.steers;

    explicit CompiledHooks(const P& policy) : policy_{policy} {}

    template <class T>
    [[nodiscard]] static constexpr std::size_t of() {
        return std::integral_constant<std::size_t, column_in<T>(DataOf<P>{})>::value;
    }

    [[nodiscard]] static constexpr bool collides() { return any_has_hook<Hook::collide, P>; }
    [[nodiscard]] static constexpr bool updates() { return any_has_hook<Hook::update, P>; }
    [[nodiscard]] static constexpr bool steers() { return may_steer; }

    /// Calls `loop` with the quickest form of the hooks that move particles.
    template <class Loop>
    WICK_INLINE auto for_stepping(const Loop& loop) const {
        return loop(*this);
    }

    static void start(LayerState& state) { start_states(state, Leaves<P>{}); }

    static void default_data(const Pass& pass, std::size_t slot, std::size_t count) {
        [&]<class... D>(List<D...>) { (store_defaults<D>(pass, of<D>(), slot, count), ...); }(DataOf<P>{});
    }

    void ask_for_births(const LayerRef& layer, Schedule& schedule) const {
        for_each_module(policy_, [&]<class M, class Index>(const M& module, Index) {
            if constexpr (has_hook<M, Hook::emit>) {
                constexpr std::uint32_t stream = stream_in<Index::value>(Leaves<P>{}, Hook::emit);
                constexpr std::size_t offset = state_offset_in<Index::value>(Leaves<P>{});
                call_emit(module, layer, schedule, stream, offset);
            }
        });
    }

    template <Hook H>
    WICK_INLINE void run(const Pass& pass, Work& work, Target<H>& target) const {
        for_each_module(policy_, [&]<class M, class Index>(const M& module, Index) WICK_LAMBDA {
            if constexpr (has_hook<M, H>) {
                constexpr std::uint32_t stream = stream_in<Index::value>(Leaves<P>{}, H);
                call<H>(module, SignatureOf<M, H>{}, *this, pass, stream + pass.fresh, work, target);
            }
        });
    }

    WICK_INLINE void shade(const LayerView& layer, Sheet& sheet) const {
        if constexpr (any_has_hook<Hook::shade, P>) shade_with(&policy_, layer, sheet);
    }

    /// `accelerate`, for a policy that is known to be in closed form.
    WICK_INLINE void add_steady_forces(const Pass& pass, Work& work, BatchForces& forces) const {
        run<Hook::accelerate>(pass, work, forces);
    }

private:
    /// Told that the stores cannot change the policy, the compiler loads its fields before the loop.
    WICK_COLD WICK_KERNEL static void shade_with(const P* __restrict policy, const LayerView& layer,
                                                 Sheet& sheet) {
        const Pass pass{layer};
        const CompiledHooks hooks{*policy};
        shade_each(sheet, traits_of<P>.shading, [&](Work& work, BatchSprite& sprite) WICK_LAMBDA {
            // No hook has run yet. Saying so spares the loads, and the first products.
            sprite = {copy_of(work.particle.position),
                      copy_of(work.particle.velocity),
                      {1.0f, 1.0f},
                      {1.0f, 1.0f, 1.0f, 1.0f},
                      0.0f,
                      0U};
            hooks.template run<Hook::shade>(pass, work, sprite);
        });
    }

    const P& policy_;
};

} // namespace wick::detail::inline WICK_ISA

#include "../restore_macros.hpp"
