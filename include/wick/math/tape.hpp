#pragma once

// What traced lanes say to the tape that records them. wick::gpu defines these functions. Each thread has its
// own tape, and has one only while a shader is being traced.

#include <cstdint>
#include <span>
#include <string_view>

namespace wick::detail {

/// A lane of any type. A mask is all ones or all zeros.
struct Traced {
    std::uint32_t bits = 0; ///< Its value, if that is the same for every particle.
    std::uint32_t node = 0; ///< Otherwise, what works it out on the tape.
};

enum class Op : std::uint32_t {
    // Floats.
    add,
    subtract,
    multiply,
    divide,
    minimum,
    maximum,
    sqrt,
    negate,
    abs,
    less,
    less_equal,
    equal,
    truncate,
    nearest_whole,
    // Unsigned integers.
    add_words,
    subtract_words,
    multiply_words,
    quotient,
    remainder,
    and_words,
    or_words,
    xor_words,
    shift_left,
    shift_right,
    equal_words,
    to_float,
    // Masks.
    both,
    either,
    invert,
    select,
    // What only the tape itself records.
    input,
    output,
    look_up,
    copy,
    variable,
    assign,
    loop,
    leave_loop_unless,
    end_loop,
    return_unless,
};

[[nodiscard]] bool is_recording();

/// Some operand must differ between particles. The others become the shader's uniform values.
[[nodiscard]] Traced record(Op op, Traced a, Traced b = {}, Traced c = {});
[[nodiscard]] Traced record_look_up(const void* words, std::size_t count, Traced index);

/// Makes variables of `state`, and starts a loop of at most so many rounds.
void begin_loop(std::uint32_t most_rounds, std::span<Traced> state);
void leave_loop_unless(Traced mask);
/// Gives the variables the values that `state` has reached, and puts the variables in their place.
void end_loop(std::span<Traced> state);

/// A lane as a word of memory. One that differs between particles travels as a NaN that names its node.
[[nodiscard]] std::uint32_t to_word(Traced lane);
[[nodiscard]] Traced from_word(std::uint32_t word);

/// What `any` answers. A lane never depends on the others, so it is right to suppose that one of them is set.
[[nodiscard]] bool suppose_any(Traced mask);

/// Whether a lane can be other than 0, as far as a choice between values that all particles share shows.
[[nodiscard]] bool can_be_set(Traced lane);

/// Says that the hook that is running cannot become a shader. Outside a hook it does nothing.
void refuse_hook(std::string_view why);

} // namespace wick::detail
