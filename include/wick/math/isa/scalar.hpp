#pragma once

#include "../scalar.hpp"

#if defined(WICK_ISA_SCALAR)

#include <array>
#include <cmath>
#include <cstddef>

namespace wick::inline scalar {

inline constexpr std::size_t lane_count = 1;

struct Mask {
    bool native;
};

struct Floats {
    float native;

    Floats() = default;
    WICK_INLINE Floats(float value) : native{value} {}
    WICK_INLINE static Floats load(const void* from) {
        float value;
        std::memcpy(&value, from, sizeof value);
        return Floats{value};
    }
    WICK_INLINE void store(void* to) const { std::memcpy(to, &native, sizeof native); }
};

struct Uints {
    std::uint32_t native;

    Uints() = default;
    template <std::integral T>
    WICK_INLINE Uints(T value) : native{static_cast<std::uint32_t>(value)} {}
    WICK_INLINE static Uints load(const void* from) {
        std::uint32_t value;
        std::memcpy(&value, from, sizeof value);
        return Uints{value};
    }
    WICK_INLINE void store(void* to) const { std::memcpy(to, &native, sizeof native); }
};

WICK_INLINE Mask operator&(Mask a, Mask b) { return Mask{a.native && b.native}; }
WICK_INLINE Mask operator|(Mask a, Mask b) { return Mask{a.native || b.native}; }
WICK_INLINE Mask operator~(Mask a) { return Mask{!a.native}; }

WICK_INLINE Floats operator+(Floats a, Floats b) { return Floats{a.native + b.native}; }
WICK_INLINE Floats operator-(Floats a, Floats b) { return Floats{a.native - b.native}; }
WICK_INLINE Floats operator/(Floats a, Floats b) { return Floats{a.native / b.native}; }
WICK_INLINE Floats operator*(Floats a, Floats b) { return Floats{detail::mul(a.native, b.native)}; }
WICK_INLINE Mask operator<(Floats a, Floats b) { return Mask{a.native < b.native}; }
WICK_INLINE Mask operator<=(Floats a, Floats b) { return Mask{a.native <= b.native}; }
WICK_INLINE Mask operator==(Floats a, Floats b) { return Mask{a.native == b.native}; }
WICK_INLINE Floats select(Mask mask, Floats a, Floats b) { return mask.native ? a : b; }
WICK_INLINE Floats minimum(Floats a, Floats b) { return select(a < b, a, b); }
WICK_INLINE Floats maximum(Floats a, Floats b) { return select(b < a, a, b); }
WICK_INLINE Floats sqrt(Floats a) { return Floats{std::sqrt(a.native)}; }

WICK_INLINE Uints operator+(Uints a, Uints b) { return Uints{a.native + b.native}; }
WICK_INLINE Uints operator-(Uints a, Uints b) { return Uints{a.native - b.native}; }
WICK_INLINE Uints operator*(Uints a, Uints b) { return Uints{a.native * b.native}; }
WICK_INLINE Uints operator&(Uints a, Uints b) { return Uints{a.native & b.native}; }
WICK_INLINE Uints operator|(Uints a, Uints b) { return Uints{a.native | b.native}; }
WICK_INLINE Uints operator^(Uints a, Uints b) { return Uints{a.native ^ b.native}; }
WICK_INLINE Uints operator<<(Uints a, int bits) { return Uints{a.native << bits}; }
WICK_INLINE Uints operator>>(Uints a, int bits) { return Uints{a.native >> bits}; }
WICK_INLINE Mask operator==(Uints a, Uints b) { return Mask{a.native == b.native}; }
WICK_INLINE Floats to_floats(Uints a) {
    return Floats{static_cast<float>(static_cast<std::int32_t>(a.native))};
}
WICK_INLINE Uints truncate(Floats a) {
    return Uints{static_cast<std::int32_t>(detail::limit(a.native, -2e9f, 2e9f))};
}

} // namespace wick::inline scalar

namespace wick::detail::inline scalar {

inline constexpr const char* isa_name = "scalar";

WICK_INLINE Uints bits_of(Floats a) { return Uints{bit_cast<std::uint32_t>(a.native)}; }
WICK_INLINE Uints bits_of(Mask a) { return Uints{a.native ? ~0U : 0U}; }
WICK_INLINE Mask mask_of(Uints a) { return Mask{a.native != 0}; }
WICK_INLINE Floats reversed(Floats a) { return a; }
WICK_INLINE Floats from_bits(Uints a) { return Floats{bit_cast<float>(a.native)}; }
WICK_INLINE Floats load_spread(const Spread& a) { return Floats{a[0]}; }
WICK_INLINE Uints nearest_whole(Floats a) { return truncate(std::nearbyint(a.native)); }
WICK_INLINE unsigned lane_bits(Mask a) { return a.native ? 1U : 0U; }
WICK_INLINE std::size_t count_lanes(unsigned bits) { return bits; }

class Packer {
public:
    WICK_INLINE explicit Packer(unsigned /*bits*/) {}
    WICK_INLINE void store(Uints a, void* to) const { a.store(to); }
};

WICK_INLINE Uints to_channel(Floats a, Floats scale) { return round_to_byte(mul(a.native, scale.native)); }

WICK_INLINE Uints pack_bytes(Uints r, Uints g, Uints b, Uints a) {
    const auto positive = [](Uints c) { return Uints{most(static_cast<std::int32_t>(c.native), 0)}; };
    return positive(r) | positive(g) << 8 | positive(b) << 16 | positive(a) << 24;
}

template <RecordOffsets Offsets>
WICK_INLINE void store_records(const std::array<Floats, 8>& w, std::byte* to, Offsets /*offsets*/) {
    std::memcpy(to, w.data(), sizeof w);
}

} // namespace wick::detail::inline scalar

#endif
