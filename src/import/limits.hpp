#pragma once

// The limits of one import. docs/importing.md states them.

#include <cstddef>

namespace wick::detail::importing::limits {

inline constexpr std::size_t file_bytes = std::size_t{16} << 20;
inline constexpr std::size_t xml_tags = 100'000;
inline constexpr std::size_t warnings = 200;

inline constexpr std::size_t images = 4096;
inline constexpr std::size_t image_bytes = std::size_t{80} << 20; ///< As a file, or decompressed.
inline constexpr std::size_t all_image_bytes = std::size_t{256} << 20;
inline constexpr int image_side = 8192;
inline constexpr std::size_t image_pixels = std::size_t{1} << 24;
inline constexpr std::size_t all_pixels = std::size_t{1} << 26;      ///< Those decoded, and again those made.
inline constexpr std::size_t decoder_block = std::size_t{256} << 20; ///< The most in one allocation.
inline constexpr int atlas_side = 4096;

} // namespace wick::detail::importing::limits
