#include "watcher.hpp"

#include "utf8.hpp"

#include <wick/json.hpp>

#include <utility>

namespace player {

struct Watcher::State {
    std::filesystem::path folder;
    std::map<std::string, std::uint32_t> ids;
    Images images;
    std::string texture_error; ///< The loader says which texture failed, and this says why.
    wick::EffectFile file;

    explicit State(const std::filesystem::path& path)
        : folder{path.parent_path()},
          file{path, wick::FileOptions{.material_id = [this](const std::string& t) { return load(t); }}} {}

    std::optional<std::uint32_t> load(const std::string& texture) {
        std::optional<example::Image> image =
            example::try_load_image(to_utf8(folder / from_utf8(texture)), texture_error);
        if (!image) return std::nullopt;
        // Counted from the top, clear of the ids that files give to layers with no texture.
        const auto unused = static_cast<std::uint32_t>(UINT32_MAX - ids.size());
        const std::uint32_t id = ids.try_emplace(texture, unused).first->second;
        images.insert_or_assign(id, std::move(*image));
        return id;
    }
};

Watcher::Watcher(const std::string& path) : state_{std::make_unique<State>(from_utf8(path))} {}
Watcher::Watcher(Watcher&&) noexcept = default;
Watcher& Watcher::operator=(Watcher&&) noexcept = default;
Watcher::~Watcher() = default;

bool Watcher::poll(wick::World& world) {
    std::string earlier = std::exchange(state_->texture_error, {});
    if (state_->file.poll(world) != wick::Reload::unchanged) return true;
    state_->texture_error = std::move(earlier);
    return false;
}

const wick::Effect& Watcher::effect() const { return state_->file.effect(); }

const Images& Watcher::images() const { return state_->images; }

std::string Watcher::error() const {
    const std::optional<wick::Error>& error = state_->file.error();
    if (!error) return {};
    return error->message + (state_->texture_error.empty() ? "" : " (" + state_->texture_error + ")");
}

std::string Watcher::name() const { return to_utf8(state_->file.path().filename()); }

} // namespace player
