#include "texture.hpp"

#include "../fail.hpp"

namespace example {

Texture::Texture(Image image) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (image.width > largest || image.height > largest) {
        fail("an image of " + std::to_string(image.width) + " x " + std::to_string(image.height) +
             " is over this driver's limit of " + std::to_string(largest) + " a side");
    }
    for (Pixel& pixel : image.pixels) {
        const auto scaled = [&](int value) {
            return static_cast<std::uint8_t>(((value * pixel.a) + 127) / 255);
        };
        pixel = {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), pixel.a};
    }
    glBindTexture(GL_TEXTURE_2D, id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

} // namespace example
