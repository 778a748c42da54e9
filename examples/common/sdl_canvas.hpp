#pragma once

// The SDL chores that have nothing to do with particles.

#include "fail.hpp"
#include "image.hpp"
#include "options.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cstdio>
#include <string>

namespace example {

/// A window and its renderer, for a scene of 800 x 480 pixels. With no display, a picture in memory.
class SdlCanvas {
public:
    static constexpr int scene_width = 800;
    static constexpr int scene_height = 480;

    explicit SdlCanvas(const Options& options) : screenshot_(options.screenshot) {
        const int width = options.width > 0 ? options.width : scene_width;
        const int height = options.height > 0 ? options.height : scene_height;
        SDL_SetMainReady();
        if (has_display()) {
            window_ = checked(SDL_CreateWindow(options.name.c_str(), SDL_WINDOWPOS_UNDEFINED,
                                               SDL_WINDOWPOS_UNDEFINED, width, height, SDL_WINDOW_RESIZABLE));
            renderer_ = checked(SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC));
        } else {
            std::puts("No display; drawing off screen.");
            screenshot_ = options.offscreen_picture();
            surface_ = checked(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32));
            renderer_ = checked(SDL_CreateSoftwareRenderer(surface_));
        }
        SDL_RenderSetLogicalSize(renderer_, scene_width, scene_height);
    }
    SdlCanvas(const SdlCanvas&) = delete;
    SdlCanvas& operator=(const SdlCanvas&) = delete;
    ~SdlCanvas() {
        SDL_DestroyRenderer(renderer_);
        if (window_ != nullptr) SDL_DestroyWindow(window_);
        SDL_FreeSurface(surface_);
        SDL_Quit();
    }

    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_; }
    [[nodiscard]] bool on_screen() const { return window_ != nullptr; }

    /// An alpha-blended texture, which the renderer owns.
    [[nodiscard]] SDL_Texture* texture(const Image& image, SDL_ScaleMode filter = SDL_ScaleModeLinear) const {
        SDL_Texture* const made = checked(SDL_CreateTexture(
            renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, image.width, image.height));
        SDL_UpdateTexture(made, nullptr, image.pixels.data(), image.width * 4);
        SDL_SetTextureBlendMode(made, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(made, filter);
        return made;
    }

    /// Saves what has been drawn and not yet presented, if the flags or the lack of a display ask for that.
    void save_screenshot() const {
        if (screenshot_.empty()) return;
        SDL_RenderSetLogicalSize(renderer_, 0, 0); // So that the bars around the scene are read too.
        SDL_Point size{};
        SDL_GetRendererOutputSize(renderer_, &size.x, &size.y);
        Image picture{size.x, size.y};
        if (SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, picture.pixels.data(),
                                 size.x * 4) != 0)
            fail(SDL_GetError());
        for (Pixel& pixel : picture.pixels) pixel.a = 255;
        save_png(picture, screenshot_);
        std::printf("Saved the picture to %s\n", screenshot_.c_str());
    }

private:
    /// Where there is no display, SDL may start all the same, with a driver that shows nothing.
    static bool has_display() {
        if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
        const std::string driver = SDL_GetCurrentVideoDriver();
        return driver != "offscreen" && driver != "dummy";
    }

    template <class T>
    static T* checked(T* made) {
        if (made == nullptr) fail(SDL_GetError());
        return made;
    }

    std::string screenshot_;
    SDL_Window* window_ = nullptr;
    SDL_Surface* surface_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
};

} // namespace example
