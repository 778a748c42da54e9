#pragma once

#include <string>
#include <string_view>

namespace wick::detail::importing {

/// The text in some bytes, as UTF-8 with no byte-order mark and only line feeds. The bytes may be UTF-8,
/// UTF-16 or UTF-32, with or without a mark. Any others are read as Windows-1252.
std::string decode_text(std::string_view bytes);

} // namespace wick::detail::importing
