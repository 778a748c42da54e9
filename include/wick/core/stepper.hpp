#pragma once

#include "particle.hpp"
#include "simulation.hpp"

#include <span>

namespace wick::detail {

struct Schedule;

/// Where a group of newborns start, in the space of the particles, and what they capture.
struct Origin {
    Transform from{}; ///< At the start of the step.
    Transform to{};   ///< At its end.
    Vec3 emitter_velocity{};
    Vec3 added_velocity{};
    glm::vec4 tint{1, 1, 1, 1};
    float size = 1;
    std::uint32_t strand = 0;
};

/// The kernels of one policy. Behind it, the logic of a step is compiled once for all policies and
/// instruction sets; each call covers many particles.
class Stepper {
public:
    virtual void emit(Simulation& sim, Schedule& schedule) const = 0;

    /// Runs `spawn` for one particle at each birth time, and stores them after the pool's end, which it
    /// leaves as it is. Returns how many would still be alive now.
    virtual std::size_t spawn(Simulation& sim, std::span<const float> births, const Origin& origin) const = 0;

    /// Takes the particles from slot `first` on through the step, and retires the dead. Newborns run from
    /// their births. Returns how many of them are alive.
    virtual std::size_t advance(Simulation& sim, std::size_t first, bool newborn) const = 0;

    /// Closes the gaps left by the dead.
    virtual void compact(Simulation& sim) const = 0;

    /// The colour of the particle that is in `slot`, were its state `particle`.
    [[nodiscard]] virtual glm::vec4 color(const Simulation& sim, std::size_t slot,
                                          const Particle<>& particle) const = 0;

    virtual ~Stepper() = default;
};

/// Records events, for the kernels that may raise them.
struct Reporter {
    Simulation& sim;
    const Stepper& stepper;

    WICK_COLD void raise(EventType type, std::uint32_t tag, std::size_t slot, const Particle<>& particle,
                         Vec3 normal) const {
        if (!sim.records(type) || !is_usable(Vec3{particle.position}) || !is_usable(Vec3{particle.velocity}))
            return;
        const auto birth = static_cast<double>(sim.pool.column(birth_column)[slot]);
        const double time =
            least(sim.progress.epoch + birth + static_cast<double>(particle.age), sim.progress.clock);
        Event event{type,
                    tag,
                    particle.id,
                    time,
                    particle.position,
                    particle.velocity,
                    normal,
                    stepper.color(sim, slot, particle),
                    particle.age};
        if (sim.space == Space::local) {
            const auto left = static_cast<float>(sim.progress.clock - time);
            const float share = left < sim.progress.dt ? 1 - left / sim.progress.dt : 0;
            const Transform place =
                between(sim.controls.previous, sim.controls.reached, left > 0 ? share : 1);
            event.position = to_world_point(place, particle.position);
            event.velocity = to_world_vector(place, particle.velocity);
            event.normal =
                normalize(rotate(place.rotation, to_local_vector({.scale = place.scale}, normal)), {});
        }
        sim.events.add(event);
    }
};

/// What a kernel hands to the hooks that it runs.
struct Stage {
    const Simulation& sim;
    const Reporter* reporter; ///< Null where hooks cannot raise events.
    float* words;
    std::size_t stride;
    Seed seed;
    std::uint32_t fresh = 0; ///< Mixed into the random streams of hooks that draw anew each step.

    explicit Stage(const Simulation& simulation, const Reporter* events = nullptr)
        : sim{simulation},
          reporter{events},
          words{sim.pool.column(0)},
          stride{sim.pool.stride()},
          seed{sim.controls.seed} {}

    [[nodiscard]] WICK_INLINE float* at(std::size_t column, std::size_t slot) const {
        // Left to itself the optimiser keeps a pointer for each column, runs out of registers, and updates
        // them in memory.
        WICK_OPAQUE(slot);
        return words + column * stride + slot;
    }
};

} // namespace wick::detail
