#pragma once

// Paths and whole files.

#include "import/images/files.hpp"

#include <wick/json.hpp>

namespace editor {

namespace fs = std::filesystem;
using Path = fs::path;
using wick::detail::importing::path_from_utf8;

/// In UTF-8, with forward slashes.
inline std::string text_of(const Path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

inline Path absolute_of(const Path& path) {
    std::error_code ignored;
    return fs::absolute(path, ignored);
}

inline bool is_there(const Path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

inline bool is_folder(const Path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

inline bool are_same(const Path& a, const Path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

/// The way from a folder to a file, or the whole path if there is none, as between two drives.
inline Path relative_to(const Path& folder, const Path& file) {
    std::error_code code;
    const Path way = fs::proximate(file, folder, code);
    return code ? file : way;
}

inline bool lies_in(const Path& folder, const Path& file) {
    const Path way = relative_to(folder, file);
    return way.is_relative() && !way.empty() && *way.begin() != "..";
}

/// In order of name. A folder that cannot be read has none.
inline std::vector<Path> entries_of(const Path& folder) {
    std::vector<Path> entries;
    std::error_code code;
    for (fs::directory_iterator i{folder, code}; !code && i != fs::directory_iterator{}; i.increment(code))
        entries.push_back(i->path());
    std::sort(entries.begin(), entries.end());
    return entries;
}

/// In lower case, with its dot.
inline std::string extension_of(const Path& path) {
    std::string extension = text_of(path.extension());
    for (char& letter : extension)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
    return extension;
}

inline bool is_image(const Path& path) {
    const std::string extension = extension_of(path);
    return extension == ".png" || extension == ".jpg" || extension == ".jpeg";
}

/// Empty if it cannot be read.
inline std::string read_text(const Path& path) {
    std::string text;
    return wick::detail::json::text_from_file(path, text) ? "" : text;
}

/// Makes its folder, and replaces the file in one step or not at all. Returns an error, or nothing.
[[nodiscard]] inline std::string write_bytes(const Path& path, std::string_view bytes) {
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    return wick::detail::json::text_to_file(path, bytes).value_or(wick::Error{}).message;
}

/// Where the editor keeps what is not the user's.
struct Places {
    Path assets; ///< The starter effects and their textures.
    Path state;  ///< Recent files, and unsaved work.

    /// The images of imports, until their effects are saved.
    [[nodiscard]] Path imported() const { return state / "imported"; }
};

} // namespace editor
