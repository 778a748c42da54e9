// Rockets with trails that burst into stars with trails of their own. Each is one play of a `wick::Effect`.

#include "effects/fireworks.hpp"
#include "common/app.hpp"
#include "common/dice.hpp"
#include "common/render/world_renderer.hpp"
#include "scenery/harbour.hpp"

#include <algorithm>
#include <vector>

namespace {

struct Show {
    std::vector<wick::Effect> fireworks;
    wick::World world;
    example::Dice dice;
    std::size_t launched = 0;
    float until_next = 0;

    explicit Show(std::uint32_t seed) : world{{.seed = seed}}, dice{seed} {
        for (const effects::Shell& shell : effects::shells) fireworks.push_back(effects::firework(shell));
    }

    void launch(glm::vec2 burst) {
        const glm::vec2 site{burst.x + dice(-50, 50), scenery::Harbour::waterline};
        const wick::Handle rocket = world.play(fireworks[launched++ % fireworks.size()], {.position = site});
        world[rocket].set_parameter(0, burst.x);
        world[rocket].set_parameter(1, std::min(burst.y, site.y));
    }

    void update(float dt) {
        until_next -= dt;
        if (until_next < 0) {
            // Steps of two fifths of the sky keep each burst clear of the last few.
            const auto lane = static_cast<float>(launched * 2 % 5);
            launch({150 + 165 * lane + dice(-35, 35), dice(125, 225)});
            until_next = dice(0.28f, 0.52f);
        }
        world.update(dt);
    }
};

} // namespace

int main(int argc, char** argv) {
    const example::Options options =
        example::parse_options(argc, argv, "fireworks", "Fireworks over a harbour. A click launches one.");
    example::App app{options, example::PixelCamera{scenery::Harbour::size}};
    example::WorldRenderer renderer{options, effects::textures::files};
    scenery::Harbour harbour;
    Show show{options.seed};

    const auto control = [&](const example::Input& input) {
        for (const glm::vec2 click : input.clicks) show.launch(click);
        app.caption = std::to_string(show.launched) + " launched";
    };
    const auto draw_sky = [&](const example::View& view) { renderer.draw_quads(show.world, view); };
    return app.run({
        .control = control,
        .restart = [&] { show = Show{options.seed}; },
        .update = [&](float dt) { show.update(dt); },
        .draw = [&](const example::View& view) { harbour.draw(view, draw_sky); },
        .live = [&] { return show.world.size(); },
    });
}
