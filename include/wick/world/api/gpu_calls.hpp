#pragma once

#include <memory>
#include <string_view>

namespace wick::detail {

class EffectPlan;
class Remote;
struct RunningEffect;

/// What a world asks of a `Gpu`.
class GpuCalls {
public:
    /// Null if the layer is not for the GPU, or cannot run there. While `loading`, no shader counts as late.
    [[nodiscard]] virtual std::unique_ptr<Remote> attach(RunningEffect& effect, std::size_t layer,
                                                         bool loading) = 0;
    virtual void warn(const EffectPlan& plan, std::size_t layer, std::string_view what) = 0;

    virtual ~GpuCalls() = default;
};

} // namespace wick::detail
