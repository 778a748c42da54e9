#pragma once

#include "vec3.hpp"

#include <cstdint>

namespace wick {

/// A colour given to wick: a `glm::vec4`, an opaque `glm::vec3`, `{r, g, b, a}` or `{r, g, b}`. White by
/// default.
struct Rgba : glm::vec4 {
    Rgba() : Rgba(1, 1, 1) {}
    Rgba(const glm::vec4& color) : glm::vec4(color) {}
    Rgba(const glm::vec3& color) : glm::vec4(color, 1) {}
    template <detail::Number R, detail::Number G, detail::Number B, detail::Number A = float>
    Rgba(R red, G green, B blue, A alpha = 1) : glm::vec4(red, green, blue, alpha) {}
};

/// The colour written `0xRRGGBB`, as floats from 0 to 1.
[[nodiscard]] inline glm::vec4 rgb(std::uint32_t hex, float alpha = 1) {
    const auto channel = [hex](int shift) { return static_cast<float>(hex >> shift & 0xffU) / 255; };
    return {channel(16), channel(8), channel(0), alpha};
}

namespace detail {

WICK_INLINE std::uint8_t to_byte(float channel) { return round_to_byte(mul(channel, 255.0f)); }

} // namespace detail
} // namespace wick
