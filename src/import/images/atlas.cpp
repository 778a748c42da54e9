#include "atlas.hpp"

#include "../limits.hpp"
#include "pixels.hpp"

#include <algorithm>
#include <utility>

namespace wick::detail::importing {
namespace {

int divided_up(int value, int divisor) { return (value + divisor - 1) / divisor; }

} // namespace

AtlasPlan::AtlasPlan(std::span<const ImportedImage* const> images, Fit fit) : images_{images}, fit_{fit} {
    for (const ImportedImage* image : images) {
        widest_ = std::max(widest_, image->width);
        tallest_ = std::max(tallest_, image->height);
    }
    // At worst each image ends as one pixel, and as many of those as an effect may have do fit.
    while (!arrange()) shrinkage_ *= 2;
}

AtlasPlan::Size AtlasPlan::drawn_size(const ImportedImage& image) const {
    Size size{image.width, image.height};
    if (fit_ == Fit::width)
        size = {widest_, std::max((image.height * widest_ + image.width / 2) / image.width, 1)};
    if (fit_ == Fit::stretch) size = {widest_, std::max(tallest_, widest_ / 16)};
    return {divided_up(size.width, shrinkage_), divided_up(size.height, shrinkage_)};
}

bool AtlasPlan::arrange() {
    // One inset serves both axes, so a very flat frame would need a very wide margin.
    frame_.width = divided_up(widest_, shrinkage_);
    frame_.height = std::max(frame_.width / 16, 1);
    for (const ImportedImage* image : images_)
        frame_.height = std::max(frame_.height, drawn_size(*image).height);
    if (shrinkage_ == 1) full_height_ = frame_.height;
    if (frame_.height > limits::atlas_side) return false;

    constexpr int least_margin = 2;
    margin_.width = std::max(divided_up(least_margin * frame_.width, frame_.height), least_margin);
    margin_.height = divided_up(margin_.width * frame_.height, frame_.width);

    // Of the grids that are nearest to square, the one with the fewest empty cells.
    const auto count = static_cast<int>(images_.size());
    const auto cost = [&](int columns) {
        const int rows = divided_up(count, columns);
        return std::pair{std::max(columns * cell().width, rows * cell().height), columns * rows};
    };
    columns_ = count;
    for (int columns = count - 1; columns > 0; --columns)
        if (cost(columns) < cost(columns_)) columns_ = columns;
    rows_ = divided_up(count, columns_);
    return cost(columns_).first <= limits::atlas_side;
}

json::Value AtlasPlan::to_json() const {
    const float inset = static_cast<float>(margin_.width) / static_cast<float>(cell().width);
    json::Value atlas = json::object();
    atlas.add("columns", json::whole(columns_))
        .add("rows", json::whole(rows_))
        .add("inset", json::number(inset));
    return atlas;
}

double AtlasPlan::shown_height() const {
    // The margin above and below is a whole number of pixels, and so a little more than the inset leaves out.
    return static_cast<double>(full_height_) * frame_.width * cell().height / (frame_.height * cell().width);
}

ImportedImage AtlasPlan::draw() const {
    ImportedImage atlas = blank_image(columns_ * cell().width, rows_ * cell().height);
    int frame = 0;
    for (const ImportedImage* image : images_) {
        const Size size = drawn_size(*image);
        draw_cell(resized(*image, size.width, size.height), frame % columns_ * cell().width,
                  frame / columns_ * cell().height, atlas);
        ++frame;
    }
    return atlas;
}

/// Where the image reaches the frame's edge, its last pixels run on through the margin, as a texture of its
/// own would be clamped. Elsewhere only their colour does, so that filtering draws no dark fringe.
void AtlasPlan::draw_cell(const ImportedImage& image, int left, int top, ImportedImage& atlas) const {
    const Size size = cell();
    for (int y = 0; y < size.height; ++y) {
        const int row = y - (size.height - image.height) / 2;
        const int nearest_row = std::clamp(row, 0, image.height - 1);
        const bool shows_row = row == nearest_row || image.height == frame_.height;
        for (int x = 0; x < size.width; ++x) {
            const int column = x - (size.width - image.width) / 2;
            const int nearest_column = std::clamp(column, 0, image.width - 1);
            const bool shows = shows_row && (column == nearest_column || image.width == frame_.width);
            std::copy_n(&image.rgba[pixel_offset(image, nearest_column, nearest_row)], shows ? 4 : 3,
                        &atlas.rgba[pixel_offset(atlas, left + x, top + y)]);
        }
    }
}

} // namespace wick::detail::importing
