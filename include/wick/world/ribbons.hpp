#pragma once

// Finds the points and heads of a ribbon layer's strips. output/ribbon.hpp joins them.

#include "../output/ribbon.hpp"
#include "running_effect.hpp"

namespace wick::detail {

/// Calls `visit(sprite, slot)` for each particle of a layer, through a buffer on the stack.
template <std::invocable<const Sprite&, std::size_t> Visit>
void for_each_sprite(const RunningEffect& effect, std::size_t index, float moment, const Visit& visit) {
    constexpr std::size_t at_once = 8 * widest_batch;
    std::array<Sprite, at_once> sprites;
    std::array<std::uint32_t, at_once> in_slot;
    const LayerView layer = effect.layer(index);
    for (std::size_t first = 0; first < layer.pool().end(); first += at_once) {
        const std::size_t count = effect.program(index).draw(
            layer, {.moment = moment, .first_slot = first, .end_slot = first + at_once},
            SpriteTarget{sprites, in_slot.data()});
        for (std::size_t i = 0; i < count; ++i) visit(sprites[i], in_slot[i]);
    }
}

/// Calls `visit(strand, position)` for the source of each strand of a ribbon layer that is still growing.
template <std::invocable<std::uint32_t, Vec3> Visit>
void for_each_source(const RunningEffect& effect, std::size_t index, float moment, const Visit& visit) {
    const LayerView ribbon = effect.layer(index);
    const Step& step = ribbon.step;
    const bool flows =
        ribbon.state.progress.flows_until + flow_slack >= step.end && ribbon.instance.rate_scale > 0;
    if (ribbon.emitting() && flows) visit(own_strand(ribbon), place_shown(step, moment).position);

    std::size_t last_parent = SIZE_MAX; // Trails of one parent are listed together, and share their strips.
    for (const Feed<Trail>& feed : effect.plan->plans[index].trails) {
        if (std::exchange(last_parent, feed.parent) == feed.parent) continue;
        const LayerView parent = effect.layer(feed.parent);
        for_each_sprite(effect, feed.parent, moment, [&](const Sprite& s, std::size_t slot) {
            visit(strand_behind(s.id, parent.pool().strand_at(slot), feed.parent, parent, ribbon.state.space),
                  s.position);
        });
    }
}

/// From its source to where a point would be born now, if it had the offset of the one in `slot`.
inline Vec3 head_offset(const Pool& pool, std::size_t slot, const Transform& emitter) {
    return to_world_vector(emitter, pool.vector_at(pool.shape().offset_column(), slot));
}

/// Calls `put` with each segment of a ribbon layer. There is at most one for each particle, and `memory` must
/// have room for them all.
template <std::invocable<const RibbonSegment&> Put>
void for_each_segment(const RunningEffect& effect, std::size_t index, float moment,
                      const RibbonMemory& memory, const View& view, const Put& put) {
    const LayerView layer = effect.layer(index);
    const std::size_t count = effect.program(index).draw(
        layer, {.moment = moment}, SpriteTarget{{memory.sprites, layer.pool().alive()}, memory.in_slot});
    for (std::uint32_t i = 0; i < count; ++i)
        memory.entries[i] = {layer.pool().strand_at(memory.in_slot[i]), i};
    const Strands sorted{memory, count};
    const Transform emitter = place_shown(layer.step, moment);
    for_each_source(effect, index, moment, [&](std::uint32_t strand, Vec3 source) {
        if (const std::optional<std::uint32_t> newest = sorted.newest_of(strand))
            memory.heads[*newest] = {source + head_offset(layer.pool(), memory.in_slot[*newest], emitter),
                                     true};
    });
    sorted.join(Camera{view}, put);
}

inline Bounds ribbon_bounds(const RunningEffect& effect, std::size_t index, float moment) {
    const LayerView layer = effect.layer(index);
    const Transform emitter = place_shown(layer.step, moment);
    Bounds box;
    Bounds offsets;
    float widest = 0;
    for_each_sprite(effect, index, moment, [&](const Sprite& s, std::size_t slot) {
        const Vec3 offset = head_offset(layer.pool(), slot, emitter);
        box.add({s.position, s.position});
        offsets.add({offset, offset});
        widest = most(widest, std::abs(s.size.x));
    });
    if (box.empty()) return box;
    for_each_source(effect, index, moment, [&](std::uint32_t /*strand*/, Vec3 source) {
        box.add({source + offsets.min, source + offsets.max});
    });
    // The corner of a right-angled turn reaches furthest: half the width times the root of 2, rounded up.
    constexpr float corner = 0.7072f;
    const float reach = mul(widest, corner);
    return {box.min - reach, box.max + reach};
}

} // namespace wick::detail
