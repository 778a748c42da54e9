#pragma once

#include "../../core/sprite.hpp"
#include "../../fwd.hpp"
#include "../../math/bounds.hpp"
#include "../../math/hash.hpp"
#include "../../simulation/instance_state.hpp"
#include "parameter_value.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace wick::detail {

struct Play;

/// The layer at a place, or those that have a name. With neither, all that nothing feeds.
struct LayerChoice {
    std::optional<std::size_t> index{};
    std::optional<std::string_view> name{};
};

struct LayerFacts {
    LayerControls controls{};
    std::size_t size = 0;
    std::uint64_t dropped = 0;
    bool on_gpu = false;
};

/// What `Instance` asks of a play, which it cannot see into. `InstanceCore` does the work.
class InstanceCalls {
public:
    virtual ~InstanceCalls() = default;

    [[nodiscard]] virtual bool finished(const Play& play) const = 0;
    [[nodiscard]] virtual bool asleep(const Play& play) const = 0;
    [[nodiscard]] virtual double time(const Play& play) const = 0;
    [[nodiscard]] virtual std::size_t size(const Play& play) const = 0;
    [[nodiscard]] virtual std::uint64_t dropped(const Play& play) const = 0;
    [[nodiscard]] virtual std::uint64_t overflowed(const Play& play) const = 0;
    [[nodiscard]] virtual Bounds bounds(const Play& play) const = 0;
    [[nodiscard]] virtual std::size_t write(const Play& play, std::size_t layer, std::span<Sprite> out,
                                            float moment) const = 0;

    [[nodiscard]] virtual ParameterValue parameter(const Play& play, std::uint64_t key) const = 0;
    /// Its place, or `SIZE_MAX`.
    [[nodiscard]] virtual std::size_t find_layer(const Play& play, std::string_view name) const = 0;
    /// Nothing if there is no such layer.
    [[nodiscard]] virtual std::optional<LayerFacts> layer_facts(const Play& play,
                                                                std::size_t layer) const = 0;

    virtual void follow_if_paused(Play& play) const = 0;
    virtual void set_time_scale(Play& play, float scale) const = 0;
    /// `edit` may be null.
    virtual void burst(Play& play, const LayerChoice& layers, std::int64_t count, const BurstOptions& options,
                       const NewbornEditor* edit) const = 0;
    virtual bool set_parameter(Play& play, std::uint64_t key, const ParameterValue& value) const = 0;
    virtual void set_controls(Play& play, std::size_t layer, const LayerControls& controls) const = 0;
    virtual void stop(Play& play) const = 0;
    virtual void clear(Play& play) const = 0;
    virtual void restart(Play& play) const = 0;
    virtual void prewarm(Play& play, float seconds, float step) const = 0;
    virtual void seek(Play& play, float seconds) const = 0;
    virtual void sleep(Play& play) const = 0;
    virtual void wake(Play& play) const = 0;
};

/// What a handle finds. All are null if it is stale.
struct FoundPlay {
    Play* play = nullptr;
    InstanceState* state = nullptr;
    const InstanceCalls* calls = nullptr;
};

} // namespace wick::detail
