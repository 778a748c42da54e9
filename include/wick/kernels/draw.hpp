#pragma once

// Joins the draw pass to the sink for each kind of record. Each function returns how many records it wrote.

#include "draw_pass.hpp"

namespace wick::detail::inline WICK_ISA {

/// The draw pass is compiled for two sinks: `CameraBillboardSink`, and any that is virtual.
template <DrawScope Scope, class AnySink, class Hooks>
WICK_COLD WICK_KERNEL void draw_pass(AnySink& sink, const Hooks& hooks, const LayerView& layer,
                                     const DrawRequest& request, const CommonForces& common) {
    if constexpr (std::is_abstract_v<AnySink>) {
        DrawPass<Scope, Hooks>{hooks, layer, request, common}.run(sink);
    } else {
        AnySink own = sink; // A copy, which the stores to the buffer cannot change.
        DrawPass<Scope, Hooks>{hooks, layer, request, common}.run(own);
        sink = own;
    }
}

template <class AnySink, class Hooks>
WICK_KERNEL void draw_into(AnySink& sink, const Hooks& hooks, const LayerView& layer,
                           const DrawRequest& request) {
    hooks.for_drawing([&]<class Quickest>(const Quickest& quickest) {
        const CommonForces common{quickest, layer};
        if constexpr (is_optimised && Quickest::in_registers && !std::is_abstract_v<AnySink>) {
            const bool plain = is_plain(layer, request, common);
            if constexpr (Hooks::may_solve)
                if (plain && common.exist)
                    return draw_pass<DrawScope::plain_solved>(sink, quickest, layer, request, common);
            if constexpr (Hooks::may_step)
                if (plain) return draw_pass<DrawScope::plain_stepped>(sink, quickest, layer, request, common);
        }
        draw_pass<DrawScope::any>(sink, quickest, layer, request, common);
    });
}

/// How many particles are shown at a moment: those that are alive, and were already born then.
inline std::size_t count_shown(const LayerView& layer, float moment) {
    const float lag = lag_at(layer.step, moment);
    if (!(lag > 0)) return layer.pool().alive();
    const Pass pass{layer};
    const Floats now = layer.now();
    std::size_t count = 0;
    for (std::size_t slot = 0; slot < layer.pool().end(); slot += lane_count)
        count +=
            count_lanes(lane_bits(alive_at(pass, slot, now) & (now - load(pass, birth_column, slot) >= lag)));
    return count;
}

/// The rest of `out` may be scribbled on.
template <class Hooks>
std::size_t draw_camera_billboards(const Hooks& hooks, const LayerView& layer, const DrawRequest& request,
                                   std::span<Billboard> out) {
    CameraBillboardSink sink{{out.data(), out.size()}};
    draw_into(sink, hooks, layer, request);
    return sink.writer.written();
}

template <class Hooks>
std::size_t draw(const Hooks& hooks, const LayerView& layer, const DrawRequest& request,
                 const BillboardTarget& target) {
    if (faces_camera(target.material)) return draw_camera_billboards(hooks, layer, request, target.out);
    BillboardSink sink{target};
    draw_into<Sink>(sink, hooks, layer, request);
    return sink.written();
}

template <class Hooks>
std::size_t draw(const Hooks& hooks, const LayerView& layer, const DrawRequest& request,
                 const QuadTarget& target) {
    QuadSink sink{target};
    draw_into<Sink>(sink, hooks, layer, request);
    return sink.written();
}

template <class Hooks>
std::size_t draw(const Hooks& hooks, const LayerView& layer, const DrawRequest& request,
                 const SpriteTarget& target) {
    SpriteSink sink{target};
    draw_into<Sink>(sink, hooks, layer, request);
    return sink.written();
}

template <class Hooks>
std::size_t draw(const Hooks& hooks, const LayerView& layer, const DrawRequest& request,
                 const PointTarget& target) {
    PointSink sink{target};
    draw_into<Sink>(sink, hooks, layer, request);
    return sink.written();
}

template <class Hooks>
Bounds find_bounds(const Hooks& hooks, const LayerView& layer, const DrawRequest& request, float stretch) {
    BoundsSink sink{stretch};
    draw_into<Sink>(sink, hooks, layer, request);
    return sink.bounds();
}

} // namespace wick::detail::inline WICK_ISA
