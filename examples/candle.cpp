// A candle flame: 500 red glows that add up to white where they crowd.

#include "effects/candle.hpp"
#include "common/app.hpp"
#include "common/render/billboard_renderer.hpp"

#include <vector>

int main(int argc, char** argv) {
    const example::Options options = example::parse_options(
        argc, argv, "candle",
        "A candle flame. Left drag orbits, middle drag pans, right drag or the wheel zooms.");
    // Seen from below, perspective draws the column of particles out into a teardrop.
    example::App app{options,
                     example::OrbitCamera{.target = {0, 1.35f, 0}, .distance = 5.8f, .pitch = -0.87f}};
    example::BillboardRenderer renderer;
    const example::Texture glow{example::load_image(options.texture("candle.png"))};

    wick::Emitter flame{effects::candle, {.capacity = 500, .seed = options.seed}};
    std::vector<wick::Billboard> billboards(flame.capacity());

    const auto draw = [&](const example::View& view) {
        const std::size_t count = flame.write(billboards);
        renderer.draw({billboards.data(), count}, {.texture = &glow, .blend = wick::Blend::additive}, view);
    };
    return app.run({
        .restart = [&] { flame.restart(); },
        .update = [&](float dt) { flame.update(dt); },
        .draw = draw,
        .live = [&] { return flame.size(); },
    });
}
