#pragma once

// Whole files in and out, with errors as values.

#include "parse.hpp"

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <thread>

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

/// The calls that replace a file, so that a test can stand in for a system that refuses them.
struct FileCalls {
    void (*rename)(const std::filesystem::path& from, const std::filesystem::path& to,
                   std::error_code& code) = [](const std::filesystem::path& from,
                                               const std::filesystem::path& to, std::error_code& code) {
        std::filesystem::rename(from, to, code);
    };
    void (*wait)(std::chrono::milliseconds time) = [](std::chrono::milliseconds time) {
        std::this_thread::sleep_for(time);
    };
};

/// Windows refuses to replace a file while another program has it open, as a virus scanner, an indexer or a
/// game that polls it does for a moment. So this tries again, with waits that add up to half a second.
inline std::error_code rename_patiently(const std::filesystem::path& from, const std::filesystem::path& to,
                                        const FileCalls& calls) {
    constexpr std::chrono::milliseconds longest_wait{256};
    for (std::chrono::milliseconds wait{1};; wait *= 2) {
        std::error_code code;
        calls.rename(from, to, code);
        // Some libraries for Windows report every refusal as an I/O error.
        const bool may_pass = code == std::errc::permission_denied ||
                              code == std::errc::device_or_resource_busy || code == std::errc::io_error;
        if (!may_pass || wait > longest_wait) return code;
        calls.wait(wait);
    }
}

/// The path at the end of a chain of symbolic links, whether or not a file is there.
inline std::filesystem::path follow_links(std::filesystem::path path, std::error_code& code) {
    constexpr int longest_chain = 64; // Longer than any system follows.
    std::error_code ignored;
    for (int links = 0; !code && std::filesystem::is_symlink(path, ignored); ++links) {
        path = path.parent_path() / std::filesystem::read_symlink(path, code);
        if (links == longest_chain) code = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
    return path;
}

inline std::error_code put_text(const std::filesystem::path& path, std::string_view text,
                                std::ios::openmode mode) {
    errno = 0;
    std::ofstream file{path, std::ios::binary | mode};
    file.write(text.data(), static_cast<std::streamsize>(text.size()));
    file.close();
    return file ? std::error_code{} : last_failure();
}

/// Why a file that exists must not be replaced, or nothing. A rename asks only for the folder's permission.
inline std::string why_protected(const std::filesystem::path& path, std::filesystem::file_status status) {
    namespace fs = std::filesystem;
    if (!fs::is_regular_file(status)) return "it is not a regular file";
    // An administrator could open it all the same.
    if ((status.permissions() & fs::perms::owner_write) == fs::perms::none) return "it is read-only";
    // Someone else's file opens only if it is meant to be written. Windows, which refuses to open a file that
    // is merely busy, also refuses to replace one that is protected.
#ifndef _WIN32
    if (const std::error_code code = put_text(path, "", std::ios::app)) return code.message();
#else
    static_cast<void>(path);
#endif
    return "";
}

inline bool has_other_names(const std::filesystem::path& path) {
    std::error_code code;
    return std::filesystem::hard_link_count(path, code) > 1 && !code;
}

/// A name beside `target` that no other save uses, however long the target's own is.
inline std::filesystem::path draft_beside(const std::filesystem::path& target) {
    const std::size_t thread = std::hash<std::thread::id>{}(std::this_thread::get_id());
    const auto ticks = std::chrono::steady_clock::now().time_since_epoch().count();
    return target.parent_path() / ("wick-" + std::to_string(ticks) + '-' + std::to_string(thread) + ".tmp");
}

/// Writes a draft beside the file and then renames it, so that a reader sees the old text or the new, never a
/// part. Symbolic links stay links, and the file keeps its permissions. A rename would cut a file off from
/// its hard links, so such a file is written in place, once the draft has shown that there is room.
inline std::optional<Error> write_file(const std::filesystem::path& path, std::string_view text,
                                       const FileCalls& calls = {}) {
    namespace fs = std::filesystem;
    const auto refuse = [&](const std::string& why) {
        return Error{name_of(path) + ": cannot write the file: " + why};
    };
    std::error_code code;
    std::error_code ignored;
    const fs::path target = follow_links(path, code);
    if (code) return refuse(code.message());
    const fs::file_status old = fs::status(target, ignored);
    if (const std::string why = fs::exists(old) ? why_protected(target, old) : ""; !why.empty())
        return refuse(why);

    const fs::path draft = draft_beside(target);
    code = put_text(draft, text, std::ios::trunc);
    if (!code && fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    if (!code && has_other_names(target)) {
        code = put_text(target, text, std::ios::trunc);
        if (code) return refuse(code.message() + "; the new text is in " + name_of(draft));
    } else if (!code) {
        code = rename_patiently(draft, target, calls);
    }
    fs::remove(draft, ignored);
    if (code) return refuse(code.message());
    return std::nullopt;
}

} // namespace wick::detail::json
