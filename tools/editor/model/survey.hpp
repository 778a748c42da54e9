#pragma once

// What an effect does over its whole length, found by playing it unseen.

#include "transport.hpp"

#include <wick/editing.hpp>

#include <chrono>

namespace editor {

struct LayerReport {
    std::vector<std::size_t> counts{}; ///< After each frame.
    std::size_t peak = 0;
    std::uint64_t dropped = 0;
    bool has_formula = false;
    /// For one frame at its peak, update and output together, in this program on this machine.
    std::optional<double> microseconds{};

    // The most that any sprite had.
    float size = 0;
    float alpha = 0;
    float brightness = 0;
    wick::Bounds bounds{};
};

class Survey {
public:
    /// With a `length` of 0 it covers the whole of an effect that ends, and the first seconds of any other.
    explicit Survey(const Take& take = {}, float length = 0);

    /// Works for about so long, and returns whether the counts are complete. Further calls measure the costs.
    bool work(std::chrono::microseconds budget);
    void finish();

    [[nodiscard]] bool ends() const { return ends_; }
    [[nodiscard]] double seconds() const { return playing_.time(); }
    [[nodiscard]] const std::vector<LayerReport>& layers() const { return layers_; }

private:
    void take_frame();
    void measure_cost(std::size_t layer);

    Playing playing_;
    std::vector<LayerReport> layers_;
    std::vector<wick::Sprite> sprites_;
    double limit_;
    bool ends_;
    bool stops_at_end_;
    bool is_counted_ = false;
    std::size_t costed_ = 0;
};

/// The capacity with which a layer drops nothing in half a minute, with several seeds. It has a margin
/// unless chance plays no part. There is none if the layer is never born, or grows without end.
std::optional<std::size_t> fitting_capacity(const wick::EffectDescription& description, std::size_t layer,
                                            const Route& route);

/// Why nothing of a layer can be seen, or nothing.
std::string why_unseen(const wick::EffectDocument& document, std::size_t layer, const LayerReport& report,
                       const wick::View& view, float units_per_pixel);

/// Moves the start of a layer's emission, but not to before 0. Returns whether it has any such start.
bool shift_start(wick::LayerDescription& layer, float seconds);

} // namespace editor
