#pragma once

#include "../scalar.hpp"

#if defined(WICK_ISA_NEON)

#include <arm_neon.h>
#include <array>
#include <cstddef>

namespace wick::inline neon {

inline constexpr std::size_t lane_count = 4;

struct Mask {
    uint32x4_t native;
};

struct Floats {
    float32x4_t native;

    Floats() = default;
    WICK_INLINE explicit Floats(float32x4_t value) : native{value} {}
    WICK_INLINE Floats(float value) : native{vdupq_n_f32(value)} {}
    WICK_INLINE static Floats load(const void* from) {
        float32x4_t value;
        std::memcpy(&value, from, sizeof value);
        return Floats{value};
    }
    WICK_INLINE void store(void* to) const { std::memcpy(to, &native, sizeof native); }
};

struct Uints {
    uint32x4_t native;

    Uints() = default;
    WICK_INLINE explicit Uints(uint32x4_t value) : native{value} {}
    template <std::integral T>
    WICK_INLINE Uints(T value) : native{vdupq_n_u32(static_cast<std::uint32_t>(value))} {}
    WICK_INLINE static Uints load(const void* from) {
        uint32x4_t value;
        std::memcpy(&value, from, sizeof value);
        return Uints{value};
    }
    WICK_INLINE void store(void* to) const { std::memcpy(to, &native, sizeof native); }
};

WICK_INLINE Mask operator&(Mask a, Mask b) { return Mask{vandq_u32(a.native, b.native)}; }
WICK_INLINE Mask operator|(Mask a, Mask b) { return Mask{vorrq_u32(a.native, b.native)}; }
WICK_INLINE Mask operator~(Mask a) { return Mask{vmvnq_u32(a.native)}; }

WICK_INLINE Floats operator+(Floats a, Floats b) { return Floats{vaddq_f32(a.native, b.native)}; }
WICK_INLINE Floats operator-(Floats a, Floats b) { return Floats{vsubq_f32(a.native, b.native)}; }
WICK_INLINE Floats operator/(Floats a, Floats b) { return Floats{vdivq_f32(a.native, b.native)}; }
WICK_INLINE Floats operator*(Floats a, Floats b) {
    float32x4_t product = vmulq_f32(a.native, b.native);
    WICK_ROUND(product);
    return Floats{product};
}
WICK_INLINE Mask operator<(Floats a, Floats b) { return Mask{vcltq_f32(a.native, b.native)}; }
WICK_INLINE Mask operator<=(Floats a, Floats b) { return Mask{vcleq_f32(a.native, b.native)}; }
WICK_INLINE Mask operator==(Floats a, Floats b) { return Mask{vceqq_f32(a.native, b.native)}; }
WICK_INLINE Floats select(Mask mask, Floats a, Floats b) {
    return Floats{vbslq_f32(mask.native, a.native, b.native)};
}
WICK_INLINE Floats minimum(Floats a, Floats b) { return select(a < b, a, b); }
WICK_INLINE Floats maximum(Floats a, Floats b) { return select(b < a, a, b); }
WICK_INLINE Floats sqrt(Floats a) { return Floats{vsqrtq_f32(a.native)}; }

WICK_INLINE Uints operator+(Uints a, Uints b) { return Uints{vaddq_u32(a.native, b.native)}; }
WICK_INLINE Uints operator-(Uints a, Uints b) { return Uints{vsubq_u32(a.native, b.native)}; }
WICK_INLINE Uints operator*(Uints a, Uints b) { return Uints{vmulq_u32(a.native, b.native)}; }
WICK_INLINE Uints operator&(Uints a, Uints b) { return Uints{vandq_u32(a.native, b.native)}; }
WICK_INLINE Uints operator|(Uints a, Uints b) { return Uints{vorrq_u32(a.native, b.native)}; }
WICK_INLINE Uints operator^(Uints a, Uints b) { return Uints{veorq_u32(a.native, b.native)}; }
WICK_INLINE Uints operator<<(Uints a, int bits) { return Uints{vshlq_u32(a.native, vdupq_n_s32(bits))}; }
WICK_INLINE Uints operator>>(Uints a, int bits) { return Uints{vshlq_u32(a.native, vdupq_n_s32(-bits))}; }
WICK_INLINE Mask operator==(Uints a, Uints b) { return Mask{vceqq_u32(a.native, b.native)}; }
WICK_INLINE Floats to_floats(Uints a) { return Floats{vcvtq_f32_s32(vreinterpretq_s32_u32(a.native))}; }
WICK_INLINE Uints truncate(Floats a) { return Uints{vreinterpretq_u32_s32(vcvtq_s32_f32(a.native))}; }

} // namespace wick::inline neon

namespace wick::detail::inline neon {

inline constexpr const char* isa_name = "neon";

WICK_INLINE Uints bits_of(Floats a) { return Uints{vreinterpretq_u32_f32(a.native)}; }
WICK_INLINE Uints bits_of(Mask a) { return Uints{a.native}; }
WICK_INLINE Mask mask_of(Uints a) { return Mask{a.native}; }
WICK_INLINE Floats reversed(Floats a) { return Floats{vrev64q_f32(vextq_f32(a.native, a.native, 2))}; }
WICK_INLINE Floats from_bits(Uints a) { return Floats{vreinterpretq_f32_u32(a.native)}; }
WICK_INLINE Floats load_spread(const Spread& a) { return Floats::load(a.data()); }
WICK_INLINE Uints nearest_whole(Floats a) { return Uints{vreinterpretq_u32_s32(vcvtnq_s32_f32(a.native))}; }
WICK_INLINE unsigned lane_bits(Mask a) {
    constexpr std::array<std::uint32_t, 4> weights{1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(a.native, vld1q_u32(weights.data())));
}
WICK_INLINE std::size_t count_lanes(unsigned bits) {
    return static_cast<std::size_t>(0x4332322132212110ULL >> (4 * bits) & 15U);
}

/// For each set of lanes, the numbers of their bytes in order. The other lanes become 0: one byte four times
/// over can be a birth time so late that even a vacant slot reads as alive.
inline constexpr std::array<std::array<std::uint8_t, 16>, 16> packing_orders = [] {
    std::array<std::array<std::uint8_t, 16>, 16> orders{};
    for (unsigned bits = 0; bits < 16; ++bits) {
        orders[bits].fill(0xff);
        std::size_t next = 0;
        for (std::uint8_t byte = 0; byte < 16; ++byte)
            if ((bits >> (byte / 4) & 1U) != 0) orders[bits][next++] = byte;
    }
    return orders;
}();

class Packer {
public:
    WICK_INLINE explicit Packer(unsigned bits) : order_{vld1q_u8(packing_orders[bits].data())} {}
    WICK_INLINE void store(Uints a, void* to) const {
        Uints{vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a.native), order_))}.store(to);
    }

private:
    uint8x16_t order_;
};

WICK_INLINE Uints to_channel(Floats a, Floats scale) {
    return Uints{vreinterpretq_u32_s32(
        vcvtnq_s32_f32(vminq_f32(vdupq_n_f32(255), vmulq_f32(a.native, scale.native))))};
}

WICK_INLINE Uints pack_bytes(Uints r, Uints g, Uints b, Uints a) {
    const auto positive = [](Uints c) {
        return Uints{vreinterpretq_u32_s32(vmaxq_s32(vreinterpretq_s32_u32(c.native), vdupq_n_s32(0)))};
    };
    return positive(r) | positive(g) << 8 | positive(b) << 16 | positive(a) << 24;
}

template <RecordOffsets Offsets>
WICK_INLINE void store_halves(Floats a, Floats b, Floats c, Floats d, std::byte* to, Offsets offsets) {
    const float32x4_t ac_low = vzip1q_f32(a.native, c.native);
    const float32x4_t ac_high = vzip2q_f32(a.native, c.native);
    const float32x4_t bd_low = vzip1q_f32(b.native, d.native);
    const float32x4_t bd_high = vzip2q_f32(b.native, d.native);
    Floats{vzip1q_f32(ac_low, bd_low)}.store(to);
    Floats{vzip2q_f32(ac_low, bd_low)}.store(to + offsets[1]);
    Floats{vzip1q_f32(ac_high, bd_high)}.store(to + offsets[2]);
    Floats{vzip2q_f32(ac_high, bd_high)}.store(to + offsets[3]);
}

template <RecordOffsets Offsets>
WICK_INLINE void store_records(const std::array<Floats, 8>& w, std::byte* to, Offsets offsets) {
    store_halves(w[0], w[1], w[2], w[3], to, offsets);
    store_halves(w[4], w[5], w[6], w[7], to + 16, offsets);
}

} // namespace wick::detail::inline neon

#endif
