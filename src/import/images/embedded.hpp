#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace wick::detail::importing {

/// The image file that an effect holds as text.
struct Unpacked {
    std::string bytes{};  ///< As many as could be had.
    std::string damage{}; ///< What is wrong, in words that follow "it". Empty if nothing is.
};

/// Reads base64, perhaps as a `data:` address, and decompresses it if it is gzip or zlib. It stops at `limit`
/// bytes, and says so.
Unpacked unpack(std::string_view text, std::size_t limit);

} // namespace wick::detail::importing
