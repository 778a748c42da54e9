#include "app.hpp"

#include "steps.hpp"

#include <glad/gl.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace example {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_between(Clock::time_point from, Clock::time_point to) {
    return std::chrono::duration<double>(to - from).count();
}

glm::ivec2 window_size(const Options& options, const Camera& camera) {
    const auto* const flat = std::get_if<PixelCamera>(&camera);
    const glm::ivec2 usual = flat != nullptr ? flat->size : glm::ivec2{800, 600};
    return {options.width > 0 ? options.width : usual.x, options.height > 0 ? options.height : usual.y};
}

} // namespace

App::App(Options options, const Camera& first_camera)
    : camera(first_camera), options_(std::move(options)), framebuffer_(window_size(options_, camera)) {
    std::string why_not;
    window_ = Window::open(options_.name, framebuffer_, why_not);
    if (window_) {
        framebuffer_ = window_->framebuffer();
        return;
    }
    offscreen_ = std::make_unique<OffscreenContext>();
    options_.screenshot = options_.offscreen_picture();
    std::printf("No display (%s); drawing off screen.\n", why_not.c_str());
}

int App::run(const Scene& scene) {
    if (window_) {
        run_in_window(scene);
    } else {
        run_offscreen(scene);
    }
    if (!options_.screenshot.empty()) {
        save_png(capture(framebuffer_, [&] { draw(scene); }), options_.screenshot);
        std::printf("Saved the picture to %s\n", options_.screenshot.c_str());
    }
    std::printf("live=%zu\n", scene.live());
    return EXIT_SUCCESS;
}

View App::view() const {
    const auto* const flat = std::get_if<PixelCamera>(&camera);
    return flat != nullptr ? flat->view() : std::get<OrbitCamera>(camera).view(framebuffer_);
}

void App::run_in_window(const Scene& scene) {
    constexpr double title_period = 0.25;
    Clock::time_point last_frame = Clock::now();
    Clock::time_point last_title = last_frame;
    int frames_since_title = 0;
    int fixed_steps_done = 0;

    while (!quit_ && !window_->closed() && options_.frames != fixed_steps_done) {
        Input input = window_->poll();
        framebuffer_ = window_->framebuffer();
        control(scene, std::move(input));

        const Clock::time_point now = Clock::now();
        const double elapsed = seconds_between(std::exchange(last_frame, now), now);
        if (!paused_) {
            const Steps steps = options_.frames ? Steps{} : catch_up(elapsed);
            for (int i = 0; i < steps.count; ++i) scene.update(steps.dt);
            if (options_.frames) ++fixed_steps_done;
        }

        if (window_->visible()) {
            draw(scene);
            window_->present();
        }

        ++frames_since_title;
        if (const double period = seconds_between(last_title, now); period >= title_period) {
            window_->set_title(title(scene, period / std::exchange(frames_since_title, 0)));
            last_title = now;
        }
    }
}

void App::run_offscreen(const Scene& scene) {
    Input idle;
    idle.mouse = glm::vec2{framebuffer_} / 2.0f;
    for (int frame = 0; frame < options_.frames.value_or(offscreen_frames); ++frame) {
        control(scene, idle);
        scene.update(fixed_step);
    }
}

void App::control(const Scene& scene, Input input) {
    scene.filter(input);
    if (const auto* const flat = std::get_if<PixelCamera>(&camera)) {
        input.mouse = flat->to_scene(input.mouse, framebuffer_);
        for (glm::vec2& click : input.clicks) click = flat->to_scene(click, framebuffer_);
    } else {
        std::get<OrbitCamera>(camera).steer(input);
    }
    scene.control(input);
    for (const Key key : input.keys) {
        if (key == Key::escape) quit_ = true;
        if (key == Key::space) paused_ = !paused_;
        if (key == Key::r) scene.restart();
    }
}

void App::draw(const Scene& scene) const {
    const auto* const flat = std::get_if<PixelCamera>(&camera);
    const Viewport area = flat != nullptr ? flat->viewport(framebuffer_) : Viewport{{0, 0}, framebuffer_};
    const int bottom = framebuffer_.y - area.origin.y - area.size.y;

    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glViewport(area.origin.x, bottom, area.size.x, area.size.y);
    glScissor(area.origin.x, bottom, area.size.x, area.size.y);
    glEnable(GL_SCISSOR_TEST);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    scene.draw(view());
    glDisable(GL_SCISSOR_TEST);
}

std::string App::title(const Scene& scene, double frame_seconds) const {
    std::array<char, 64> figures{};
    std::snprintf(figures.data(), figures.size(), " | %zu live | %.1f ms", scene.live(),
                  frame_seconds * 1000);
    return options_.name + (caption.empty() ? "" : ": " + caption) + figures.data() +
           (paused_ ? " | paused" : "");
}

} // namespace example
