// A million stars from assets/galaxy/galaxy.json, whose layers ask for the GPU. The mouse stirs them through
// a parameter, and Tab moves them between the GPU and the CPU.

#include "common/app.hpp"
#include "common/effect_folder.hpp"
#include "common/render/gpu_renderer.hpp"
#include "common/render/gpu_timer.hpp"

#include <wick/world/world.hpp>

#include <glm/matrix.hpp>

#include <array>
#include <chrono>
#include <cstdio>

namespace {

/// What a frame costs: a mean that forgets the frames of long ago.
struct Cost {
    double cpu_seconds = 0; ///< In wick and in the calls to OpenGL.
    double gpu_seconds = 0;
    int frames = 0;

    void add(double cpu, double gpu) {
        frames = std::min(frames + 1, 30);
        cpu_seconds += (cpu - cpu_seconds) / frames;
        gpu_seconds += (gpu - gpu_seconds) / frames;
    }

    [[nodiscard]] std::string text() const {
        std::array<char, 64> figures{};
        std::snprintf(figures.data(), figures.size(), "%.1f ms of CPU and %.1f of GPU", cpu_seconds * 1000,
                      gpu_seconds * 1000);
        return frames > 0 ? figures.data() : "not tried";
    }
};

/// Adds up the time of one part of a frame.
class Meter {
public:
    double cpu_seconds = 0;
    double gpu_seconds = 0;

    void measure(const std::function<void()>& work) {
        gpu_seconds += timer_.take(); // That of the time before, which has had a frame to finish.
        const auto start = std::chrono::steady_clock::now();
        timer_.measure(work);
        cpu_seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

private:
    example::GpuTimer timer_;
};

/// Where the ray through a pixel meets the plane of the disc, or a place far away.
glm::vec3 on_disc(glm::vec2 pixel, glm::vec2 framebuffer, const example::View& view) {
    const glm::vec2 across = (pixel / framebuffer * 2.0f - 1.0f) * glm::vec2{1, -1};
    const glm::vec4 ahead = glm::inverse(view.projection * view.view) * glm::vec4{across, 0, 1};
    const glm::vec3 eye{glm::inverse(view.view)[3]};
    const glm::vec3 ray = glm::vec3{ahead} / ahead.w - eye;
    return ray.y * eye.y < 0 ? eye - ray * (eye.y / ray.y) : glm::vec3{1000, 0, 0};
}

} // namespace

int main(int argc, char** argv) {
    bool on_cpu = false;
    example::Options options = example::parse_options(
        argc, argv, "galaxy",
        "A million stars on the GPU. The mouse stirs them, and Tab switches between the GPU and the CPU.\n"
        "The title shows what a frame costs on each. Left drag orbits, and the wheel zooms.",
        {{"--cpu", "Start on the CPU", &on_cpu}});
    if (options.width == 0) options.width = 1280;
    if (options.height == 0) options.height = 720;
    example::EffectFolder folder{options.assets + "/galaxy"};
    const wick::Effect galaxy = folder.load("galaxy");

    example::App app{options,
                     example::OrbitCamera{.target = {0, -0.6f, 0}, .distance = 12.6f, .pitch = 0.72f}};
    example::SceneRenderer renderer;
    example::GpuRenderer gpu{renderer};
    std::uint32_t id = 0;
    for (const example::Image& image : folder.images()) renderer.textures.emplace(id++, image);

    wick::World world;
    wick::Handle stars;
    const auto restart = [&] {
        world = wick::World{{.seed = options.seed}};
        if (!on_cpu) world.set_gpu(&gpu.gpu());
        world.reserve(galaxy, 1); // This makes its shaders.
        stars = world.play(galaxy);
        world[stars].prewarm(7, 0.35f); // Its forces are gentle, so a few long steps will do.
    };
    restart();

    Meter updating;
    Meter drawing;
    Cost cpu_cost;
    Cost gpu_cost;
    std::optional<glm::vec2> mouse;
    float stir = 0;
    const auto control = [&](const example::Input& input) {
        if (input.pressed(example::Key::tab)) {
            on_cpu = !on_cpu;
            restart(); // Particles do not come back from the GPU.
        }
        if (mouse.value_or(input.mouse) != input.mouse && input.left_drag == glm::vec2{0}) stir = 1;
        mouse = input.mouse;
        world[stars].set_parameter("hand", on_disc(input.mouse, app.framebuffer(), app.view()));
    };
    const auto update = [&](float dt) {
        stir *= std::exp(-dt);
        world[stars].set_parameter("stir", 14 * stir);
        updating.measure([&] {
            world.update(dt);
            gpu.run();
        });
    };
    const auto draw = [&](const example::View& view) {
        drawing.measure([&] { renderer.draw(world, view, {.hdr = example::HdrFrame::Look{.bloom = 1.2f}}); });
        (on_cpu ? cpu_cost : gpu_cost)
            .add(std::exchange(updating.cpu_seconds, 0) + std::exchange(drawing.cpu_seconds, 0),
                 std::exchange(updating.gpu_seconds, 0) + std::exchange(drawing.gpu_seconds, 0));
        app.caption = std::string{on_cpu ? "on the CPU" : "on the GPU"} +
                      " | with the GPU: " + gpu_cost.text() + " | without: " + cpu_cost.text();
    };
    const int status =
        app.run({.control = control, .restart = restart, .update = update, .draw = draw, .live = [&] {
                     return world.size();
                 }});
    std::printf("gpu_layers=%zu\n", world.stats().gpu.layers);
    return status;
}
