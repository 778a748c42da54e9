#pragma once

// What the reader of a format is given. A reader turns its text into the layers of an effect file.

#include <wick/io/value.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wick::detail::importing {

/// An image that a file names or holds.
struct ImageSource {
    std::string name{};     ///< As the file has it. It may be empty.
    std::string embedded{}; ///< Base64, perhaps of gzip. It goes before the name.
    std::size_t line = 0;
};

/// How a format sizes the images of one layer against each other.
enum class Fit : std::uint8_t {
    natural, ///< Each has its own size in pixels, and their centres are at the particle.
    width,   ///< All are as wide as each other, and each keeps its proportions.
    stretch, ///< All fill the same rectangle.
};

struct TextureRequest {
    std::vector<ImageSource> images{}; ///< With none, those of `ImportOptions::images` are taken.
    Fit fit = Fit::natural;
    bool is_premultiplied = false; ///< The images are. The texture will not be.
    std::size_t line = 0;          ///< Of the layer.
};

/// One image, or an atlas of several. An image that is missing or broken is there as a soft dot.
struct Texture {
    /// The members "texture" and "atlas" of a material, as far as they are needed.
    json::Value material = json::object();
    std::vector<int> frames{0}; ///< The atlas cell of each image that was asked for or supplied. Never empty.
    /// In pixels: the rectangle that a quad shows. With `Fit::natural`, each image is in it at its own size.
    /// Otherwise each is as wide as it.
    double width = 1;
    double height = 1;
    double first_width = 1; ///< Of the first image, in its own pixels.
};

/// One import. Lines count from 1, and 0 means the whole file.
class Job {
public:
    /// Says what was approximated or dropped. `what` is a sentence without its full stop.
    virtual void warn(std::size_t line, const std::string& what) = 0;

    /// Refuses the file. Only the first call counts, so a reader may go on, or stop at `has_failed`.
    virtual void fail(std::size_t line, const std::string& why) = 0;
    [[nodiscard]] virtual bool has_failed() const = 0;

    virtual Texture texture(const TextureRequest& request) = 0;

    virtual ~Job() = default;
};

// Each takes UTF-8 with no byte-order mark and only line feeds, and returns a list of layers.

/// A cocos2d `.plist` or a Starling `.pex`, as Particle Designer saves them.
json::Value read_designer(std::string_view text, Job& job);
json::Value read_libgdx(std::string_view text, Job& job);
json::Value read_pixi(std::string_view text, Job& job);

} // namespace wick::detail::importing
