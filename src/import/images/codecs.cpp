#include "codecs.hpp"

#include "../limits.hpp"

namespace wick::detail::importing {

std::string why_too_large(std::uint64_t width, std::uint64_t height, std::size_t room) {
    constexpr auto side = static_cast<std::uint64_t>(limits::image_side);
    const std::string size = "is " + std::to_string(width) + " x " + std::to_string(height) + " pixels; ";
    if (width == 0 || height == 0 || width > side || height > side || width * height > limits::image_pixels)
        return size + "an image may have 1 to " + std::to_string(side) + " a side, and " +
               std::to_string(limits::image_pixels) + " in all";
    if (width * height > room)
        return size + "an effect's images may have " + std::to_string(limits::all_pixels) + " in all";
    return {};
}

Decoded decode_image(std::string_view bytes, std::size_t room) {
    if (bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8")) return decode_png_or_jpeg(bytes, room);
    if (bytes.starts_with("II") || bytes.starts_with("MM")) return decode_tiff(bytes, room);
    return {.fault = "is not a PNG, JPEG or TIFF"};
}

} // namespace wick::detail::importing
