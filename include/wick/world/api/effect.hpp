#pragma once

// The class alone, which can be copied, compared and played. world/effect.hpp defines its other members.

#include "../../core/error.hpp"
#include "../../fwd.hpp"

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace wick {
namespace detail {

class EffectPlan;
struct EffectAccess;

} // namespace detail

/// A list of layers that a `World` plays as one. It is immutable; copies are cheap and share it.
class Effect {
public:
    /// An effect with no layers, which is an error.
    inline Effect();
    inline Effect(std::initializer_list<Layer> layers);
    inline explicit Effect(std::vector<Layer> layers, std::string metadata = {}, float prewarm = 0);
    /// An effect that could not be made.
    inline explicit Effect(Error error);

    // A move would leave an effect with no state at all, to save one increment.
    Effect(const Effect&) = default;
    Effect& operator=(const Effect&) = default;

    /// A value out of range, an unknown layer name or a cycle. An effect with an error does not play.
    [[nodiscard]] inline const std::optional<Error>& error() const;
    /// What plays as written but was probably not meant, in an effect from a file or a description.
    [[nodiscard]] inline std::span<const Warning> warnings() const;
    [[nodiscard]] inline std::span<const Layer> layers() const;
    /// Its named parameters, with their defaults.
    [[nodiscard]] inline std::span<const Parameter> parameters() const;

    /// The seconds at which the clock of a play starts. They are run just before its first step.
    [[nodiscard]] inline float prewarm() const;

    /// Text for tools, which playing ignores. Effect files keep their "preview" in it.
    [[nodiscard]] inline const std::string& metadata() const;

    /// Whether one is a copy of the other.
    friend bool operator==(const Effect&, const Effect&) = default;

private:
    friend struct detail::EffectAccess;

    // A template, so that no braces in a user's call can match it.
    template <std::same_as<const detail::EffectPlan> Plan>
    explicit Effect(std::shared_ptr<Plan> plan) : plan_{std::move(plan)} {}

    std::shared_ptr<const detail::EffectPlan> plan_;
};

/// How the layers above make an effect from a plan of their own, and read it again.
struct detail::EffectAccess {
    static Effect effect_of(std::shared_ptr<const EffectPlan> plan) { return Effect(std::move(plan)); }
    static const std::shared_ptr<const EffectPlan>& plan_of(const Effect& effect) { return effect.plan_; }
};

} // namespace wick
