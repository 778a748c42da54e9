#pragma once

#include <wick/wick.hpp>

#include <algorithm>

namespace effects {

/// Whenever 1,000 or fewer are alive, a burst of 20 to 99, at most 30 times a second.
struct TopUp {
    struct State {
        double ready_at = 0;
    };

    void emit(State& state, wick::EmitContext& c) const {
        if (c.size() > 1000 || state.ready_at >= c.end()) return;
        const double at = std::max(state.ready_at, c.time());
        c.spawn(20 + static_cast<int>(c.random(0, 80)), at);
        state.ready_at = at + 1.0 / 30;
    }
};

/// Where the emitter stands, in a scene of 800 x 480 pixels.
inline constexpr wick::Vec3 sparks_origin{400, 480};

inline const wick::Modules sparks{
    TopUp{},
    wick::Lifespan{2, 4},
    wick::BoxVelocity{.x = {-75, 75}, .y = {-480, -360}},
    wick::ConstantForce{{0, 294.3f}},
    wick::PlaneCollider{.point = {0, 480}, .normal = {0, -1}, .kill = true},
    wick::Color{wick::rgb(0xe0351b)},
    wick::AlphaOverLife{1, 0},
};

} // namespace effects
