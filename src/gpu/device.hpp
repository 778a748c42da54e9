#pragma once

#include "commands.hpp"
#include "tracer.hpp"

#include <wick/world/api/gpu_calls.hpp>

namespace wick::detail {

/// The state of a `Gpu`, which its worlds and their layers share.
class Device final : public GpuCalls, public std::enable_shared_from_this<Device> {
public:
    explicit Device(const GpuSettings& settings) : commands{settings} {}

    [[nodiscard]] std::unique_ptr<Remote> attach(RunningEffect& effect, std::size_t layer,
                                                 bool loading) override;
    void warn(const EffectPlan& plan, std::size_t layer, std::string_view what) override;

    /// Traces all the shaders that a layer is known to need, and makes none. Returns why it cannot run here,
    /// or nothing.
    [[nodiscard]] std::string check(Tracer& tracer, const LayerView& layer, std::size_t capacity,
                                    std::vector<Shader*>& needed);

    /// How many records a layer's buffer gets.
    [[nodiscard]] std::size_t ring_size(const Tracer& tracer, std::size_t capacity) const;

    TracedModules modules;
    Commands commands;
    Tape tape;
    std::vector<Warning> warnings;
    bool is_abandoned = false; ///< Its `Gpu` is gone, so nothing could run its commands.
};

} // namespace wick::detail
