#pragma once

#include "files.hpp"
#include "write_effect.hpp"

namespace wick {
namespace detail {

/// A template, so that only the source files that make a default registry compile its modules.
template <class Isa>
struct FileOptions {
    /// The modules that files can name.
    Registry registry{};

    /// Gives the `Material::id` of each layer that has a texture, from its path as the file has it, with
    /// forward slashes. Returning nothing fails the load. It is called only for a file with no other fault.
    /// Without it, the id is the file's "id", or else a hash of the path.
    std::function<std::optional<std::uint32_t>(const std::string& texture)> material_id{};
};

} // namespace detail

/// How effects are loaded and saved: `{.registry = ..., .material_id = ...}`, both optional.
using FileOptions = detail::FileOptions<detail::Isa>;

/// The effect that `text` describes. If it is faulty, the effect's `error()` says where and why.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] Effect parse_effect(std::string_view text, const detail::FileOptions<Isa>& options = {}) {
    return detail::json::EffectReader::read(text, "", options.registry, options.material_id);
}

/// The effect in a file. If it is faulty or cannot be read, the effect's `error()` says where and why.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] Effect load_effect(const std::filesystem::path& path,
                                 const detail::FileOptions<Isa>& options = {}) {
    std::string text;
    if (auto error = detail::json::read_file(path, text)) return Effect{std::move(*error)};
    return detail::json::EffectReader::read(text, detail::json::name_of(path), options.registry,
                                            options.material_id);
}

/// Sets `text` to what `parse_effect` turns back into `effect`, or leaves it alone and says why not. The
/// effect may have been built in C++, if all its modules are in the registry.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> format_effect(const Effect& effect, std::string& text,
                                                 const detail::FileOptions<Isa>& options = {}) {
    return detail::json::write_effect(effect, options.registry, static_cast<bool>(options.material_id), text);
}

/// As `format_effect`, to a file, which is replaced in one step or not at all.
template <std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] std::optional<Error> save_effect(const Effect& effect, const std::filesystem::path& path,
                                               const detail::FileOptions<Isa>& options = {}) {
    std::string text;
    if (auto error = format_effect(effect, text, options))
        return Error{detail::json::name_of(path) + ": " + error->message};
    return detail::json::write_file(path, text);
}

} // namespace wick
