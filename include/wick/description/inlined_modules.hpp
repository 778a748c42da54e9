#pragma once

// The stock modules whose hooks are compiled into the loops of a run-time policy. Being listed changes no
// result, only speed, so a list holds the small hooks that run for every particle in every step.

#include "../kernels/call.hpp"
#include "../kernels/painter.hpp"
#include "../modules/colliders.hpp"
#include "../modules/forces.hpp"
#include "../modules/looks.hpp"
#include "../modules/regions.hpp"

namespace wick::detail {

/// They come first among the forces, so that one place serves for both lists.
using SteadyModules = List<ConstantForce, Drag, Wind>;

template <Hook H>
constexpr auto inlined_modules() {
    if constexpr (H == Hook::accelerate)
        return decltype(SteadyModules{} + List<Attractor, Vortex, CurlNoise>{}){};
    else if constexpr (H == Hook::collide)
        return List<PlaneCollider>{};
    else if constexpr (H == Hook::update)
        return List<SpeedLimit, KillBox, KillSphere, Wrap>{};
    else
        return List<>{};
}

template <Hook H>
using InlinedModules = decltype(inlined_modules<H>());

inline constexpr std::uint32_t not_inlined = UINT32_MAX;

/// A type's place in the list for a hook, or `not_inlined`.
inline std::uint32_t find_inlined(Hook hook, TypeKey type) {
    const auto place_in = [type]<class... M>(List<M...> /*list*/) {
        std::uint32_t place = 0;
        return ((type == type_key<M> || (++place, false)) || ...) ? place : not_inlined;
    };
    switch (hook) {
    case Hook::accelerate: return place_in(InlinedModules<Hook::accelerate>{});
    case Hook::collide: return place_in(InlinedModules<Hook::collide>{});
    case Hook::update: return place_in(InlinedModules<Hook::update>{});

    default: return not_inlined;
    }
}

inline namespace WICK_ISA {

/// Runs the hook of the module that is at `place` in a list.
template <Hook H, class... M>
WICK_INLINE void call_inlined(List<M...> /*list*/, std::uint32_t place, const void* module, const Pass& pass,
                              std::uint32_t stream, Work& work, Target<H>& target) {
    [&]<std::uint32_t... Place>(std::integer_sequence<std::uint32_t, Place...>) WICK_LAMBDA {
        static_cast<void>((((place == Place || Place + 1 == sizeof...(M)) &&
                            (call<H>(*static_cast<const M*>(module), SignatureOf<M, H>{}, Nothing{}, pass,
                                     stream, work, target),
                             true)) ||
                           ...));
    }(std::make_integer_sequence<std::uint32_t, sizeof...(M)>{});
}

/// Runs two looks in one loop, which then finds each particle's `life` once.
template <class First, class Second>
WICK_COLD WICK_KERNEL void shade_together(const void* __restrict first, const void* __restrict second,
                                          const LayerView& layer, Sheet& sheet) {
    constexpr Shading shading = shading_of<First> | shading_of<Second>;
    static_assert(!shading.reads_id, "they are given no random streams");
    const Pass pass{layer};
    shade_each(sheet, shading, [&](Work& work, BatchSprite& sprite) WICK_LAMBDA {
        call_inlined<Hook::shade>(List<First>{}, 0, first, pass, 0, work, sprite);
        call_inlined<Hook::shade>(List<Second>{}, 0, second, pass, 0, work, sprite);
    });
}

} // namespace WICK_ISA
} // namespace wick::detail
