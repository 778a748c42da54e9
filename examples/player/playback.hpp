#pragma once

#include "common/input.hpp"
#include "preview.hpp"
#include "watcher.hpp"

#include <wick/gpu/gpu.hpp>
#include <wick/world/world.hpp>

#include <string>

namespace player {

/// What `Playback::control` changed.
struct Changes {
    bool effect = false;  ///< And with it, the images.
    bool preview = false; ///< Also when another file took over.
    bool error = false;   ///< There is a new one to report.
};

/// Plays the effect in a file, again and again, and follows the file. It needs no OpenGL.
class Playback {
public:
    Playback(const std::string& path, std::uint32_t seed);

    /// Turns to the last file that was dropped, if any, and takes in any edit. While the file is faulty, the
    /// last good effect plays on.
    Changes control(const example::Input& input);

    void update(float dt);
    void restart();

    /// Starts again, in a world that has `gpu`.
    void set_gpu(const wick::Gpu* gpu);

    /// The file's name, and anything that is wrong.
    [[nodiscard]] std::string caption() const;
    /// What is wrong with the file as it is now; empty if nothing is.
    [[nodiscard]] const std::string& error() const { return error_; }
    [[nodiscard]] const wick::Effect& effect() const { return effect_; }
    /// Those of the effect, after those of importing it if the file is another engine's.
    [[nodiscard]] std::vector<wick::Warning> warnings() const { return watcher_.warnings(); }
    [[nodiscard]] const Preview& preview() const { return preview_; }
    /// For every layer. One with no texture has a soft dot.
    [[nodiscard]] Images images() const;
    /// The particles and events that found no room, since the effect last changed.
    [[nodiscard]] std::uint64_t dropped() const;
    [[nodiscard]] wick::World& world() { return world_; }

private:
    Changes take_in();

    Watcher watcher_;
    std::uint32_t seed_;
    wick::World world_;
    const wick::Gpu* gpu_ = nullptr;
    wick::Handle instance_;
    wick::Effect effect_;
    Preview preview_;
    std::string error_;
    bool fresh_file_ = true; ///< No version of the watched file has played yet.
    float idle_seconds_ = 0;
    std::uint64_t dropped_earlier_ = 0;
};

} // namespace player
