#include "watcher.hpp"

#include "utf8.hpp"

#include <wick/import.hpp>
#include <wick/json.hpp>

#include <cstring>
#include <utility>

namespace player {

struct Watcher::State {
    std::filesystem::path folder;
    std::map<std::string, std::uint32_t> ids;
    Images images;
    std::string texture_error; ///< The loader says which texture failed, and this says why.
    /// To this, another engine's file is a faulty one, and it reports each new text of that as a new fault.
    wick::EffectFile file;
    wick::Effect effect;
    std::vector<wick::Warning> import_warnings;
    std::string error;

    explicit State(const std::filesystem::path& path)
        : folder{path.parent_path()},
          file{path, wick::FileOptions{.material_id = [this](const std::string& t) { return load(t); }}},
          effect{file.effect()} {
        take_in();
    }

    std::uint32_t keep(const std::string& texture, example::Image image) {
        // Counted from the top, clear of the ids that files give to layers with no texture.
        const auto unused = static_cast<std::uint32_t>(UINT32_MAX - ids.size());
        const std::uint32_t id = ids.try_emplace(texture, unused).first->second;
        images.insert_or_assign(id, std::move(image));
        return id;
    }

    std::optional<std::uint32_t> load(const std::string& texture) {
        std::optional<example::Image> image =
            example::try_load_image(to_utf8(folder / from_utf8(texture)), texture_error);
        if (!image) return std::nullopt;
        return keep(texture, std::move(*image));
    }

    void take_in() {
        const std::optional<wick::Error>& fault = file.error();
        if (!fault) {
            adopt(file.effect(), {});
            return;
        }
        const wick::Imported imported = wick::import_file(file.path());
        const bool seems_own =
            imported.format == wick::ImportFormat::unknown && file.path().extension() == ".json";
        if (seems_own || imported.format == wick::ImportFormat::wick)
            error = fault->message + (texture_error.empty() ? "" : " (" + texture_error + ")");
        else if (imported.error)
            error = imported.error->message;
        else
            build(imported);
    }

    void build(const wick::Imported& imported) {
        const auto material_id = [&](const std::string& texture) -> std::optional<std::uint32_t> {
            for (const wick::ImportedImage& source : imported.images) {
                if (source.name != texture) continue;
                example::Image image{source.width, source.height};
                std::memcpy(static_cast<void*>(image.pixels.data()), source.rgba.data(), source.rgba.size());
                return keep(texture, std::move(image));
            }
            return std::nullopt;
        };
        const wick::Effect built =
            wick::build_effect(imported.description, wick::FileOptions{.material_id = material_id});
        if (const auto& fault = built.error())
            error = fault->message;
        else
            adopt(built, imported.warnings);
    }

    void adopt(const wick::Effect& fresh, std::vector<wick::Warning> warnings) {
        effect = fresh;
        import_warnings = std::move(warnings);
        error.clear();
    }
};

Watcher::Watcher(const std::string& path) : state_{std::make_unique<State>(from_utf8(path))} {}
Watcher::Watcher(Watcher&&) noexcept = default;
Watcher& Watcher::operator=(Watcher&&) noexcept = default;
Watcher::~Watcher() = default;

bool Watcher::poll(wick::World& world) {
    std::string earlier = std::exchange(state_->texture_error, {});
    if (state_->file.poll(world) == wick::Reload::unchanged) {
        state_->texture_error = std::move(earlier);
        return false;
    }
    const wick::Effect old = state_->effect;
    state_->take_in();
    if (state_->error.empty() && !old.error()) world.replace(old, state_->effect);
    return true;
}

const wick::Effect& Watcher::effect() const { return state_->effect; }

std::vector<wick::Warning> Watcher::warnings() const {
    std::vector<wick::Warning> all = state_->import_warnings;
    for (const wick::Warning& warning : state_->effect.warnings()) all.push_back(warning);
    return all;
}

const Images& Watcher::images() const { return state_->images; }

std::string Watcher::error() const { return state_->error; }

std::string Watcher::name() const { return to_utf8(state_->file.path().filename()); }

} // namespace player
