#pragma once

#include "common/sdl_canvas.hpp"
#include "game.hpp"

namespace arena {

/// Keys that were pressed since the last frame.
struct Presses {
    bool quit = false;
    bool restart = false;
    bool pause = false;
    bool quality = false;
};

/// The keyboard and the mouse.
class Controls {
public:
    Presses poll() {
        Presses pressed;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            const bool is_press = event.type == SDL_KEYDOWN && event.key.repeat == 0;
            const SDL_Keycode key = is_press ? event.key.keysym.sym : SDLK_UNKNOWN;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) pressed.quit = true;
            if (key == SDLK_r) pressed.restart = true;
            if (key == SDLK_SPACE) pressed.pause = true;
            if (key == SDLK_q) pressed.quality = true;
            // Only in events is the mouse's place scaled to the scene.
            if (event.type == SDL_MOUSEMOTION) mouse_ = {event.motion.x, event.motion.y};
        }
        if (walk() != glm::vec2{0} || buttons() != 0) idle_from_ = SDL_GetTicks64() + patience_ms;
        return pressed;
    }

    /// Whether nobody has played for a while.
    [[nodiscard]] bool is_idle() const { return SDL_GetTicks64() >= idle_from_; }

    [[nodiscard]] Intent intent(const Game& game) const {
        return {.walk = walk(),
                .aim = game.camera() + mouse_ - game.hero().hand(),
                .shoot = (buttons() & SDL_BUTTON_LMASK) != 0,
                .slash = (buttons() & SDL_BUTTON_RMASK) != 0};
    }

private:
    static constexpr Uint64 patience_ms = 8000;

    static Uint32 buttons() { return SDL_GetMouseState(nullptr, nullptr); }

    static glm::vec2 walk() {
        const Uint8* const held = SDL_GetKeyboardState(nullptr);
        const auto either = [held](SDL_Scancode one, SDL_Scancode other) { return held[one] | held[other]; };
        return {either(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - either(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
                either(SDL_SCANCODE_S, SDL_SCANCODE_DOWN) - either(SDL_SCANCODE_W, SDL_SCANCODE_UP)};
    }

    glm::vec2 mouse_ = screen_size / 2.0f;
    Uint64 idle_from_ = 0;
};

} // namespace arena
