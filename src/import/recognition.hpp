#pragma once

// Tells what a file is from its content.

#include <wick/import/types.hpp>

namespace wick::detail::importing {

struct Recognition {
    ImportFormat format = ImportFormat::unknown;
    std::string refusal{}; ///< Why no reader takes it. Empty if one does.
    bool is_effect = true; ///< Of another engine, whether or not a reader takes it.
    std::string text{};    ///< Decoded, if there is no refusal.
};

/// It looks only for telling words, so that a broken file still reaches the reader that can name its fault.
Recognition recognise(std::string_view bytes);

Recognition recognise_file(const std::filesystem::path& path);

} // namespace wick::detail::importing
