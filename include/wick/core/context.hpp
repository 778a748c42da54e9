#pragma once

#include "../math/range.hpp"
#include "stepper.hpp"

namespace wick {
namespace detail {

/// What every hook can ask of its emitter.
class EmitterInfo {
public:
    /// Seconds since the emitter started. In `emit` it is the start of the step; elsewhere, the end.
    [[nodiscard]] double time() const { return sim_.progress.clock; }
    [[nodiscard]] const Transform& transform() const { return sim_.controls.reached; }

    /// Where the emitter is in the space of its particles: the origin, if that space is local.
    [[nodiscard]] glm::vec3 emitter_position() const {
        return sim_.space == Space::local ? glm::vec3{0, 0, 0} : sim_.controls.reached.position;
    }

    /// What the game gave to `set_parameter`, or 0.
    [[nodiscard]] float parameter(std::size_t index) const {
        return index < parameter_count ? sim_.controls.parameters[index] : 0;
    }

protected:
    WICK_INLINE explicit EmitterInfo(const Simulation& sim) : sim_{sim} {}
    [[nodiscard]] const Simulation& sim() const { return sim_; }

private:
    const Simulation& sim_;
};

/// Draws from one stream. `Real` and `Word` are `float` and `std::uint32_t`, or `Floats` and `Uints`.
template <class Real, class Word>
class RandomSource {
public:
    /// Uniform from 0 up to 1. In `spawn`, `accelerate` and `shade`, a particle's n-th draw is the same at
    /// every call; in the other hooks it is fresh each step.
    [[nodiscard]] WICK_INLINE Real random() {
        has_drawn_ = true;
        return to_unit(mix<Word>(mix<Word>(subject_) + (key_ += draw_stride)));
    }
    [[nodiscard]] WICK_INLINE Real random(float low, float high) { return random(Range{low, high}); }

    [[nodiscard]] WICK_INLINE Real random(Range range) {
        if (bit_cast<std::uint32_t>(range.min) == bit_cast<std::uint32_t>(range.max)) {
            key_ += draw_stride; // So that later draws stay the same when the range is widened.
            return range.min;
        }
        if constexpr (std::same_as<Real, float>)
            return range.min + mul(random(), range.max - range.min);
        else
            return range.min + random() * (range.max - range.min);
    }

protected:
    WICK_INLINE RandomSource(Seed seed, Word subject, std::uint32_t stream)
        : subject_{subject ^ seed.for_id}, key_{stream ^ seed.for_stream} {}

private:
    friend bool has_drawn(const RandomSource& source) { return source.has_drawn_; }

    Word subject_;
    std::uint32_t key_;
    bool has_drawn_ = false;
};

/// Stores the attributes that a plain hook is editing, so that an event's colour can be computed from them.
struct Saver {
    const void* closure;
    void (*run)(const void* closure);

    template <std::invocable Save>
    explicit Saver(const Save* save)
        : closure{save}, run{[](const void* it) { (*static_cast<const Save*>(it))(); }} {}
};

} // namespace detail

/// The parts of a starting velocity that are settled after every `spawn` hook has run.
struct Launch {
    glm::vec3 normal{0, 1, 0}; ///< Set by shapes: the unit vector out of the shape.
    float speed = 0;           ///< Along `normal`.
    float inherit = 0;         ///< The share of the emitter's velocity.
};

/// What the plain form of a per-particle hook is given.
class Context : public detail::EmitterInfo, public detail::RandomSource<float, std::uint32_t> {
public:
    Context(const detail::Stage& stage, std::uint32_t stream, const Particle<>& particle, std::size_t slot,
            float dt, detail::Saver saver)
        : EmitterInfo{stage.sim},
          RandomSource{stage.seed, particle.id, stream},
          stage_{stage},
          particle_{particle},
          slot_{slot},
          dt_{dt},
          saver_{saver} {}

    /// Seconds that this particle runs in this step: less than the step if it was born or dies in it.
    /// It is 0 in `spawn` and `shade`.
    [[nodiscard]] float dt() const { return dt_; }

    /// Raises an `EventType::custom` event where the particle now is. It works in `update` only.
    void raise(std::uint32_t tag = 0) const {
        if (stage_.reporter == nullptr) return;
        saver_.run(saver_.closure);
        stage_.reporter->raise(EventType::custom, tag, slot_, Particle<>{particle_}, {});
    }

    /// In `update`, the particle's state before this step's motion.
    glm::vec3 start_position{0, 0, 0};
    glm::vec3 start_velocity{0, 0, 0};
    Launch launch; ///< For `spawn`.

private:
    const detail::Stage& stage_;
    const Particle<>& particle_;
    std::size_t slot_;
    float dt_;
    detail::Saver saver_;
};

} // namespace wick
