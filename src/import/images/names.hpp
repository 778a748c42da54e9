#pragma once

// The names of images, which are text from a file.

#include <string>
#include <string_view>
#include <vector>

namespace wick::detail::importing {

/// Only ASCII letters change.
std::string lower_case_of(std::string_view text);

/// What follows the last slash or backslash.
std::string bare_name(std::string_view path);

/// The file names that a bare name may stand for, the likeliest first.
std::vector<std::string> spellings_of(const std::string& name);

/// A name without its folders and extension, changed so that it is a plain file name on every system. It is
/// empty if nothing of it is left.
std::string safe_stem(std::string_view path);

/// The `number`th choice of a name for a PNG file, from 1: "spark.png", "spark-2.png" and so on.
std::string png_name(const std::string& stem, int number = 1);

} // namespace wick::detail::importing
