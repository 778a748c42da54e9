#pragma once

// What the game's files share. Like a real game's header, it needs only the names of wick's types.

#include <wick/fwd.hpp>

#include <string_view>

namespace game {

inline int assertions = 0;
inline int failed_assertions = 0;

/// The game's WICK_ASSERT.
inline void note_assertion(bool holds) { ++(holds ? assertions : failed_assertions); }

/// In controls.cpp. Calls every control of `handle` in the course of 60 frames, and plays `effect` too.
void steer(wick::World& world, wick::Handle handle, const wick::Effect& effect, int frame);

// In own_code.cpp, which is built with various flags.

/// Adds the module "cooling".
void add_modules(wick::Registry& registry);
/// A layer from `wick::layer`: a rate, a lifespan and that module.
wick::Effect effect_in_code();
/// The same with only stock modules, whose particles last at least a second.
wick::Effect fountain_in_code(float per_second);
/// The instruction set of that file.
std::string_view own_lanes();

} // namespace game
