#include "files.hpp"

#include "names.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace wick::detail::importing {
namespace {

namespace fs = std::filesystem;

/// The last few names in a path, after its last "..".
std::vector<std::string> last_parts(const std::string& path) {
    constexpr std::size_t deepest = 8;
    std::vector<std::string> parts;
    for (std::size_t begin = 0; begin < path.size();) {
        const std::size_t end = std::min(path.find_first_of("/\\", begin), path.size());
        std::string part = path.substr(begin, end - begin);
        begin = end + 1;
        if (part == "..")
            parts.clear();
        else if (!part.empty() && part != ".")
            parts.push_back(std::move(part));
        if (parts.size() > deepest) parts.erase(parts.begin());
    }
    return parts;
}

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

} // namespace

std::string too_many_bytes(std::uintmax_t bytes, std::size_t limit) {
    return "has " + std::to_string(bytes) + " bytes; it may have at most " + std::to_string(limit);
}

std::string read_bytes(const fs::path& path, std::size_t limit, std::string& bytes) {
    std::error_code code;
    const fs::file_status status = fs::status(path, code);
    if (!code && !fs::is_regular_file(status)) return "is not a regular file";
    const std::uintmax_t size = fs::file_size(path, code);
    if (code) return "cannot be read: " + code.message();
    if (size > limit) return too_many_bytes(size, limit);

    errno = 0;
    std::ifstream file{path, std::ios::binary};
    bytes.resize(static_cast<std::size_t>(size));
    if (!file.is_open() || file.read(bytes.data(), static_cast<std::streamsize>(size)).bad())
        return "cannot be read: " + std::generic_category().message(errno != 0 ? errno : EIO);
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return {};
}

ImageFinder::ImageFinder(const fs::path& folder) {
    std::error_code ignored;
    root_ = fs::canonical(folder, ignored);
}

std::optional<fs::path> ImageFinder::find(const std::string& name) {
    const std::vector<std::string> parts = last_parts(name);
    for (std::size_t skipped = 0; skipped < parts.size() && !root_.empty(); ++skipped)
        if (auto found = follow(std::span{parts}.subspan(skipped))) return found;
    return std::nullopt;
}

std::optional<fs::path> ImageFinder::follow(std::span<const std::string> parts) {
    fs::path folder = root_;
    for (const std::string& part : parts.first(parts.size() - 1)) {
        std::optional<fs::path> inner = entry(folder, part, fs::file_type::directory);
        if (!inner) return std::nullopt;
        folder = std::move(*inner);
    }
    for (const std::string& spelling : spellings_of(parts.back()))
        if (auto file = entry(folder, spelling, fs::file_type::regular)) return file;
    return std::nullopt;
}

std::optional<fs::path> ImageFinder::entry(const fs::path& folder, const std::string& name,
                                           fs::file_type type) {
    std::optional<fs::path> best;
    for (auto [at, end] = listing(folder).equal_range(lower_case_of(name)); at != end; ++at) {
        std::error_code code;
        fs::path real = fs::canonical(folder / path_from_utf8(at->second), code);
        if (code || !is_within(real, root_) || fs::status(real, code).type() != type) continue;
        if (at->second == name) return real;
        if (!best || real < *best) best = std::move(real);
    }
    return best;
}

const ImageFinder::Listing& ImageFinder::listing(const fs::path& folder) {
    const auto [known, is_new] = listings_.try_emplace(folder);
    if (!is_new) return known->second;
    std::error_code code;
    for (fs::directory_iterator at{folder, code}; !code && at != fs::directory_iterator{};
         at.increment(code)) {
        const std::string name = utf8_of(at->path().filename());
        known->second.emplace(lower_case_of(name), name);
    }
    return known->second;
}

} // namespace wick::detail::importing
