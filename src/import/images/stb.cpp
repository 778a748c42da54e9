// PNG and JPEG, through a private copy of stb's code, so that a game may have its own.

#include "../limits.hpp"
#include "codecs.hpp"

#include <cstdlib>
#include <memory>

namespace {

/// stb decompresses all of a PNG's data, however small the image says that it is.
void* limited_realloc(void* block, std::size_t size) {
    return size > wick::detail::importing::limits::decoder_block ? nullptr : std::realloc(block, size);
}

} // namespace

#define STBI_MALLOC(size) limited_realloc(nullptr, size)
#define STBI_REALLOC(block, size) limited_realloc(block, size)
#define STBI_FREE(block) std::free(block)
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace wick::detail::importing {

Decoded decode_png_or_jpeg(std::string_view bytes, std::size_t room) {
    const auto broken = [&] {
        return Decoded{.fault = bytes.starts_with("\x89") ? "is a broken PNG" : "is a broken JPEG"};
    };
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0) return broken();
    std::string why =
        why_too_large(static_cast<std::uint64_t>(width), static_cast<std::uint64_t>(height), room);
    if (!why.empty()) return {.fault = std::move(why)};

    // The PNGs of an iOS bundle are premultiplied, with red and blue swapped.
    stbi_convert_iphone_png_to_rgb_thread(1);
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels{
        stbi_load_from_memory(data, size, &width, &height, nullptr, 4), stbi_image_free};
    if (!pixels) return broken();
    const std::size_t count = 4 * static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    return {.image = {{}, width, height, {pixels.get(), pixels.get() + count}},
            .is_premultiplied = bytes.substr(12, 4) == "CgBI"};
}

std::string encode_png(const ImportedImage& image) {
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data),
                                               static_cast<std::size_t>(size));
    };
    std::string bytes;
    stbi_write_png_to_func(append, &bytes, image.width, image.height, 4, image.rgba.data(), 4 * image.width);
    return bytes;
}

} // namespace wick::detail::importing
