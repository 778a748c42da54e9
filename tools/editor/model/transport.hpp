#pragma once

#include <wick/world/world.hpp>

namespace editor {

inline constexpr double frame_seconds = 1.0 / 60;

/// Where the emitter goes.
struct Route {
    enum class Shape : std::uint8_t { still, line, circle, eight };

    Shape shape = Shape::still;
    glm::vec3 middle{0};
    glm::vec3 reach{0}; ///< Along each axis.
    float seconds = 4;  ///< For one round.

    [[nodiscard]] glm::vec3 at(double time) const;
    bool operator==(const Route&) const = default;
};

/// All that decides which particles there are at a time.
struct Take {
    wick::Effect effect{};
    std::uint32_t seed = 1;
    Route route{};
};

/// One play of an effect in a world of its own, run as a game would run it at 60 frames a second.
class Playing {
public:
    explicit Playing(Take what = {});

    /// Goes on to a later time.
    void run_to(double time);
    /// The same in bounded work, and only about right.
    void skip_to(double time);
    void move_route(const Route& route) { take_.route = route; }

    [[nodiscard]] const Take& take() const { return take_; }
    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] wick::World& world() { return world_; }
    [[nodiscard]] wick::Instance instance() { return world_[handle_]; }

private:
    Take take_;
    wick::World world_;
    wick::Handle handle_;
    double time_ = 0;
};

/// Play, pause, step and scrub. After an edit, it plays the effect again from its start to the same time, so
/// what it shows is what a game would get.
class Transport {
public:
    bool is_playing = true;
    bool loops = true;
    bool reseeds = false; ///< Each loop takes the next seed.
    float speed = 1;
    float length = 0; ///< Where a loop ends. With 0, that is soon after the effect has.

    /// With `in_haste`, as during a drag, an effect that is slow to replay is shown about right, until
    /// `settle`.
    void show(const Take& take, bool in_haste = false);
    void go_to(double time, bool in_haste = false);
    void settle();

    /// Pauses, and moves by whole frames.
    void step(int frames);
    /// Lets real time pass.
    void advance(double seconds);
    void play_or_pause();

    [[nodiscard]] Playing& playing() { return playing_; }
    [[nodiscard]] const Take& take() const { return playing_.take(); }
    [[nodiscard]] double time() const { return playing_.time(); }
    /// While this and the time stay the same, so do the particles.
    [[nodiscard]] std::uint64_t replays() const { return replays_; }

private:
    void replay(Take take, double time, bool in_haste);

    Playing playing_;
    std::uint64_t replays_ = 0;
    double idle_seconds_ = 0;
    bool is_slow_ = false;
    bool is_rough_ = false;
};

} // namespace editor
