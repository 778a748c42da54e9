#pragma once

// Image files to pixels, and back.

#include <wick/import/types.hpp>

namespace wick::detail::importing {

struct Decoded {
    ImportedImage image{}; ///< It has no name.
    std::string fault{};   ///< Why there is no image, in words that follow "it". Empty if there is one.
    bool is_premultiplied = false; ///< The file says so, and the pixels are as it has them.
};

/// Why an image of this size is refused, or nothing. `room` is the number of pixels that it may have.
std::string why_too_large(std::uint64_t width, std::uint64_t height, std::size_t room);

// Each looks at the image's size before it decodes anything.
Decoded decode_png_or_jpeg(std::string_view bytes, std::size_t room);
Decoded decode_tiff(std::string_view bytes, std::size_t room);
Decoded decode_image(std::string_view bytes, std::size_t room);

/// The bytes of a PNG file, or none if there is no memory for them.
std::string encode_png(const ImportedImage& image);

} // namespace wick::detail::importing
