#pragma once

// Lanes hold one value for each of `lane_count` particles, and give the same bits on every instruction set.
// Each file under isa/ defines the same primitives:
//
//   Floats, Uints, Mask       with arithmetic, comparisons, `load` and `store`
//   select(mask, a, b)        a where the mask is set, otherwise b
//   minimum, maximum          b where either argument is NaN
//   truncate, to_floats       conversions, for signed values within +-2e9
//   detail::nearest_whole     the same to the nearest whole number, with ties going to the even one
//   detail::load_spread       the number of a `Spread` in every lane
//   detail::lane_bits         a mask as one bit a lane, which detail::count_lanes counts
//   detail::mask_of           the mask whose detail::bits_of these are
//   detail::reversed          the lanes from the last to the first
//   detail::Packer            stores the chosen lanes side by side; may overwrite lane_count words
//   detail::to_channel        a product rounded to the nearest even, at most 255; NaN gives 0 or less
//   detail::pack_bytes        four signed channels of at most 255 as the bytes of one word; negatives are 0
//   detail::store_records     eight words of lane 0 at `to`, then of each lane i in turn at `to + offsets[i]`

#include "isa/avx2.hpp"
#include "isa/neon.hpp"
#include "isa/scalar.hpp"
#include "isa/sse2.hpp"
#include "isa/traced.hpp"

#include <array>
#include <bit>

namespace wick::inline WICK_ISA {

WICK_INLINE Floats operator-(Floats a) { return detail::from_bits(detail::bits_of(a) ^ 0x80000000U); }
WICK_INLINE Floats& operator+=(Floats& a, Floats b) { return a = a + b; }
WICK_INLINE Floats& operator-=(Floats& a, Floats b) { return a = a - b; }
WICK_INLINE Floats& operator*=(Floats& a, Floats b) { return a = a * b; }
WICK_INLINE Mask operator>(Floats a, Floats b) { return b < a; }
WICK_INLINE Mask operator>=(Floats a, Floats b) { return b <= a; }

#if !defined(WICK_ISA_TRACED)
WICK_INLINE bool any(Mask mask) { return detail::lane_bits(mask) != 0; }
WICK_INLINE bool all(Mask mask) { return detail::lane_bits(mask) == (1U << lane_count) - 1; }
#endif

WICK_INLINE Floats abs(Floats a) { return detail::from_bits(detail::bits_of(a) & 0x7fffffffU); }
WICK_INLINE Floats lerp(Floats from, Floats to, Floats t) { return from + (to - from) * t; }

/// NaN becomes `low`.
WICK_INLINE Floats clamp(Floats a, Floats low, Floats high) { return minimum(maximum(a, low), high); }

/// Saturates at +-2e9.
WICK_INLINE Floats floor(Floats a) {
    const Floats whole = to_floats(truncate(clamp(a, -2e9f, 2e9f)));
    return whole - select(whole > a, 1.0f, 0.0f);
}

} // namespace wick::inline WICK_ISA

namespace wick::detail::inline WICK_ISA {

inline constexpr unsigned all_lanes = (1U << lane_count) - 1;
inline constexpr std::array<std::uint32_t, 8> lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};

WICK_INLINE Uints lane_index() { return Uints::load(lane_numbers.data()); }
WICK_INLINE Mask first_lanes(std::size_t count) { return to_floats(lane_index()) < to_floats(Uints{count}); }
WICK_INLINE Mask uniform_mask(bool value) { return Uints{value} == Uints{1}; }
WICK_INLINE Floats keep(Mask mask, Floats a) { return from_bits(bits_of(mask) & bits_of(a)); }

/// Tests the bits, which holds under fast-math.
WICK_INLINE Mask is_broken(Floats a) { return (bits_of(a) & 0x7f800000U) == Uints{0x7f800000U}; }

// One lane at a time. A variable index keeps the whole enclosing object in memory, so index a copy.
#if !defined(WICK_ISA_TRACED)

WICK_INLINE float lane(const Floats& a, std::size_t i) {
    const auto* bytes = reinterpret_cast<const std::byte*>(&a);
#if defined(__wasm_simd128__)
    // clang 14 never finishes with arithmetic of which it sees that only one lane is used.
    WICK_OPAQUE(bytes);
#endif
    return read<float>(bytes + 4 * i);
}
WICK_INLINE std::uint32_t lane(const Uints& a, std::size_t i) {
    return read<std::uint32_t>(reinterpret_cast<const std::byte*>(&a) + 4 * i);
}
WICK_INLINE void set_lane(Floats& a, std::size_t i, float value) {
    write(reinterpret_cast<std::byte*>(&a) + 4 * i, value);
}
WICK_INLINE void set_lane(Uints& a, std::size_t i, std::uint32_t value) {
    write(reinterpret_cast<std::byte*>(&a) + 4 * i, value);
}

#endif

template <std::invocable<std::size_t> Visit>
WICK_INLINE void for_each_lane(Mask mask, Visit visit) {
    for (unsigned bits = lane_bits(mask); bits != 0; bits &= bits - 1)
        visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

} // namespace wick::detail::inline WICK_ISA
