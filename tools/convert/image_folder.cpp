#include "image_folder.hpp"

#include "import/images/codecs.hpp"
#include "import/images/files.hpp"
#include "import/images/names.hpp"
#include "import/images/pixels.hpp"
#include "import/limits.hpp"

#include <cerrno>
#include <cstdio>

namespace convert {
namespace {

namespace fs = std::filesystem;
namespace importing = wick::detail::importing;

bool holds_pixels(const fs::path& path, const wick::ImportedImage& image) {
    std::string bytes;
    if (!importing::read_bytes(path, importing::limits::image_bytes, bytes).empty() ||
        !bytes.starts_with("\x89PNG"))
        return false;
    return importing::same_pixels(importing::decode_image(bytes, image.rgba.size() / 4).image, image);
}

/// It fails if anything has the name, even a link that leads nowhere.
std::FILE* create_new(const fs::path& path) {
#ifdef _WIN32
    return _wfopen(path.c_str(), L"wbx");
#else
    return std::fopen(path.c_str(), "wbx");
#endif
}

} // namespace

ImageFolder::ImageFolder(const fs::path& effect_file)
    : folder_{effect_file.parent_path()},
      taken_{importing::lower_case_of(importing::utf8_of(effect_file.filename()))} {}

std::string ImageFolder::name_for(const wick::ImportedImage& image) {
    const std::string stem = image.name.substr(0, image.name.rfind('.'));
    for (int number = 1;; ++number) {
        std::string name = importing::png_name(stem, number);
        if (taken_.contains(importing::lower_case_of(name))) continue;
        const fs::path path = folder_ / importing::path_from_utf8(name);
        std::error_code ignored;
        const bool is_free = !fs::exists(fs::symlink_status(path, ignored));
        if (!is_free && !holds_pixels(path, image)) continue;
        if (is_free) lacking_.insert(name);
        taken_.insert(importing::lower_case_of(name));
        return name;
    }
}

std::string ImageFolder::write(const wick::ImportedImage& image) const {
    const fs::path path = folder_ / importing::path_from_utf8(image.name);
    const auto refuse = [&](int code) {
        return importing::utf8_of(path) +
               ": cannot write the image: " + std::generic_category().message(code);
    };
    const std::string bytes = importing::encode_png(image);
    if (bytes.empty()) return refuse(ENOMEM);
    std::FILE* const file = create_new(path);
    if (file == nullptr) return refuse(errno);
    const bool is_whole = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (std::fclose(file) == 0 && is_whole) return {};
    const int code = errno;
    std::error_code ignored;
    fs::remove(path, ignored);
    return refuse(code);
}

} // namespace convert
