#include "embedded.hpp"

#include <zlib.h>

#include <array>
#include <optional>

namespace wick::detail::importing {
namespace {

/// Padding and white space may be anywhere, or missing.
std::optional<std::string> from_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-_";
    std::string bytes;
    std::size_t pending = 0;
    unsigned bits = 0;
    for (const char c : text) {
        if (c == '=' || c == ' ' || c == '\t' || c == '\n' || c == '\r') continue;
        const std::size_t digit = digits.find(c);
        if (digit == std::string_view::npos) return std::nullopt;
        pending = (pending << 6U | (digit < 64 ? digit : digit - 2)) & 0xffffU;
        bits += 6;
        if (bits < 8) continue;
        bits -= 8;
        bytes += static_cast<char>(pending >> bits & 0xffU);
    }
    return bytes;
}

bool is_compressed(std::string_view bytes) {
    if (bytes.size() < 2) return false;
    const unsigned first = static_cast<unsigned char>(bytes[0]);
    const unsigned header = first << 8U | static_cast<unsigned char>(bytes[1]);
    return header == 0x1f8b || ((first & 0x8fU) == Z_DEFLATED && header % 31 == 0);
}

Unpacked decompress(std::string packed, std::size_t limit) {
    constexpr int gzip_or_zlib = MAX_WBITS + 32;
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    Unpacked out;
    int status = inflateInit2(&stream, gzip_or_zlib);
    std::array<char, 8192> block{};
    while (status == Z_OK && out.bytes.size() <= limit) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = static_cast<uInt>(block.size());
        status = inflate(&stream, Z_NO_FLUSH);
        out.bytes.append(block.data(), block.size() - stream.avail_out);
    }
    if (out.bytes.size() > limit)
        out.damage = "decompresses to more than " + std::to_string(limit) + " bytes";
    else if (status == Z_BUF_ERROR)
        out.damage = "is cut short";
    else if (status != Z_STREAM_END)
        out.damage =
            std::string{"is damaged ("} + (stream.msg != nullptr ? stream.msg : zError(status)) + ')';
    inflateEnd(&stream);
    return out;
}

} // namespace

Unpacked unpack(std::string_view text, std::size_t limit) {
    if (text.starts_with("data:")) text.remove_prefix(text.find(',') + 1);
    std::optional<std::string> bytes = from_base64(text);
    if (!bytes) return {.damage = "is not base64"};
    return is_compressed(*bytes) ? decompress(std::move(*bytes), limit) : Unpacked{std::move(*bytes)};
}

} // namespace wick::detail::importing
