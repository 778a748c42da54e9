#pragma once

#include "instance_calls.hpp"

namespace wick {

/// What `world[handle].layer(name)` tells of one layer of one instance. If there is none, it is false and
/// empty. Use it at once, as an `Instance`.
class ConstInstanceLayer {
public:
    explicit operator bool() const { return play_ != nullptr; }

    /// Its place in the effect, as events give it.
    [[nodiscard]] std::size_t index() const { return index_; }

    [[nodiscard]] std::size_t size() const { return facts().size; }
    [[nodiscard]] std::uint64_t dropped() const { return facts().dropped; }
    [[nodiscard]] LayerControls controls() const { return facts().controls; }
    [[nodiscard]] bool on_gpu() const { return facts().on_gpu; }

    /// Writes its particles as `Emitter::write` does. On the GPU it has none to write.
    std::size_t write(std::span<Sprite> out, float moment = 1) const {
        return play_ != nullptr ? calls_->write(*play_, index_, out, moment) : 0;
    }

private:
    friend class ConstInstance;
    friend class InstanceLayer;

    ConstInstanceLayer(detail::Play* play, const detail::InstanceCalls* calls, std::size_t index)
        : play_{play != nullptr && calls->layer_facts(*play, index) ? play : nullptr},
          calls_{calls},
          index_{index} {}

    [[nodiscard]] detail::LayerFacts facts() const {
        return play_ != nullptr ? calls_->layer_facts(*play_, index_).value_or(detail::LayerFacts{})
                                : detail::LayerFacts{};
    }

    detail::Play* play_;
    const detail::InstanceCalls* calls_;
    std::size_t index_;
};

/// The controls of one layer of one instance. They last through restarts and reloads.
class InstanceLayer : public ConstInstanceLayer {
public:
    /// Multiplies the instance's tint.
    void set_tint(const Rgba& tint) const {
        if (detail::is_usable(tint)) set(&LayerControls::tint, tint);
    }

    /// Multiplies the instance's rate scale. Below 1, it also thins what sub-emitters and trails give the
    /// layer.
    void set_rate_scale(float scale) const {
        if (detail::is_usable(scale)) set(&LayerControls::rate_scale, detail::most(scale, 0.0f));
    }

    /// While it is off nothing is born in it, from any source. The living finish.
    void set_enabled(bool enabled) const { set(&LayerControls::enabled, enabled); }

    void burst(std::int64_t count, const BurstOptions& options = {}) const {
        if (play_ != nullptr) calls_->burst(*play_, {.index = index_}, count, options, nullptr);
    }

    /// The same, and calls `set_up` with each particle before anything else sees it. A lower quality does not
    /// thin such a burst. `set_up` must not use the world.
    template <std::invocable<Newborn&> SetUp>
    void burst(std::int64_t count, const BurstOptions& options, SetUp set_up) const {
        const detail::NewbornEditor edit{set_up};
        if (play_ != nullptr) calls_->burst(*play_, {.index = index_}, count, options, &edit);
    }

private:
    friend class Instance;

    explicit InstanceLayer(const ConstInstanceLayer& found) : ConstInstanceLayer{found} {}

    template <class T>
    void set(T LayerControls::* control, const T& value) const {
        if (play_ == nullptr) return;
        LayerControls changed = controls();
        changed.*control = value;
        calls_->set_controls(*play_, index_, changed);
    }
};

} // namespace wick
