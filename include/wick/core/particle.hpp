#pragma once

#include "../math/vec3.hpp"

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace wick {

/// A struct of a policy's own attributes. It is stored as bytes, so it must own nothing. That is
/// checked where the policy is used, so that a mistake gets one clear sentence.
template <class T>
concept Attributes = std::is_class_v<T>;

namespace detail {

template <class T, class... Candidates>
concept OneOf = (std::same_as<T, Candidates> || ...);

} // namespace detail

/// One particle, with the attributes named in `Data`.
template <Attributes... Data>
struct Particle;

template <>
struct Particle<> {
    /// In `spawn`, and in a local-space emitter, position and velocity are in the emitter's own frame.
    glm::vec3 position{0, 0, 0};
    glm::vec3 velocity{0, 0, 0}; ///< Units per second.
    float age = 0;               ///< Seconds. `spawn` cannot change it.
    float lifespan = 1;          ///< Seconds, or `forever`.
    std::uint32_t id = 0;        ///< Counts the emitter's births, and wraps. Read-only.

    /// The share of its life that has passed, from 0 to 1.
    [[nodiscard]] float life() const { return age < lifespan ? age / lifespan : 1; }
    void kill() { lifespan = age; }
};

template <Attributes First, Attributes... Rest>
struct Particle<First, Rest...> : Particle<Rest...> {
    First data{}; ///< The first of the named attributes; `get` reaches them all.

    template <detail::OneOf<First, Rest...> T>
    [[nodiscard]] T& get() {
        if constexpr (std::same_as<T, First>)
            return data;
        else
            return Particle<Rest...>::template get<T>();
    }

    template <detail::OneOf<First, Rest...> T>
    [[nodiscard]] const T& get() const {
        if constexpr (std::same_as<T, First>)
            return data;
        else
            return Particle<Rest...>::template get<T>();
    }

    /// The same particle, with some of its attributes.
    template <detail::OneOf<First, Rest...>... Some>
        requires(!std::is_base_of_v<Particle<Some...>, Particle<First, Rest...>>)
    operator Particle<Some...>() const {
        Particle<Some...> part;
        static_cast<Particle<>&>(part) = *this;
        ((part.template get<Some>() = get<Some>()), ...);
        return part;
    }
};

/// What `accelerate` adds to. Velocity changes by `acceleration - drag * velocity` each second.
struct Forces {
    glm::vec3 acceleration{0, 0, 0}; ///< Units per second squared.
    float drag = 0;                  ///< Per second, not negative.
};

} // namespace wick
