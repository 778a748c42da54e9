// A small game in SDL. Every effect is a file in assets/arena; arena/game.cpp plays and steers them, and
// arena/painter.cpp draws them between the tiles and the characters.

#include "arena/autopilot.hpp"
#include "arena/controls.hpp"
#include "arena/painter.hpp"
#include "common/steps.hpp"

#include <cstdio>
#include <utility>

int main(int argc, char** argv) {
    int quality = 100;
    example::Options options = example::parse_options(
        argc, argv, "arena",
        "WASD or the arrows walk, the mouse aims, its left button shoots and its right one slashes.\n"
        "Q changes the quality. Left alone, it plays by itself.",
        {{"--quality", "The share of particles to start with, in percent", &quality}});
    example::EffectFolder folder{options.assets + "/arena"};
    const arena::Effects effects{folder};
    arena::Game game{effects, options.seed};

    const example::SdlCanvas canvas{options};
    if (!canvas.on_screen() && !options.frames) options.frames = example::offscreen_frames;
    arena::Painter painter{canvas, folder.images()};
    arena::Controls controls;

    Uint64 now = SDL_GetTicks64();
    for (int frame = 0; options.frames != frame; frame += game.paused ? 0 : 1) {
        const arena::Presses pressed = controls.poll();
        if (pressed.quit) break;
        if (pressed.restart) game = arena::Game{effects, options.seed};
        if (pressed.pause) game.paused = !game.paused;
        if (pressed.quality) quality = game.quality() > 25 ? game.quality() / 2 : 100;
        game.set_quality(quality);

        const Uint64 before = std::exchange(now, SDL_GetTicks64());
        const double elapsed = static_cast<double>(now - before) / 1000;
        const example::Steps steps = options.frames ? example::Steps{} : example::catch_up(elapsed);
        for (int i = 0; i < steps.count; ++i)
            game.update(steps.dt, controls.is_idle() ? arena::autopilot(game) : controls.intent(game));

        if (!canvas.on_screen()) continue;
        painter.draw(game);
        SDL_RenderPresent(canvas.renderer());
    }
    painter.draw(game);
    canvas.save_screenshot();
    std::printf("loot=%d score=%d live=%zu\n", game.loot(), game.score(), game.world().size());
}
