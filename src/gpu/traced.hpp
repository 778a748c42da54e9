#pragma once

// The engine's own kernels, compiled with traced lanes. Each records on the current tape what they do to the
// one particle of a layer, whose words are the shader's inputs. Nothing here holds a lane.

#include <wick/description/hook_calls.hpp>
#include <wick/gpu/traced_module.hpp>

namespace wick::detail {

/// The words of a record: the pool's columns, and then the epoch that its birth time counts from.
inline std::uint32_t record_words(const PoolShape& shape) {
    return static_cast<std::uint32_t>(shape.columns() + 1);
}

[[nodiscard]] std::vector<TracedModule> trace_stock_modules();

void trace_sprite(const HookCalls& calls, const LayerRef& layer, const Material& material, const View& view,
                  float moment);
void trace_step(const HookCalls& calls, const LayerRef& layer, const Stepper& stepper);
void trace_anchor(const HookCalls& calls, const LayerRef& layer);
void trace_shift(const PoolShape& shape, Vec3 offset);

/// From records without the columns for a burst's tint to those of `shape`, which has them.
void trace_tints(const PoolShape& shape);

} // namespace wick::detail
