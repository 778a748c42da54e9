#include "encoding.hpp"

#include <array>
#include <cstddef>

namespace wick::detail::importing {
namespace {

constexpr char32_t byte_order_mark = 0xfeff;
constexpr char32_t replacement_character = 0xfffd;
constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

/// How the code units of UTF-16 or UTF-32 lie in bytes.
struct CodeUnits {
    std::size_t size;
    bool is_big_endian;

    [[nodiscard]] char32_t at(std::string_view bytes, std::size_t offset) const {
        char32_t unit = 0;
        for (std::size_t i = 0; i < size && offset + size <= bytes.size(); ++i)
            unit =
                unit << 8U | static_cast<unsigned char>(bytes[offset + (is_big_endian ? i : size - 1 - i)]);
        return unit;
    }

    /// Every format has markup in ASCII near its start, even after a name in another script.
    [[nodiscard]] bool fits(std::string_view bytes) const {
        if (at(bytes, 0) == byte_order_mark) return true;
        constexpr std::size_t sample = 256;
        std::size_t units = 0;
        std::size_t ascii = 0;
        for (; units < sample && (units + 1) * size <= bytes.size(); ++units) {
            const char32_t unit = at(bytes, units * size);
            ascii += unit != 0 && unit < 0x80 ? 1 : 0;
        }
        return 2 * ascii > units;
    }
};

bool is_scalar_value(char32_t code) { return code < 0xd800 || (code >= 0xe000 && code <= 0x10ffff); }

void append_utf8(std::string& out, char32_t code) {
    if (!is_scalar_value(code)) code = replacement_character;
    constexpr std::array<unsigned, 4> leads{0, 0xc0, 0xe0, 0xf0};
    unsigned more = 0;
    for (const char32_t bound : {U'\x80', U'\x800', U'\x10000'}) more += code >= bound ? 1 : 0;
    out += static_cast<char>(leads[more] | code >> (6 * more));
    while (more-- > 0) out += static_cast<char>(0x80U | (code >> (6 * more) & 0x3fU));
}

std::string from_code_units(std::string_view bytes, CodeUnits units) {
    std::string out;
    for (std::size_t at = 0; at + units.size <= bytes.size(); at += units.size) {
        char32_t code = units.at(bytes, at);
        const char32_t next = units.at(bytes, at + units.size);
        if (code >> 10U == 0x36 && next >> 10U == 0x37) { // A pair of surrogates.
            code = 0x10000 + ((code & 0x3ffU) << 10U) + (next & 0x3ffU);
            at += units.size;
        }
        append_utf8(out, code);
    }
    return out;
}

bool is_utf8(std::string_view bytes) {
    constexpr std::array<char32_t, 4> smallest{0, 0x80, 0x800, 0x10000};
    for (std::size_t at = 0; at < bytes.size();) {
        const unsigned lead = static_cast<unsigned char>(bytes[at++]);
        if (lead < 0x80) continue;
        unsigned more = 0;
        while ((lead << (more + 1) & 0x80U) != 0) ++more;
        if (more == 0 || more > 3 || at + more > bytes.size()) return false;
        char32_t code = lead & 0x3fU >> more;
        for (const char byte : bytes.substr(at, more)) {
            if ((static_cast<unsigned char>(byte) & 0xc0U) != 0x80) return false;
            code = code << 6U | (static_cast<unsigned char>(byte) & 0x3fU);
        }
        if (code < smallest[more] || !is_scalar_value(code)) return false;
        at += more;
    }
    return true;
}

std::string from_windows_1252(std::string_view bytes) {
    // From 0x80. All other bytes are their own code points.
    constexpr std::array<char16_t, 32> specials{
        0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021, 0x2c6,  0x2030, 0x160,
        0x2039, 0x152,  0x8d,   0x17d,  0x8f,   0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    std::string out;
    for (const char c : bytes) {
        const unsigned byte = static_cast<unsigned char>(c);
        append_utf8(out, byte >= 0x80 && byte < 0xa0 ? specials[byte - 0x80] : byte);
    }
    return out;
}

/// Tools that add a mark without looking for one leave several.
std::string_view without_marks(std::string_view text) {
    while (text.starts_with(utf8_mark)) text.remove_prefix(utf8_mark.size());
    return text;
}

std::string as_utf8(std::string_view bytes) {
    for (const CodeUnits units : {CodeUnits{4, false}, {4, true}, {2, false}, {2, true}})
        if (units.fits(bytes)) return std::string{without_marks(from_code_units(bytes, units))};
    bytes = without_marks(bytes);
    return is_utf8(bytes) ? std::string{bytes} : from_windows_1252(bytes);
}

} // namespace

std::string decode_text(std::string_view bytes) {
    std::string text = as_utf8(bytes);
    // A C string's end, and the end-of-file mark of DOS.
    while (!text.empty() && (text.back() == '\0' || text.back() == '\x1a')) text.pop_back();

    // Line ends that were converted twice have several carriage returns before each line feed.
    std::string out;
    std::size_t returns = 0;
    for (const char c : text) {
        if (c == '\r') {
            ++returns;
            continue;
        }
        if (returns > 0 && c != '\n') out.append(returns, '\n');
        returns = 0;
        out += c;
    }
    return out.append(returns, '\n');
}

} // namespace wick::detail::importing
