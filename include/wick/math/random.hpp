#pragma once

// A random number is a hash of the seed, the particle's id, a stream and the number of the draw. It needs
// no state, so it does not depend on the order in which particles are visited or on the lane count.

#include "lanes.hpp"

#include <string_view>

namespace wick::detail {

/// Spreads every input bit over the word. `T` is `std::uint32_t` or `Uints`. The shifts and multipliers
/// are those of Chris Wellons's lowbias32.
template <class T>
WICK_INLINE constexpr T mix(T x) {
    x = (x ^ x >> 16) * 0x7feb352dU;
    x = (x ^ x >> 15) * 0x846ca68bU;
    return x ^ x >> 16;
}

/// The distance between the keys of one stream's draws: 2^32 over the golden ratio.
inline constexpr std::uint32_t draw_stride = 0x9e3779b9U;

constexpr std::uint32_t hash_name(std::string_view name) {
    std::uint32_t hash = 1;
    for (const char letter : name) hash = mix(hash + static_cast<unsigned char>(letter));
    return hash;
}

/// A seed mixed into two words, so that neighbouring seeds share nothing.
struct Seed {
    std::uint32_t for_id = 0;
    std::uint32_t for_stream = 0;

    Seed() = default;
    explicit Seed(std::uint64_t seed)
        : for_id{mix(mix(static_cast<std::uint32_t>(seed >> 32) + draw_stride) ^
                     static_cast<std::uint32_t>(seed))},
          for_stream{mix(for_id + static_cast<std::uint32_t>(seed >> 32) + 1)} {}
};

/// The seed of the `index`-th thing that takes its seed from `seed`.
inline std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t index) {
    const Seed mixed{seed};
    return (std::uint64_t{mixed.for_id} << 32 | mixed.for_stream) + index;
}

WICK_INLINE float to_unit(std::uint32_t bits) { return mul(static_cast<float>(bits >> 8), 0x1p-24f); }
WICK_INLINE Floats to_unit(Uints bits) { return to_floats(bits >> 8) * 0x1p-24f; }

} // namespace wick::detail
