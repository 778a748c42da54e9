#pragma once

#include <wick/math/tape.hpp>

#include <string>
#include <vector>

namespace wick::detail {

/// A node's place on the tape or, with `shared_operand` set, a place among the tape's values.
using Operand = std::uint32_t;
inline constexpr Operand shared_operand = 1U << 31;

/// `Op::input`, `output`, `look_up` and the shifts have plain numbers after their operands.
struct Node {
    Op op;
    Operand a = 0, b = 0, c = 0;

    friend bool operator==(const Node&, const Node&) = default;
};

/// What one run of a kernel with traced lanes has done. The nodes make the shader, and so depend only on
/// which way the scalar branches went. The values are those of this run.
class Tape {
public:
    /// While it lives, this thread's traced lanes record on the tape, which it has emptied.
    class Recording {
    public:
        explicit Recording(Tape& tape);
        Recording(const Recording&) = delete;
        Recording& operator=(const Recording&) = delete;
        ~Recording();
    };

    /// The one that is being recorded on.
    static Tape& current();

    std::vector<Node> nodes; ///< The first means nothing.
    std::vector<std::uint32_t> values;
    std::string fault; ///< Why it cannot become a shader.

    std::string_view module; ///< Whose hook is running, in C++.
    std::string_view hook;
    std::string_view killer; ///< A module that may end a life early.

    Traced add(const Node& node);
    Operand operand_of(Traced lane);
    Traced input(std::uint32_t word) { return add({Op::input, word}); }
    void output(std::uint32_t word, Traced lane) { add({Op::output, operand_of(lane), word}); }
    void return_unless(Traced mask) { add({Op::return_unless, operand_of(mask)}); }

    /// The place among the values of a copy of a table.
    std::uint32_t table(const void* words, std::size_t count);

    /// Whether `lifespan` is `before`, but for choices that put `age` in its place.
    [[nodiscard]] bool is_only_killed(Traced lifespan, Traced before, Traced age) const;

    /// Keeps the first.
    void refuse(std::string why);

    std::vector<std::uint32_t> variables; ///< Those of the loops that are open.
    std::size_t questions = 0;            ///< How often `any` has been asked.

private:
    struct Table {
        const void* words;
        std::size_t count;
        std::uint32_t first;
    };

    std::vector<Table> tables_;
};

} // namespace wick::detail
