#pragma once

#include <wick/import/types.hpp>

namespace wick::detail::importing {

/// A transparent image with no name.
ImportedImage blank_image(int width, int height);

/// Where a pixel's four bytes start.
inline std::size_t pixel_offset(const ImportedImage& image, int x, int y) {
    return 4 * (static_cast<std::size_t>(y) * static_cast<std::size_t>(image.width) +
                static_cast<std::size_t>(x));
}

inline bool same_pixels(const ImportedImage& a, const ImportedImage& b) {
    return a.width == b.width && a.rgba == b.rgba;
}

/// White, and 64 pixels square.
ImportedImage soft_dot();

/// Makes the alpha straight. False if some colours were brighter than their alpha, and so had to be limited.
bool unpremultiply(ImportedImage& image);

/// Filtered linearly, and weighted by alpha.
ImportedImage resized(const ImportedImage& image, int width, int height);

} // namespace wick::detail::importing
