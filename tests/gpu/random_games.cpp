// Random effects under random calls, with a GPU and without. WICK_GPU_SEEDS="FIRST COUNT" runs others.

#include "../property/stage.hpp"
#include "harness/twins.hpp"

#include <sstream>

namespace gpu_test {
namespace {

/// What differs, or nothing. It counts the particles that the GPU drew.
std::string mismatch_in(const property::Case& one, Machine& machine, std::size_t& compared) {
    property::Stage expected{one};
    property::Stage found{one};
    found.may_allocate = true;
    found.world.set_gpu(&machine.gpu);
    std::size_t made = 0;
    for (const property::Calls* calls : {&one.before, &one.after})
        for (const property::Call& call : *calls) {
            expected.make(call);
            found.make(call);
            const wick::View view = ++made % 3 == 0 ? wick::View{} : distant_view();
            const float moment = made % 4 == 0 ? call.x : 1;
            const Picture picture = machine.bench.draw(found.world, &machine.gpu, view, moment);
            if (found.world.stats().gpu.lost > 0) return {}; // A collider of the game's own has been added.
            compared += picture.on_gpu;
            const std::string differs =
                difference(machine.bench.draw(expected.world, nullptr, view, moment), picture, 2e-4f);
            if (!differs.empty()) return "after " + property::to_text(call) + ": " + differs;
            if (found.events.size() != expected.events.size())
                return "other events after " + property::to_text(call);
        }
    return {};
}

} // namespace

TEST_CASE("A random game looks the same with its layers on the GPU") {
    std::uint64_t first = 1;
    std::uint64_t count = 12;
    if (const char* seeds = std::getenv("WICK_GPU_SEEDS")) std::istringstream{seeds} >> first >> count;
    // Where a hook may kill, an instance ends later, since it goes by lifespans.
    const property::Exemptions exempt{.everywhere = property::trait::uses_snapshot | property::trait::may_end,
                                      .limits = false};
    std::size_t compared = 0;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        Machine machine{wick::Glsl::gl_430, {.sample_size = 1, .every_layer = true}};
        property::Case one = property::random_case(seed, exempt);
        one.settings.budget = wick::WorldSettings{}.budget; // It does not count what is on the GPU.
        if (mismatch_in(one, machine, compared).empty()) continue;
        const property::Case smallest = property::shrink(one, [&](const property::Case& smaller) {
            return !mismatch_in(smaller, machine, compared).empty();
        });
        FAIL_CHECK("seed " << seed << ": " << mismatch_in(smallest, machine, compared) << '\n'
                           << property::to_text(smallest));
    }
    CHECK(compared > 50 * count);
}

} // namespace gpu_test
