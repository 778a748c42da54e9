// What a world remembers survives a rollback and a failed allocation, to the bit. Nothing is exempt.

#include "../support/allocations.hpp"
#include "relation.hpp"

namespace property {
namespace {

std::vector<std::string> record(Stage& stage, const Calls& calls, Tally& tally) {
    std::vector<std::string> prints{fingerprint(stage, tally)};
    for (const Call& call : calls) {
        stage.make(call);
        prints.push_back(fingerprint(stage, tally));
    }
    return prints;
}

void a_rollback(const Case& one, Tally& tally) {
    Dice dice{one.choices};
    Tally ignored;
    Stage stage{one};
    stage.make(one.before);
    wick::Snapshot saved;
    stage.world.save(saved);
    const Cast cast = stage.cast;
    const std::vector<std::string> expected = record(stage, one.after, ignored);

    const auto expect_again = [&](const wick::Snapshot& snapshot, const std::string& where) {
        stage.world.restore(snapshot);
        stage.cast = cast;
        const std::vector<std::string> found = record(stage, one.after, tally);
        for (std::size_t i = 0; i < found.size(); ++i)
            if (found[i] != expected[i])
                throw Mismatch{"restored " + where + ", it differs after " + std::to_string(i) + " calls"};
    };
    stage.make(random_calls(dice, 0, 6));
    expect_again(saved, "in the same world");
    stage.world = wick::World{};
    expect_again(wick::Snapshot{saved}, "from a copy in a new world");
}

/// The world, and what each snapshot holds. It leaves the stage as it is, but for the room to draw.
std::string fingerprint_with_snapshots(Stage& stage, Tally& tally) {
    std::string bytes = fingerprint(stage, tally);
    wick::World world = std::move(stage.world);
    for (const wick::Snapshot* snapshot : {&stage.snapshot, &stage.spare}) {
        stage.world = wick::World{};
        stage.world.restore(*snapshot);
        bytes += fingerprint(stage, tally);
    }
    stage.world = std::move(world);
    return bytes;
}

/// A failed call may keep memory that it got, so each failure starts from a new world. It must leave all as
/// it was, and the call and those after it must then go as if it had not happened.
void each_allocation_failing(const Case& one, Tally& tally) {
    Dice dice{one.choices};
    Calls calls = one.before;
    for (const char* name : {"save", "copy_snapshot", "draw"}) calls.push_back(random_call(name, dice));
    calls.insert(calls.end(), one.after.begin(), one.after.end());
    for (const char* name : {"shrink_to_fit", "restore"}) calls.push_back(random_call(name, dice));
    calls.push_back(random_call("run", dice));

    constexpr int hertz = 4;
    Tally ignored;
    Stage stage{one, hertz};
    std::vector<std::string> expected;
    for (const Call& call : calls) {
        expected.push_back(fingerprint_with_snapshots(stage, ignored));
        stage.make(call);
    }
    expected.push_back(fingerprint_with_snapshots(stage, ignored));

    for (std::size_t i = 0; i < calls.size(); ++i)
        for (std::int64_t spared = 0; !calls[i].is("run"); ++spared) {
            stage.reset();
            stage.make(std::span{calls}.first(i));
            if (!wick_test::runs_out_of_memory(spared, [&] { stage.make(calls[i]); })) break;
            ++tally.failed_allocations;
            const std::string what =
                "allocation " + std::to_string(spared) + " failed in " + to_text(calls[i]) + ", and ";
            if (fingerprint_with_snapshots(stage, tally) != expected[i])
                throw Mismatch{what + "left a change"};
            stage.make(std::span{calls}.subspan(i));
            if (fingerprint_with_snapshots(stage, ignored) != expected.back())
                throw Mismatch{what + "changed what later calls give"};
        }
}

} // namespace

std::vector<Relation> memory_relations() {
    return {
        {"rollback", {.everywhere = trait::uses_snapshot, .limits = false}, 30, false, a_rollback},
        {"allocation", {.limits = false}, 3, false, each_allocation_failing},
    };
}

} // namespace property
