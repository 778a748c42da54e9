#pragma once

#include "../core/emit_context.hpp"
#include "layer_state.hpp"

#include <span>

namespace wick::detail {

/// Where a group of newborns start, in the space of the particles, and what they capture.
struct Origin {
    Transform from{}; ///< At the start of the step.
    Transform to{};   ///< At its end.
    Vec3 emitter_velocity{};
    Vec3 added_velocity{};
    glm::vec4 tint{1, 1, 1, 1};
    float size = 1;
    std::uint32_t strand = 0;
};

struct SpawnRequest {
    std::span<const float> times; ///< Of the births. A whole batch must be readable from each.
    const Origin& origin;
    std::size_t first_slot;
    std::uint32_t first_id;
};

/// Which particles to take through a step: those from `first_slot` up to the pool's end.
struct AdvanceRequest {
    std::size_t first_slot = 0;
    bool newborn = false; ///< They run from their births, and not from the start of the step.
};

/// The kernels of one policy. Behind it, the logic of a step is compiled once for all policies and
/// instruction sets, and sees no lanes and no hooks. Each call covers many particles, so that being virtual
/// costs nothing. No kernel changes the pool's occupancy but `compact`.
class Stepper {
public:
    virtual void ask_for_births(LayerState& state, const EmitInputs& inputs, Schedule& schedule) const = 0;

    /// Runs `spawn` for one particle at each birth time, and stores them. Returns how many would still be
    /// alive at the end of the step.
    virtual std::size_t spawn(const LayerRef& layer, const SpawnRequest& request) const = 0;

    /// Takes particles through the step, and reports the dead. Returns how many of them are alive.
    virtual std::size_t advance(const LayerRef& layer, AdvanceRequest request) const = 0;

    /// Closes the gaps left by the dead.
    virtual void compact(const LayerRef& layer) const = 0;

    /// The colour of the particle that is in `slot`, were its state `particle`.
    [[nodiscard]] virtual glm::vec4 color(const LayerView& layer, std::size_t slot,
                                          const Particle<>& particle) const = 0;

    virtual ~Stepper() = default;
};

} // namespace wick::detail
