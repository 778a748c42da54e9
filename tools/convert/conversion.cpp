#include "conversion.hpp"

#include "image_folder.hpp"
#include "import/images/files.hpp"

#include <wick/json.hpp>

#include <cstdio>

namespace convert {
namespace {

namespace fs = std::filesystem;
namespace importing = wick::detail::importing;

bool holds_text(const fs::path& path, const std::string& text) {
    std::string present;
    return importing::read_bytes(path, text.size(), present).empty() && present == text;
}

/// Why `out` may not be written, or nothing.
std::string obstacle(const fs::path& in, const fs::path& out, bool force) {
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(out, ignored))) return {};
    if (fs::equivalent(in, out, ignored)) return "it is the input itself; choose another name";
    return force ? "" : "it exists already; --force replaces it";
}

/// Returns an error, or nothing.
std::string write_all(const wick::ImportedText& effect, const fs::path& out, ImageFolder& images,
                      Outcome& outcome) {
    std::error_code code;
    if (out.has_parent_path()) fs::create_directories(out.parent_path(), code);
    if (code) return importing::utf8_of(out.parent_path()) + ": cannot make the folder: " + code.message();
    for (const wick::ImportedImage& image : effect.images) {
        if (!images.lacks(image.name)) continue;
        if (std::string error = images.write(image); !error.empty()) return error;
        outcome.new_images.push_back(image.name);
    }
    if (outcome.was_current) return {};
    return wick::detail::json::text_to_file(out, effect.text).value_or(wick::Error{}).message;
}

} // namespace

Outcome convert_file(const fs::path& in, const fs::path& out, const Settings& settings) {
    ImageFolder images{out};
    wick::ImportOptions options = settings.options;
    options.name_image = [&](const wick::ImportedImage& image) { return images.name_for(image); };
    const wick::ImportedText converted = importing::text_of_file(in, options);
    if (converted.error) return {converted.error->message};

    // Loaded under its own name, so that a warning gives a line of the new file.
    const wick::Effect effect =
        wick::detail::json::effect_from_text(converted.text, out, wick::Registry{}, {});
    Outcome outcome{.warnings = converted.warnings};
    if (const auto& error = effect.error()) {
        outcome.error = importing::utf8_of(in) + ": wick cannot play what it would become: " + error->message;
        return outcome;
    }

    outcome.was_current = holds_text(out, converted.text);
    if (const std::string why = obstacle(in, out, settings.force); !why.empty() && !outcome.was_current)
        return {importing::utf8_of(out) + ": " + why};
    for (const wick::Warning& warning : effect.warnings()) outcome.warnings.push_back(warning);
    outcome.error = write_all(converted, out, images, outcome);
    return outcome;
}

void print_problems(const Outcome& outcome) {
    std::fflush(stdout);
    for (const wick::Warning& warning : outcome.warnings)
        std::fprintf(stderr, "warning: %s\n", warning.message.c_str());
    if (!outcome.error.empty()) std::fprintf(stderr, "error: %s\n", outcome.error.c_str());
}

std::string counted(std::size_t count, const std::string& noun) {
    return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

} // namespace convert
