// Random effects under random calls, with a GPU and without. WICK_GPU_SEEDS="FIRST COUNT" runs others.

#include "../property/stage.hpp"
#include "harness/twins.hpp"

#include <sstream>

namespace gpu_test {
namespace {

property::Case case_of(std::uint64_t seed) {
    // Where a hook may kill, an instance ends later, since it goes by lifespans. Steering is left to the
    // seeds that are not run by default: a software renderer can take a minute to compile several such
    // modules.
    using namespace property::trait;
    property::Case one = property::random_case(
        seed, {.everywhere = uses_snapshot | may_end | (seed < 1000 ? steers : 0), .limits = false});
    one.settings.budget = wick::WorldSettings{}.budget; // It does not count what is on the GPU.
    // Most layers would otherwise have some cause to stay on the CPU.
    for (wick::EffectDescription& effect : one.effects)
        for (wick::LayerDescription& layer : effect.layers) {
            if (seed % 4 != 0) layer.settings.events.capacity = 0;
            layer.material.only_by_name = false;
            const auto kills = [](const wick::ModuleDescription& module) {
                return module.name().starts_with("kill_") || module.get("kill") == wick::FieldValue{true};
            };
            // On the GPU such a layer drops no births, so it gets room for them all.
            if (std::any_of(layer.modules.begin(), layer.modules.end(), kills))
                layer.settings.capacity = 2000;
        }
    return one;
}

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
    std::size_t compared = 0;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        Machine machine{wick::Glsl::gl_430, {.sample_size = 1, .every_layer = true}};
        const property::Case one = case_of(seed);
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
