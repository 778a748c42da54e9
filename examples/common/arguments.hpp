#pragma once

#include <string>
#include <vector>

#ifdef _WIN32
#include <filesystem>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// After windows.h.
#include <shellapi.h>
#endif

namespace example {

/// The arguments after the program's name, in UTF-8, and last first as CLI11 takes them. On Windows, `main`
/// gets them in a code page that lacks most letters, so there they are asked for again.
inline std::vector<std::string> reversed_arguments(int argc, [[maybe_unused]] char** argv) {
    std::vector<std::string> arguments;
#ifdef _WIN32
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &argc);
    for (int i = argc - 1; i > 0 && wide != nullptr; --i) {
        const std::u8string text = std::filesystem::path{wide[i]}.u8string();
        arguments.emplace_back(text.begin(), text.end());
    }
    LocalFree(wide);
#else
    for (int i = argc - 1; i > 0; --i) arguments.emplace_back(argv[i]);
#endif
    return arguments;
}

} // namespace example
