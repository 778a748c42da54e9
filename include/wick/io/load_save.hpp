#pragma once

// Effects and descriptions, to and from text and files.

#include "../description.hpp"

#include <filesystem>

#if defined(WICK_COMPILED)
// A game may count on getting these, as it does without the library.
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

namespace wick::detail::json::inline WICK_LINKAGE {

std::optional<Error> text_from_file(const std::filesystem::path& path, std::string& text);
std::optional<Error> text_to_file(const std::filesystem::path& path, std::string_view text);
Error not_saved(Error error, const std::filesystem::path& path);
std::optional<Error> description_from_text(std::string_view text, const std::filesystem::path& file,
                                           const Registry& registry, EffectDescription& description);
std::optional<Error> description_to_text(const EffectDescription& description, const Registry& registry,
                                         std::string& text);
Effect effect_from_text(std::string_view text, const std::filesystem::path& file, const Registry& registry,
                        const MaterialIds& material_id);
std::optional<Error> effect_to_text(const Effect& effect, const Registry& registry, bool game_has_ids,
                                    std::string& text);

} // namespace wick::detail::json::inline WICK_LINKAGE
#else
#include "entries.hpp"
#endif

namespace wick {

/// The effect that `text` describes. If it is faulty, the effect's `error()` says where and why.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] Effect parse_effect(std::string_view text, const detail::FileOptions<Isa>& options = {}) {
    return detail::json::effect_from_text(text, {}, options.registry, options.material_id);
}

/// The effect in a file. If it is faulty or cannot be read, the effect's `error()` says where and why.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] Effect load_effect(const std::filesystem::path& path,
                                 const detail::FileOptions<Isa>& options = {}) {
    std::string text;
    if (auto error = detail::json::text_from_file(path, text)) return Effect{std::move(*error)};
    return detail::json::effect_from_text(text, path, options.registry, options.material_id);
}

/// Sets `text` to what `parse_effect` turns back into `effect`, or leaves it alone and says why not. The
/// effect may have been built in C++, if all its modules are in the registry.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> format_effect(const Effect& effect, std::string& text,
                                                 const detail::FileOptions<Isa>& options = {}) {
    return detail::json::effect_to_text(effect, options.registry, static_cast<bool>(options.material_id),
                                        text);
}

/// As `format_effect`, to a file, which is replaced in one step or not at all. A read-only file is refused.
/// Links stay links: a file with hard links is therefore written in place.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> save_effect(const Effect& effect, const std::filesystem::path& path,
                                               const detail::FileOptions<Isa>& options = {}) {
    std::string text;
    if (auto error = format_effect(effect, text, options))
        return detail::json::not_saved(std::move(*error), path);
    return detail::json::text_to_file(path, text);
}

/// Sets `description` to what `text` says, or leaves it alone and says why not. Unknown modules, values out
/// of range and wrong names of layers are kept as they are, for `build_effect` to report.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> parse_description(std::string_view text, EffectDescription& description,
                                                     const detail::FileOptions<Isa>& options = {}) {
    return detail::json::description_from_text(text, {}, options.registry, description);
}

/// As `parse_description`, from a file.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> load_description(const std::filesystem::path& path,
                                                    EffectDescription& description,
                                                    const detail::FileOptions<Isa>& options = {}) {
    std::string text;
    if (auto error = detail::json::text_from_file(path, text)) return error;
    return detail::json::description_from_text(text, path, options.registry, description);
}

/// Sets `text` to what `parse_description` turns back into `description`, or leaves it alone and says why
/// not. The description need not build, so that unfinished work can be kept.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> format_description(const EffectDescription& description, std::string& text,
                                                      const detail::FileOptions<Isa>& options = {}) {
    return detail::json::description_to_text(description, options.registry, text);
}

/// As `format_description`, to a file, as `save_effect` writes one.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> save_description(const EffectDescription& description,
                                                    const std::filesystem::path& path,
                                                    const detail::FileOptions<Isa>& options = {}) {
    std::string text;
    if (auto error = format_description(description, text, options))
        return detail::json::not_saved(std::move(*error), path);
    return detail::json::text_to_file(path, text);
}

} // namespace wick
