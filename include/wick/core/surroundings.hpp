#pragma once

// The forces and colliders that belong to a world. The game's source file compiles their hooks, and may have
// other lanes than the layer that calls them, so a batch passes between the two as rows of plain numbers.

#include "batch.hpp"
#include "influence.hpp"

#include <algorithm>
#include <vector>

namespace wick::detail {

struct PlacedInfluence {
    ErasedInfluence influence;
    InfluenceHandle handle;
    int channel;
    double ends_at;
    Transform place; ///< At the end of the last update.
    Vec3 origin;     ///< The same position.
    Vec3 target;     ///< Where the next will end.
    Vec3 velocity{};
};

struct Surroundings {
    std::vector<PlacedInfluence> influences{};
    double time = 0;
    std::uint64_t added = 0;
};

inline namespace WICK_ISA {

/// What a hook sees of a batch.
struct SeenBatch {
    Batch<> particle;
    Uints active, mixed_id;
    Floats dt, early;
    Vec3s start_position, start_velocity;
};

/// Room for the first `Bytes` of a struct of lanes, whatever their number.
template <std::size_t Bytes>
using LaneRows = std::array<float, Bytes / sizeof(Floats) * widest_batch>;

/// `first` is the place of the batch's first lane in each row.
template <std::size_t Bytes>
WICK_INLINE void store_rows(const void* lanes, float* rows, std::size_t first) {
    for (std::size_t k = 0; k < Bytes / sizeof(Floats); ++k) {
        Uints row;
        std::memcpy(static_cast<void*>(&row), static_cast<const std::byte*>(lanes) + k * sizeof row,
                    sizeof row);
        row.store(rows + k * widest_batch + first);
    }
}

template <std::size_t Bytes>
WICK_INLINE void load_rows(void* lanes, const float* rows, std::size_t first) {
    for (std::size_t k = 0; k < Bytes / sizeof(Floats); ++k) {
        const Uints row = Uints::load(rows + k * widest_batch + first);
        std::memcpy(static_cast<std::byte*>(lanes) + k * sizeof row, &row, sizeof row);
    }
}

/// Whether a world has any influence with that hook on a channel.
inline bool has_influence(const BatchContext& c, InfluenceHook ErasedInfluence::* hook, int channel) {
    const Surroundings* world = inputs_of(c).host->surroundings;
    if (world == nullptr) return false;
    return std::any_of(world->influences.begin(), world->influences.end(), [&](const PlacedInfluence& one) {
        return one.channel == channel && one.influence.*hook != nullptr;
    });
}

/// Runs that hook of each, on `particles` in world space and the first `Bytes` of `target`.
template <std::size_t Bytes>
void run_influences(const BatchContext& c, InfluenceHook ErasedInfluence::* hook, int channel,
                    const Batch<>& particles, void* target, ForeignBatch batch) {
    const Work& work = work_of(c);
    const SeenBatch seen{particles,  bits_of(work.active), mixed_id_of(c),     work.dt,
                         work.early, work.start_position,  work.start_velocity};
    LaneRows<sizeof(SeenBatch)> seen_rows{};
    LaneRows<Bytes> target_rows{};
    store_rows<sizeof(SeenBatch)>(&seen, seen_rows.data(), 0);
    store_rows<Bytes>(target, target_rows.data(), 0);
    batch.seen = seen_rows.data();
    batch.target = target_rows.data();
    batch.lanes = lane_count;

    HookInputs inputs = inputs_of(c);
    const Surroundings& world = *inputs.host->surroundings;
    inputs.time = world.time;
    inputs.space = Space::world;
    inputs.particle_radius = batch.particle_radius;
    for (const PlacedInfluence& one : world.influences) {
        if (one.channel != channel || one.influence.*hook == nullptr) continue;
        inputs.transform = &one.place;
        inputs.origin = &one.origin;
        const Vec3 velocity = one.velocity * inputs.host->world_pace;
        inputs.velocity = &velocity;
        (one.influence.*hook)(one.influence.module.data(), inputs,
                              mix(key_of(c) + static_cast<std::uint32_t>(one.handle.number)), batch);
    }
    load_rows<Bytes>(target, target_rows.data(), 0);
}

} // namespace WICK_ISA
} // namespace wick::detail
