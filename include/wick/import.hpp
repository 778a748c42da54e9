#pragma once

// Effects of other engines: Particle Designer, cocos2d, Starling, libGDX and pixi. Link wick::import.

#include "import/types.hpp"
#include "io/load_save.hpp"

namespace wick {

/// What an import gives: `format`, `text`, `images`, `warnings` and `error`, and the effect itself.
struct Imported : ImportedText {
    /// For `build_effect`. Its lines are those of `text`. After an error it has no layers.
    EffectDescription description{};
};

namespace detail::importing {

template <class Isa>
Imported described(ImportedText converted, const std::string& name) {
    Imported imported{std::move(converted)};
    if (imported.error) return imported;
    // The lines in later messages are not those of the file.
    const std::string label = name.empty() ? "converted text" : name + " (converted)";
    imported.error = json::description_from_text(imported.text, std::u8string{label.begin(), label.end()},
                                                 FileOptions<Isa>{}.registry, imported.description);
    if (imported.error) {
        imported.text.clear();
        imported.images.clear();
    }
    return imported;
}

} // namespace detail::importing

/// Imports a file, whose format is told from its content. Its images are looked for in its folder and below.
/// Any number of threads may import at once.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] Imported import_file(const std::filesystem::path& path, const ImportOptions& options = {}) {
    const std::u8string name = path.u8string();
    return detail::importing::described<Isa>(detail::importing::text_of_file(path, options),
                                             {name.begin(), name.end()});
}

/// Imports the bytes of a file. The images that it names come from `ImportOptions::read_image`. `name`, in
/// UTF-8, starts each message.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] Imported import_bytes(std::string_view bytes, const std::string& name,
                                    const ImportOptions& options = {}) {
    return detail::importing::described<Isa>(detail::importing::text_of_bytes(bytes, name, options), name);
}

} // namespace wick
