#pragma once

// Joins the draw pass to the sink for each kind of record. Each function returns how many records it wrote.

#include "draw_pass.hpp"

namespace wick::detail::inline WICK_ISA {

/// The draw pass is compiled for two sinks: `CameraBillboardSink`, and any that is virtual.
template <class AnySink, class Hooks>
WICK_COLD WICK_KERNEL void draw_pass(AnySink& sink, const Hooks& hooks, const LayerView& layer,
                                     const DrawRequest& request) {
    if constexpr (std::is_abstract_v<AnySink>) {
        DrawPass{hooks, layer, request}.run(sink);
    } else {
        AnySink own = sink; // A copy, which the stores to the buffer cannot change.
        DrawPass{hooks, layer, request}.run(own);
        sink = own;
    }
}

template <class Hooks>
void draw_into(Sink& sink, const Hooks& hooks, const LayerView& layer, const DrawRequest& request) {
    hooks.for_drawing([&](const auto& quickest) { draw_pass(sink, quickest, layer, request); });
}

/// How many particles a request shows: those that are alive, and were already born at its moment.
inline std::size_t count_shown(const LayerView& layer, const DrawRequest& request) {
    const float lag = lag_at(layer.step, request.moment);
    const std::size_t end = least(request.end_slot, layer.pool().end());
    if (!(lag > 0) && request.first_slot == 0 && end == layer.pool().end()) return layer.pool().alive();
    const Pass pass{layer};
    const Floats now = layer.now();
    std::size_t count = 0;
    for (std::size_t slot = request.first_slot; slot < end; slot += lane_count)
        count +=
            count_lanes(lane_bits(alive_at(pass, slot, now) & (now - load(pass, birth_column, slot) >= lag)));
    return count;
}

template <class Hooks>
std::size_t draw_camera_billboards(const Hooks& hooks, const LayerView& layer, const DrawRequest& request,
                                   std::span<Billboard> out) {
    CameraBillboardSink sink{{out.data(), least(out.size(), count_shown(layer, request))}};
    hooks.for_drawing([&](const auto& quickest) { draw_pass(sink, quickest, layer, request); });
    return sink.writer.written();
}

template <class Hooks>
std::size_t draw(const Hooks& hooks, const LayerView& layer, const DrawRequest& request,
                 BillboardTarget target) {
    if (faces_camera(target.material)) return draw_camera_billboards(hooks, layer, request, target.out);
    target.out = target.out.first(least(target.out.size(), count_shown(layer, request)));
    BillboardSink sink{target};
    draw_into(sink, hooks, layer, request);
    return sink.written();
}

template <class Hooks>
std::size_t draw(const Hooks& hooks, const LayerView& layer, const DrawRequest& request, QuadTarget target) {
    target.out = target.out.first(least(target.out.size(), vertices_per_quad * count_shown(layer, request)));
    QuadSink sink{target};
    draw_into(sink, hooks, layer, request);
    return sink.written();
}

template <class Hooks>
std::size_t draw(const Hooks& hooks, const LayerView& layer, const DrawRequest& request,
                 const SpriteTarget& target) {
    SpriteSink sink{target};
    draw_into(sink, hooks, layer, request);
    return sink.written();
}

template <class Hooks>
std::size_t draw(const Hooks& hooks, const LayerView& layer, const DrawRequest& request,
                 const PointTarget& target) {
    PointSink sink{target};
    draw_into(sink, hooks, layer, request);
    return sink.written();
}

template <class Hooks>
Bounds find_bounds(const Hooks& hooks, const LayerView& layer, const DrawRequest& request, float stretch) {
    BoundsSink sink{stretch};
    draw_into(sink, hooks, layer, request);
    return sink.bounds();
}

} // namespace wick::detail::inline WICK_ISA
