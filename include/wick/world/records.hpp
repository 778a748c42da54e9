#pragma once

// Between a play and its `InstanceRecord`.

#include "api/instance_record.hpp"
#include "play_cache.hpp"

namespace wick::detail {

inline InstanceRecord record_of(const Play& play) {
    const RunningEffect& effect = play.effect;
    const InstanceState& instance = effect.instance;
    InstanceRecord record{.effect = EffectAccess::effect_of(play.home->plan),
                          .handle = play.handle,
                          .time = play.time(),
                          .stopped_at = instance.stopped ? std::optional{play.stopped_at} : std::nullopt,
                          .seed = play.seed,
                          .transform = instance.target,
                          .tint = instance.tint,
                          .rate_scale = instance.rate_scale,
                          .time_scale = play.time_scale,
                          .priority = play.priority,
                          .keep = play.keep,
                          .reach = play.reach,
                          .asleep = play.asleep && !play.waking,
                          .numbered_parameters = instance.parameters,
                          .user_data = instance.host.own};
    for (std::size_t i = 0; i < effect.parameters().size(); ++i)
        if (effect.parameters()[i].is_set)
            record.parameters.push_back(
                {effect.shared_plan->parameters.parameters[i].name, effect.parameters()[i].value});
    for (std::size_t i = 0; i < effect.layers.size(); ++i)
        record.layers.push_back({effect.plan->layers[i].settings.name, effect.layers[i].controls});
    return record;
}

inline PlayOptions options_of(const InstanceRecord& record) {
    return {.position = Vec3{record.transform.position},
            .rotation = record.transform.rotation,
            .tint = record.tint,
            .priority = record.priority,
            .keep = record.keep,
            .reach = record.reach,
            .seed = record.seed,
            .axis_scale = record.transform.scale,
            .user_data = record.user_data};
}

/// Whether a record, which may come from a damaged file, has times that can be gone to.
inline bool has_usable_times(const InstanceRecord& record) {
    return is_usable(static_cast<float>(record.time)) &&
           is_usable(static_cast<float>(record.stopped_at.value_or(0)));
}

/// Gives a play that has just been started with `options_of` the rest of its record.
inline void resume_from(const InstanceRecord& record, Play& play) {
    RunningEffect& effect = play.effect;
    effect.instance.set_rate_scale(record.rate_scale);
    if (is_usable(record.time_scale)) play.time_scale = most(record.time_scale, 0.0f);
    for (std::size_t i = 0; i < parameter_count; ++i)
        effect.instance.set_parameter(i, record.numbered_parameters[i]);
    for (const auto& [name, value] : record.parameters) effect.set_parameter(hash_text(name), value);
    for (std::size_t i = 0; i < record.layers.size(); ++i)
        if (const LayerControls& controls = record.layers[i].controls;
            is_usable(controls.tint) && is_usable(controls.rate_scale) && controls.rate_scale >= 0)
            effect.set_layer_controls(record.layers[i].name, i, controls);
    const double time = most(record.time, 0.0);
    if (record.stopped_at) {
        play.seek(limit(*record.stopped_at, 0.0, time));
        play.stop();
    }
    if (record.asleep) play.sleep();
    play.seek(most(time, play.time()));
}

} // namespace wick::detail
