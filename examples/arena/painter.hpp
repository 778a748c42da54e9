#pragma once

#include "art.hpp"
#include "common/sdl_world_renderer.hpp"
#include "game.hpp"

#include <span>
#include <string_view>

namespace arena {

/// Draws the game, from the ground up.
class Painter {
public:
    Painter(const example::SdlCanvas& canvas, std::span<const example::Image> particle_images);

    void draw(Game& game);

private:
    void draw_characters(const Game& game) const;
    void draw_panel(const Game& game) const;
    void draw_figure(Figure figure, glm::vec2 middle, SDL_RendererFlip flip = SDL_FLIP_NONE,
                     float angle = 0) const;
    void draw_text(std::string_view text, glm::ivec2 corner, int dot, SDL_Color color) const;

    SDL_Renderer* renderer_;
    example::SdlWorldRenderer particles_;
    SDL_Texture* ground_;
    SDL_Texture* figures_;
    SDL_Texture* vignette_;
};

} // namespace arena
