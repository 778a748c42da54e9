#include "film.hpp"

#include "../model/survey.hpp"
#include "gif.hpp"
#include "import/images/codecs.hpp"

#include <glm/common.hpp>

namespace editor {
namespace {

constexpr int largest_side = 16384;

glm::vec4 unpacked(example::Pixel p) { return glm::vec4{p.r, p.g, p.b, p.a} / 255.0f; }

example::Pixel packed(glm::vec4 color) {
    const glm::vec<4, std::uint8_t> bytes{glm::clamp(color, 0.0f, 1.0f) * 255.0f + 0.5f};
    return {bytes.x, bytes.y, bytes.z, bytes.w};
}

/// Straight alpha cannot add light without covering. So light covers as much as it is bright: over black it
/// is exact, and over anything else its strongest channel is never made darker.
example::Pixel straightened(example::Pixel pixel) {
    const glm::vec4 c = unpacked(pixel);
    const float alpha = std::max({c.x, c.y, c.z, c.w});
    return alpha > 0 ? packed({glm::vec3{c} / alpha, alpha}) : example::Pixel{};
}

std::string png_of(Frame frame, bool is_premultiplied) {
    if (!is_premultiplied)
        std::transform(frame.pixels.begin(), frame.pixels.end(), frame.pixels.begin(), straightened);
    wick::ImportedImage image{
        {}, frame.width, frame.height, std::vector<std::uint8_t>(4 * frame.pixels.size())};
    std::memcpy(image.rgba.data(), frame.pixels.data(), image.rgba.size());
    return wick::detail::importing::encode_png(image);
}

std::string write_encoded(const Path& file, const std::string& bytes) {
    return bytes.empty() ? text_of(file) + ": there is no memory to encode it" : write_bytes(file, bytes);
}

} // namespace

std::string why_no_film(const Path& name) {
    if (extension_of(name) == ".png" || extension_of(name) == ".gif") return {};
    return text_of(name) + ": an export's name must end in .png or .gif";
}

Film::Film(const Take& take, const Camera& camera, Scenery scenery, const FilmSettings& settings)
    : playing_{take}, camera_{camera}, scenery_{std::move(scenery)}, settings_{settings} {
    constexpr double most_pixels = 1 << 27;
    Survey survey{take};
    if (survey.ends()) survey.finish();
    ends_ = survey.ends();
    const auto frames_in = [&](double seconds) {
        return static_cast<int>(std::clamp(std::round(seconds * settings.per_second), 1.0, 1e6));
    };
    const int whole = frames_in(ends_ ? survey.seconds() : 2);
    count_ = to_take_ = settings.seconds > 0 ? frames_in(static_cast<double>(settings.seconds)) : whole;
    if (settings.is_seamless) to_take_ = ends_ ? std::max(whole, count_) : count_ + count_ / 3;
    start_ = ends_ ? 0 : 4; // By then, most have reached their steady state.
    if (static_cast<double>(settings.size.x) * settings.size.y * count_ > most_pixels)
        refusal_ = std::to_string(count_) + " frames of that size have more than 134 million pixels";
    if (std::max(settings.size.x, settings.size.y) > 4096)
        refusal_ = "a frame may be at most 4096 pixels on a side";
}

/// What the particles add is their picture over black. What they let through is the difference that a white
/// background makes, where nothing is clamped. That holds for every blend.
Frame Film::shoot(Scene& scene, Textures& textures) {
    const auto over = [&](Canvas& canvas, float grey, std::optional<float> bloom) {
        scene.draw(canvas, settings_.size, playing_, textures, camera_,
                   {.background = glm::vec3{grey}, .bloom = bloom, .is_filtered = scenery_.is_filtered});
        return canvas.read();
    };
    const std::vector<glm::vec4> added = over(plain_, 0, scenery_.bloom);
    const std::vector<glm::vec4> black = over(unclamped_, 0, std::nullopt);
    const std::vector<glm::vec4> white = over(unclamped_, 1, std::nullopt);
    Frame frame{settings_.size.x, settings_.size.y};
    for (std::size_t i = 0; i < frame.pixels.size(); ++i) {
        const glm::vec4 passed = white[i] - black[i];
        const float mean = (passed.x + passed.y + passed.z) / 3;
        frame.pixels[i] = packed({glm::vec3{added[i]}, std::isfinite(mean) ? 1 - mean : 0});
    }
    return frame;
}

bool Film::record(Scene& scene, Textures& textures) {
    if (taken_ == to_take_) return true;
    playing_.run_to(start_ + static_cast<double>(taken_ + 1) / settings_.per_second);
    Frame frame = shoot(scene, textures);
    if (taken_ < count_) {
        frames_.push_back(std::move(frame));
    } else {
        // The tail of an effect that ends lies behind its next play. Any other fades into its own start.
        std::vector<example::Pixel>& first = frames_[static_cast<std::size_t>(taken_ % count_)].pixels;
        const float share =
            static_cast<float>(taken_ - count_ + 1) / static_cast<float>(to_take_ - count_ + 1);
        for (std::size_t i = 0; i < first.size(); ++i) {
            const glm::vec4 early = unpacked(first[i]);
            const glm::vec4 late = unpacked(frame.pixels[i]);
            first[i] = packed(ends_ ? early + late * (1 - early.w) : glm::mix(late, early, share));
        }
    }
    return ++taken_ == to_take_;
}

glm::ivec2 Film::grid() const {
    const int columns = settings_.columns > 0 ? std::min(settings_.columns, count_)
                                              : static_cast<int>(std::ceil(std::sqrt(count_)));
    return {columns, (count_ + columns - 1) / columns};
}

std::vector<Path> Film::files_for(const Path& name) const {
    const std::string pattern = text_of(name.filename());
    const std::size_t first = pattern.find('#');
    if (first == std::string::npos || extension_of(name) == ".gif") return {name};
    const std::size_t digits = pattern.find_first_not_of('#', first) - first;
    std::vector<Path> files;
    for (int i = 0; i < count_; ++i) {
        std::string number = std::to_string(i);
        number.insert(0, digits - std::min(digits, number.size()), '0');
        files.push_back(name.parent_path() /
                        path_from_utf8(std::string{pattern}.replace(first, digits, number)));
    }
    return files;
}

std::string Film::summary(const Path& name) const {
    std::string all = std::to_string(count_) + " frames to " + text_of(name.filename());
    if (extension_of(name) == ".gif" || files_for(name)[0] != name) return all;
    return all + ", in " + std::to_string(grid().x) + " columns and " + std::to_string(grid().y) + " rows";
}

std::string Film::write_sheet(const Path& file) const {
    const glm::ivec2 cells = grid();
    const glm::ivec2 cell = settings_.size;
    if (cells.x > largest_side / cell.x || cells.y > largest_side / cell.y)
        return text_of(file) +
               ": the sheet would be over 16384 pixels on a side; take fewer or smaller frames";
    Frame sheet{cells.x * cell.x, cells.y * cell.y};
    for (int i = 0; i < count_; ++i)
        for (int y = 0; y < cell.y; ++y)
            std::copy_n(&frames_[static_cast<std::size_t>(i)].at(0, y), cell.x,
                        &sheet.at(i % cells.x * cell.x, i / cells.x * cell.y + y));
    return write_encoded(file, png_of(std::move(sheet), settings_.is_premultiplied));
}

std::string Film::write(const Path& name) const {
    if (extension_of(name) == ".gif") {
        if (settings_.per_second > 50) return text_of(name) + ": a GIF shows at most 50 frames a second";
        std::vector<Frame> opaque = frames_;
        for (Frame& frame : opaque)
            for (example::Pixel& pixel : frame.pixels)
                pixel = packed(unpacked(pixel) + glm::vec4{scenery_.background, 1} * (1 - unpacked(pixel).w));
        return write_encoded(name, encode_gif(opaque, settings_.per_second));
    }
    const std::vector<Path> files = files_for(name);
    if (files[0] == name) return write_sheet(name);
    for (std::size_t i = 0; i < files.size(); ++i)
        if (std::string error = write_encoded(files[i], png_of(frames_[i], settings_.is_premultiplied));
            !error.empty())
            return error;
    return {};
}

} // namespace editor
