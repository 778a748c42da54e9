#pragma once

#include "registry.hpp"

#include <functional>

namespace wick {
namespace detail {

using MaterialIds = std::function<std::optional<std::uint32_t>(const std::string& texture)>;

/// A template, so that only the source files that make a default registry compile its modules.
template <class Isa>
struct FileOptions {
    /// The modules that files can name.
    Registry registry{};

    /// Gives the `Material::id` of each layer that has a texture, from its path as the file has it, with
    /// forward slashes. Returning nothing fails the load. It is called only for an effect with no other
    /// fault. Without it, the id is the file's "id", or else a hash of the path.
    MaterialIds material_id{};
};

} // namespace detail

/// How effects are built, loaded and saved: `{.registry = ..., .material_id = ...}`, both optional.
using FileOptions = detail::FileOptions<detail::Isa>;

} // namespace wick
