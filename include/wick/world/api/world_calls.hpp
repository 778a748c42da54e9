#pragma once

#include "../../core/influence.hpp"
#include "../../output/view.hpp"
#include "../tasks.hpp"
#include "../types.hpp"
#include "effect.hpp"
#include "gpu_calls.hpp"
#include "instance.hpp"
#include "instance_record.hpp"
#include "output_buffer.hpp"
#include "snapshot.hpp"

namespace wick::detail {

/// What every `write` is given, besides the buffer for its records.
struct WriteRequest {
    std::span<Run> runs;
    const View& view;
    const WriteOptions& options;
    Workers workers;
};

/// What `World` asks of the `WorldCore` that it owns. Behind these calls lies all that is slow to compile, so
/// it is compiled only where a world is made, or only in wick::compiled, and there for each instruction set.
class WorldCalls {
public:
    virtual ~WorldCalls() = default;

    virtual Handle play(const Effect& effect, const PlayOptions& options) = 0;
    [[nodiscard]] virtual FoundPlay find(Handle handle) const = 0;
    virtual void update(float dt, const Workers& workers) = 0;
    virtual Written write(const OutputBuffer& out, const WriteRequest& request) = 0;
    [[nodiscard]] virtual std::span<const WorldEvent> events() const = 0;
    virtual void sleep_outside(std::span<const View> views) = 0;
    virtual void set_quality(float share) = 0;
    virtual void set_gpu(std::shared_ptr<GpuCalls> gpu) = 0;
    virtual InfluenceHandle add(const ErasedInfluence& influence, const InfluenceOptions& options) = 0;
    virtual void set(InfluenceHandle handle, const ErasedInfluence& influence) = 0;
    virtual void move_to(InfluenceHandle handle, Vec3 position) = 0;
    virtual void teleport(InfluenceHandle handle, Vec3 position) = 0;
    virtual void remove(InfluenceHandle handle) = 0;
    [[nodiscard]] virtual std::vector<InstanceRecord> instances() const = 0;
    virtual Handle resume(const InstanceRecord& record) = 0;
    virtual void set_time_scale(float scale) = 0;
    virtual void shift_origin(Vec3 offset) = 0;
    virtual void replace(const Effect& old, const Effect& fresh) = 0;
    virtual void clear() = 0;
    virtual void reserve(const Effect& effect, std::size_t instances) = 0;
    virtual void shrink_to_fit() = 0;
    virtual void save(Snapshot& snapshot) const = 0;
    virtual void restore(const Snapshot& snapshot) = 0;
    [[nodiscard]] virtual std::size_t size() const = 0;
    [[nodiscard]] virtual double time() const = 0;
    [[nodiscard]] virtual WorldStats stats() const = 0;
};

/// Takes what is wrong, or null. It comes from the file that makes a world, so that it is that file's
/// WICK_CHECK_INVARIANTS and WICK_ASSERT that count. Without one, nothing is checked.
using ReportInvariant = void (*)(const char* broken);

using MakeWorld = std::unique_ptr<WorldCalls> (*)(const WorldSettings& settings, ReportInvariant report);

/// An argument of wick::compiled's functions. A game whose macros lay out GLM's or the standard library's
/// types differently from the library's then fails to link, with this name in the message.
template <std::size_t... Sizes>
struct NeedsTheSameGlmAndStdMacros {};

using SameLayout =
    NeedsTheSameGlmAndStdMacros<sizeof(glm::vec3), alignof(glm::vec4), sizeof(std::vector<int>)>;

} // namespace wick::detail
