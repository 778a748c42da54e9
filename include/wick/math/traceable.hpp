#pragma once

// What code on lanes says in place of a branch, a loop or an index, so that it can become a shader. A plain
// `if` would give a new shader each time that it went the other way, and a plain loop would be written out in
// full.

#include "vectors.hpp"

#include <span>

namespace wick::detail::inline WICK_ISA {

/// For a branch that is only a shortcut, since what it guards is right either way. A shader always takes it.
WICK_INLINE bool may_hold(bool condition) {
#if defined(WICK_ISA_TRACED)
    if (is_recording()) return true;
#endif
    return condition;
}

/// `condition ? a : b`, where the condition can change during play.
template <class Lanes>
    requires std::same_as<Lanes, Floats> || std::same_as<Lanes, Vec3s>
WICK_INLINE Lanes choose(bool condition, const Lanes& a, const Lanes& b) {
    if constexpr (is_traced)
        return select(uniform_mask(condition), a, b);
    else
        return condition ? a : b;
}

/// False only if no lane can be other than 0, which a shader need then not test.
WICK_INLINE bool may_be_set([[maybe_unused]] Floats flags) {
#if defined(WICK_ISA_TRACED)
    return can_be_set(flags.native);
#else
    return true;
#endif
}

#if defined(WICK_ISA_TRACED)
/// A struct of lanes may end in padding.
constexpr std::size_t lanes_in(std::size_t bytes) { return bytes / sizeof(Traced); }
#endif

/// Calls `body` while `goes_on` gives a mask with any lane set, and at most so many times. `state` must list
/// all the lanes, and structs of lanes, that one round changes for the next, or for what follows the loop.
template <std::invocable GoesOn, std::invocable Body, class... State>
    requires(std::is_trivially_copyable_v<State> && ...)
WICK_INLINE void repeat(std::uint32_t most_rounds, const GoesOn& goes_on, const Body& body,
                        [[maybe_unused]] State&... state) {
#if defined(WICK_ISA_TRACED)
    if (is_recording()) {
        std::array<Traced, (lanes_in(sizeof(State)) + ...)> lanes;
        const auto pass_through = [&](const auto& change) {
            const auto each = [&](const auto& copy) {
                Traced* next = lanes.data();
                ((copy(static_cast<void*>(&state), static_cast<void*>(next),
                       lanes_in(sizeof(State)) * sizeof(Traced)),
                  next += lanes_in(sizeof(State))),
                 ...);
            };
            each([](const void* own, void* listed, std::size_t bytes) { std::memcpy(listed, own, bytes); });
            change();
            each([](void* own, const void* listed, std::size_t bytes) { std::memcpy(own, listed, bytes); });
        };
        pass_through([&] { begin_loop(most_rounds, lanes); });
        leave_loop_unless(goes_on().native);
        body();
        pass_through([&] { end_loop(lanes); });
        return;
    }
#endif
    for (std::uint32_t round = 0; round < most_rounds && any(goes_on()); ++round) body();
}

template <std::invocable<std::uint32_t> Change>
WICK_INLINE Uints change_each(Uints a, const Change& change) {
    for (std::size_t i = 0; i < lane_count; ++i) set_lane(a, i, change(lane(a, i)));
    return a;
}

WICK_INLINE Uints quotient(Uints a, std::uint32_t divisor) {
#if defined(WICK_ISA_TRACED)
    if (a.native.node != 0) return Uints{record(Op::quotient, a.native, {divisor})};
#endif
    return change_each(a, [=](std::uint32_t one) { return one / divisor; });
}

WICK_INLINE Uints remainder(Uints a, std::uint32_t divisor) {
#if defined(WICK_ISA_TRACED)
    if (a.native.node != 0) return Uints{record(Op::remainder, a.native, {divisor})};
#endif
    return change_each(a, [=](std::uint32_t one) { return one % divisor; });
}

/// The bits of an entry of a table that is not empty. An index past its end gives the last.
template <Number T>
    requires(sizeof(T) == sizeof(std::uint32_t))
WICK_INLINE Uints look_up(std::span<const T> table, Uints index) {
#if defined(WICK_ISA_TRACED)
    if (index.native.node != 0) return Uints{record_look_up(table.data(), table.size(), index.native)};
#endif
    return change_each(index, [=](std::uint32_t one) {
        return read<std::uint32_t>(&table[least<std::size_t>(one, table.size() - 1)]);
    });
}

} // namespace wick::detail::inline WICK_ISA
