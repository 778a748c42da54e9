#pragma once

// An effect as frames with transparency, and those as files.

#include "scene.hpp"

namespace editor {

struct FilmSettings {
    glm::ivec2 size{256};
    int per_second = 30;
    float seconds = 0; ///< With 0, all of an effect that ends, or two seconds of any other.
    int columns = 0;   ///< Of a sprite sheet. With 0 it is about square.
    bool is_seamless = false;
    bool is_premultiplied = false;
};

/// Its colours are premultiplied: over a background, a pixel gives its colour plus 1 - alpha of that.
using Frame = example::Image;

/// Records a frame at a time, so that the editor can go on drawing.
class Film {
public:
    Film(const Take& take, const Camera& camera, Scenery scenery, const FilmSettings& settings);

    /// Why it cannot be made, or nothing.
    [[nodiscard]] const std::string& refusal() const { return refusal_; }

    [[nodiscard]] float progress() const { return static_cast<float>(taken_) / static_cast<float>(to_take_); }

    /// Returns whether it is complete.
    bool record(Scene& scene, Textures& textures);

    /// A name that ends in .gif gives a GIF, one with # in it a PNG for each frame, and any other a sprite
    /// sheet.
    [[nodiscard]] std::vector<Path> files_for(const Path& name) const;
    /// Returns an error, or nothing.
    [[nodiscard]] std::string write(const Path& name) const;

    /// Such as "60 frames to fire.png, in 8 columns and 8 rows".
    [[nodiscard]] std::string summary(const Path& name) const;

private:
    [[nodiscard]] glm::ivec2 grid() const;
    [[nodiscard]] Frame shoot(Scene& scene, Textures& textures);
    [[nodiscard]] std::string write_sheet(const Path& file) const;

    Playing playing_;
    Camera camera_;
    Scenery scenery_;
    FilmSettings settings_;
    bool ends_ = false;
    double start_ = 0;
    int count_ = 0;
    int to_take_ = 1; ///< More than `count_` for a seamless loop, whose end runs on into its start.
    int taken_ = 0;
    std::string refusal_;
    std::vector<Frame> frames_;
    Canvas plain_;
    Canvas unclamped_{true};
};

/// Why no film can have this name, or nothing.
std::string why_no_film(const Path& name);

} // namespace editor
