#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace bench {

inline constexpr float step = 1.0f / 60;

/// The fountain, which every contender runs: a cone of 25 degrees at speed 4 to 6, life 1 to 2 s, gravity,
/// drag, and size and alpha that fade.
namespace fountain {
inline constexpr float spread = 25 * 3.14159265f / 180;
inline constexpr float slowest = 4;
inline constexpr float fastest = 6;
inline constexpr float shortest_life = 1;
inline constexpr float longest_life = 2;
inline constexpr float mean_life = 1.5f;
inline constexpr float gravity = -9.8f;
inline constexpr float drag = 0.5f;
inline constexpr float size = 0.2f;
} // namespace fountain

/// What the swirl adds to it: an attractor, and a floor at y = 0.
namespace swirl {
inline constexpr float attractor_x = 2;
inline constexpr float attractor_y = 2;
inline constexpr float strength = 4;
inline constexpr float restitution = 0.5f;
} // namespace swirl

enum class Scene { fountain, swirl, swirl_without_floor, noise, plain_hook, batch_hook, sorted };

struct Load {
    Scene scene = Scene::fountain;
    std::size_t particles = 100'000; ///< Alive in each emitter, in the steady state.
    std::size_t emitters = 1;
    bool drawn = true;

    [[nodiscard]] float rate() const { return static_cast<float>(particles) / fountain::mean_life; }
    [[nodiscard]] std::size_t capacity() const { return particles + particles / 50 + 28; }
};

/// Something whose frames are timed.
class Contender {
public:
    virtual ~Contender() = default;

    /// One update and, unless the load is not drawn, 32 bytes of output for each particle.
    virtual void frame() = 0;
    /// How many particles the last frame wrote, or had alive if it wrote none.
    [[nodiscard]] virtual std::size_t live() const = 0;

    /// The nanoseconds of one more frame, if another clock than the processor's is to time it.
    virtual std::optional<double> timed_frame() { return std::nullopt; }
    /// What else it has to report.
    [[nodiscard]] virtual std::string remark() const { return {}; }
};

using ContenderPointer = std::unique_ptr<Contender>;

/// The contenders that are compiled once for each set of flags. Each set is a shared library of its own, so
/// that the linker cannot merge their inline functions.
struct Build {
    const char* lanes;
    ContenderPointer (*wick)(const Load&);
    ContenderPointer (*plain_loop)(const Load&);
};

#if defined(_WIN32)
#define WICK_BENCH_EXPORT __declspec(dllexport)
#else
#define WICK_BENCH_EXPORT __attribute__((visibility("default")))
#endif

WICK_BENCH_EXPORT Build widest_build();
WICK_BENCH_EXPORT Build default_build();
WICK_BENCH_EXPORT Build scalar_build();
WICK_BENCH_EXPORT Build debug_build();

ContenderPointer make_plain_loop(const Load& load);
ContenderPointer make_irrlicht(const Load& load);
ContenderPointer make_osg(const Load& load);

struct Game {
    float scale = 1;       ///< Of 300 explosions a second and 200 torches.
    bool snapshot = false; ///< Each frame is a save and a restore of a world that stands still.
};

/// A world of effects from files.
struct Staging {
    enum class Show : std::uint8_t { camp, parade };

    Show show = Show::camp;
    bool quads = false; ///< 96 bytes of output for each particle, not 32.
    int workers = 1;
};

WICK_BENCH_EXPORT ContenderPointer widest_stage(const Staging& staging);
WICK_BENCH_EXPORT ContenderPointer default_stage(const Staging& staging);

// These have the widest build's flags.
WICK_BENCH_EXPORT ContenderPointer make_variation(const Load& load);
WICK_BENCH_EXPORT ContenderPointer make_game(const Game& game);
WICK_BENCH_EXPORT ContenderPointer make_effect(const Load& load, bool from_json);
/// The same, with its layer given to a driver that does nothing.
WICK_BENCH_EXPORT ContenderPointer make_null_gpu(const Load& load);
/// The same through OpenGL, timed there. It is null if there is no OpenGL without a display.
WICK_BENCH_EXPORT ContenderPointer make_gl_gpu(const Load& load);

} // namespace bench
