#include "loader.hpp"

#include "../limits.hpp"
#include "embedded.hpp"
#include "names.hpp"
#include "pixels.hpp"

#include <algorithm>

namespace wick::detail::importing {
namespace {

std::string the_image(const std::string& name) { return "the image " + brief(quote(bare_name(name))); }

} // namespace

ImageLoader::ImageLoader(Job& job, std::optional<std::filesystem::path> folder, const ImportOptions& options)
    : job_{job}, options_{options} {
    if (folder) finder_.emplace(*folder);
}

const ImportedImage& ImageLoader::load(const ImageSource& source, bool is_premultiplied) {
    if (source.name.starts_with("data:")) return get({{}, source.name, false, is_premultiplied}, source.line);
    const bool holds_image = source.embedded.find_first_not_of(" \t\r\n") != std::string::npos;
    return get({source.name, holds_image ? source.embedded : "", false, is_premultiplied}, source.line);
}

std::vector<const ImportedImage*> ImageLoader::load_supplied(std::size_t line, bool is_premultiplied) {
    std::vector<const ImportedImage*> images;
    images.reserve(options_.images.size());
    for (const std::string& path : options_.images)
        images.push_back(&get({path, {}, true, is_premultiplied}, 0));
    if (images.empty()) images.push_back(&get({}, line));
    return images;
}

void ImageLoader::warn_of_unused() const {
    for (const std::string& path : options_.images)
        if (options_.image_size == 0 && !used_.contains(path))
            job_.warn(0, the_image(path) + " was supplied, but is not used: the file has images of its own");
}

const ImportedImage& ImageLoader::get(const Wanted& wanted, std::size_t line) {
    if (const auto found = known_.find(wanted); found != known_.end()) return *found->second;
    if (known_.size() == limits::images) {
        job_.fail(line,
                  "the file has too many images; it may have at most " + std::to_string(limits::images));
        return *known_.begin()->second;
    }
    return *known_.emplace(wanted, &fetch(wanted, line)).first->second;
}

const ImportedImage& ImageLoader::fetch(const Wanted& wanted, std::size_t line) {
    if (options_.image_size != 0) {
        const int side = std::clamp(options_.image_size, 1, limits::image_side);
        return images_.emplace_back(ImportedImage{safe_stem(wanted.name), side, side});
    }
    if (wanted.name.empty() && wanted.embedded.empty()) {
        job_.warn(line, "the file names no image, and none was supplied; a soft dot takes its place");
        return dot();
    }

    Decoded found = from_either(wanted, line);
    if (!found.fault.empty()) {
        job_.warn(line, found.fault + "; a soft dot takes its place");
        return dot();
    }
    if ((found.is_premultiplied || wanted.is_premultiplied) && !unpremultiply(found.image))
        job_.warn(
            line,
            (wanted.name.empty() ? "the embedded image" : the_image(wanted.name)) +
                " is taken as premultiplied, but has colours brighter than their alpha; they are dimmed");
    found.image.name = safe_stem(wanted.name);
    return keep(std::move(found.image));
}

/// A sound embedded image goes before the named file, and that before what is left of a damaged one. The
/// fault is a whole clause.
Decoded ImageLoader::from_either(const Wanted& wanted, std::size_t line) {
    Decoded embedded;
    std::string damage;
    if (!wanted.embedded.empty()) {
        const Unpacked unpacked = unpack(wanted.embedded, std::min(limits::image_bytes, bytes_left_));
        embedded = from_bytes(unpacked.bytes);
        damage = unpacked.damage.empty() ? embedded.fault : unpacked.damage;
        if (damage.empty()) return embedded;
        damage.insert(0, "the embedded image ");
    }

    Decoded named;
    if (!wanted.name.empty()) {
        named = wanted.is_supplied ? from_supplied(wanted.name) : from_named(wanted.name);
        if (!named.fault.empty()) named.fault.insert(0, the_image(wanted.name) + ' ');
        if (damage.empty()) return named;
        if (named.fault.empty()) {
            job_.warn(line, damage + "; " + the_image(wanted.name) + " takes its place");
            return named;
        }
    }
    if (!embedded.fault.empty())
        return {.fault = wanted.name.empty() ? damage : damage + ", and " + named.fault};
    job_.warn(line, damage + "; what could be read of it is used");
    return embedded;
}

Decoded ImageLoader::from_named(const std::string& name) {
    const std::string bare = bare_name(name);
    for (const std::string& spelling : spellings_of(lower_case_of(bare)))
        for (const std::string& path : options_.images)
            if (lower_case_of(bare_name(path)) == spelling) return from_supplied(path);

    if (options_.read_image) {
        std::string path = name;
        std::replace(path.begin(), path.end(), '\\', '/');
        std::optional<std::string> bytes = options_.read_image(path);
        if (!bytes && bare != path) bytes = options_.read_image(bare);
        if (bytes) return from_bytes(*bytes);
    } else if (finder_) {
        if (const auto path = finder_->find(name)) return from_file(*path);
        return {.fault = "is not in the file's folder"};
    }
    return {.fault = "was not supplied"};
}

Decoded ImageLoader::from_supplied(const std::string& path) {
    used_.insert(path);
    if (!options_.read_image) return from_file(path_from_utf8(path));
    const std::optional<std::string> bytes = options_.read_image(path);
    return bytes ? from_bytes(*bytes) : Decoded{.fault = "was not supplied"};
}

Decoded ImageLoader::from_file(const std::filesystem::path& path) {
    std::string bytes;
    std::string why = read_bytes(path, std::min(limits::image_bytes, bytes_left_), bytes);
    return why.empty() ? from_bytes(bytes) : Decoded{.fault = std::move(why)};
}

Decoded ImageLoader::from_bytes(std::string_view bytes) {
    const std::size_t limit = std::min(limits::image_bytes, bytes_left_);
    bytes_left_ -= std::min(bytes.size(), bytes_left_);
    if (bytes.size() > limit) return {.fault = too_many_bytes(bytes.size(), limit)};
    Decoded decoded = decode_image(bytes, pixels_left_);
    pixels_left_ -= std::min(decoded.image.rgba.size() / 4, pixels_left_);
    return decoded;
}

const ImportedImage& ImageLoader::keep(ImportedImage image) {
    for (const ImportedImage& kept : images_)
        if (same_pixels(kept, image)) return kept;
    return images_.emplace_back(std::move(image));
}

const ImportedImage& ImageLoader::dot() {
    ImportedImage image = soft_dot();
    image.name = "soft_dot";
    return keep(std::move(image));
}

} // namespace wick::detail::importing
