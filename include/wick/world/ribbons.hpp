#pragma once

// Finds the points and heads of a ribbon layer's strips. output/ribbon.hpp joins them.

#include "../output/ribbon.hpp"
#include "running_effect.hpp"

namespace wick::detail {

/// Calls `visit(strand, position)` for the source of each strand of a ribbon layer that is still growing.
template <std::invocable<std::uint32_t, glm::vec3> Visit>
void for_each_source(const RunningEffect& effect, std::size_t index, float moment, const Visit& visit) {
    const InstanceState& instance = effect.instance;
    if (effect.layer(index).emitting() && instance.rate_scale > 0)
        visit(instance.teleports, place_shown(instance.step, moment).position);
    for (const Feed<Trail>& feed : effect.plan->plans[index].trails) {
        const LayerView parent = effect.layer(feed.parent);
        for_each_sprite(effect.program(feed.parent), parent, moment, [&](const Sprite& s) {
            visit(strand_behind(s.id, feed.parent, parent), s.position);
        });
    }
}

/// Calls `put` with each segment of a ribbon layer. There is at most one for each particle, and `memory` must
/// have room for them all.
template <std::invocable<const RibbonSegment&> Put>
void for_each_segment(const RunningEffect& effect, std::size_t index, float moment,
                      const RibbonMemory& memory, const View& view, const Put& put) {
    const LayerView layer = effect.layer(index);
    const std::size_t count = effect.program(index).draw(
        layer, {.moment = moment}, SpriteTarget{{memory.sprites, layer.pool().alive()}, memory.in_slot});
    const float* strands = layer.pool().column(layer.pool().shape().strand_column());
    for (std::uint32_t i = 0; i < count; ++i)
        memory.entries[i] = {read<std::uint32_t>(strands + memory.in_slot[i]), i};
    const Strands sorted{memory, count};
    for_each_source(effect, index, moment, [&](std::uint32_t strand, const glm::vec3& position) {
        if (const std::optional<std::uint32_t> newest = sorted.newest_of(strand))
            memory.heads[*newest] = {position, true};
    });
    sorted.join(Camera{view}, put);
}

inline Bounds ribbon_bounds(const RunningEffect& effect, std::size_t index, float moment) {
    Bounds box;
    float widest = 0;
    for_each_sprite(effect.program(index), effect.layer(index), moment, [&](const Sprite& s) {
        box.add({s.position, s.position});
        widest = most(widest, std::abs(s.size.x));
    });
    if (box.empty()) return box;
    for_each_source(effect, index, moment,
                    [&](std::uint32_t /*strand*/, const glm::vec3& at) { box.add({at, at}); });
    // The corner of a right-angled turn reaches furthest: half the width times the root of 2, rounded up.
    constexpr float corner = 0.7072f;
    const float reach = mul(widest, corner);
    return {box.min - reach, box.max + reach};
}

} // namespace wick::detail
