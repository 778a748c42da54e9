#pragma once

#include "input.hpp"

#include <functional>

namespace example {

struct WidgetLook {
    std::string font{}; ///< The path of a TrueType file. Without one, the font is Dear ImGui's own.
    float scale = 1;    ///< Pixels for each one of a usual screen.
};

/// Dear ImGui, on the window or the picture of an `App`, which must outlive it.
class Widgets {
public:
    explicit Widgets(const WidgetLook& look = {});
    Widgets(const Widgets&) = delete;
    Widgets& operator=(const Widgets&) = delete;
    ~Widgets();

    /// Takes away the mouse and the keys, if the widgets are using them.
    void filter(Input& input) const;

    /// Whether some of what the user did has yet to reach the widgets.
    [[nodiscard]] static bool is_behind();

    /// Calls `show`, and draws what it asks for over the framebuffer.
    void draw(const std::function<void()>& show) const;

private:
    bool has_window_;
};

} // namespace example
