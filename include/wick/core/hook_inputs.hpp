#pragma once

// What the contexts of all hooks share. It is all that a hook can see of the engine.

#include "../math/random.hpp"
#include "../math/range.hpp"
#include "../math/traceable.hpp"
#include "event.hpp"
#include "host.hpp"
#include "particle.hpp"
#include "settings.hpp"

namespace wick::detail {

/// Takes the events that are raised while a step runs.
class EventSink {
public:
    /// `particle` is the state, at that moment, of the one that is stored in `slot`.
    virtual void raise(EventType type, std::uint32_t tag, std::size_t slot, const Particle<>& particle,
                       Vec3 normal) const = 0;
    virtual ~EventSink() = default;
};

/// The facts behind a context. The engine fills them in once for each pass over a layer.
struct HookInputs {
    double time;
    const Transform* transform;
    const float* parameters; ///< `parameter_count` of them.
    const Vec3* velocity;
    const Vec3* origin;
    Space space;
    Seed seed;
    const Host* host;
    bool is_off = false; ///< It has been stopped, or its rate scale is 0. Only `update` is told.
    float particle_radius = 0;
    const EventSink* events = nullptr; ///< Null where hooks cannot raise events.
};

/// What every hook can ask of its emitter.
class EmitterInfo {
public:
    /// Seconds since the emitter started. In `emit` it is the start of the step; elsewhere, the end.
    [[nodiscard]] WICK_INLINE double time() const { return inputs_.time; }
    [[nodiscard]] WICK_INLINE const Transform& transform() const { return *inputs_.transform; }

    /// Where the emitter is in the space of its particles: the origin, if that space is local.
    [[nodiscard]] WICK_INLINE glm::vec3 emitter_position() const {
        return inputs_.space == Space::local ? glm::vec3{0, 0, 0} : inputs_.transform->position;
    }

    /// How fast the emitter moves in this step, in the space of its particles.
    [[nodiscard]] WICK_INLINE glm::vec3 emitter_velocity() const { return *inputs_.velocity; }

    /// What to add to a fixed place in the space of the particles: the sum of the shifts of the origin, where
    /// the setting `shift_places` asks for it, and otherwise 0.
    [[nodiscard]] WICK_INLINE glm::vec3 origin() const { return *inputs_.origin; }

    /// What the game gave to `set_parameter`, or 0.
    [[nodiscard]] WICK_INLINE float parameter(std::size_t index) const {
        return index < parameter_count ? inputs_.parameters[index] : 0;
    }

    /// What the game gave as `user_data` to the play or the emitter, or else to the world, if that is a `T`.
    /// Otherwise null.
    template <class T>
        requires std::is_object_v<T>
    [[nodiscard]] T* user_data() const {
        T* own = inputs_.host->own.as<T>();
        return own != nullptr ? own : inputs_.host->worlds.as<T>();
    }

    /// In a collider that belongs to a world: the radius that the layer gives its particles. Elsewhere 0.
    [[nodiscard]] WICK_INLINE float particle_radius() const { return inputs_.particle_radius; }

protected:
    WICK_INLINE explicit EmitterInfo(const HookInputs& inputs) : inputs_{inputs} {}
    [[nodiscard]] WICK_INLINE const HookInputs& inputs() const { return inputs_; }

private:
    WICK_INLINE friend const HookInputs& inputs_of(const EmitterInfo& info) { return info.inputs_; }

    const HookInputs& inputs_;
};

/// What random numbers are about: a particle's id, or the number of a step, mixed with the seed.
struct Subject {
    std::uint32_t bits;

    [[nodiscard]] WICK_INLINE std::uint32_t mixed() const { return bits; }
};

/// Draws from one stream. `Real` and `About` are `float` and `Subject`, or their forms in lanes.
template <class Real, class About>
class RandomSource {
public:
    /// Uniform from 0 up to 1. In `spawn`, `accelerate` and `shade`, a particle's n-th draw is the same at
    /// every call; in the other hooks it is fresh each step.
    [[nodiscard]] WICK_INLINE Real random() {
        has_drawn_ = true;
        return to_unit(mix(subject_.mixed() + (key_ += draw_stride)));
    }
    [[nodiscard]] WICK_INLINE Real random(float low, float high) { return random(Range{low, high}); }

    [[nodiscard]] WICK_INLINE Real random(Range range) {
        if (!may_hold(bit_cast<std::uint32_t>(range.min) != bit_cast<std::uint32_t>(range.max))) {
            key_ += draw_stride; // So that later draws stay the same when the range is widened.
            return range.min;
        }
        if constexpr (std::same_as<Real, float>)
            return range.min + mul(random(), range.max - range.min);
        else
            return range.min + random() * (range.max - range.min);
    }

protected:
    WICK_INLINE RandomSource(Seed seed, About subject, std::uint32_t stream)
        : subject_{subject}, key_{stream ^ seed.for_stream} {}

private:
    WICK_INLINE friend bool has_drawn(const RandomSource& source) { return source.has_drawn_; }
    WICK_INLINE friend std::uint32_t key_of(const RandomSource& source) { return source.key_; }

    About subject_;
    std::uint32_t key_;
    bool has_drawn_ = false;
};

} // namespace wick::detail
