#pragma once

#include "loader.hpp"

namespace wick::detail::importing {

/// Makes and names the textures of one import. Layers that ask for the same one share it.
class Textures {
public:
    /// `effect` is the file's name, which also names any image that has none.
    Textures(Job& job, const std::string& effect, std::optional<std::filesystem::path> folder,
             const ImportOptions& options);

    Texture make(const TextureRequest& request);

    /// Gives up the images of all the textures that were made.
    std::vector<ImportedImage> finish();

private:
    using Images = std::vector<const ImportedImage*>;

    Texture single(const ImportedImage& image, std::size_t line);
    Texture atlas(const Images& images, Fit fit, std::size_t line);
    std::string add(ImportedImage image, const std::string& stem, std::size_t line);

    Job& job_;
    const ImportOptions& options_;
    ImageLoader loader_;
    std::string default_stem_;
    std::map<std::pair<Images, Fit>, Texture> made_;
    std::vector<ImportedImage> images_;
    std::set<std::string> names_; ///< In lower case, as some systems compare them.
    std::size_t pixels_ = 0;
};

} // namespace wick::detail::importing
