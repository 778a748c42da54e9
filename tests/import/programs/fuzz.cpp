// Imports whatever libFuzzer gives it. Every message must be one line of UTF-8, and what imports must build.
//
//   CXX=clang++ cmake -B build/fuzz -DWICK_SANITIZE=address,undefined -DWICK_TEST_OPTIMIZATION=-O1
//   cmake --build build/fuzz --target import_fuzz
//   mkdir -p build/fuzz/found
//   build/fuzz/tests/import/import_fuzz -max_total_time=240 build/fuzz/found FOLDER_OF_EFFECTS

#include "import/encoding.hpp"
#include "import/images/codecs.hpp"

#include <wick/import.hpp>

#include <cstdio>

namespace {

void insist(bool holds, const std::string& evidence) {
    if (holds) return;
    std::fprintf(stderr, "%s\n", evidence.c_str());
    std::abort();
}

void insist_on_one_line(const std::string& message) {
    insist(message.find('\n') == std::string::npos &&
               wick::detail::importing::decode_text(message) == message,
           message);
}

/// Half of the names have an image, whose size comes from the name.
std::optional<std::string> made_up_image(const std::string& name) {
    const std::size_t hash = std::hash<std::string>{}(name);
    if (hash % 2 == 0) return std::nullopt;
    const std::size_t width = 1 + hash / 2 % 20;
    const std::size_t height = 1 + hash / 40 % 20;
    return wick::detail::importing::encode_png({{},
                                                static_cast<int>(width),
                                                static_cast<int>(height),
                                                std::vector<std::uint8_t>(4 * width * height, 200)});
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const wick::Imported imported = wick::import_bytes({reinterpret_cast<const char*>(data), size}, "fuzz",
                                                       {.read_image = made_up_image});
    for (const wick::Warning& warning : imported.warnings) insist_on_one_line(warning.message);
    if (imported.error) {
        insist_on_one_line(imported.error->message);
        insist(!imported.error->message.starts_with("fuzz (converted)"), imported.error->message);
        return 0;
    }
    const std::optional<wick::Error> fault = wick::build_effect(imported.description).error();
    insist(!fault, fault.value_or(wick::Error{}).message);
    return 0;
}
