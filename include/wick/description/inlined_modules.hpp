#pragma once

// The stock modules whose hooks are compiled into the loops of a run-time policy. Being listed changes no
// result, only speed, so a list holds the small hooks that run for every particle in every step.

#include "../kernels/call.hpp"
#include "../modules/colliders.hpp"
#include "../modules/forces.hpp"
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

} // namespace WICK_ISA
} // namespace wick::detail
