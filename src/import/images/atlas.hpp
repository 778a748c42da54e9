#pragma once

#include "../job.hpp"

#include <wick/import/types.hpp>

#include <span>

namespace wick::detail::importing {

/// A grid of several images. Each cell is a frame with a margin around it, and the atlas's inset leaves out
/// just the margin.
class AtlasPlan {
public:
    /// It reads only the images' sizes, and they must outlast it.
    AtlasPlan(std::span<const ImportedImage* const> images, Fit fit);

    /// The "atlas" of a material.
    [[nodiscard]] json::Value to_json() const;

    /// The rectangle that a quad shows, in the images' own pixels.
    [[nodiscard]] double shown_width() const { return widest_; }
    [[nodiscard]] double shown_height() const;

    /// By how much the images had to shrink to fit: 1, 2, 4 and so on.
    [[nodiscard]] int shrinkage() const { return shrinkage_; }

    [[nodiscard]] ImportedImage draw() const;

private:
    struct Size {
        int width = 1;
        int height = 1;
    };

    bool arrange();
    [[nodiscard]] Size drawn_size(const ImportedImage& image) const;
    [[nodiscard]] Size cell() const {
        return {frame_.width + 2 * margin_.width, frame_.height + 2 * margin_.height};
    }
    void draw_cell(const ImportedImage& image, int left, int top, ImportedImage& atlas) const;

    std::span<const ImportedImage* const> images_;
    Fit fit_;
    int widest_ = 1;
    int tallest_ = 1;
    int full_height_ = 1; ///< The frame's, before any shrinking.
    int shrinkage_ = 1;
    Size frame_;
    Size margin_;
    int columns_ = 1;
    int rows_ = 1;
};

} // namespace wick::detail::importing
