#include "textures.hpp"

#include "import/images/codecs.hpp"
#include "import/limits.hpp"

namespace editor {
namespace {

std::pair<fs::file_time_type, std::uintmax_t> stamp_of(const Path& file) {
    std::error_code ignored;
    return {fs::last_write_time(file, ignored), fs::file_size(file, ignored)};
}

void read_entry(Textures::Entry& entry) {
    static const auto dot = std::make_shared<const example::Image>(example::soft_dot());
    if (!entry.image) entry.image = dot;
    if (entry.file.empty()) return;
    entry.stamp = stamp_of(entry.file);
    wick::ImportedImage read;
    entry.fault = read_image(entry.file, read);
    if (!entry.fault.empty()) return;
    example::Image image{read.width, read.height};
    std::memcpy(static_cast<void*>(image.pixels.data()), read.rgba.data(), read.rgba.size());
    entry.image = std::make_shared<const example::Image>(std::move(image));
}

} // namespace

std::string read_image(const Path& file, wick::ImportedImage& image) {
    namespace importing = wick::detail::importing;
    const std::string name = text_of(file.filename());
    if (!is_there(file)) return name + " is missing";
    std::string bytes;
    if (const std::string why = importing::read_bytes(file, importing::limits::image_bytes, bytes);
        !why.empty())
        return name + ' ' + why;
    importing::Decoded decoded = importing::decode_image(bytes, importing::limits::image_pixels);
    if (!decoded.fault.empty()) return name + ' ' + decoded.fault;
    image = std::move(decoded.image);
    return {};
}

const Textures::Entry& Textures::operator[](const std::string& name) {
    if (!entries_.contains(name)) {
        std::string way = name;
        std::replace(way.begin(), way.end(), '\\', '/');
        redirect(name, name.empty() ? Path{} : folder / path_from_utf8(way));
    }
    return entries_[name];
}

void Textures::redirect(const std::string& name, const Path& file) { read_entry(entries_[name] = {file}); }

bool Textures::poll() {
    bool has_news = false;
    for (auto& [name, entry] : entries_) {
        if (entry.file.empty() || entry.stamp == stamp_of(entry.file)) continue;
        read_entry(entry);
        has_news = true;
    }
    return has_news;
}

} // namespace editor
