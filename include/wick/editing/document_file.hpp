#pragma once

#include "../io/load_save.hpp"
#include "document.hpp"

namespace wick {
namespace detail {

/// Whether some JSON has a comment, outside its strings.
inline bool has_comments(std::string_view text) {
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') in_string = !in_string;
        if (text[i] == '\\')
            ++i;
        else if (text[i] == '/' && !in_string)
            return true;
    }
    return false;
}

} // namespace detail

/// What saving over a file would lose.
enum class SaveRisk : std::uint8_t {
    none,
    comments,     ///< A description does not keep them.
    other_changes ///< The file is not as it was last read or saved here.
};

/// The file of a document. It remembers what the file held, so that a save need never lose anything unasked.
class DocumentFile {
public:
    /// It reads nothing yet.
    explicit DocumentFile(std::filesystem::path path) : path_{std::move(path)} {}

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Makes the document that of the file, as a step that can be undone, unless it had no layers and no
    /// history. After an error it is as it was.
    [[nodiscard]] std::optional<Error> load(EffectDocument& document) {
        EffectDescription loaded;
        if (auto error = read(loaded, document.options())) return error;
        EffectDocument fresh{std::move(loaded), document.options()};
        if (document.description().layers.empty() && !document.can_undo())
            document = std::move(fresh);
        else
            document.edit("Load the file", [&](EffectDescription& effect) { effect = fresh.description(); });
        document.mark_saved();
        return std::nullopt;
    }

    /// Reads the file to find out.
    [[nodiscard]] SaveRisk risk() const {
        std::string text;
        if (detail::json::text_from_file(path_, text))
            return std::filesystem::is_regular_file(status()) ? SaveRisk::other_changes : SaveRisk::none;
        if (text != text_) return SaveRisk::other_changes;
        return detail::has_comments(text) ? SaveRisk::comments : SaveRisk::none;
    }

    /// Saves whatever the risk, as `save_description` does. A description with an error is saved too.
    [[nodiscard]] std::optional<Error> save(EffectDocument& document) {
        if (auto error = write(document.description(), document.options())) return error;
        document.mark_saved();
        return std::nullopt;
    }

    // The same two without a document, for a tool that changes a description on its way in and out.

    [[nodiscard]] std::optional<Error> read(EffectDescription& description, const FileOptions& options) {
        std::string text;
        if (auto error = detail::json::text_from_file(path_, text)) return error;
        if (auto error = detail::json::description_from_text(text, path_, options.registry, description))
            return error;
        text_ = std::move(text);
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Error> write(const EffectDescription& description,
                                             const FileOptions& options) {
        std::string text;
        if (auto error = format_description(description, text, options))
            return detail::json::not_saved(std::move(*error), path_);
        if (auto error = detail::json::text_to_file(path_, text)) return error;
        text_ = std::move(text);
        return std::nullopt;
    }

private:
    [[nodiscard]] std::filesystem::file_status status() const {
        std::error_code ignored;
        return std::filesystem::status(path_, ignored);
    }

    std::filesystem::path path_;
    std::optional<std::string> text_;
};

} // namespace wick
