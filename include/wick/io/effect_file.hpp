#pragma once

#include "load_save.hpp"

#include <chrono>
#include <utility>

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
        look_at_file();
        unreported_ = Reload::unchanged;
    }

    /// Call it each frame, for each world that plays the file. It loads the file if that has changed and is
    /// sound. Then the instances in `world` of every earlier version become instances of `effect()`, as by
    /// `World::replace`: also those that a snapshot has brought back. Each change and each fault is reported
    /// once, by the first call that sees it. If it throws `std::bad_alloc`, the next call makes up for it.
    Reload poll(World& world) {
        look_at_file();
        std::erase_if(earlier_, [](const Version& version) { return version.expired(); });
        for (const Version& version : earlier_)
            if (auto plan = version.lock())
                world.replace(detail::EffectAccess::effect_of(std::move(plan)), effect_);
        return std::exchange(unreported_, Reload::unchanged);
    }

    /// The last version that loaded. Until one has, it has an error and does not play.
    [[nodiscard]] const Effect& effect() const { return effect_; }
    /// Why the file, as it is now, did not load.
    [[nodiscard]] const std::optional<Error>& error() const { return error_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    using Clock = std::chrono::steady_clock;
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
    using Version = std::weak_ptr<const detail::EffectPlan>;

    /// The coarsest tick of a file system's clock.
    static constexpr std::chrono::seconds settling_time{2};
    static constexpr std::chrono::seconds time_between_reads{1};

    /// Time and size can both stay the same: for an edit within a tick of the file system's clock, and for a
    /// copy that keeps its time. So the text is also compared at every poll just after a change, and now and
    /// then otherwise.
    void look_at_file() {
        std::error_code ignored;
        const Stamp stamp{std::filesystem::last_write_time(path_, ignored),
                          std::filesystem::file_size(path_, ignored)};
        const Clock::time_point now = Clock::now();
        if (std::exchange(stamp_, stamp) != stamp) settled_ = now + settling_time;
        if (compared_ >= settled_ && now < compared_ + time_between_reads) return;
        reload();
        compared_ = now;
    }

    /// Everything that can throw comes before the first change to a member.
    void reload() {
        std::string text;
        if (const std::optional<Error> unreadable = detail::json::text_from_file(path_, text)) {
            fail(*unreadable, /*is_new_text=*/false);
            text_.reset();
            return;
        }
        const bool is_new_text = text != text_;
        if (!is_new_text && !lacks_texture_) return;

        bool refused = false;
        const auto ask_game = [&](const std::string& texture) {
            const std::optional<std::uint32_t> id = material_id_(texture);
            refused = !id;
            return id;
        };
        const Effect fresh = detail::json::effect_from_text(text, path_, registry_,
                                                            material_id_ ? ask_game : detail::MaterialIds{});
        if (const auto& fault = fresh.error())
            fail(*fault, is_new_text);
        else
            adopt(fresh);
        text_ = std::move(text);
        lacks_texture_ = refused;
    }

    void adopt(const Effect& fresh) {
        if (!effect_.error()) earlier_.emplace_back(detail::EffectAccess::plan_of(effect_));
        effect_ = fresh;
        error_.reset();
        unreported_ = Reload::reloaded;
    }

    void fail(Error why, bool is_new_text) {
        if (!is_new_text && error_ && error_->message == why.message) return;
        if (effect_.error()) effect_ = Effect{why};
        error_ = std::move(why);
        unreported_ = Reload::failed;
    }

    std::filesystem::path path_;
    Registry registry_;
    detail::MaterialIds material_id_;
    Effect effect_;
    /// The versions that a world, a snapshot or the game still holds. This list keeps none of them alive.
    std::vector<Version> earlier_;
    std::optional<Error> error_;
    Reload unreported_ = Reload::unchanged;
    std::optional<std::string> text_; ///< As last read, sound or not.
    bool lacks_texture_ = false;      ///< The game refused one, which it may have by now.
    std::optional<Stamp> stamp_;
    Clock::time_point settled_;
    Clock::time_point compared_;
};

} // namespace wick
