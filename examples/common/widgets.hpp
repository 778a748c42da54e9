#pragma once

#include "input.hpp"

#include <functional>

namespace example {

/// Dear ImGui, on the window or the picture of an `App`, which must outlive it.
class Widgets {
public:
    Widgets();
    Widgets(const Widgets&) = delete;
    Widgets& operator=(const Widgets&) = delete;
    ~Widgets();

    /// Takes away the mouse and the keys, if the widgets are using them.
    void filter(Input& input) const;

    /// Calls `show`, and draws what it asks for over the framebuffer.
    void draw(const std::function<void()>& show) const;

private:
    bool has_window_;
};

} // namespace example
