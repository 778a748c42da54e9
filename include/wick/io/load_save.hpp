#pragma once

// Effects and descriptions, to and from text and files. Text becomes a description, and `build_effect`
// does the rest.

#include "../description.hpp"
#include "files.hpp"
#include "write_description.hpp"

namespace wick {
namespace detail::json {

inline std::shared_ptr<EffectPlan> read_effect(std::string_view text, std::string_view file,
                                               const Registry& registry, const MaterialIds& material_id) {
    EffectDescription description;
    if (auto error = DescriptionReader::read(text, file, registry, description))
        return std::make_shared<EffectPlan>(std::move(*error));
    return EffectBuilder::build(std::move(description), catalog_of(registry), material_id);
}

/// With `game_has_ids`, the ids of textured layers came from the game, and mean nothing in a file.
inline std::optional<Error> write_effect(const Effect& effect, const Registry& registry, bool game_has_ids,
                                         std::string& text) {
    if (const auto& error = effect.error())
        return Error{"the effect has an error: " + error->message, error->path, error->line};
    EffectDescription description = description_of(effect);
    for (std::size_t i = 0; i < description.layers.size(); ++i) {
        std::string& texture = description.layers[i].settings.texture;
        std::replace(texture.begin(), texture.end(), '\\', '/');
        set_id(description.layers[i],
               game_has_ids && !texture.empty() ? default_id(texture) : effect.layers()[i].material.id);
    }
    std::string written;
    if (auto error = DescriptionWriter::write(std::move(description), registry, written)) return error;
    // A description may be saved with a fault, but an effect must play again.
    if (const auto error = read_effect(written, "", registry, {})->error)
        return Error{"the saved effect would not load: " + error->message, error->path};
    text = std::move(written);
    return std::nullopt;
}

inline Error not_saved(Error error, const std::filesystem::path& path) {
    error.message.insert(0, name_of(path) + ": ");
    return error;
}

} // namespace detail::json

/// The effect that `text` describes. If it is faulty, the effect's `error()` says where and why.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] Effect parse_effect(std::string_view text, const detail::FileOptions<Isa>& options = {}) {
    return detail::EffectAccess::effect_of(
        detail::json::read_effect(text, "", options.registry, options.material_id));
}

/// The effect in a file. If it is faulty or cannot be read, the effect's `error()` says where and why.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] Effect load_effect(const std::filesystem::path& path,
                                 const detail::FileOptions<Isa>& options = {}) {
    std::string text;
    if (auto error = detail::json::read_file(path, text)) return Effect{std::move(*error)};
    return detail::EffectAccess::effect_of(
        detail::json::read_effect(text, detail::json::name_of(path), options.registry, options.material_id));
}

/// Sets `text` to what `parse_effect` turns back into `effect`, or leaves it alone and says why not. The
/// effect may have been built in C++, if all its modules are in the registry.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> format_effect(const Effect& effect, std::string& text,
                                                 const detail::FileOptions<Isa>& options = {}) {
    return detail::json::write_effect(effect, options.registry, static_cast<bool>(options.material_id), text);
}

/// As `format_effect`, to a file, which is replaced in one step or not at all. A read-only file is refused.
/// Links stay links: a file with hard links is therefore written in place.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> save_effect(const Effect& effect, const std::filesystem::path& path,
                                               const detail::FileOptions<Isa>& options = {}) {
    std::string text;
    if (auto error = format_effect(effect, text, options))
        return detail::json::not_saved(std::move(*error), path);
    return detail::json::write_file(path, text);
}

/// Sets `description` to what `text` says, or leaves it alone and says why not. Unknown modules, values out
/// of range and wrong names of layers are kept as they are, for `build_effect` to report.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> parse_description(std::string_view text, EffectDescription& description,
                                                     const detail::FileOptions<Isa>& options = {}) {
    return detail::json::DescriptionReader::read(text, "", options.registry, description);
}

/// As `parse_description`, from a file.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> load_description(const std::filesystem::path& path,
                                                    EffectDescription& description,
                                                    const detail::FileOptions<Isa>& options = {}) {
    std::string text;
    if (auto error = detail::json::read_file(path, text)) return error;
    return detail::json::DescriptionReader::read(text, detail::json::name_of(path), options.registry,
                                                 description);
}

/// Sets `text` to what `parse_description` turns back into `description`, or leaves it alone and says why
/// not. The description need not build, so that unfinished work can be kept.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> format_description(const EffectDescription& description, std::string& text,
                                                      const detail::FileOptions<Isa>& options = {}) {
    return detail::json::DescriptionWriter::write(description, options.registry, text);
}

/// As `format_description`, to a file, as `save_effect` writes one.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> save_description(const EffectDescription& description,
                                                    const std::filesystem::path& path,
                                                    const detail::FileOptions<Isa>& options = {}) {
    std::string text;
    if (auto error = format_description(description, text, options))
        return detail::json::not_saved(std::move(*error), path);
    return detail::json::write_file(path, text);
}

} // namespace wick
