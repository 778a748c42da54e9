// Makes, edits, builds and plays a description where nlohmann/json cannot be included, and with no registry.

#include <wick/description.hpp>

#include <cstdio>

namespace {

std::size_t alive_after_a_step(const wick::EffectDescription& description) {
    wick::World world;
    world.play(wick::build_effect(description));
    world.update(0.1f);
    return world.size();
}

} // namespace

int main() {
    wick::EffectDescription description;
    wick::LayerDescription& layer = description.layers.emplace_back();
    layer.modules.emplace_back(wick::Burst{30});
    layer.modules.emplace_back(wick::Burst{12});
    const std::size_t both = alive_after_a_step(description);
    layer.modules[1].enabled = false;
    const bool refused = description.set("layers[0].modules[0].burst.count", 7).has_value();
    const std::size_t edited = alive_after_a_step(description);
    if (both == 42 && !refused && edited == 7) return 0;
    std::printf("%zu and %zu particles, not 42 and 7\n", both, edited);
    return 1;
}
