#pragma once

#include "input.hpp"

#include <glm/vec2.hpp>

#include <memory>
#include <optional>
#include <string>

struct GLFWwindow;

namespace example {

/// A window with a current OpenGL 3.3 context, and its input. One at a time, on the main thread.
class Window {
public:
    /// Gives null if there is no display, with the reason in `why_not`. A display without OpenGL 3.3 ends the
    /// program.
    static std::unique_ptr<Window> open(const std::string& title, glm::ivec2 size, std::string& why_not,
                                        bool is_shown = true);

    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// What happened since the last call, with positions in framebuffer pixels. While the window is hidden
    /// there is no vertical sync to pace the caller, so this waits about a frame.
    Input poll();

    /// Shows what was drawn.
    void present();
    void set_title(const std::string& title);

    [[nodiscard]] bool closed() const;
    /// Takes a click on the close button back.
    void stay_open();
    /// How many pixels the desktop draws for one of a usual screen.
    [[nodiscard]] float scale() const;
    [[nodiscard]] bool visible() const;

    /// In pixels, which on a high-DPI screen outnumber window units. Keeps its last value while hidden.
    [[nodiscard]] glm::ivec2 framebuffer() const { return framebuffer_; }

private:
    explicit Window(GLFWwindow* handle);

    static Window& of(GLFWwindow* handle);
    void measure();
    void on_key(int key, int action);
    void on_button(int button, bool down);
    void on_cursor(glm::vec2 position);

    GLFWwindow* handle_;
    Input input_;
    glm::ivec2 framebuffer_{1};
    glm::vec2 size_{1}; ///< In window units, as are the next two.
    std::optional<glm::vec2> cursor_;
    float travel_since_press_ = 0;
    bool has_area_ = true;
};

} // namespace example
