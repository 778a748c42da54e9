#include "tape.hpp"

#include <wick/world/module_ref.hpp>

namespace wick::detail {
namespace {

thread_local Tape* recorded_tape = nullptr;

/// In memory, a node is this NaN with its number added. No arithmetic gives such a one.
constexpr std::uint32_t boxed = 0xffd00000U;
constexpr std::uint32_t most_nodes = 1U << 17;

/// Far more than any hook asks in a batch, unless it loops until no lane is left.
constexpr std::size_t most_questions = 20000;

std::size_t operand_count(Op op) {
    switch (op) {
    case Op::sqrt:
    case Op::truncate:
    case Op::nearest_whole:
    case Op::to_float:
    case Op::invert: return 1;
    case Op::select: return 3;
    default: return 2;
    }
}

} // namespace

Tape::Recording::Recording(Tape& tape) {
    tape.nodes.assign(1, {Op::input});
    tape.values.clear();
    tape.fault.clear();
    tape.module = tape.hook = tape.killer = {};
    tape.variables.clear();
    tape.questions = 0;
    tape.tables_.clear();
    recorded_tape = &tape;
}

Tape::Recording::~Recording() { recorded_tape = nullptr; }

Tape& Tape::current() { return *recorded_tape; }

Traced Tape::add(const Node& node) {
    if (nodes.size() == most_nodes) {
        refuse_hook("is too long, or has a loop that waits for `any` or `all`");
        refuse("its hooks are too long for a shader");
        return {0, 1};
    }
    nodes.push_back(node);
    return {0, static_cast<std::uint32_t>(nodes.size() - 1)};
}

Operand Tape::operand_of(Traced lane) {
    if (lane.node != 0) return lane.node;
    values.push_back(lane.bits);
    return shared_operand | static_cast<Operand>(values.size() - 1);
}

std::uint32_t Tape::table(const void* words, std::size_t count) {
    for (const Table& known : tables_)
        if (known.words == words && known.count == count) return known.first;
    const auto first = static_cast<std::uint32_t>(values.size());
    values.resize(first + count);
    std::memcpy(&values[first], words, count * sizeof(std::uint32_t));
    tables_.push_back({words, count, first});
    return first;
}

bool Tape::is_only_killed(Traced lifespan, Traced before, Traced age) const {
    Operand at = lifespan.node;
    while (at != before.node && at < nodes.size() && nodes[at].op == Op::select && nodes[at].b == age.node)
        at = nodes[at].c;
    return at == before.node;
}

void Tape::refuse(std::string why) {
    if (fault.empty()) fault = std::move(why);
}

bool is_recording() { return recorded_tape != nullptr; }

Traced record(Op op, Traced a, Traced b, Traced c) {
    Tape& tape = Tape::current();
    // The lanes take a sign away, or turn it, through its bit. A GPU does both for nothing.
    if (op == Op::and_words && b.node == 0 && b.bits == 0x7fffffffU && tape.nodes[a.node].op <= Op::abs)
        return tape.add({Op::abs, a.node});
    if (op == Op::xor_words && b.node == 0 && b.bits == 0x80000000U && tape.nodes[a.node].op <= Op::abs)
        return tape.add({Op::negate, a.node});
    if (op == Op::shift_left || op == Op::shift_right) return tape.add({op, a.node, b.bits});
    const std::size_t count = operand_count(op);
    return tape.add(
        {op, tape.operand_of(a), count > 1 ? tape.operand_of(b) : 0, count > 2 ? tape.operand_of(c) : 0});
}

Traced record_look_up(const void* words, std::size_t count, Traced index) {
    Tape& tape = Tape::current();
    return tape.add({Op::look_up, index.node, tape.table(words, count), static_cast<std::uint32_t>(count)});
}

void begin_loop(std::uint32_t most_rounds, std::span<Traced> state) {
    Tape& tape = Tape::current();
    for (Traced& lane : state) {
        lane = tape.add({Op::variable, tape.operand_of(lane)});
        tape.variables.push_back(lane.node);
    }
    tape.add({Op::loop, tape.operand_of({most_rounds})});
}

void leave_loop_unless(Traced mask) {
    Tape& tape = Tape::current();
    tape.add({Op::leave_loop_unless, tape.operand_of(mask)});
}

void end_loop(std::span<Traced> state) {
    Tape& tape = Tape::current();
    // One variable may take the value that another had, so all are read before any is written.
    for (Traced& lane : state) lane = tape.add({Op::copy, tape.operand_of(lane)});
    std::size_t next = tape.variables.size() - state.size();
    for (Traced& lane : state) {
        tape.add({Op::assign, tape.variables[next], lane.node});
        lane = {0, tape.variables[next++]};
    }
    tape.variables.resize(tape.variables.size() - state.size());
    tape.add({Op::end_loop});
}

std::uint32_t to_word(Traced lane) {
    if (lane.node == 0 && is_recording() && lane.bits - boxed < most_nodes) // It must not pass for a node.
        lane = Tape::current().add({Op::copy, Tape::current().operand_of(lane)});
    return lane.node != 0 ? boxed + lane.node : lane.bits;
}

Traced from_word(std::uint32_t word) {
    const std::uint32_t node = word - boxed;
    return is_recording() && node != 0 && node < Tape::current().nodes.size() ? Traced{0, node}
                                                                              : Traced{word};
}

bool suppose_any(Traced mask) {
    if (!is_recording()) return mask.bits != 0;
    Tape& tape = Tape::current();
    if (++tape.questions > most_questions) refuse_hook("has a loop that waits for `any` or `all`");
    return tape.fault.empty();
}

bool can_be_set(Traced lane) {
    if (lane.node == 0) return lane.bits != 0;
    const Tape& tape = Tape::current();
    Operand at = lane.node;
    const auto is_zero = [&](Operand one) {
        return one >= shared_operand && tape.values[one - shared_operand] == 0;
    };
    while (at < shared_operand && tape.nodes[at].op == Op::select && is_zero(tape.nodes[at].b))
        at = tape.nodes[at].c;
    return !is_zero(at);
}

void refuse_hook(std::string_view why) {
    if (!is_recording() || Tape::current().module.empty()) return;
    Tape& tape = Tape::current();
    if (tape.fault.empty())
        tape.refuse("the `" + std::string{tape.hook} + "` hook of " + snake_case(tape.module) + " " +
                    std::string{why});
}

} // namespace wick::detail
