#pragma once

#include "stepper.hpp"

namespace wick::detail {

inline Inheritance inheritance_of(const Pool& pool, std::size_t slot, const glm::vec4& color) {
    Inheritance inheritance{.color = color, .strand = pool.strand_at(slot), .value = pool.value_at(slot)};
    if (!pool.shape().has_bursts) return inheritance;
    std::size_t column = pool.shape().burst_column();
    Rotation& turn = inheritance.burst_turn;
    for (float* part : {&turn.x, &turn.y, &turn.z, &turn.w, &inheritance.burst_scale})
        *part = pool.column(column++)[slot];
    return inheritance;
}

/// Works out a record's vectors in world space, from those in the layer's own.
inline void take_to_world(const LayerView& layer, EventRecord& record) {
    record.position = record.own_position;
    record.velocity = record.own_velocity;
    if (layer.state.space == Space::world) return;
    const Transform place = layer.step.place_at(record.time);
    const Vec3 offset = to_world_vector(place, record.own_position);
    record.position = offset + place.position;
    record.velocity = to_world_vector(place, record.own_velocity) + layer.step.carried_velocity(offset);
    record.normal =
        normalize(rotate(place.rotation, to_local_vector({.scale = place.scale}, record.normal)), {});
}

/// Gives the children of a burst's birth what they need to know of how the emitter stands.
inline void note_emitter(const LayerView& layer, EventRecord& record) {
    const Transform& emitter = layer.step.to;
    record.is_between_steps = true;
    record.emitter_rotation = emitter.rotation;
    if (layer.state.space == Space::local) return;
    const Vec3 offset = record.own_position - emitter.position;
    record.own_position = to_local_vector(emitter, offset);
    record.own_velocity = to_local_vector(emitter, record.own_velocity - layer.step.carried_velocity(offset));
}

/// Turns what a kernel or a hook raises into an `Event` in world space, and records it.
class Reporter final : public EventSink {
public:
    Reporter(const LayerRef& running, const Stepper& stepper) : layer{running}, stepper_{stepper} {}

    WICK_COLD void raise(EventType type, std::uint32_t tag, std::size_t slot, const Particle<>& particle,
                         Vec3 normal) const override {
        LayerState& state = layer.state;
        if (!state.records(type) || !is_usable(Vec3{particle.position}) ||
            !is_usable(Vec3{particle.velocity}))
            return;
        const auto birth = static_cast<double>(state.pool.column(birth_column)[slot]);
        const double time =
            least(state.progress.epoch + birth + static_cast<double>(particle.age), layer.step.end);
        if (state.events.refuses(time, particle.id)) {
            ++state.events.overflowed;
            return;
        }
        const glm::vec4 color = stepper_.color(layer, slot, particle);
        EventRecord record{{.type = type,
                            .tag = tag,
                            .id = particle.id,
                            .time = time,
                            .normal = normal,
                            .color = mul(color, layer.tint()),
                            .age = particle.age,
                            .value = state.pool.value_at(slot)},
                           particle.position,
                           particle.velocity,
                           inheritance_of(state.pool, slot, color)};
        record.is_late = particle.age == 0 && !state.events.early.has(particle.id);
        take_to_world(layer, record);
        if (layer.step.dt == 0) note_emitter(layer, record);
        state.events.add(record);
    }

    const LayerRef& layer;

private:
    const Stepper& stepper_;
};

} // namespace wick::detail
