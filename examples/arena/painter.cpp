#include "painter.hpp"

#include <glm/trigonometric.hpp>

#include <cmath>
#include <string>

namespace arena {

Painter::Painter(const example::SdlCanvas& canvas, std::span<const example::Image> particle_images)
    : renderer_{canvas.renderer()},
      particles_{canvas, particle_images},
      ground_{canvas.texture(ground(), SDL_ScaleModeNearest)},
      figures_{canvas.texture(figures(), SDL_ScaleModeNearest)},
      vignette_{canvas.texture(vignette())} {}

void Painter::draw(Game& game) {
    const glm::vec2 camera = game.camera();
    SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
    SDL_RenderClear(renderer_);
    const SDL_FRect whole_map{-camera.x, -camera.y, map_size.x * tile_size, map_size.y * tile_size};
    SDL_RenderCopyF(renderer_, ground_, nullptr, &whole_map);

    // The characters stand between the materials whose order is below 0 and the rest.
    particles_.draw(game.world(), camera, {.last_order = -1});
    draw_characters(game);
    SDL_RenderCopy(renderer_, vignette_, nullptr, nullptr);
    particles_.draw(game.world(), camera, {.first_order = 0});
    draw_panel(game);
}

void Painter::draw_characters(const Game& game) const {
    const auto stand = [&](Figure figure, glm::vec2 place, SDL_RendererFlip flip) {
        draw_figure(Figure::shadow, place - game.camera() + glm::vec2{0, art_scale});
        draw_figure(figure, place - game.camera(), flip);
    };
    const auto facing = [](bool is_left) { return is_left ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE; };
    for (const glm::vec2 place : places_of('*')) stand(Figure::brazier, place, SDL_FLIP_NONE);

    const Hero& hero = game.hero();
    for (const Slime& slime : game.slimes()) {
        const bool is_squashed = std::sin((slime.position.x + 0.7f * slime.position.y) / 5) > 0;
        const Figure crawling = is_squashed ? Figure::slime_squashed : Figure::slime;
        stand(slime.flash > 0 ? Figure::slime_hit : crawling, slime.position,
              facing(slime.position.x > hero.position.x));
    }
    const glm::vec2 aim{std::cos(hero.aim), std::sin(hero.aim)};
    const auto draw_gun = [&] {
        draw_figure(Figure::gun, hero.hand() + 8.0f * aim - game.camera(),
                    aim.x < 0 ? SDL_FLIP_VERTICAL : SDL_FLIP_NONE, hero.aim);
    };
    const bool aims_away = aim.y < -0.5f;
    if (aims_away) draw_gun();
    stand(std::sin(hero.walked / 7) > 0 ? Figure::hero_striding : Figure::hero, hero.position,
          facing(hero.facing < 0));
    if (!aims_away) draw_gun();
}

void Painter::draw_panel(const Game& game) const {
    draw_figure(Figure::coin, score_place + glm::vec2{0, 1});
    draw_text(std::to_string(game.score()), glm::ivec2{score_place} + glm::ivec2{24, -12}, 5,
              {255, 224, 110, 255});
    draw_text("QUALITY " + std::to_string(game.quality()) + "%", {636, 446}, 3, {170, 186, 212, 255});
    if (game.paused) draw_text("PAUSED", {285, 140}, 10, {244, 248, 255, 255});
}

void Painter::draw_figure(Figure figure, glm::vec2 middle, SDL_RendererFlip flip, float angle) const {
    constexpr int side = figure_size * art_scale;
    const int index = static_cast<int>(figure);
    const SDL_Rect cell{index % figures_in_a_row * figure_size, index / figures_in_a_row * figure_size,
                        figure_size, figure_size};
    const glm::ivec2 corner = glm::ivec2{glm::round(middle)} - side / 2;
    const SDL_Rect place{corner.x, corner.y, side, side};
    SDL_RenderCopyEx(renderer_, figures_, &cell, &place, static_cast<double>(glm::degrees(angle)), nullptr,
                     flip);
}

void Painter::draw_text(std::string_view text, glm::ivec2 corner, int dot, SDL_Color color) const {
    const auto print = [&](glm::ivec2 at, SDL_Color pen) {
        SDL_SetRenderDrawColor(renderer_, pen.r, pen.g, pen.b, pen.a);
        for (const char letter : text) {
            for (int bit = 0; bit < 15; ++bit) {
                const SDL_Rect square{at.x + bit % 3 * dot, at.y + bit / 3 * dot, dot, dot};
                if (((glyph(letter) >> (14 - bit)) & 1U) != 0) SDL_RenderFillRect(renderer_, &square);
            }
            at.x += 4 * dot;
        }
    };
    print(corner + (dot + 1) / 2, {16, 14, 28, 255});
    print(corner, color);
}

} // namespace arena
