#pragma once

// The stock modules as their headers declare them, which is independent of the registry.

#include "harness.hpp"

#include <sstream>

namespace harness {

struct DeclaredModule {
    std::string family; ///< The name of its header.
    std::string name;
    std::string comment;
};

/// Each struct in include/wick/modules that describes its fields.
inline std::vector<DeclaredModule> declared_modules() {
    std::vector<std::filesystem::path> headers{
        std::filesystem::directory_iterator{WICK_SOURCE_DIR "/include/wick/modules"}, {}};
    std::sort(headers.begin(), headers.end());
    std::vector<DeclaredModule> modules;
    for (const std::filesystem::path& header : headers) {
        std::istringstream lines{read_text(header)};
        DeclaredModule current;
        std::string comment;
        for (std::string line; std::getline(lines, line);) {
            if (line.ends_with('\r')) line.pop_back();
            if (line.starts_with("struct "))
                current = {header.stem().string(), line.substr(7, line.find(' ', 7) - 7), comment};
            if (line.starts_with("    void describe(")) modules.push_back(current);
            if (line.starts_with("/// "))
                comment += line.substr(comment.empty() ? 4 : 3);
            else
                comment.clear();
        }
    }
    return modules;
}

} // namespace harness
