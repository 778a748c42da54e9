#pragma once

// Births that the game asks for between two steps.

#include "births.hpp"

#include <optional>

namespace wick::detail {

inline bool is_usable(const BurstOptions& options) {
    return is_usable(*options.position) && is_usable(*options.direction) && is_usable(*options.rotation) &&
           is_usable(options.velocity) && is_usable(options.tint) && is_usable(options.scale);
}

/// Whether a burst's particles need columns for a tint, a scale and a value of their own.
inline bool is_tinted(const BurstOptions& options) {
    return options.scale != 1 || options.value != 0 || !same_bits<glm::vec4>(options.tint, {1, 1, 1, 1});
}

/// It refers to `motion`, which it fills.
inline Origin origin_of_burst(const LayerView& layer, const BurstOptions& options, Step& motion) {
    const Transform& emitter = layer.step.to;
    const bool local = layer.state.space == Space::local;
    Origin origin = origin_of_step(layer);
    motion = local ? Step{} : layer.step;
    Transform& place = motion.to;
    if (options.position)
        place.position =
            local ? to_local_vector(emitter, *options.position - emitter.position) : *options.position;
    if (options.direction || options.rotation) {
        // A scale comes before a turn, so where it mirrors y the turn must aim the other way.
        const Rotation turn =
            options.direction ? Rotation::toward(*options.direction * (emitter.scale.y < 0 ? -1.0f : 1.0f))
                              : nearest(*options.rotation, {});
        origin.burst_turn = mirrored(compose(inverse(emitter.rotation), turn), emitter.scale);
        // Under a scale that differs between axes, only this keeps +y on the direction.
        if (options.direction && local) origin.burst_turn = toward_in(emitter, *options.direction);
        place.rotation = local ? origin.burst_turn : turn;
    }
    origin.burst_scale = limit_scale(options.scale);
    motion.from = place;
    origin.motion = &motion;
    origin.position = place.position;
    origin.scale = origin.scale * origin.burst_scale;
    origin.added_velocity = local ? to_local_vector(emitter, options.velocity) : options.velocity;
    origin.tint = options.tint;
    origin.value = options.value;
    return origin;
}

/// The newborns are at the place that the emitter is moving to. Those that the game sets up are never
/// thinned.
inline void burst(const LayerRef& running, const Stepper& stepper, std::int64_t count,
                  const BurstOptions& options, const NewbornEditor* edit = nullptr) {
    if (count <= 0 || !is_usable(options) || !running.state.controls.enabled) return;
    if (is_tinted(options) || edit != nullptr) running.pool().add_tints();
    Step now = running.step;
    now.begin = now.end;
    now.dt = 0;
    now.from = now.to = running.instance.target;
    const LayerRef layer = running.during(now);
    Schedule schedule;
    schedule.add(now.end, 0, static_cast<double>(count), 1);
    Step motion;
    Origin origin = origin_of_burst(layer, options, motion);
    std::optional<SetUp> set_up;
    if (edit != nullptr)
        origin.set_up = &set_up.emplace(SetUp{*edit, layer.state.progress.next_id});
    else
        origin.thinning = begin_thinning(layer);
    layer.state.progress.dropped += give_birth(layer, stepper, {schedule, origin, layer.pool().capacity()});
}

} // namespace wick::detail
