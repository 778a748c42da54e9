#pragma once

// One lane that stands for every particle, and records what is done with it. A value that all particles share
// is worked out here, as the scalar lanes would, and reaches the tape only where it meets one that differs.
// So without a tape these are scalar lanes, and a linker that picks a traced copy of a function does no harm.

#include "../scalar.hpp"

#if defined(WICK_ISA_TRACED)

#include "../tape.hpp"

#include <array>
#include <cmath>
#include <cstddef>

namespace wick::inline traced {

inline constexpr std::size_t lane_count = 1;

struct Mask {
    detail::Traced native;
};

struct Floats {
    detail::Traced native;

    Floats() = default;
    Floats(float value) : native{detail::bit_cast<std::uint32_t>(value)} {}
    explicit Floats(detail::Traced lane) : native{lane} {}
    static Floats load(const void* from) {
        return Floats{detail::from_word(detail::read<std::uint32_t>(from))};
    }
    void store(void* to) const { detail::write(to, detail::to_word(native)); }
};

struct Uints {
    detail::Traced native;

    Uints() = default;
    template <std::integral T>
    Uints(T value) : native{static_cast<std::uint32_t>(value)} {}
    explicit Uints(detail::Traced lane) : native{lane} {}
    static Uints load(const void* from) { return Uints{Floats::load(from).native}; }
    void store(void* to) const { Floats{native}.store(to); }
};

} // namespace wick::inline traced

namespace wick::detail::inline traced {

inline constexpr const char* isa_name = "traced";

inline float shared(Floats a) { return bit_cast<float>(a.native.bits); }
inline std::uint32_t shared(Uints a) { return a.native.bits; }
inline bool shared(Mask a) { return a.native.bits != 0; }
inline Mask shared_mask(bool value) { return {{value ? ~0U : 0U}}; }

/// `result` if all particles share the operands, and otherwise a new node.
template <class Result, class... Operands>
Result traced_op(Op op, Result result, Operands... operands) {
    return (operands.native.node | ...) == 0 ? result : Result{record(op, operands.native...)};
}

} // namespace wick::detail::inline traced

namespace wick::inline traced {

#define WICK_TRACED(Result, Lanes, function, op, value)                                                      \
    inline Result function(Lanes first, Lanes second) {                                                      \
        const auto a = detail::shared(first);                                                                \
        const auto b = detail::shared(second);                                                               \
        return detail::traced_op<Result>(detail::Op::op, value, first, second);                              \
    }
// clang-format off
WICK_TRACED(Mask, Mask, operator&, both, detail::shared_mask(a && b))
WICK_TRACED(Mask, Mask, operator|, either, detail::shared_mask(a || b))
WICK_TRACED(Floats, Floats, operator+, add, a + b)
WICK_TRACED(Floats, Floats, operator-, subtract, a - b)
WICK_TRACED(Floats, Floats, operator*, multiply, detail::mul(a, b))
WICK_TRACED(Floats, Floats, operator/, divide, a / b)
WICK_TRACED(Floats, Floats, minimum, minimum, detail::least(a, b))
WICK_TRACED(Floats, Floats, maximum, maximum, detail::most(a, b))
WICK_TRACED(Mask, Floats, operator<, less, detail::shared_mask(a < b))
WICK_TRACED(Mask, Floats, operator<=, less_equal, detail::shared_mask(a <= b))
WICK_TRACED(Mask, Floats, operator==, equal, detail::shared_mask(a == b))
WICK_TRACED(Uints, Uints, operator+, add_words, a + b)
WICK_TRACED(Uints, Uints, operator-, subtract_words, a - b)
WICK_TRACED(Uints, Uints, operator*, multiply_words, a * b)
WICK_TRACED(Uints, Uints, operator&, and_words, a & b)
WICK_TRACED(Uints, Uints, operator|, or_words, a | b)
WICK_TRACED(Uints, Uints, operator^, xor_words, a ^ b)
WICK_TRACED(Mask, Uints, operator==, equal_words, detail::shared_mask(a == b))
// clang-format on
#undef WICK_TRACED

inline Mask operator~(Mask a) {
    return detail::traced_op(detail::Op::invert, detail::shared_mask(!detail::shared(a)), a);
}
inline Floats select(Mask mask, Floats a, Floats b) {
    return detail::traced_op(detail::Op::select, detail::shared(mask) ? a : b, mask, a, b);
}
inline Floats sqrt(Floats a) {
    return detail::traced_op<Floats>(detail::Op::sqrt, std::sqrt(detail::shared(a)), a);
}
inline Uints operator<<(Uints a, int bits) {
    return detail::traced_op<Uints>(detail::Op::shift_left, detail::shared(a) << bits, a, Uints{bits});
}
inline Uints operator>>(Uints a, int bits) {
    return detail::traced_op<Uints>(detail::Op::shift_right, detail::shared(a) >> bits, a, Uints{bits});
}
inline Floats to_floats(Uints a) {
    const auto value = static_cast<float>(static_cast<std::int32_t>(detail::shared(a)));
    return detail::traced_op<Floats>(detail::Op::to_float, value, a);
}
inline Uints truncate(Floats a) {
    const auto value = static_cast<std::int32_t>(detail::limit(detail::shared(a), -2e9f, 2e9f));
    return detail::traced_op<Uints>(detail::Op::truncate, value, a);
}

inline bool any(Mask mask) { return detail::suppose_any(mask.native); }
inline bool all(Mask mask) { return !any(~mask); }

} // namespace wick::inline traced

namespace wick::detail::inline traced {

inline Uints bits_of(Floats a) { return Uints{a.native}; }
inline Uints bits_of(Mask a) { return Uints{a.native}; }
inline Mask mask_of(Uints a) { return {a.native}; }
inline Floats from_bits(Uints a) { return Floats{a.native}; }
inline Floats reversed(Floats a) { return a; }
inline Floats load_spread(const Spread& a) { return a[0]; }
inline Uints nearest_whole(Floats a) {
    return traced_op(Op::nearest_whole, truncate(std::nearbyint(shared(a))), a);
}

/// The engine only counts with it.
inline unsigned lane_bits(Mask a) {
    if (a.native.node != 0) refuse_hook("takes its particles one at a time");
    return a.native.node != 0 || shared(a) ? 1U : 0U;
}
inline std::size_t count_lanes(unsigned bits) { return bits; }

inline std::uint32_t lane(const Uints& a, std::size_t /*i*/) {
    if (a.native.node != 0) refuse_hook("reads a single lane");
    return shared(a);
}
inline float lane(const Floats& a, std::size_t i) { return bit_cast<float>(lane(bits_of(a), i)); }
inline void set_lane(Floats& a, std::size_t /*i*/, float value) { a = value; }
inline void set_lane(Uints& a, std::size_t /*i*/, std::uint32_t value) { a = value; }

class Packer {
public:
    explicit Packer(unsigned /*bits*/) {}
    void store(Uints a, void* to) const { a.store(to); }
};

// No shader packs records.

inline Uints to_channel(Floats a, Floats scale) { return round_to_byte(lane(a * scale, 0)); }

inline Uints pack_bytes(Uints r, Uints g, Uints b, Uints a) {
    const auto positive = [](Uints c) { return Uints{most(static_cast<std::int32_t>(lane(c, 0)), 0)}; };
    return positive(r) | positive(g) << 8 | positive(b) << 16 | positive(a) << 24;
}

template <RecordOffsets Offsets>
inline void store_records(const std::array<Floats, 8>& w, std::byte* to, Offsets /*offsets*/) {
    for (std::size_t i = 0; i < w.size(); ++i) w[i].store(to + i * sizeof(float));
}

} // namespace wick::detail::inline traced

#endif
