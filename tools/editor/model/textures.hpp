#pragma once

#include "common/image.hpp"
#include "files.hpp"

#include <wick/import/types.hpp>

#include <map>

namespace editor {

/// The images that layers name, read when they are first asked for and again when their files change.
class Textures {
public:
    struct Entry {
        Path file{};
        std::shared_ptr<const example::Image> image{}; ///< The last that could be read, or a soft dot.
        std::string fault{};                           ///< Why the file cannot be read now.
        std::pair<fs::file_time_type, std::uintmax_t> stamp{};
    };

    /// An empty name gives a soft dot.
    const Entry& operator[](const std::string& name);

    /// From now on, the name stands for another file.
    void redirect(const std::string& name, const Path& file);

    /// Returns whether any has changed.
    bool poll();

    Path folder; ///< Where a relative name starts.

private:
    std::map<std::string, Entry> entries_;
};

/// Reads a PNG, JPEG or TIFF file. Returns why not, or nothing.
[[nodiscard]] std::string read_image(const Path& file, wick::ImportedImage& image);

} // namespace editor
