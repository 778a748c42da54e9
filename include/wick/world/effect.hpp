#pragma once

#include "effect_plan.hpp"

namespace wick {

class World;

namespace detail {

struct EffectAccess;

} // namespace detail

/// A list of layers that a `World` plays as one. It is immutable; copies are cheap and share it.
class Effect {
public:
    /// An effect with no layers, which is an error.
    Effect() : Effect(std::vector<Layer>{}) {}
    Effect(std::initializer_list<Layer> layers) : Effect(std::vector<Layer>(layers)) {}
    explicit Effect(std::vector<Layer> layers, std::string metadata = {}) {
        detail::Verdict verdict = detail::EffectCheck::of(layers);
        plan_ =
            std::make_shared<detail::EffectPlan>(std::move(layers), std::move(verdict), std::move(metadata));
    }
    /// An effect that could not be made.
    explicit Effect(Error error) : plan_{std::make_shared<detail::EffectPlan>(std::move(error))} {}

    // A move would leave an effect with no state at all, to save one increment.
    Effect(const Effect&) = default;
    Effect& operator=(const Effect&) = default;

    /// A value out of range, an unknown layer name or a cycle. An effect with an error does not play.
    [[nodiscard]] const std::optional<Error>& error() const { return plan_->error; }
    /// What plays as written but was probably not meant, in an effect from a file or a description.
    [[nodiscard]] std::span<const Warning> warnings() const { return plan_->provenance.warnings; }
    [[nodiscard]] std::span<const Layer> layers() const { return plan_->layers; }
    /// Text for tools, which playing ignores. Effect files keep their "preview" in it.
    [[nodiscard]] const std::string& metadata() const { return plan_->metadata; }

    /// Whether one is a copy of the other.
    friend bool operator==(const Effect&, const Effect&) = default;

private:
    friend class World;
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
