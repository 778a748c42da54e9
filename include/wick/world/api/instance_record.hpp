#pragma once

#include "../types.hpp"
#include "effect.hpp"

#include <vector>

#include "../../hide_macros.hpp"

namespace wick {

/// All that it takes to play an instance again from its time: for a saved game, which keeps the effect by a
/// name of its own. Its past is not in it, so what was emitted on the way, or by `burst`, does not come back.
struct InstanceRecord {
    struct LayerRecord {
        std::string name{};
        LayerControls controls{};
    };

    Effect effect;
    Handle handle{}; ///< The one that it had. `World::resume` gives a new one.
    double time = 0;
    std::optional<double> stopped_at{};
    std::uint64_t seed = 0;
    Transform transform{};
    Rgba tint{};
    float rate_scale = 1;
    float time_scale = 1;
    int priority = 0;
    bool keep = false;
    float reach = forever;
    bool asleep = false;
    std::array<float, parameter_count> numbered_parameters{};
    std::vector<Parameter> parameters{}; ///< Those that the game has set.
    std::vector<LayerRecord> layers{};
    UserData user_data{};
};

} // namespace wick

#include "../../restore_macros.hpp"
