#pragma once

#include <array>
#include <cstdint>

namespace effects::textures {

/// The material ids that the effects of a `wick::World` use here. Each is its file's place in `files`.
enum : std::uint32_t { glow, streak, sparkle, ring, smoke, confetti, explosion };

inline constexpr std::array files{"glow.png",  "streak.png",   "sparkle.png",  "ring.png",
                                  "smoke.png", "confetti.png", "explosion.png"};

} // namespace effects::textures
