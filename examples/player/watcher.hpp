#pragma once

#include "common/image.hpp"

#include <wick/world/world.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace player {

/// By `wick::Material::id`.
using Images = std::map<std::uint32_t, example::Image>;

/// A `wick::EffectFile` with its textures, which are found relative to it and read again at each reload.
/// A file of another engine is imported instead, whenever its text changes.
class Watcher {
public:
    /// Loads the file at a UTF-8 path.
    explicit Watcher(const std::string& path);
    Watcher(Watcher&&) noexcept;
    Watcher& operator=(Watcher&&) noexcept;
    ~Watcher();

    /// As `wick::EffectFile::poll`. True if `effect()` or `error()` is new.
    bool poll(wick::World& world);

    /// The last version that loaded, if any has.
    [[nodiscard]] const wick::Effect& effect() const;
    /// Those of importing that version, if it was imported, and then its own.
    [[nodiscard]] std::vector<wick::Warning> warnings() const;
    /// The textures of every version so far.
    [[nodiscard]] const Images& images() const;
    /// Why the file, as it is now, did not load; empty if it did.
    [[nodiscard]] std::string error() const;
    /// The file's name, without its folder.
    [[nodiscard]] std::string name() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace player
