#include "gif.hpp"

#include <gif_lib.h>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace editor {
namespace {

constexpr std::size_t palette_size = 256;

/// The colours that agree in their top six bits. giflib's own quantiser takes five, which shows as rings in a
/// dark glow.
struct Shade {
    glm::dvec3 color{0};
    double weight = 0;
};

constexpr std::size_t shade_count = 1 << 18;

std::size_t shade_of(glm::ivec3 c) {
    return static_cast<std::size_t>((c.x >> 2) << 12 | (c.y >> 2) << 6 | c.z >> 2);
}

std::vector<Shade> shades_in(std::span<const example::Image> frames) {
    std::vector<Shade> shades(shade_count);
    for (const example::Image& frame : frames)
        for (const example::Pixel p : frame.pixels) {
            Shade& shade = shades[shade_of({p.r, p.g, p.b})];
            shade = {shade.color + glm::dvec3{p.r, p.g, p.b}, shade.weight + 1};
        }
    std::erase_if(shades, [](const Shade& shade) { return shade.weight == 0; });
    // The root keeps a wide background from taking the colours of a few bright sparks.
    for (Shade& shade : shades) shade = {shade.color / shade.weight, std::sqrt(shade.weight)};
    return shades;
}

struct Cluster {
    std::span<Shade> shades;
    glm::dvec3 mean{0};
    glm::dvec3 error{0};

    explicit Cluster(std::span<Shade> members) : shades{members} {
        double weight = 0;
        for (const Shade& shade : shades) {
            mean += shade.color * shade.weight;
            weight += shade.weight;
        }
        mean /= weight;
        for (const Shade& shade : shades) error += (shade.color - mean) * (shade.color - mean) * shade.weight;
    }

    [[nodiscard]] double worst() const {
        return shades.size() < 2 ? 0 : std::max({error.x, error.y, error.z});
    }
};

/// Splits the worst cluster at its mean, again and again.
std::vector<glm::ivec3> palette_for(std::vector<Shade> shades) {
    std::vector<Cluster> clusters{Cluster{shades}};
    while (clusters.size() < palette_size) {
        Cluster& widest =
            *std::max_element(clusters.begin(), clusters.end(),
                              [](const Cluster& a, const Cluster& b) { return a.worst() < b.worst(); });
        if (widest.worst() == 0) break;
        int axis = 0;
        while (widest.error[axis] != widest.worst()) ++axis;
        const std::span<Shade> all = widest.shades;
        const auto middle = std::partition(all.begin(), all.end(), [&](const Shade& shade) {
            return shade.color[axis] < widest.mean[axis];
        });
        widest = Cluster{{all.begin(), middle}};
        clusters.emplace_back(std::span{middle, all.end()});
    }
    std::vector<glm::ivec3> palette;
    palette.reserve(clusters.size());
    for (const Cluster& cluster : clusters) palette.emplace_back(cluster.mean + 0.5);
    return palette;
}

class Matcher {
public:
    explicit Matcher(std::span<const glm::ivec3> palette) : palette_{palette} {}

    GifPixelType nearest(example::Pixel p) {
        const glm::ivec3 color{p.r, p.g, p.b};
        int& known = known_[shade_of(color)];
        const auto is_nearer = [&](glm::ivec3 a, glm::ivec3 b) {
            return glm::length(glm::vec3{a - color}) < glm::length(glm::vec3{b - color});
        };
        if (known < 0)
            known = static_cast<int>(std::min_element(palette_.begin(), palette_.end(), is_nearer) -
                                     palette_.begin());
        return static_cast<GifPixelType>(known);
    }

private:
    std::span<const glm::ivec3> palette_;
    std::vector<int> known_ = std::vector<int>(shade_count, -1);
};

bool put_endless_loop(GifFileType* gif) {
    constexpr std::array<GifByteType, 3> forever{1, 0, 0};
    return EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") == GIF_OK &&
           EGifPutExtensionBlock(gif, 3, forever.data()) == GIF_OK && EGifPutExtensionTrailer(gif) == GIF_OK;
}

bool put_frame(GifFileType* gif, const example::Image& frame, Matcher& matcher, int hundredths) {
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    std::vector<GifPixelType> indices;
    indices.reserve(frame.pixels.size());
    for (const example::Pixel pixel : frame.pixels) indices.push_back(matcher.nearest(pixel));
    return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, extension.data()) == GIF_OK &&
           EGifPutImageDesc(gif, 0, 0, frame.width, frame.height, false, nullptr) == GIF_OK &&
           EGifPutLine(gif, indices.data(), static_cast<int>(indices.size())) == GIF_OK;
}

} // namespace

std::string encode_gif(std::span<const example::Image> frames, int per_second) {
    const std::vector<glm::ivec3> palette = palette_for(shades_in(frames));
    std::array<GifColorType, palette_size> colors{};
    std::transform(palette.begin(), palette.end(), colors.begin(),
                   [](glm::vec<3, GifByteType> c) { return GifColorType{c.x, c.y, c.z}; });
    const ColorMapObject map{palette_size, 8, false, colors.data()};

    std::string bytes;
    const auto append = [](GifFileType* file, const GifByteType* data, int size) {
        static_cast<std::string*>(file->UserData)->append(data, data + size);
        return size;
    };
    GifFileType* const gif = EGifOpen(&bytes, append, nullptr);
    if (gif == nullptr) return {};
    EGifSetGifVersion(gif, true);
    bool is_whole = EGifPutScreenDesc(gif, frames[0].width, frames[0].height, 8, 0, &map) == GIF_OK &&
                    put_endless_loop(gif);
    Matcher matcher{palette};
    // Delays are whole hundredths of a second, and differ so that their sum is right.
    const auto start_of = [&](std::size_t i) {
        return (static_cast<int>(i) * 100 + per_second / 2) / per_second;
    };
    for (std::size_t i = 0; i < frames.size(); ++i)
        is_whole = is_whole && put_frame(gif, frames[i], matcher, start_of(i + 1) - start_of(i));
    return EGifCloseFile(gif, nullptr) == GIF_OK && is_whole ? bytes : "";
}

} // namespace editor
