#pragma once

#include "../fwd.hpp"
#include "../math/vec3.hpp"
#include "type_name.hpp"

#include <array>

#include "../hide_macros.hpp"

namespace wick {

/// How a force or a collider is added to a world.
struct InfluenceOptions {
    Vec3 position{};          ///< The module's own places count from here.
    int channel = 0;          ///< It reaches the layers whose `WorldForces` or `WorldColliders` has the same.
    float duration = forever; ///< Seconds on the world's clock, after which it removes itself.
};

namespace detail {

struct HookInputs;

/// A batch as rows, each `widest_batch` long. Of those, the first `lanes` count.
struct ForeignBatch {
    const float* seen = nullptr;
    float* target = nullptr;
    std::size_t lanes = 0;
    float particle_radius = 0;
    bool has_rebounded = false; ///< As in `Contacts`.
};

using InfluenceHook = void (*)(const void* module, const HookInputs& inputs, std::uint32_t stream,
                               const ForeignBatch& batch);

/// A module with its type erased. It is plain data, so changing one allocates nothing and a snapshot can copy
/// it.
struct ErasedInfluence {
    static constexpr std::size_t most_bytes = 128;

    alignas(16) std::array<std::byte, most_bytes> module{};
    InfluenceHook accelerate = nullptr;
    InfluenceHook collide = nullptr;
    TypeKey type{};
    std::string_view name{}; ///< In C++.
};

/// kernels/influence_kernels.hpp defines it.
template <class Module, class Isa>
struct InfluenceKernels;

} // namespace detail
} // namespace wick

#include "../restore_macros.hpp"
