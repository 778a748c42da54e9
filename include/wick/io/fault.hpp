#pragma once

// The wording of what is wrong with a file.

#include "../core/check.hpp"
#include "value.hpp"

#include <span>

namespace wick::detail::json {

struct Fault {
    static constexpr std::size_t whole_file = SIZE_MAX;

    std::size_t offset; ///< A byte on the line at fault.
    std::string message;

    /// `file` is empty for text that came from no file.
    [[nodiscard]] Error error(std::string_view file, std::string_view source) const {
        std::string place{file};
        if (offset != whole_file) {
            std::size_t line = 1;
            for (std::size_t i = 0; i < least(offset, source.size()); ++i)
                if (source[i] == '\n' || (source[i] == '\r' && source.substr(i + 1, 1) != "\n")) ++line;
            place += (file.empty() ? "line " : ":") + std::to_string(line);
        }
        return {place.empty() ? message : place + ": " + message};
    }
};

/// Cuts text that is too long for a message, between two characters.
inline std::string brief(std::string text) {
    std::size_t end = 60;
    if (text.size() <= end) return text;
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80) --end;
    return text.substr(0, end) + "...";
}

/// Lower case, without separators, so that "SizeOverLife" is no distance from "size_over_life".
inline std::string folded(std::string_view name) {
    std::string out;
    for (const char c : name.substr(0, 64))
        if (c != '_' && c != '-' && c != ' ')
            out += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return out;
}

/// How many letters must be added, removed, changed or swapped with a neighbour to turn `a` into `b`.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> d(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i)
        for (std::size_t j = 0; j <= b.size(); ++j) {
            d[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            d[i][j] =
                least(least(d[i - 1][j], d[i][j - 1]) + 1, d[i - 1][j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                d[i][j] = least(d[i][j], d[i - 2][j - 2] + 1);
        }
    return d[a.size()][b.size()];
}

/// ` (did you mean "name"?)`, or nothing if none of `names` is close.
inline std::string suggestion(std::string_view found, std::span<const std::string_view> names) {
    const std::string wanted = folded(found);
    std::string best;
    std::size_t bound = most<std::size_t>(wanted.size() / 3, 1) + 1;
    for (const std::string_view name : names)
        if (const std::size_t distance = edit_distance(wanted, folded(name)); distance < bound) {
            bound = distance;
            best = " (did you mean " + quote(name) + "?)";
        }
    return best;
}

inline std::string joined(std::span<const std::string_view> names) {
    std::string out;
    for (const std::string_view name : names) out.append(out.empty() ? "" : ", ").append(name);
    return out.empty() ? "none" : out;
}

} // namespace wick::detail::json
