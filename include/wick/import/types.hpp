#pragma once

// What goes into an import and what comes out. The library wick::import includes this and none of the engine.

#include "../core/error.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wick {

/// What a file's content says that it is.
enum class ImportFormat : std::uint8_t {
    unknown,
    wick,     ///< One of wick's own effect files, which is for `load_effect`.
    cocos2d,  ///< A `.plist`, as Particle Designer saves it.
    starling, ///< A `.pex`.
    libgdx,   ///< A `.p`.
    pixi,     ///< The JSON of pixi's particle-emitter.
};

/// A texture of an imported effect.
struct ImportedImage {
    std::string name{}; ///< As the layers' `texture` has it: a plain file name that ends in ".png".
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t>
        rgba{}; ///< Four bytes a pixel, row by row from the top left. Alpha is straight.
};

/// Paths and names are in UTF-8.
struct ImportOptions {
    /// The paths of images for the layers that name none. One with the file name of an image that a layer
    /// does name is taken for that.
    std::vector<std::string> images{};

    /// If it is not 0, every image is taken to be this many pixels square, up to 8192. None is read or made.
    int image_size = 0;

    /// Gives the bytes of a PNG, JPEG or TIFF file, or nothing. With it, no image is read from disk. It is
    /// asked for a name as the effect has it, with forward slashes, and then for the part after the last
    /// slash. The name is text from the file, so do not use it as a path unchecked.
    std::function<std::optional<std::string>(const std::string& name)> read_image{};

    /// Chooses the final name of each image, once. The image comes with the name that it would have had.
    std::function<std::string(const ImportedImage& image)> name_image{};
};

/// An effect of another engine, as the text of an effect file.
struct ImportedText {
    ImportFormat format = ImportFormat::unknown; ///< Also after an error, as far as it could be told.
    std::string text{};
    std::vector<ImportedImage> images{};
    std::vector<Warning> warnings{}; ///< What was approximated, dropped or missing.
    std::optional<Error> error{};    ///< With one, there is no text and there are no images.
};

namespace detail::importing {

/// An argument of the library's functions. A game whose macros lay out the standard library's types
/// differently from the library's then fails to link, with this name in the message.
template <std::size_t... Sizes>
struct NeedsTheSameStdMacros {};

using SameLayout = NeedsTheSameStdMacros<sizeof(ImportOptions), sizeof(ImportedText)>;

ImportedText text_of_file(const std::filesystem::path& path, const ImportOptions& options, SameLayout = {});
ImportedText text_of_bytes(std::string_view bytes, const std::string& name, const ImportOptions& options,
                           SameLayout = {});

} // namespace detail::importing
} // namespace wick
