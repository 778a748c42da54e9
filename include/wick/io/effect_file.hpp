#pragma once

#include "load_save.hpp"

namespace wick {

/// What `EffectFile::poll` found.
enum class Reload : std::uint8_t {
    unchanged,
    reloaded, ///< `effect()` is new, and there is no `error()`.
    failed,   ///< `error()` is new, and the last good effect plays on.
};

/// An effect that follows its file while the game runs. One thread at a time may use it.
class EffectFile {
public:
    /// Loads the file. If that fails, a later `poll` can still succeed.
    template <std::same_as<detail::Isa> Isa = detail::Isa>
    explicit EffectFile(std::filesystem::path path, detail::FileOptions<Isa> options = {})
        : path_{std::move(path)},
          registry_{std::move(options.registry)},
          material_id_{std::move(options.material_id)} {
        may_have_changed();
        reload();
    }

    /// Call it each frame. If the file has changed and is sound, the instances of `effect()` in `world`
    /// become instances of the new one, as by `World::replace`. Each fault is reported once.
    Reload poll(World& world) {
        if (!may_have_changed()) return Reload::unchanged;
        const Effect old = effect_;
        const Reload result = reload();
        world.replace(old, effect_);
        return result;
    }

    /// The last version that loaded. Until one has, it has an error and does not play.
    [[nodiscard]] const Effect& effect() const { return effect_; }
    /// Why the file, as it is now, did not load.
    [[nodiscard]] const std::optional<Error>& error() const { return error_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    using Clock = std::chrono::steady_clock;
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    /// Time and size can both stay the same: for an edit within a tick of the file system's clock, which
    /// may be 2 s, and for a copy that keeps its time. So the text is also compared at every poll just after
    /// a change, and now and then otherwise.
    bool may_have_changed() {
        std::error_code ignored;
        const Stamp stamp{std::filesystem::last_write_time(path_, ignored),
                          std::filesystem::file_size(path_, ignored)};
        const Clock::time_point now = Clock::now();
        if (std::exchange(stamp_, stamp) != stamp) settled_ = now + std::chrono::seconds{2};
        if (compared_ >= settled_ && now < compared_ + std::chrono::seconds{1}) return false;
        compared_ = now;
        return true;
    }

    Reload reload() {
        std::string text;
        if (const std::optional<Error> unreadable = detail::json::read_file(path_, text)) {
            text_.reset();
            return error_ && error_->message == unreadable->message ? Reload::unchanged : fail(*unreadable);
        }
        if (text == text_) return Reload::unchanged;
        const Effect fresh = detail::EffectAccess::effect_of(
            detail::json::read_effect(text, detail::json::name_of(path_), registry_, material_id_));
        text_ = std::move(text);
        if (const auto& fault = fresh.error()) return fail(*fault);
        error_.reset();
        effect_ = fresh;
        return Reload::reloaded;
    }

    Reload fail(const Error& why) {
        error_ = why;
        if (effect_.error()) effect_ = Effect{why};
        return Reload::failed;
    }

    std::filesystem::path path_;
    Registry registry_;
    detail::MaterialIds material_id_;
    Effect effect_;
    std::optional<Error> error_;
    std::optional<std::string> text_; ///< As last read, sound or not.
    std::optional<Stamp> stamp_;
    Clock::time_point settled_;
    Clock::time_point compared_;
};

} // namespace wick
