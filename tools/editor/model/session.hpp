#pragma once

#include "textures.hpp"

#include <wick/editing.hpp>

namespace editor {

/// One open effect, with its file and its textures.
///
/// In the document a texture has its whole path, so that it holds through Save As, undo, and a paste into
/// another effect. Paths become relative on their way into a file.
class Session {
public:
    /// An effect that has no file yet.
    Session(Places places, std::string name, wick::EffectDescription description);

    /// Opens one of wick's files, or imports another engine's. Returns null, with the cause in `error`.
    static std::unique_ptr<Session> open(const Places& places, const Path& path, std::string& error);

    wick::EffectDocument document;
    Textures textures;
    std::vector<wick::Warning> import_warnings;
    Path source; ///< What it was imported from, if it was. No save writes there.

    /// Empty until it has been saved.
    [[nodiscard]] Path path() const { return file_ ? file_->path() : Path{}; }
    [[nodiscard]] const std::string& name() const { return name_; }
    /// For Save As.
    [[nodiscard]] Path suggested_path(const Path& usual_folder) const;

    [[nodiscard]] bool has_unsaved_work() const;
    /// What saving to its own file would lose.
    [[nodiscard]] wick::SaveRisk risk() const;
    /// Says that the file holds changes which the document has not taken in.
    void fall_behind() { is_behind_ = true; }

    /// Saves whatever the risk. Images of starters and imports are copied beside the file, and replace
    /// nothing. Returns an error, or nothing.
    [[nodiscard]] std::string save(const Path& to);
    /// Takes in the file as it is now, as a step that can be undone. Returns an error, or nothing.
    [[nodiscard]] std::string reload();

    void set_texture(std::size_t layer, const Path& image);
    /// Gives every layer that has the missing texture `name` this image. Other missing textures that lie in
    /// its folder are found too.
    void relink(const std::string& name, const Path& image);
    /// As a save to its own file would have it.
    [[nodiscard]] std::string spelling_of(const std::string& texture);

private:
    [[nodiscard]] std::string read(wick::DocumentFile& file, wick::EffectDescription& description);
    [[nodiscard]] std::string spelling_in(const Path& folder, const std::string& texture);
    [[nodiscard]] bool is_borrowed(const std::string& texture, const Path& folder);
    [[nodiscard]] std::string bring_images(const Path& to);

    Places places_;
    std::string name_;
    std::optional<wick::DocumentFile> file_;
    std::map<std::string, std::string> spellings_; ///< Of each texture, as the file has it.
    Path schema_folder_;                           ///< Where the document's "$schema" starts.
    bool is_behind_ = false;
};

/// With these, a layer's material id is a hash of its texture's name, and a missing texture is no error.
wick::FileOptions file_options();

/// Gives each texture of a description its whole path.
void anchor_textures(wick::EffectDescription& description, const Path& folder);

} // namespace editor
