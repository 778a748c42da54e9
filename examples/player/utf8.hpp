#pragma once

#include <filesystem>
#include <string>

namespace player {

inline std::filesystem::path from_utf8(const std::string& text) {
    return std::u8string(text.begin(), text.end());
}

inline std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

} // namespace player
