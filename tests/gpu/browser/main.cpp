// The starter effects through WebGL 2, against the CPU. tools/editor/web/browser_test.js reads what it
// prints.

#include "../harness/bench.hpp"

#include <common/render/gl_loader.hpp>

#include <wick/json.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <nlohmann/json.hpp>

#include <cstdio>
#include <filesystem>

#ifdef __EMSCRIPTEN__
#include <emscripten/html5.h>
#endif

namespace {

void open_context() {
#ifdef __EMSCRIPTEN__
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("#canvas", &wanted));
    example::load_gl([](const char* name) {
        return reinterpret_cast<example::GlFunction>(emscripten_webgl_get_proc_address(name));
    });
#endif
}

/// Prints a line of JSON about it.
void compare(const std::filesystem::path& file, gpu_test::Bench& bench) {
    const wick::View view{glm::lookAt(glm::vec3{300, 400, 900}, glm::vec3{0}, glm::vec3{0, 1, 0}),
                          glm::perspective(2.5f, 1.0f, 0.1f, 50'000.0f)};
    const wick::Effect effect = wick::load_effect(file);
    wick::GpuSettings settings = bench.driver.settings();
    settings.every_layer = true;
    wick::Gpu gpu{settings};
    wick::World here;
    wick::World there;
    there.set_gpu(&gpu);
    for (wick::World* world : {&here, &there}) {
        world->play(effect);
        for (int i = 0; i < 20; ++i) world->update(1.0f / 60);
    }
    const gpu_test::Picture expected = bench.draw(here, nullptr, view, 0.5f);
    const gpu_test::Picture found = bench.draw(there, &gpu, view, 0.5f);
    std::size_t formulas = 0;
    std::size_t stepped = 0;
    for (std::size_t i = 0; i < effect.layers().size(); ++i)
        if (!gpu.why_not(effect, i))
            ++(effect.layers()[i].program->traits().closed_form ? formulas : stepped);
    const nlohmann::json result{{"file", file.stem().string()},
                                {"formulas", formulas},
                                {"stepped", stepped},
                                {"drawn", found.on_gpu},
                                {"difference", gpu_test::difference(expected, found, 2e-4f, 0.02)}};
    std::puts(result.dump().c_str());
}

} // namespace

int main() {
    try {
        open_context();
        for (const auto& entry : std::filesystem::directory_iterator{"/effects"}) {
            gpu_test::Bench bench{false};
            if (entry.path().extension() == ".json") compare(entry.path(), bench);
        }
        std::puts("done");
    } catch (const std::exception& error) {
        std::printf("failed: %s\n", error.what());
    }
}
