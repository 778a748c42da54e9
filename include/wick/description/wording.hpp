#pragma once

// The pieces that messages about descriptions and files are made of.

#include "../core/check.hpp"

#include <vector>

namespace wick::detail {

inline std::string hex_byte(unsigned byte) {
    constexpr std::string_view digits = "0123456789abcdef";
    return {digits[byte >> 4 & 15U], digits[byte & 15U]};
}

/// In double quotes and on one line, as JSON has it.
inline std::string quote(std::string_view text) {
    std::string out = "\"";
    for (const char c : text) {
        const std::size_t special = std::string_view{"\"\\\b\f\n\r\t"}.find(c);
        if (special != std::string_view::npos)
            out += {'\\', "\"\\bfnrt"[special]};
        else if (static_cast<unsigned char>(c) < 0x20)
            out += "\\u00" + hex_byte(static_cast<unsigned char>(c));
        else
            out += c;
    }
    return out + '"';
}

/// Cuts text that is too long for a message, between two characters.
inline std::string brief(std::string text) {
    std::size_t end = 60;
    if (text.size() <= end) return text;
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80) --end;
    return text.substr(0, end) + "...";
}

/// A name from a file, made fit for a message: short, and on one line.
inline std::string printable(std::string_view name) {
    const std::string quoted = quote(name);
    return brief(quoted.substr(1, quoted.size() - 2));
}

inline std::string on_one_line(std::string text) {
    for (char& c : text)
        if (static_cast<unsigned char>(c) < 0x20) c = ' ';
    return text;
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

/// ` (did you mean "name"?)`, or nothing if none of `names` is close. `prefix` goes before the name.
inline std::string suggestion(std::string_view found, std::span<const std::string_view> names,
                              std::string_view prefix = {}) {
    const std::string wanted = folded(found);
    std::string best;
    std::size_t bound = most<std::size_t>(wanted.size() / 3, 1) + 1;
    for (const std::string_view name : names)
        if (const std::size_t distance = edit_distance(wanted, folded(name)); distance < bound) {
            bound = distance;
            best = " (did you mean \"" + std::string{prefix} + printable(name) + "\"?)";
        }
    return best;
}

inline std::string joined(std::span<const std::string_view> names) {
    std::string out;
    for (const std::string_view name : names) out.append(out.empty() ? "" : ", ").append(printable(name));
    return out.empty() ? "none" : out;
}

/// `has the unknown key "x" (did you mean "y"?); the keys are: y, z`, where `noun` is "key".
inline std::string has_unknown(const std::string& noun, std::string_view found,
                               std::span<const std::string_view> names) {
    return "has the unknown " + noun + ' ' + brief(quote(found)) + suggestion(found, names) + "; the " +
           noun + "s are: " + joined(names);
}

/// `is "x" (did you mean "y"?); it must be one of: y, z`
inline std::string is_none_of(std::string_view found, std::span<const std::string_view> names) {
    return "is " + brief(quote(found)) + suggestion(found, names) + "; it must be one of: " + joined(names);
}

inline std::string whole_numbers(double low, double high) {
    const auto text = [](double bound) { return std::to_string(static_cast<std::int64_t>(bound)); };
    return "a whole number from " + text(low) + " to " + text(high);
}

/// What an `int` field allows.
inline std::string whole_numbers(const Field& field) {
    return whole_numbers(std::ceil(most<double>(field.min, INT32_MIN)),
                         std::floor(least<double>(field.max, INT32_MAX)));
}

/// Starts the message with the file and the line, as far as they are known.
inline Error located(Error error, std::string_view file) {
    std::string place{file};
    if (error.line != 0) place.append(file.empty() ? "line " : ":").append(std::to_string(error.line));
    if (!place.empty()) error.message.insert(0, place + ": ");
    return error;
}

} // namespace wick::detail
