#include "names.hpp"

#include "../encoding.hpp"

#include <algorithm>

namespace wick::detail::importing {
namespace {

/// The "1" of "spark.1" is not an extension.
std::string without_extension(const std::string& name) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string::npos) return name;
    const std::string end = lower_case_of(name.substr(dot + 1));
    const bool is_extension =
        end.size() <= 5 && end.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
    return is_extension ? name.substr(0, dot) : name;
}

/// Windows keeps these for devices, whatever follows a dot.
bool is_device_name(const std::string& stem) {
    const std::string name = lower_case_of(stem.substr(0, stem.find_first_of(". ")));
    if (name.size() == 4 && name[3] >= '0' && name[3] <= '9')
        return name.starts_with("com") || name.starts_with("lpt");
    return name == "con" || name == "prn" || name == "aux" || name == "nul";
}

} // namespace

std::string lower_case_of(std::string_view text) {
    std::string out{text};
    for (char& c : out)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return out;
}

std::string bare_name(std::string_view path) {
    return std::string{path.substr(path.find_last_of("/\\") + 1)};
}

std::vector<std::string> spellings_of(const std::string& name) {
    std::vector<std::string> spellings{name};
    for (const std::string& stem : {name, without_extension(name)})
        for (const char* const extension : {".png", ".jpg", ".jpeg", ".tif", ".tiff"})
            spellings.push_back(stem + extension);
    return spellings;
}

std::string safe_stem(std::string_view path) {
    // The name of a file on disk need not be UTF-8.
    std::string stem = decode_text(without_extension(bare_name(path)));
    std::size_t end = std::min<std::size_t>(stem.size(), 64);
    while (end > 0 && (static_cast<unsigned char>(stem[end]) & 0xc0U) == 0x80) --end;
    stem.resize(end);
    for (char& c : stem)
        if (static_cast<unsigned char>(c) < 0x20 ||
            std::string_view{"/\\<>:\"|?*$\x7f"}.find(c) != std::string::npos)
            c = '_';
    stem.erase(0, stem.find_first_not_of(". -"));
    stem.erase(stem.find_last_not_of(". ") + 1);
    return is_device_name(stem) ? '_' + stem : stem;
}

std::string png_name(const std::string& stem, int number) {
    return number == 1 ? stem + ".png" : stem + '-' + std::to_string(number) + ".png";
}

} // namespace wick::detail::importing
