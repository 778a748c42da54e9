#pragma once

#include "vec3.hpp"

#include <cstdint>

namespace wick {

/// The colour written `0xRRGGBB`, as floats from 0 to 1.
[[nodiscard]] inline glm::vec4 rgb(std::uint32_t hex, float alpha = 1) {
    const auto channel = [hex](int shift) { return static_cast<float>(hex >> shift & 0xffU) / 255; };
    return {channel(16), channel(8), channel(0), alpha};
}

namespace detail {

WICK_INLINE std::uint8_t to_byte(float channel) { return round_to_byte(mul(channel, 255.0f)); }

} // namespace detail
} // namespace wick
