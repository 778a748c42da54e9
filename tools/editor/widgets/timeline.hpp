#pragma once

#include "workbench.hpp"

namespace editor {

/// The controls of time, and a row for each layer with its figures and a bar for its count.
class Timeline {
public:
    /// Fills the window that is open.
    void show(Workbench& bench);

    [[nodiscard]] static float height_for(std::size_t layers);

private:
    void show_ruler(Workbench& bench) const;
    void show_row(Workbench& bench, std::size_t layer);
    void show_bar(Workbench& bench, std::size_t layer, const LayerReport& report);
    [[nodiscard]] float x_of(double time) const {
        return left_ + static_cast<float>(time / seconds_) * width_;
    }

    float left_ = 0; ///< Of the bars, on the screen.
    float width_ = 1;
    double seconds_ = 1;
    std::optional<wick::LayerDescription> held_; ///< As it was when its bar was gripped.
};

} // namespace editor
