#include "session.hpp"

#include "convert/image_folder.hpp"
#include "import/images/codecs.hpp"
#include "import/images/names.hpp"
#include "metadata.hpp"

#include <wick/import.hpp>

namespace editor {
namespace {

std::string anchored(const std::string& texture, const Path& folder) {
    return texture.empty() ? "" : text_of(folder / path_from_utf8(texture));
}

/// Puts each image in a folder that is named after its pixels. Returns an error, or nothing.
std::string keep_images(wick::Imported& imported, const Places& places, const Path& source) {
    std::map<std::string, std::string> kept;
    for (const wick::ImportedImage& image : imported.images) {
        const std::string bytes = wick::detail::importing::encode_png(image);
        const Path file =
            places.imported() / std::to_string(std::hash<std::string>{}(bytes)) / path_from_utf8(image.name);
        if (std::string error = write_bytes(file, bytes); !error.empty()) return error;
        kept[image.name] = text_of(file);
    }
    for (wick::LayerDescription& layer : imported.description.layers) {
        std::string& texture = layer.settings.texture;
        texture = kept.contains(texture) ? kept[texture] : anchored(texture, source.parent_path());
    }
    return {};
}

void move_schema(wick::EffectDescription& description, const Path& from, const Path& to) {
    Json all = object_in(description.metadata);
    const Path schema = path_from_utf8(string_at(all, "$schema"));
    if (schema.empty() || schema.is_absolute() || are_same(from, to) || !is_there(from / schema)) return;
    all["$schema"] = text_of(relative_to(to, from / schema));
    set_metadata(description, all);
}

} // namespace

wick::FileOptions file_options() {
    return {
        .material_id = [](const std::string& name) { return std::optional{wick::detail::default_id(name)}; }};
}

void anchor_textures(wick::EffectDescription& description, const Path& folder) {
    for (wick::LayerDescription& layer : description.layers)
        layer.settings.texture = anchored(layer.settings.texture, folder);
}

Session::Session(Places places, std::string name, wick::EffectDescription description)
    : document{std::move(description), file_options()}, places_{std::move(places)}, name_{std::move(name)} {}

std::unique_ptr<Session> Session::open(const Places& places, const Path& path, std::string& error) {
    const Path whole = absolute_of(path);
    auto session = std::make_unique<Session>(places, text_of(whole.filename()), wick::EffectDescription{});
    wick::DocumentFile file{whole};
    wick::EffectDescription description;
    error = session->read(file, description);
    if (error.empty()) {
        session->file_ = std::move(file);
    } else {
        wick::Imported imported = wick::import_file(whole);
        const bool seems_own =
            imported.format == wick::ImportFormat::unknown && extension_of(whole) == ".json";
        if (seems_own || imported.format == wick::ImportFormat::wick) return nullptr;
        error = imported.error ? imported.error->message : keep_images(imported, places, whole);
        if (!error.empty()) return nullptr;
        description = std::move(imported.description);
        session->name_ = text_of(whole.stem());
        session->source = whole;
        session->import_warnings = std::move(imported.warnings);
    }
    session->document = wick::EffectDocument{std::move(description), file_options()};
    return session;
}

std::string Session::read(wick::DocumentFile& file, wick::EffectDescription& description) {
    if (const auto error = file.read(description, document.options())) return error->message;
    textures.folder = schema_folder_ = file.path().parent_path();
    for (wick::LayerDescription& layer : description.layers) {
        const std::string spelling = layer.settings.texture;
        spellings_[layer.settings.texture = anchored(spelling, textures.folder)] = spelling;
    }
    is_behind_ = false;
    return {};
}

std::string Session::reload() {
    if (!file_) return {};
    wick::EffectDescription description;
    if (std::string error = read(*file_, description); !error.empty()) return error;
    document.edit("Load the file", [&](wick::EffectDescription& effect) { effect = description; });
    document.mark_saved();
    return {};
}

Path Session::suggested_path(const Path& usual_folder) const {
    if (file_) return path();
    const Path folder = source.empty() ? usual_folder : source.parent_path();
    const Path plain = folder / path_from_utf8(name_ + ".json");
    return are_same(plain, source) ? folder / path_from_utf8(name_ + ".wick.json") : plain;
}

bool Session::has_unsaved_work() const { return document.is_modified() || (file_ && !is_there(path())); }

wick::SaveRisk Session::risk() const {
    if (is_behind_) return wick::SaveRisk::other_changes;
    return file_ ? file_->risk() : wick::SaveRisk::none;
}

bool Session::is_borrowed(const std::string& texture, const Path& folder) {
    const Path& file = textures[texture].file;
    if (spellings_.contains(texture) && are_same(folder, textures.folder)) return false;
    return lies_in(places_.imported(), file) ||
           (lies_in(places_.assets, file) && !lies_in(places_.assets, folder));
}

std::string Session::spelling_in(const Path& folder, const std::string& texture) {
    const auto known = spellings_.find(texture);
    if (known != spellings_.end() &&
        (are_same(folder, textures.folder) || path_from_utf8(known->second).is_absolute()))
        return known->second;
    return texture.empty() ? "" : text_of(relative_to(folder, textures[texture].file));
}

std::string Session::spelling_of(const std::string& texture) {
    if (!file_ || is_borrowed(texture, textures.folder)) return text_of(textures[texture].file.filename());
    return spelling_in(textures.folder, texture);
}

std::string Session::bring_images(const Path& to) {
    convert::ImageFolder folder{to};
    for (const wick::LayerDescription& layer : document.description().layers) {
        const std::string& texture = layer.settings.texture;
        wick::ImportedImage image;
        if (texture.empty() || !is_borrowed(texture, to.parent_path()) ||
            !read_image(textures[texture].file, image).empty())
            continue;
        image.name = text_of(textures[texture].file.filename());
        image.name = folder.name_for(image);
        if (folder.lacks(image.name))
            if (std::string error = folder.write(image); !error.empty()) return error;
        textures.redirect(texture, to.parent_path() / path_from_utf8(image.name));
        spellings_.erase(texture);
    }
    return {};
}

std::string Session::save(const Path& to) {
    wick::DocumentFile file{absolute_of(to)};
    const Path folder = file.path().parent_path();
    if (are_same(to, source))
        return text_of(to) + " is the file that this effect was imported from; choose another name.";
    if (!is_folder(folder)) return text_of(folder) + " is not a folder.";
    if (std::string error = bring_images(file.path()); !error.empty()) return error;

    wick::EffectDescription saved = document.description();
    std::map<std::string, std::string> spellings;
    for (wick::LayerDescription& layer : saved.layers) {
        std::string& texture = layer.settings.texture;
        const std::string spelling = spellings[texture] = spelling_in(folder, texture);
        texture = spelling;
    }
    move_schema(saved, schema_folder_, folder);
    if (const auto error = file.write(saved, document.options())) return error->message;

    document.mark_saved();
    spellings_ = std::move(spellings);
    textures.folder = folder;
    name_ = text_of(to.filename());
    file_ = std::move(file);
    is_behind_ = false;
    return {};
}

void Session::set_texture(std::size_t layer, const Path& image) {
    document.edit("Choose a texture", [&](wick::EffectDescription& effect) {
        if (layer < effect.layers.size())
            effect.layers[layer].settings.texture = image.empty() ? "" : text_of(absolute_of(image));
    });
}

void Session::relink(const std::string& name, const Path& image) {
    const Path whole = absolute_of(image);
    document.edit("Relink a texture", [&](wick::EffectDescription& effect) {
        for (wick::LayerDescription& layer : effect.layers) {
            std::string& texture = layer.settings.texture;
            const Path beside = whole.parent_path() / textures[texture].file.filename();
            if (texture == name)
                texture = text_of(whole);
            else if (!textures[texture].fault.empty() && is_there(beside))
                texture = text_of(beside);
        }
    });
}

} // namespace editor
