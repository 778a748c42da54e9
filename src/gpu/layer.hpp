#pragma once

#include "device.hpp"
#include "ring.hpp"

namespace wick::detail {

/// One layer of one play, on the GPU. See `Remote`.
class GpuLayer final : public Remote {
public:
    /// `shaders` are those that it is known to need.
    GpuLayer(std::shared_ptr<Device> device, Tracer tracer, std::vector<Shader*> shaders,
             const EffectPlan& plan, std::size_t index);
    GpuLayer(const GpuLayer&) = delete;
    GpuLayer& operator=(const GpuLayer&) = delete;
    ~GpuLayer() override;

    void advance(const LayerRef& layer, bool move) override;
    void anchor(const LayerRef& layer) override;
    void shift(Vec3 offset) override;
    void clear() override;
    std::size_t hand_over(const LayerRef& layer) override;
    [[nodiscard]] const GpuDraw* draw(const LayerView& layer, const View& view, float moment) override;
    [[nodiscard]] bool is_broken() const override;

private:
    using Variant = Commands::Variant;

    /// The shader for the device's tape, or null if there can be none.
    const Variant* use_tape(ShaderShape shape, const Variant*& known);
    void rewrite(ShaderShape shape, const Variant*& known, std::uint32_t to);
    [[nodiscard]] std::uint32_t make_buffer() const;
    void add_tints();

    [[nodiscard]] std::size_t first_newborn(const Pool& pool) const;
    [[nodiscard]] bool is_sampled(const Pool& pool, std::size_t slot, std::uint32_t threshold);
    /// Lists the lives of `count` particles from slot `first` on, and moves those that stay in the pool to
    /// the slots from `to` on. Returns how many stay.
    std::size_t keep_sample(const Pool& pool, std::size_t first, std::size_t count, std::size_t to,
                            std::uint32_t threshold);
    void warn_once(bool& has_warned, std::string_view what) const;

    std::shared_ptr<Device> device_;
    Tracer tracer_;
    std::vector<Shader*> shaders_;
    const EffectPlan& plan_;
    std::size_t index_;
    std::uint64_t era_;
    Ring ring_;
    std::uint32_t buffer_;
    bool has_failed_ = false;
    bool has_killed_ = false;
    bool has_warned_of_order_ = false;
    bool has_warned_of_room_ = false;

    // The shaders of its last passes of each kind.
    const Variant* sprite_ = nullptr;
    const Variant* step_ = nullptr;
    const Variant* other_ = nullptr;

    // The ids of the pool's particles that have been handed over.
    std::uint32_t first_sent_ = 0;
    std::uint32_t sent_ids_ = 0;

    Bounds birthplaces_; ///< Around those of the sample, in this second.
    double second_ = 0;
    std::vector<Ring::Life> lives_;
    std::vector<std::uint32_t> values_; ///< Of `draw_`.
    GpuDraw draw_;
};

} // namespace wick::detail
