#pragma once

#include "../job.hpp"
#include "../limits.hpp"
#include "codecs.hpp"
#include "files.hpp"

#include <deque>
#include <set>
#include <tuple>

namespace wick::detail::importing {

/// Gets the images that an effect names or holds, each once, and warns of those that it cannot get. Images
/// with the same pixels are the same object. Their names are stems, which may be empty.
class ImageLoader {
public:
    ImageLoader(Job& job, std::optional<std::filesystem::path> folder, const ImportOptions& options);

    /// With `ImportOptions::image_size`, it has a size and no pixels.
    const ImportedImage& load(const ImageSource& source, bool is_premultiplied);

    /// For a layer that names none: those that the options supply, or else the dot.
    std::vector<const ImportedImage*> load_supplied(std::size_t line, bool is_premultiplied);

    void warn_of_unused() const;

private:
    struct Wanted {
        std::string name;
        std::string embedded;
        bool is_supplied;
        bool is_premultiplied;

        bool operator<(const Wanted& other) const {
            return std::tie(name, embedded, is_supplied, is_premultiplied) <
                   std::tie(other.name, other.embedded, other.is_supplied, other.is_premultiplied);
        }
    };

    const ImportedImage& get(const Wanted& wanted, std::size_t line);
    const ImportedImage& fetch(const Wanted& wanted, std::size_t line);
    Decoded from_either(const Wanted& wanted, std::size_t line);
    Decoded from_named(const std::string& name);
    Decoded from_supplied(const std::string& path);
    Decoded from_file(const std::filesystem::path& path);
    Decoded from_bytes(std::string_view bytes);
    const ImportedImage& keep(ImportedImage image);
    const ImportedImage& dot();

    Job& job_;
    const ImportOptions& options_;
    std::optional<ImageFinder> finder_;
    std::map<Wanted, const ImportedImage*> known_;
    std::deque<ImportedImage> images_;
    std::set<std::string> used_; ///< Of the supplied paths.
    std::size_t bytes_left_ = limits::all_image_bytes;
    std::size_t pixels_left_ = limits::all_pixels;
};

} // namespace wick::detail::importing
