#pragma once

#include "../fwd.hpp"
#include "../math/vec3.hpp"

namespace wick::detail {

struct LayerState;
template <class State>
struct BasicLayerRef;

/// The part of a layer that is on the GPU. Particles are born in the layer's pool as ever, and are then
/// handed over. A few of them stay in the pool as well, to show where the others are, and all do where events
/// or trails need them. The others are "away": only the times of their deaths are known here.
class Remote {
public:
    using Layer = BasicLayerRef<LayerState>;

    /// Takes its particles through a step, in which they `move` or only grow older, and reports the deaths of
    /// those that are away.
    virtual void advance(const Layer& layer, bool move) = 0;

    /// As `Program::anchor`, and before it.
    virtual void anchor(const Layer& layer) = 0;
    virtual void shift(Vec3 offset) = 0;
    virtual void clear() = 0;

    /// Takes the pool's newborns. Returns how many older particles they overwrite.
    virtual std::size_t hand_over(const Layer& layer) = 0;

    /// Null if there is nothing to draw.
    [[nodiscard]] virtual const GpuDraw* draw(const BasicLayerRef<const LayerState>& layer, const View& view,
                                              float moment) = 0;

    /// Whether it has failed, or its graphics context has been lost.
    [[nodiscard]] virtual bool is_broken() const = 0;

    virtual ~Remote() = default;
};

} // namespace wick::detail
