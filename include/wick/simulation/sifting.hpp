#pragma once

// What may still be done to newborns once they have been placed, before anything else sees them.

#include "stepper.hpp"

#include "../hide_macros.hpp"

namespace wick::detail {

/// How many of some slots hold a particle that outlasts the step.
inline std::size_t count_lasting(const LayerView& layer, std::size_t first, std::size_t count) {
    const float* births = layer.pool().column(birth_column);
    const float* lifespans = layer.pool().column(lifespan_column);
    std::size_t lasting = 0;
    for (std::size_t slot = first; slot < first + count; ++slot)
        lasting += (layer.now() - births[slot]) + death_allowance(layer.step.dt) < lifespans[slot] ? 1U : 0U;
    return lasting;
}

/// Each id has just that chance, and of each eight the number that is kept is within one of their share. So a
/// small burst is thinned evenly, and yet births that take turns between sources do not fall into step with
/// it.
inline bool is_kept(std::uint32_t id, Seed seed, float share) {
    constexpr std::uint32_t whole = 1U << 24;
    const auto part = static_cast<std::uint32_t>(mul(share, static_cast<float>(whole)));
    return ((id % 8 * part + mix((id / 8) ^ seed.for_stream)) & (whole - 1)) < part;
}

/// How a layer's own births of one step or burst are thinned.
inline Thinning begin_thinning(const LayerRef& layer) {
    double& lit_until = layer.state.progress.lit_until;
    // Something other than age may have ended the lives that it counted on.
    if (layer.state.alive() == 0) lit_until = least(lit_until, layer.step.begin);
    return {.quality = layer.quality()};
}

/// Takes away some of the births. Those that are left keep their ids, and so are particles of the full
/// effect.
inline void thin(const LayerRef& layer, const SpawnRequest& request) {
    LayerState& state = layer.state;
    Progress& progress = state.progress;
    const Thinning& thinning = request.origin.thinning;
    const std::span<const float> times = request.times;
    float* lifespans = state.pool.column(lifespan_column) + request.first_slot;
    for (std::size_t first = 0, end = 0; first < times.size(); first = end) {
        while (end < times.size() && times[end] == times[first]) ++end;
        // One of those that are born together must stay, if the layer would be empty for half its life.
        const double born = progress.epoch + static_cast<double>(times[first]);
        bool needs_one =
            thinning.rate == 1 && progress.lit_until < born + static_cast<double>(lifespans[end - 1] / 2);
        progress.kept_share = most(thinning.quality, needs_one ? 1 / static_cast<float>(end - first) : 0);
        for (std::size_t i = first; i < end; ++i) {
            const std::uint32_t id = request.first_id + static_cast<std::uint32_t>(i);
            // A population has been made smaller instead.
            const bool is_replacement = state.traits.replaces_dead && state.events.early.has(id);
            const bool is_last_hope = needs_one && i + 1 == end;
            if (!is_replacement && !is_last_hope &&
                !is_kept(id, state.seed, mul(thinning.quality, thinning.rate)))
                lifespans[i] = vacant;
            if (!(lifespans[i] > 0)) continue;
            needs_one = false;
            progress.lit_until = most(progress.lit_until, born + static_cast<double>(lifespans[i]));
        }
    }
}

/// One that is given a value that cannot be used is not born.
inline void set_up_newborn(const LayerState& state, std::size_t slot, const SetUp& set_up) {
    const Pool& pool = state.pool;
    const PoolShape& shape = pool.shape();
    const auto at = [&](std::size_t column) -> float& { return pool.column(column)[slot]; };
    const auto put = [&](std::size_t column, Vec3 vector) {
        for (const float part : {vector.x, vector.y, vector.z}) at(column++) = part;
    };
    const std::size_t tint = shape.tint_column();
    const auto id = read<std::uint32_t>(&at(id_column));
    Newborn p{pool.vector_at(position_column, slot),
              pool.vector_at(velocity_column, slot),
              at(lifespan_column),
              {at(tint), at(tint + 1), at(tint + 2), at(tint + 3)},
              at(tint + 4),
              pool.value_at(slot),
              id - set_up.first_id,
              id};
    set_up.edit(p);
    const bool is_sound = is_usable(Vec3{p.position}) && is_usable(Vec3{p.velocity}) && is_usable(p.tint) &&
                          is_usable(p.scale) && !is_nan(p.lifespan) && p.lifespan > 0;
    at(lifespan_column) = is_sound ? least(p.lifespan, forever) : vacant;
    if (!is_sound) return;
    if (state.traits.launch_word != Traits::absent &&
        Vec3{p.velocity} != pool.vector_at(velocity_column, slot))
        put(data_column + state.traits.launch_word, p.velocity);
    put(position_column, p.position);
    put(velocity_column, p.velocity);
    if (shape.has_previous) put(shape.previous_column(), p.position);
    if (shape.has_heading) put(shape.heading_column(), p.velocity);
    put(tint, glm::vec3{p.tint});
    at(tint + 3) = p.tint.w;
    at(tint + 4) = std::abs(limit_scale(p.scale));
    write(&at(shape.value_column()), p.value);
}

/// Thins the births, or has the game set them up. Returns how many outlast the step.
WICK_COLD inline std::size_t sift_births(const LayerRef& layer, const SpawnRequest& request) {
    if (request.origin.is_thinned()) thin(layer, request);
    for (std::size_t i = 0; i < request.times.size() && request.origin.set_up != nullptr; ++i)
        if (layer.pool().column(lifespan_column)[request.first_slot + i] > 0)
            set_up_newborn(layer.state, request.first_slot + i, *request.origin.set_up);
    return count_lasting(layer, request.first_slot, request.times.size());
}

/// Whether this step keeps the newborn for `EmitterSettings::draw_at_least_once`. A longer one is no frame,
/// but skips time.
inline bool holds_newborn(const LayerView& layer) {
    constexpr float longest_frame = 0.25f;
    return layer.state.holds_newborn && !layer.state.muted && layer.step.dt <= longest_frame;
}

/// Makes particles young enough to be at most halfway through their lives at the end of the step.
WICK_COLD inline void hold_back(const LayerRef& layer, std::size_t first, std::size_t end) {
    constexpr float shortest_life = 1e-5f; // Half of it still tells in a float that counts from the epoch.
    float* births = layer.pool().column(birth_column);
    float* lifespans = layer.pool().column(lifespan_column);
    for (std::size_t slot = first; slot < end; ++slot) {
        if (!(lifespans[slot] > 0)) continue;
        lifespans[slot] = most(lifespans[slot], shortest_life);
        births[slot] = most(births[slot], layer.now() - lifespans[slot] / 2);
    }
}

/// The same for those of the game's bursts since the last step.
WICK_COLD inline void hold_back_bursts(const LayerRef& layer) {
    const float* births = layer.pool().column(birth_column);
    std::size_t first = layer.pool().end();
    while (first > 0 && births[first - 1] >= layer.before() - static_cast<float>(same_moment)) --first;
    hold_back(layer, first, layer.pool().end());
}

} // namespace wick::detail

#include "../restore_macros.hpp"
