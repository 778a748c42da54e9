// The confetti again, drawn by SDL_RenderGeometry. wick writes SDL's own vertices; there is no OpenGL here.

#include "common/sdl_canvas.hpp"
#include "common/steps.hpp"
#include "effects/confetti.hpp"

#include <utility>
#include <vector>

namespace {

/// False when it is time to quit.
bool handle_events(wick::Emitter<decltype(effects::confetti)>& confetti, bool& paused) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
        if (event.type == SDL_MOUSEMOTION) confetti.move_to({event.motion.x, event.motion.y});
        if (key == SDLK_SPACE) paused = !paused;
        if (key == SDLK_r) confetti.restart();
    }
    return true;
}

} // namespace

int main(int argc, char** argv) {
    example::Options options =
        example::parse_options(argc, argv, "sdl", "Confetti that follows the mouse, drawn by SDL.");
    const example::SdlCanvas canvas{options};
    if (!canvas.on_screen() && !options.frames) options.frames = example::offscreen_frames;
    SDL_Texture* const shapes = canvas.texture(example::load_image(options.texture("confetti.png")));

    wick::Emitter confetti{effects::confetti, {.capacity = 600, .seed = options.seed}};
    confetti.teleport({400, 240});
    std::vector<wick::Sprite> sprites(confetti.capacity());
    std::vector<SDL_Vertex> vertices(confetti.capacity() * wick::vertices_per_quad);
    std::vector<int> indices(confetti.capacity() * wick::indices_per_quad);
    wick::write_quad_indices(indices);

    const auto draw = [&] {
        const auto to_sdl = [](const wick::Vertex& v) {
            return SDL_Vertex{{v.x, v.y}, {v.r, v.g, v.b, v.a}, {v.u, v.v}};
        };
        const auto quads = static_cast<int>(wick::write_quads({sprites.data(), confetti.write(sprites)},
                                                              vertices, {.atlas = {3, 1}}, {}, to_sdl));
        SDL_RenderClear(canvas.renderer());
        SDL_RenderGeometry(canvas.renderer(), shapes, vertices.data(), 4 * quads, indices.data(), 6 * quads);
    };

    bool paused = false;
    Uint64 now = SDL_GetTicks64();
    for (int frame = 0; options.frames != frame; frame += paused ? 0 : 1) {
        if (!handle_events(confetti, paused)) break;
        const Uint64 before = std::exchange(now, SDL_GetTicks64());
        const float dt = options.frames ? example::fixed_step : static_cast<float>(now - before) / 1000;
        if (!paused) confetti.update(dt);
        if (!canvas.on_screen()) continue;
        draw();
        SDL_RenderPresent(canvas.renderer());
    }
    draw();
    canvas.save_screenshot();
    std::printf("live=%zu\n", confetti.size());
}
