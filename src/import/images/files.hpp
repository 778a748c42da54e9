#pragma once

// Reading files, and finding those that an effect names.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wick::detail::importing {

inline std::filesystem::path path_from_utf8(const std::string& text) {
    return std::u8string(text.begin(), text.end());
}

inline std::string utf8_of(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

/// "has N bytes; it may have at most M"
std::string too_many_bytes(std::uintmax_t bytes, std::size_t limit);

/// Reads a regular file. Returns nothing, or else why not, in words that follow "the file".
std::string read_bytes(const std::filesystem::path& path, std::size_t limit, std::string& bytes);

/// Finds images in one folder and below it. A name is only compared with what the folders list, so it cannot
/// lead out of them, and nor can a link.
class ImageFinder {
public:
    explicit ImageFinder(const std::filesystem::path& folder);

    /// Tries the whole of `name`, and then each shorter end of it, down to the bare file name. Each may
    /// differ in case and in extension.
    std::optional<std::filesystem::path> find(const std::string& name);

private:
    /// The entries of a folder, by their names in lower case.
    using Listing = std::multimap<std::string, std::string>;

    std::optional<std::filesystem::path> follow(std::span<const std::string> parts);
    std::optional<std::filesystem::path> entry(const std::filesystem::path& folder, const std::string& name,
                                               std::filesystem::file_type type);
    const Listing& listing(const std::filesystem::path& folder);

    std::filesystem::path root_; ///< Canonical. Empty if it cannot be reached.
    std::map<std::filesystem::path, Listing> listings_;
};

} // namespace wick::detail::importing
