#pragma once

// The batch form of a hook handles `lane_count` particles at once. Some lanes may hold no particle: what a
// hook computes for them is thrown away. A lane's result must not depend on the other lanes.

#include "context.hpp"
#include "sprite.hpp"

namespace wick {
namespace detail {

template <class T>
concept LaneValue = OneOf<T, float, std::uint32_t, std::int32_t, glm::vec3>;

inline namespace WICK_ISA {

/// The lanes that hold a `T`.
template <LaneValue T>
using LanesOf =
    std::conditional_t<std::same_as<T, float>, Floats, std::conditional_t<std::integral<T>, Uints, Vec3s>>;

} // namespace WICK_ISA
} // namespace detail

inline namespace WICK_ISA {

/// A `Particle` in each lane.
template <Attributes... Data>
class Batch;

template <>
class Batch<> {
public:
    Vec3s position, velocity;
    Floats age, lifespan;
    Uints id;

    [[nodiscard]] WICK_INLINE Floats life() const { return age / lifespan; }
    WICK_INLINE void kill(Mask where) { lifespan = select(where, age, lifespan); }
};

template <Attributes... Data>
class Batch : public Batch<> {
public:
    WICK_INLINE Batch(const Batch<>& particles, const std::array<float*, sizeof...(Data)>& columns,
                      std::size_t stride)
        : Batch<>{particles}, columns_{columns}, stride_{stride} {}

    /// An attribute, as in `b.get(&Data::heat)`.
    template <detail::LaneValue T, detail::OneOf<Data...> D>
    [[nodiscard]] WICK_INLINE detail::LanesOf<T> get(T D::* member) const {
        const float* at = find(member);
        if constexpr (std::same_as<T, glm::vec3>)
            return {Floats::load(at), Floats::load(at + stride_), Floats::load(at + 2 * stride_)};
        else
            return detail::LanesOf<T>::load(at);
    }

    template <detail::LaneValue T, detail::OneOf<Data...> D>
    WICK_INLINE void set(T D::* member, const detail::LanesOf<T>& value) {
        float* at = find(member);
        if constexpr (std::same_as<T, glm::vec3>) {
            value.x.store(at);
            value.y.store(at + stride_);
            value.z.store(at + 2 * stride_);
        } else {
            value.store(at);
        }
    }

private:
    template <class T, class D>
    WICK_INLINE float* find(T D::* member) const {
        const D sample{};
        const auto offset =
            reinterpret_cast<const char*>(&(sample.*member)) - reinterpret_cast<const char*>(&sample);
        std::size_t index = 0;
        static_cast<void>(((std::same_as<D, Data> || (++index, false)) || ...));
        return columns_[index] + static_cast<std::size_t>(offset) / sizeof(float) * stride_;
    }

    std::array<float*, sizeof...(Data)> columns_;
    std::size_t stride_;
};

/// `Forces` in each lane.
struct BatchForces {
    Vec3s acceleration;
    Floats drag;
};

/// A `Sprite` in each lane.
struct BatchSprite {
    Vec3s position, velocity;
    Vec2s size;
    Colors color;
    Floats rotation;
    Uints frame;
    Rotations orientation{Rotation{}};
};

/// A `Launch` in each lane.
struct BatchLaunch {
    Vec3s normal;
    Floats speed, inherit;
};

} // namespace WICK_ISA

namespace detail::inline WICK_ISA {

/// One batch on its way through a kernel: the particles, and all that hooks may ask about them besides.
/// With a policy that is known at compile time it lives in registers, and the parts that no hook reads cost
/// nothing.
struct Work {
    Batch<> particle;
    Mask active; ///< The lanes that hold a particle.
    Floats dt;
    Floats early;     ///< How many seconds before the end of the step the particles are, as hooks see them.
    Floats spin_time; ///< In `shade`: the age, less the time that the particle has been at rest.
    Vec3s start_position, start_velocity;
    BatchLaunch launch;
    std::size_t slot;
    Uints mixed_id; ///< Half of every random number, worked out at the first that any module draws.
    bool has_mixed_id;
    bool varies; ///< Set by an `accelerate` hook that may treat particles differently.
};

/// What a batch's random numbers are about. See `Subject`.
struct BatchSubject {
    Work& work;
    std::uint32_t seed;

    [[nodiscard]] WICK_INLINE Uints mixed() const {
        if (!work.has_mixed_id) {
            std::uint32_t key = seed;
            WICK_PIN(key); // Or it is worked out for every batch, in case some module should draw.
            work.mixed_id = mix(work.particle.id ^ key);
        }
        work.has_mixed_id = true;
        return work.mixed_id;
    }
};

WICK_INLINE Particle<> lane(const Batch<>& b, std::size_t i) {
    return {lane(b.position, i), lane(b.velocity, i), lane(b.age, i), lane(b.lifespan, i), lane(b.id, i)};
}

WICK_INLINE Sprite lane(const BatchSprite& s, std::size_t i, float age, std::uint32_t id) {
    return {lane(s.position, i),
            lane(s.velocity, i),
            {lane(s.size.x, i), lane(s.size.y, i)},
            lane(s.color, i),
            lane(s.rotation, i),
            lane(s.frame, i),
            age,
            id,
            {0, 0, 0},
            lane(s.orientation, i)};
}

WICK_INLINE void set_lane(BatchSprite& lanes, std::size_t i, const Sprite& sprite) {
    set_lane(lanes.position, i, sprite.position);
    set_lane(lanes.velocity, i, sprite.velocity);
    set_lane(lanes.size.x, i, sprite.size.x);
    set_lane(lanes.size.y, i, sprite.size.y);
    set_lane(lanes.color, i, sprite.color);
    set_lane(lanes.rotation, i, sprite.rotation);
    set_lane(lanes.frame, i, sprite.frame);
    set_lane(lanes.orientation, i, sprite.orientation);
}

/// Takes copies, so that the caller's batch can stay in registers.
WICK_COLD inline void raise(const EventSink& events, Mask where, EventType type, std::size_t slot,
                            Batch<> batch, Uints tag, Vec3s normal) {
    for_each_lane(where, [&](std::size_t i) {
        events.raise(type, lane(tag, i), slot + i, lane(batch, i), lane(normal, i));
    });
}

} // namespace detail::inline WICK_ISA

inline namespace WICK_ISA {

/// A `Context` in each lane. Both forms draw the same random numbers.
class BatchContext : public detail::EmitterInfo, public detail::RandomSource<Floats, detail::BatchSubject> {
public:
    WICK_INLINE BatchContext(const detail::HookInputs& inputs, std::uint32_t stream, const Batch<>& batch,
                             detail::Work& work)
        : EmitterInfo{inputs},
          RandomSource{inputs.seed, {work, inputs.seed.for_id}, stream},
          start_position{work.start_position},
          start_velocity{work.start_velocity},
          launch{work.launch},
          batch_{batch},
          work_{work} {}

    [[nodiscard]] WICK_INLINE Floats dt() const { return work_.dt; }

    WICK_INLINE void raise(Mask where, std::uint32_t tag = 0) const {
        // A layer whose events anything listens to is not put on the GPU.
        if (!detail::is_traced && inputs().events != nullptr && any(where & work_.active))
            detail::raise(*inputs().events, where & work_.active, EventType::custom, work_.slot, batch_, tag,
                          Vec3{});
    }

    Vec3s& start_position;
    Vec3s& start_velocity;
    BatchLaunch& launch;

private:
    WICK_INLINE friend Floats seconds_early(const BatchContext& context) { return context.work_.early; }
    WICK_INLINE friend const detail::Work& work_of(const BatchContext& context) { return context.work_; }
    WICK_INLINE friend Uints mixed_id_of(const BatchContext& context) {
        return detail::BatchSubject{context.work_, context.inputs().seed.for_id}.mixed();
    }

    const Batch<>& batch_;
    detail::Work& work_;
};

} // namespace WICK_ISA
} // namespace wick
