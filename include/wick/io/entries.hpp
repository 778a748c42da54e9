#pragma once

// What loading and saving do. Text becomes a description, and `EffectBuilder` does the rest. See WICK_ENTRY.

#include "../description/builder.hpp"
#include "../description/describe_entries.hpp"
#include "files.hpp"
#include "write_description.hpp"

namespace wick::detail::json::inline WICK_LINKAGE {

// NOLINTBEGIN(misc-definitions-in-headers): they are inline, unless one file of the library includes them
WICK_ENTRY std::optional<Error> text_from_file(const std::filesystem::path& path, std::string& text) {
    return read_file(path, text);
}

WICK_ENTRY std::optional<Error> text_to_file(const std::filesystem::path& path, std::string_view text) {
    return write_file(path, text);
}

WICK_ENTRY Error not_saved(Error error, const std::filesystem::path& path) {
    error.message.insert(0, name_of(path) + ": ");
    return error;
}

/// `file` is for messages, and may be empty.
WICK_ENTRY std::optional<Error> description_from_text(std::string_view text,
                                                      const std::filesystem::path& file,
                                                      const Registry& registry,
                                                      EffectDescription& description) {
    return DescriptionReader::read(text, name_of(file), registry, description);
}

WICK_ENTRY std::optional<Error> description_to_text(const EffectDescription& description,
                                                    const Registry& registry, std::string& text) {
    return DescriptionWriter::write(description, registry, text);
}

WICK_ENTRY Effect effect_from_text(std::string_view text, const std::filesystem::path& file,
                                   const Registry& registry, const MaterialIds& material_id) {
    EffectDescription description;
    if (auto error = description_from_text(text, file, registry, description))
        return Effect{std::move(*error)};
    return EffectAccess::effect_of(
        EffectBuilder::build(std::move(description), catalog_of(registry), material_id));
}

/// With `game_has_ids`, the ids of textured layers came from the game, and mean nothing in a file.
WICK_ENTRY std::optional<Error> effect_to_text(const Effect& effect, const Registry& registry,
                                               bool game_has_ids, std::string& text) {
    if (const auto& error = effect.error())
        return Error{"the effect has an error: " + error->message, error->path, error->line};
    EffectDescription description = description_from_effect(effect);
    for (std::size_t i = 0; i < description.layers.size(); ++i) {
        std::string& texture = description.layers[i].settings.texture;
        std::replace(texture.begin(), texture.end(), '\\', '/');
        set_id(description.layers[i],
               game_has_ids && !texture.empty() ? default_id(texture) : effect.layers()[i].material.id);
    }
    std::string written;
    if (auto error = DescriptionWriter::write(std::move(description), registry, written)) return error;
    // A description may be saved with a fault, but an effect must play again.
    if (const auto error = effect_from_text(written, {}, registry, {}).error())
        return Error{"the saved effect would not load: " + error->message, error->path};
    text = std::move(written);
    return std::nullopt;
}
// NOLINTEND(misc-definitions-in-headers)

} // namespace wick::detail::json::inline WICK_LINKAGE
