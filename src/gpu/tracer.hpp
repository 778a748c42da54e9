#pragma once

#include "glsl.hpp"
#include "traced.hpp"

#include <wick/core/surroundings.hpp>
#include <wick/world/effect_plan.hpp>

#include <deque>

namespace wick::detail {

/// The modules that can be traced. A later one takes the place of an earlier one of its type.
class TracedModules {
public:
    TracedModules();

    void add(const TracedModule& module) { modules_.push_front(module); }
    [[nodiscard]] const TracedModule* find(TypeKey type) const;

private:
    std::deque<TracedModule> modules_; ///< They never move.
};

/// Records what the kernels would do to one layer's particles, with a layer of one particle that stands in
/// for it.
class Tracer {
public:
    /// The plan must outlive it.
    Tracer(const TracedModules& known, const EffectPlan& plan, std::size_t index, bool interpolate);

    /// Why the layer cannot run on the GPU, whatever its hooks do. Unless it is empty, nothing can be traced.
    [[nodiscard]] const std::string& fault() const { return fault_; }

    /// Whether the CPU needs all its particles too.
    [[nodiscard]] bool keeps_all() const { return keeps_all_; }
    [[nodiscard]] const PoolShape& shape() const { return stand_in_.pool.shape(); }
    [[nodiscard]] std::uint32_t record_vectors() const {
        return (record_words(shape()) + vector_words - 1) / vector_words;
    }
    [[nodiscard]] const Material& material() const { return layer_.material; }
    [[nodiscard]] const LayerState& stand_in() const { return stand_in_; }

    // Each fills the tape, and says what kind of shader that makes.
    ShaderShape sprite(Tape& tape, const LayerView& layer, const View& view, float moment);
    ShaderShape step(Tape& tape, const LayerView& layer);
    ShaderShape anchor(Tape& tape, const LayerView& layer);
    ShaderShape shift(Tape& tape, Vec3 offset) const;
    /// From then on, its records have a burst's tint.
    ShaderShape add_tints(Tape& tape);

    /// Whether a game can change the forces of its formula.
    [[nodiscard]] bool has_bound_forces() const { return has_bound_forces_; }

    /// Whether it gives some particles a life without end.
    [[nodiscard]] bool has_immortals(const LayerView& layer);

private:
    void find_hooks();
    [[nodiscard]] LayerRef stand_in_for(const LayerView& layer);
    void trace_influences();

    const TracedModules& known_;
    const Layer& layer_;
    HookCalls calls_;
    LayerState stand_in_;
    InstanceState instance_;
    Surroundings surroundings_; ///< The world's, with traced hooks.
    bool keeps_all_ = false;
    bool has_bound_forces_ = false;
    std::string fault_;
};

} // namespace wick::detail
