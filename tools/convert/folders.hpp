#pragma once

#include "conversion.hpp"

namespace convert {

/// Converts every effect in a folder and below it to the same place under `out`, and prints its progress and
/// a summary. A file that fails does not stop the others. True if there were effects, and none failed.
bool convert_folder(const std::filesystem::path& in, const std::filesystem::path& out,
                    const Settings& settings);

} // namespace convert
