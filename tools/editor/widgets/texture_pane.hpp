#pragma once

#include "workbench.hpp"

namespace editor {

/// A layer's texture with its atlas, and the ways to choose another.
class TexturePane {
public:
    explicit TexturePane(std::vector<wick::LayerDescription> stock) : stock_{std::move(stock)} {}

    void show(Workbench& bench, std::size_t layer);

    /// Asks for an image file, starting at a folder that may be empty.
    std::function<void(const Path& start, std::function<void(const Path&)> then)> pick_image;

private:
    struct Swatch {
        std::weak_ptr<const example::Image> image;
        example::Texture texture;
    };

    /// Fits the image into a square, with the lines of its atlas. Returns whether it was clicked.
    bool show_swatch(const std::string& name, const std::shared_ptr<const example::Image>& image,
                     const wick::Atlas& atlas, float side);
    void show_stock(Workbench& bench, std::size_t layer);

    std::vector<wick::LayerDescription> stock_;
    std::vector<Swatch> swatches_;
};

} // namespace editor
