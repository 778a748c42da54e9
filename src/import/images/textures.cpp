#include "textures.hpp"

#include "../limits.hpp"
#include "atlas.hpp"
#include "names.hpp"
#include "pixels.hpp"

#include <algorithm>

namespace wick::detail::importing {

Textures::Textures(Job& job, const std::string& effect, std::optional<std::filesystem::path> folder,
                   const ImportOptions& options)
    : job_{job},
      options_{options},
      loader_{job, std::move(folder), options},
      default_stem_{safe_stem(effect)} {
    if (default_stem_.empty()) default_stem_ = "particle";
}

Texture Textures::make(const TextureRequest& request) {
    Images asked;
    for (const ImageSource& source : request.images)
        asked.push_back(&loader_.load(source, request.is_premultiplied));
    if (asked.empty()) asked = loader_.load_supplied(request.line, request.is_premultiplied);
    if (job_.has_failed()) return {.frames = std::vector<int>(asked.size())};

    Images distinct;
    std::map<const ImportedImage*, int> cells;
    std::vector<int> frames;
    for (const ImportedImage* image : asked) {
        const auto [cell, is_new] = cells.try_emplace(image, static_cast<int>(distinct.size()));
        if (is_new) distinct.push_back(image);
        frames.push_back(cell->second);
    }

    const ImportedImage& first = *distinct[0];
    const bool is_one_size = std::all_of(distinct.begin(), distinct.end(), [&](const ImportedImage* image) {
        return image->width == first.width && image->height == first.height;
    });
    const Fit fit = is_one_size ? Fit::natural : request.fit;
    const auto [made, is_new] = made_.try_emplace({distinct, fit});
    if (is_new)
        made->second =
            distinct.size() == 1 ? single(first, request.line) : atlas(distinct, fit, request.line);

    Texture texture = made->second;
    texture.frames = std::move(frames);
    texture.first_width = first.width;
    return texture;
}

std::vector<ImportedImage> Textures::finish() {
    loader_.warn_of_unused();
    return std::move(images_);
}

Texture Textures::single(const ImportedImage& image, std::size_t line) {
    Texture texture{.width = static_cast<double>(image.width), .height = static_cast<double>(image.height)};
    if (options_.image_size == 0)
        texture.material.add("texture",
                             json::string(add(image, image.name.empty() ? default_stem_ : image.name, line)));
    else if (!image.name.empty())
        texture.material.add("texture", json::string(png_name(image.name)));
    return texture;
}

Texture Textures::atlas(const Images& images, Fit fit, std::size_t line) {
    const AtlasPlan plan{images, fit};
    Texture texture{.width = plan.shown_width(), .height = plan.shown_height()};
    const std::string stem = default_stem_ + "-atlas";
    if (options_.image_size != 0) {
        // The game makes this atlas itself, and need not give it margins.
        json::Value grid = plan.to_json();
        std::erase_if(grid.items, [](const json::Value& member) { return member.key == "inset"; });
        texture.material.add("texture", json::string(add({}, stem, line))).add("atlas", std::move(grid));
        return texture;
    }
    if (plan.shrinkage() > 1)
        job_.warn(line, "the images do not fit in an atlas of " + std::to_string(limits::atlas_side) +
                            " pixels a side; they are stored at 1/" + std::to_string(plan.shrinkage()) +
                            " of their size");
    texture.material.add("texture", json::string(add(plan.draw(), stem, line))).add("atlas", plan.to_json());
    return texture;
}

/// Returns the image's name. One with no pixels only takes a name.
std::string Textures::add(ImportedImage image, const std::string& stem, std::size_t line) {
    for (const ImportedImage& earlier : images_)
        if (same_pixels(earlier, image)) return earlier.name;
    pixels_ += image.rgba.size() / 4;
    if (pixels_ > limits::all_pixels) {
        job_.fail(line, "the textures have too many pixels; they may have at most " +
                            std::to_string(limits::all_pixels) + " in all");
        return {};
    }

    int number = 1;
    while (!names_.insert(lower_case_of(png_name(stem, number))).second) ++number;
    image.name = png_name(stem, number);
    if (image.rgba.empty()) return image.name;
    if (options_.name_image) image.name = options_.name_image(image);
    return images_.emplace_back(std::move(image)).name;
}

} // namespace wick::detail::importing
