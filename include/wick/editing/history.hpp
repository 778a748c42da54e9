#pragma once

#include "../description/effect_description.hpp"

namespace wick {

/// How a layer is shown while it is edited. It is not saved. A layer that is hidden still feeds others.
struct LayerSwitches {
    bool muted = false;
    bool solo = false; ///< While any layer is, the others are hidden.

    friend bool operator==(const LayerSwitches&, const LayerSwitches&) = default;
};

namespace detail {

/// All that an undo brings back.
struct EditedState {
    EffectDescription description{};
    std::vector<LayerSwitches> switches{}; ///< One for each layer.

    friend bool operator==(const EditedState&, const EditedState&) = default;
};

/// Every state that an effect has been in. They share the layers that did not change, so a step costs the
/// memory of one layer, and there need be no limit.
class History {
public:
    explicit History(const EditedState& first) { add("", first); }

    /// Forgets what could have been redone.
    void add(std::string label, const EditedState& state) {
        Step step{std::move(label), state, {}};
        for (LayerDescription& layer : std::exchange(step.rest.description.layers, {}))
            step.layers.push_back(shared(layer));
        if (!steps_.empty()) steps_.resize(++now_);
        steps_.push_back(std::move(step));
    }

    /// Takes the present step back as if it had never been.
    void forget_last() { steps_.resize(now_--); }

    void go_back() { --now_; }
    void go_on() { ++now_; }

    [[nodiscard]] bool has_earlier() const { return now_ > 0; }
    [[nodiscard]] bool has_later() const { return now_ + 1 < steps_.size(); }
    [[nodiscard]] std::string_view label() const { return steps_[now_].label; }
    [[nodiscard]] std::string_view next_label() const {
        return has_later() ? steps_[now_ + 1].label : std::string_view{};
    }

    [[nodiscard]] EditedState state() const {
        EditedState whole = steps_[now_].rest;
        for (const SharedLayer& layer : steps_[now_].layers) whole.description.layers.push_back(*layer);
        return whole;
    }

private:
    using SharedLayer = std::shared_ptr<const LayerDescription>;

    struct Step {
        std::string label; ///< Of the edit that led to it.
        EditedState rest;  ///< Without the layers.
        std::vector<SharedLayer> layers;
    };

    [[nodiscard]] SharedLayer shared(LayerDescription& layer) const {
        if (!steps_.empty())
            for (const SharedLayer& known : steps_[now_].layers)
                if (known->settings.name == layer.settings.name && *known == layer) return known;
        return std::make_shared<const LayerDescription>(std::move(layer));
    }

    std::vector<Step> steps_;
    std::size_t now_ = 0;
};

} // namespace detail
} // namespace wick
