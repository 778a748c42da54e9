#include "harness.hpp"

#include <random>
#include <sstream>

namespace harness {

const wick::FileOptions& stock() {
    static const wick::FileOptions options;
    return options;
}

std::string saved(const wick::Effect& effect, const wick::FileOptions& options) {
    std::string text;
    const std::optional<wick::Error> error = wick::format_effect(effect, text, options);
    return error ? error->message : text;
}

std::string message_of(const wick::Effect& effect) {
    return effect.error().value_or(wick::Error{"no error"}).message;
}

std::string with_layer(std::string_view members) {
    return R"({"version": 1, "layers": [{)" + std::string{members} + "}]}";
}

std::string with_modules(std::string_view modules) {
    return with_layer(R"("modules": [)" + std::string{modules} + ']');
}

wick::EffectDescription describe(std::string_view text, const wick::FileOptions& options) {
    wick::EffectDescription description;
    if (const auto error = wick::parse_description(text, description, options))
        throw std::runtime_error{error->message};
    return description;
}

std::string saved(const wick::EffectDescription& description, const wick::FileOptions& options) {
    std::string text;
    const std::optional<wick::Error> error = wick::format_description(description, text, options);
    return error ? error->message : text;
}

std::string read_text(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream{path, std::ios::binary}.rdbuf();
    return text.str();
}

void write_text(const std::filesystem::path& path, std::string_view text) {
    std::ofstream{path, std::ios::binary} << text;
}

TemporaryFolder::TemporaryFolder() {
    do {
        path = std::filesystem::temp_directory_path() / ("wick-" + std::to_string(std::random_device{}()));
    } while (!std::filesystem::create_directory(path));
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

} // namespace harness
