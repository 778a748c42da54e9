#pragma once

#include "sdl_canvas.hpp"

#include <wick/controls.hpp>
#include <wick/output/writers.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace example {

/// Draws a `wick::World` on an `SdlCanvas`, in all five blends, with one `SDL_RenderGeometry` for each run.
///
/// SDL's software renderer takes no custom blends. There, premultiplied takes two calls for each quad, and
/// screen is drawn as additive.
class SdlWorldRenderer {
public:
    /// Each image's place in the list is its material id. Any other id is plain white.
    SdlWorldRenderer(const SdlCanvas& canvas, std::span<const Image> images) : renderer_{canvas.renderer()} {
        for (const Image& image : images) add(canvas, image);
        add(canvas, Image{1, 1, {255, 255, 255, 255}});
    }

    /// Draws the part of the world that has `corner` at the top left of the canvas.
    void draw(wick::World& world, glm::vec2 corner, const wick::WriteOptions& options = {}) {
        make_room(world.size());
        const auto to_sdl = [corner](const wick::Vertex& v) {
            return SDL_Vertex{{v.x - corner.x, v.y - corner.y}, {v.r, v.g, v.b, v.a}, {v.u, v.v}};
        };
        const wick::View view{corner, corner + glm::vec2{SdlCanvas::scene_width, SdlCanvas::scene_height}};
        const wick::Written written = world.write(vertices_, runs_, view, to_sdl, options);
        for (const wick::Run& run : std::span{runs_}.first(written.runs))
            draw_run(std::span{vertices_}.subspan(corners * run.first, corners * run.count), run.material);
    }

private:
    static constexpr std::size_t corners = wick::vertices_per_quad;

    struct Textures {
        SDL_Texture* straight;
        SDL_Texture* premultiplied;
    };

    template <class Color>
    static void premultiply(Color& color) {
        for (Uint8* const channel : {&color.r, &color.g, &color.b})
            *channel = static_cast<Uint8>((*channel * color.a + 127) / 255);
    }

    /// Adds the source to what is there times `kept`.
    static SDL_BlendMode add_over(SDL_BlendFactor kept) {
        return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, kept, SDL_BLENDOPERATION_ADD,
                                          SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
    }

    void add(const SdlCanvas& canvas, Image image) {
        SDL_Texture* const straight = canvas.texture(image);
        for (Pixel& pixel : image.pixels) premultiply(pixel);
        textures_.push_back({straight, canvas.texture(image)});
    }

    void make_room(std::size_t quads) {
        if (quads <= runs_.size()) return;
        runs_.resize(quads);
        vertices_.resize(quads * corners);
        indices_.resize(quads * wick::indices_per_quad);
        wick::write_quad_indices(indices_);
    }

    void draw_run(std::span<SDL_Vertex> quads, const wick::Material& material) const {
        const Textures& image = textures_[std::min<std::size_t>(material.id, textures_.size() - 1)];
        const auto with_premultiplied_colors = [&] {
            for (SDL_Vertex& vertex : quads) premultiply(vertex.color);
            return quads;
        };
        switch (material.blend) {
        case wick::Blend::alpha: draw_quads(quads, image.straight, SDL_BLENDMODE_BLEND); break;
        case wick::Blend::additive: draw_quads(quads, image.straight, SDL_BLENDMODE_ADD); break;
        case wick::Blend::multiply:
            draw_quads(with_premultiplied_colors(), image.premultiplied, SDL_BLENDMODE_MUL);
            break;
        case wick::Blend::screen:
            if (const SDL_BlendMode mode = add_over(SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR); takes(image, mode))
                draw_quads(with_premultiplied_colors(), image.premultiplied, mode);
            else
                draw_quads(quads, image.straight, SDL_BLENDMODE_ADD);
            break;
        case wick::Blend::premultiplied:
            if (const SDL_BlendMode mode = add_over(SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA); takes(image, mode))
                draw_quads(quads, image.premultiplied, mode);
            else
                cover_then_add(quads, image.straight);
            break;
        }
    }

    static bool takes(const Textures& image, SDL_BlendMode mode) {
        return SDL_SetTextureBlendMode(image.premultiplied, mode) == 0;
    }

    void cover_then_add(std::span<SDL_Vertex> quads, SDL_Texture* texture) const {
        for (std::size_t first = 0; first < quads.size(); first += corners) {
            const std::span light = quads.subspan(first, corners);
            std::array<SDL_Vertex, corners> cover{};
            for (std::size_t i = 0; i < corners; ++i) {
                cover[i] = {light[i].position, {0, 0, 0, light[i].color.a}, light[i].tex_coord};
                light[i].color.a = 255;
            }
            draw_quads(cover, texture, SDL_BLENDMODE_BLEND);
            draw_quads(light, texture, SDL_BLENDMODE_ADD);
        }
    }

    void draw_quads(std::span<const SDL_Vertex> quads, SDL_Texture* texture, SDL_BlendMode mode) const {
        SDL_SetTextureBlendMode(texture, mode);
        SDL_RenderGeometry(renderer_, texture, quads.data(), static_cast<int>(quads.size()), indices_.data(),
                           static_cast<int>(quads.size() / corners * wick::indices_per_quad));
    }

    SDL_Renderer* renderer_;
    std::vector<Textures> textures_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
    std::vector<wick::Run> runs_;
};

} // namespace example
