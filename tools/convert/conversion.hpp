#pragma once

#include <wick/import/types.hpp>

namespace convert {

struct Settings {
    wick::ImportOptions options{};
    bool force = false; ///< An effect file that is in the way is replaced.
};

struct Outcome {
    std::string error{}; ///< Empty if the file was converted.
    std::vector<wick::Warning> warnings{};
    std::vector<std::string> new_images{}; ///< Those that were written, not reused.
    bool was_current = false;              ///< The effect file was there already, with the same text.
};

/// Writes the effect file `out`, with its images beside it. If the input is faulty or `out` is in the way,
/// nothing is written.
Outcome convert_file(const std::filesystem::path& in, const std::filesystem::path& out,
                     const Settings& settings);

/// Prints the warnings and the error to standard error.
void print_problems(const Outcome& outcome);

/// "1 file", "2 files"
std::string counted(std::size_t count, const std::string& noun);

} // namespace convert
