#pragma once

#include "camera.hpp"
#include "input.hpp"
#include "offscreen.hpp"
#include "options.hpp"
#include "window.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <variant>

namespace example {

using Camera = std::variant<OrbitCamera, PixelCamera>;

/// What an example does in a frame, in the order it happens. Any part may be left out.
struct Scene {
    std::function<void(Input&)> filter = [](Input&) {};                ///< Takes away what widgets have used.
    std::function<void(const Input&)> control = [](const Input&) {};   ///< Once a frame, also while paused.
    std::function<void()> restart = [] {};                             ///< On R.
    std::function<void(float)> update = [](float) {};                  ///< Seconds; several times if late.
    std::function<void(const View&)> draw = [](const View&) {};        ///< Skipped while nobody can see it.
    std::function<std::size_t()> live = [] { return std::size_t{0}; }; ///< The number of living particles.
};

/// An OpenGL context and the frame loop around a `Scene`: a window, or one picture if there is no display.
/// Make it before any renderer or texture, so that it outlives them.
class App {
public:
    App(Options options, const Camera& first_camera);

    /// Runs until Esc, the close button or the last of `--frames`. Then saves the screenshot, prints `live=N`
    /// and gives the exit status.
    int run(const Scene& scene);

    /// What the camera sees now.
    [[nodiscard]] View view() const;
    [[nodiscard]] glm::ivec2 framebuffer() const { return framebuffer_; }

    // A scene may change these while it runs.
    Camera camera;
    glm::vec3 background{0}; ///< Red, green and blue, 0 to 1.
    std::string caption;     ///< Shown in the title, after the example's name.

private:
    void run_in_window(const Scene& scene);
    void run_offscreen(const Scene& scene);
    void control(const Scene& scene, Input input);
    void draw(const Scene& scene) const;
    [[nodiscard]] std::string title(const Scene& scene, double frame_seconds) const;

    Options options_;
    glm::ivec2 framebuffer_;
    std::unique_ptr<Window> window_;
    std::unique_ptr<OffscreenContext> offscreen_;
    bool paused_ = false;
    bool quit_ = false;
};

} // namespace example
