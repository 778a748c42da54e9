#pragma once

// Whole files in and out, with errors as values.

#include "parse.hpp"

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <fstream>

namespace wick::detail::json {

/// In UTF-8 on every system.
inline std::string name_of(const std::filesystem::path& path) {
    const auto name = path.u8string();
    return {name.begin(), name.end()};
}

inline std::error_code last_failure() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

inline std::optional<Error> read_file(const std::filesystem::path& path, std::string& text) {
    const auto refuse = [&](const std::string& why) { return Error{name_of(path) + ": " + why}; };
    std::error_code code;
    const std::uintmax_t size = std::filesystem::file_size(path, code);
    if (code) return refuse("cannot read the file: " + code.message());
    if (size > max_bytes) return refuse(too_large(size));

    errno = 0;
    std::ifstream file{path, std::ios::binary};
    if (!file) return refuse("cannot read the file: " + last_failure().message());
    text.resize(static_cast<std::size_t>(size));
    file.read(text.data(), static_cast<std::streamsize>(size));
    if (file.bad()) return refuse("cannot read the file: " + last_failure().message());
    text.resize(static_cast<std::size_t>(file.gcount()));
    return std::nullopt;
}

/// Writes beside the file and then renames, so that a reader sees the old text or the new, never a part.
/// A link is followed, and the file keeps its permissions.
inline std::optional<Error> write_file(const std::filesystem::path& path, std::string_view text) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old))
        return Error{name_of(path) + ": cannot write the file: it is not a regular file"};
    fs::path target = fs::canonical(path, ignored);
    if (target.empty()) target = path;
    fs::path draft = target;
    draft += '.' + std::to_string(std::chrono::steady_clock::now().time_since_epoch().count()) + ".tmp";

    errno = 0;
    std::ofstream file{draft, std::ios::binary};
    file.write(text.data(), static_cast<std::streamsize>(text.size()));
    file.close();
    std::error_code code = file ? std::error_code{} : last_failure();
    if (!code && fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    if (!code) fs::rename(draft, target, code);
    if (!code) return std::nullopt;
    fs::remove(draft, ignored);
    return Error{name_of(path) + ": cannot write the file: " + code.message()};
}

} // namespace wick::detail::json
