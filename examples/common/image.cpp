#include "image.hpp"

#include "fail.hpp"

#include <glm/glm.hpp>

#include <stb_image.h>
#include <stb_image_write.h>

#include <cerrno>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <limits>
#include <memory>

namespace example {
namespace {

constexpr int channels = sizeof(Pixel);

std::filesystem::path from_utf8(const std::string& path) { return std::u8string{path.begin(), path.end()}; }

} // namespace

Image soft_dot() {
    constexpr int side = 64;
    Image dot{side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float radius = glm::length((glm::vec2{x, y} + 0.5f) * (2.0f / side) - 1.0f);
            const float alpha = 1 - glm::smoothstep(0.2f, 1.0f, radius);
            dot.at(x, y) = {255, 255, 255, static_cast<std::uint8_t>(std::lround(255 * alpha))};
        }
    }
    return dot;
}

std::optional<Image> try_load_image(const std::string& path, std::string& error) {
    const auto refuse = [&](const std::string& cause) {
        error = "cannot load the image " + path + ": " + cause;
        return std::nullopt;
    };

    std::error_code code;
    const std::uintmax_t size = std::filesystem::file_size(from_utf8(path), code);
    if (code) return refuse(code.message());
    if (size > static_cast<std::uintmax_t>(std::numeric_limits<int>::max()))
        return refuse("it is over 2 GiB");
    std::ifstream file{from_utf8(path), std::ios::binary};
    if (!file) return refuse(std::strerror(errno));
    const std::vector<stbi_uc> bytes{std::istreambuf_iterator<char>{file}, {}};

    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded{
        stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height, nullptr,
                              channels),
        stbi_image_free};
    if (!decoded) {
        const char* const reason = stbi_failure_reason();
        return refuse(std::string{"not a valid PNG or JPEG ("} + (reason != nullptr ? reason : "corrupt") +
                      ")");
    }
    Image image{width, height};
    std::memcpy(static_cast<void*>(image.pixels.data()), decoded.get(), image.pixels.size() * sizeof(Pixel));
    return image;
}

Image load_image(const std::string& path) {
    std::string error;
    std::optional<Image> image = try_load_image(path, error);
    if (!image) fail(error);
    return std::move(*image);
}

void save_png(const Image& image, const std::string& path) {
    // stb's own file output does not notice a failed write.
    const auto append = [](void* stream, void* data, int size) {
        static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(data), size);
    };
    std::ofstream file{from_utf8(path), std::ios::binary};
    const bool encoded = file && stbi_write_png_to_func(append, &file, image.width, image.height, channels,
                                                        image.pixels.data(), image.width * channels) != 0;
    if (encoded) file.close();
    if (!encoded || !file) fail("cannot write the picture " + path + ": " + std::strerror(errno));
}

} // namespace example
