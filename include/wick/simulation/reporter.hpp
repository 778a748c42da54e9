#pragma once

#include "stepper.hpp"

namespace wick::detail {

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
        Event event{
            .type = type,
            .tag = tag,
            .id = particle.id,
            .time = least(state.progress.epoch + birth + static_cast<double>(particle.age), layer.step.end),
            .position = particle.position,
            .velocity = particle.velocity,
            .normal = normal,
            .color = stepper_.color(layer, slot, particle),
            .age = particle.age};
        if (state.space == Space::local) {
            const Transform place = layer.step.place_at(event.time);
            event.position = to_world_point(place, particle.position);
            event.velocity = to_world_vector(place, particle.velocity);
            event.normal =
                normalize(rotate(place.rotation, to_local_vector({.scale = place.scale}, normal)), {});
        }
        state.events.add(event);
    }

    const LayerRef& layer;

private:
    const Stepper& stepper_;
};

} // namespace wick::detail
