#pragma once

// Finds the points and heads of a ribbon layer's strips. output/ribbon.hpp joins them.

#include "../output/radix_sort.hpp"
#include "../output/ribbon.hpp"
#include "running_effect.hpp"

namespace wick::detail {

/// Calls `visit(sheet, i)` for each particle that a layer shows.
template <std::invocable<const Sheet&, std::size_t> Visit>
void for_each_shown(const RunningEffect& effect, std::size_t index, float moment, Needs wanted,
                    const Visit& visit) {
    struct Visitor {
        Needs wanted;
        const Visit& visit;

        [[nodiscard]] Needs needs() const { return wanted; }

        [[nodiscard]] bool take(const Sheet& sheet) const {
            sheet.for_each_shown([&](std::size_t i) { visit(sheet, i); });
            return true;
        }
    } visitor{wanted, visit};
    draw(effect.painter(index), effect.layer(index), {.moment = moment}, visitor);
}

/// Calls `visit(strand, position)` for the source of each strand of a ribbon layer that is still growing.
template <std::invocable<std::uint32_t, Vec3> Visit>
void for_each_source(const RunningEffect& effect, std::size_t index, float moment, const Visit& visit) {
    const LayerView ribbon = effect.layer(index);
    const Step& step = ribbon.step;
    const bool flows = ribbon.state.progress.flows_until + flow_slack >= step.end && ribbon.rate_scale() > 0;
    if (ribbon.emitting() && flows) visit(own_strand(ribbon), place_shown(step, moment).position);

    std::size_t last_parent = SIZE_MAX; // Trails of one parent are listed together, and share their strips.
    for (const Feed<Trail>& feed : effect.plan->plans[index].trails) {
        if (std::exchange(last_parent, feed.parent) == feed.parent) continue;
        const LayerView parent = effect.layer(feed.parent);
        for_each_shown(effect, feed.parent, moment, {.looks = false}, [&](const Sheet& sheet, std::size_t i) {
            const std::uint32_t strand = parent.pool().strand_at(sheet.rows.first_slot + i);
            visit(strand_behind(sheet.id_at(i), strand, feed.parent, parent, ribbon.state.space),
                  sheet.rows.position.at(i));
        });
    }
}

/// From its source to where a point would be born now, if it had the offset of the one in `slot`.
inline Vec3 head_offset(const Pool& pool, std::size_t slot, const Transform& emitter) {
    return to_world_vector(emitter, pool.vector_at(pool.shape().offset_column(), slot));
}

/// Working memory for the strips of one layer.
struct RibbonMemory {
    /// Where a strand goes on to from its newest point. It looks like that point there.
    struct Head {
        Vec3 position;
        bool exists;
    };

    float* words;         ///< `PointTarget::columns` for each slot.
    std::uint32_t* shown; ///< One for each slot.
    SortEntry* entries;   ///< Two.
    Head* heads;          ///< One. Only that of each strand's newest point is used.

    /// How many slots' worth a pool needs.
    static std::size_t slots_for(std::size_t end) {
        return (end + widest_batch - 1) / widest_batch * widest_batch;
    }

    [[nodiscard]] RibbonMemory after(std::size_t count) const {
        return {words + PointTarget::columns * count, shown + count, entries + 2 * count, heads + count};
    }
};

/// How a material's texture lies along strips at one time.
struct StripTexture {
    float per_unit; ///< 0 if it is stretched over each.
    float scrolled;

    StripTexture(const Material& material, double time)
        : per_unit{material.texture_length > 0 ? 1 / most(material.texture_length, 1e-9f) : 0} {
        const double repeats = mul(time, static_cast<double>(material.texture_scroll));
        scrolled = static_cast<float>(repeats - std::floor(repeats));
    }
};

/// `strand` has the slots of its points, from the oldest.
template <class Joiner>
WICK_INLINE void join_strip(const PointTarget& points, std::span<const SortEntry> strand,
                            const RibbonMemory::Head& head, const StripTexture& texture, Joiner& joiner) {
    const float* ages = points.at(PointTarget::age, 0);
    const auto place_of = [&](std::size_t i) {
        if (i == strand.size()) return head.position;
        return Vec3{*points.at(0, strand[i].index), *points.at(1, strand[i].index),
                    *points.at(2, strand[i].index)};
    };
    const std::size_t newest = strand.back().index;
    const std::size_t last = strand.size() - (head.exists ? 0 : 1);
    const float head_age = head.exists ? 0 : ages[newest];
    const float oldest = ages[strand.front().index] - head_age;
    const float per_age = 1 / most(oldest, tiny);
    float to_head = 0;
    for (std::size_t i = 0; i < last && texture.per_unit > 0; ++i)
        to_head += length(place_of(i + 1) - place_of(i));
    for (std::size_t i = 0; i < strand.size(); ++i) {
        const std::size_t slot = strand[i].index;
        float v = limit(mul(ages[slot] - head_age, per_age), 0.0f, 1.0f);
        if (texture.per_unit > 0) [[unlikely]] {
            v = mul(most(to_head, 0.0f), texture.per_unit);
            if (i < last) to_head -= length(place_of(i + 1) - place_of(i));
        } else if (!(oldest > 0)) [[unlikely]] { // They were born together, as a beam's are.
            v = static_cast<float>(last - i) / static_cast<float>(most<std::size_t>(last, 1));
        }
        joiner.add(points, slot, place_of(i), v - texture.scrolled, ages[slot], i == 0);
    }
    if (head.exists) joiner.add(points, newest, head.position, 0 - texture.scrolled, 0, false);
}

/// Gives a `StripJoiner` the points of a ribbon layer, strand by strand. It makes at most one segment for
/// each.
template <class Joiner>
void join_strips(const RunningEffect& effect, std::size_t index, const DrawRequest& request,
                 const RibbonMemory& memory, Joiner& joiner) {
    const LayerView layer = effect.layer(index);
    const Pool& pool = layer.pool();
    const float moment = request.moment;
    const PointTarget points{memory.words, RibbonMemory::slots_for(pool.end()), memory.shown,
                             pool.column(id_column)};
    const std::size_t count = write_layer(effect.painter(index), layer, request, PointSink{points});
    const float* strands = pool.column(pool.shape().strand_column());
    for (std::size_t i = 0; i < count; ++i) {
        memory.entries[i] = {read<std::uint32_t>(strands + memory.shown[i]), memory.shown[i]};
        memory.heads[i].exists = false;
    }
    // The sort is stable, so each strand stays in birth order.
    const std::span<const SortEntry> sorted = radix_sort({memory.entries, count}, memory.entries + count);

    const Transform emitter = place_shown(layer.step, moment);
    for_each_source(effect, index, moment, [&](std::uint32_t strand, Vec3 source) {
        const auto after =
            std::upper_bound(sorted.begin(), sorted.end(), strand,
                             [](std::uint32_t key, const SortEntry& e) { return key < e.key; });
        if (after != sorted.begin() && after[-1].key == strand)
            memory.heads[after - sorted.begin() - 1] = {source + head_offset(pool, after[-1].index, emitter),
                                                        true};
    });

    const StripTexture texture{effect.material(index),
                               layer.step.end - static_cast<double>(lag_at(layer.step, moment))};
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end].key == sorted[first].key) ++end;
        join_strip(points, sorted.subspan(first, end - first), memory.heads[end - 1], texture, joiner);
    }
    joiner.finish();
}

inline Bounds ribbon_bounds(const RunningEffect& effect, std::size_t index, float moment) {
    const LayerView layer = effect.layer(index);
    const Transform emitter = place_shown(layer.step, moment);
    Bounds box;
    Bounds offsets;
    float widest = 0;
    for_each_shown(effect, index, moment, {}, [&](const Sheet& sheet, std::size_t i) {
        const Vec3 position = sheet.rows.position.at(i);
        const Vec3 offset = head_offset(layer.pool(), sheet.rows.first_slot + i, emitter);
        box.add({position, position});
        offsets.add({offset, offset});
        widest = most(widest, std::abs(sheet.rows.size[i]));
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
