#pragma once

#include "hook_inputs.hpp"

namespace wick {
namespace detail {

/// Stores the attributes that a plain hook is editing, so that an event's colour can be computed from them.
struct DataSaver {
    const void* closure;
    void (*run)(const void* closure);

    template <std::invocable Save>
    explicit DataSaver(const Save* save)
        : closure{save}, run{[](const void* it) { (*static_cast<const Save*>(it))(); }} {}
};

/// Whether a module's `spawn` depends on nothing but its fields and `random`, so that it may be run ahead of
/// time.
template <class Module>
inline constexpr bool spawns_by_id = false;

/// Whether a module's `accelerate` reads nothing of its emitter, so that its force is the same in every play.
template <class Module>
inline constexpr bool pushes_alike = false;

/// Whether a module's `emit` is exact only in steps of a fraction of a second, so that a seek must take such.
template <class Module>
inline constexpr bool needs_short_steps = false;

} // namespace detail

/// The parts of a starting velocity that are settled after every `spawn` hook has run.
struct Launch {
    glm::vec3 normal{0, 1, 0}; ///< Set by shapes: the unit vector out of the shape.
    float speed = 0;           ///< Along `normal`.
    float inherit = 0;         ///< The share of the emitter's velocity.
};

/// What the plain form of a per-particle hook is given.
class Context : public detail::EmitterInfo, public detail::RandomSource<float, detail::Subject> {
public:
    Context(const detail::HookInputs& inputs, std::uint32_t stream, detail::Subject subject,
            const Particle<>& particle, std::size_t slot, float dt, detail::DataSaver saver)
        : EmitterInfo{inputs},
          RandomSource{inputs.seed, subject, stream},
          particle_{particle},
          slot_{slot},
          dt_{dt},
          saver_{saver} {}

    /// Seconds that this particle runs in this step: less than the step if it was born or dies in it.
    /// It is 0 in `spawn` and `shade`.
    [[nodiscard]] float dt() const { return dt_; }

    /// Raises an `EventType::custom` event where the particle now is. It works in `update` only.
    void raise(std::uint32_t tag = 0) const {
        if (inputs().events == nullptr) return;
        saver_.run(saver_.closure);
        inputs().events->raise(EventType::custom, tag, slot_, Particle<>{particle_}, {});
    }

    /// In `update`, the particle's state before this step's motion.
    glm::vec3 start_position{0, 0, 0};
    glm::vec3 start_velocity{0, 0, 0};
    Launch launch; ///< For `spawn`.

private:
    const Particle<>& particle_;
    std::size_t slot_;
    float dt_;
    detail::DataSaver saver_;
};

} // namespace wick
