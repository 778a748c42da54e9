// Plays an effect file, wick's own or another engine's, and reloads it whenever it is saved.

#include "common/app.hpp"
#include "common/fail.hpp"
#include "common/render/gpu_renderer.hpp"
#include "player/playback.hpp"
#include "player/shot.hpp"
#include "player/utf8.hpp"

#include <algorithm>
#include <cstdio>
#include <set>
#include <utility>

namespace {

void list_starters(const std::string& folder) {
    std::error_code fault;
    std::set<std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator{player::from_utf8(folder), fault})
        if (entry.path().extension() == ".json") files.insert(player::to_utf8(entry.path()));
    if (fault) example::fail("cannot list " + folder + ": " + fault.message());
    std::puts("Give the player an effect file. These are to start from:");
    for (const std::string& file : files) std::printf("  %s\n", file.c_str());
}

/// Keeps the window of a large 2D scene on the screen, and that of a tiny one large enough to see.
void limit_window(example::Options& options, const example::Camera& camera) {
    const auto* const flat = std::get_if<example::PixelCamera>(&camera);
    if (flat == nullptr) return;
    const bool is_tiny = std::max(flat->size.x, flat->size.y) < 64;
    const glm::ivec2 size =
        flat->viewport(is_tiny ? glm::ivec2{800, 600} : glm::min(flat->size, {1280, 900})).size;
    if (options.width == 0) options.width = size.x;
    if (options.height == 0) options.height = size.y;
}

void print_warnings(const player::Playback& playback) {
    for (const wick::Warning& warning : playback.warnings())
        std::fprintf(stderr, "warning: %s\n", warning.message.c_str());
}

int play(player::Playback& playback, example::Options options, bool every_layer_on_gpu) {
    player::Shot shot = player::frame(playback.effect(), playback.preview());
    limit_window(options, shot.camera);
    example::App app{options, shot.camera};
    example::SceneRenderer renderer;
    example::GpuRenderer gpu{renderer, every_layer_on_gpu};
    playback.set_gpu(&gpu.gpu());
    std::size_t gpu_layers = 0;

    const auto dress = [&] {
        app.background = playback.preview().background;
        renderer.textures.clear();
        for (auto& [id, image] : playback.images()) renderer.textures.emplace(id, std::move(image));
        if (playback.error().empty()) std::fprintf(stderr, "Loaded %s\n", playback.caption().c_str());
        print_warnings(playback);
    };
    const auto control = [&](const example::Input& input) {
        const player::Changes changes = playback.control(input);
        if (changes.error) std::fprintf(stderr, "error: %s\n", playback.error().c_str());
        if (changes.effect) dress();
        if (changes.preview) {
            shot = player::frame(playback.effect(), playback.preview());
            app.camera = shot.camera;
        }
        app.caption = playback.caption();
    };
    const auto update = [&](float dt) {
        playback.update(dt);
        gpu.run();
        gpu_layers = std::max(gpu_layers, playback.world().stats().gpu.layers);
    };
    const auto draw = [&](const example::View& view) {
        const player::Preview& preview = playback.preview();
        example::Stage stage;
        if (preview.bloom) stage.hdr = {.background = preview.background, .bloom = *preview.bloom};
        renderer.draw(playback.world(), shot.moved(view), stage);
    };
    dress();
    const int status = app.run({
        .control = control,
        .restart = [&] { playback.restart(); },
        .update = update,
        .draw = draw,
        .live = [&] { return playback.world().size(); },
    });
    if (every_layer_on_gpu) std::printf("gpu_layers=%zu\n", gpu_layers);
    if (playback.dropped() > 0)
        std::fprintf(stderr, "warning: %s: raise a layer's capacity\n", playback.caption().c_str());
    return status;
}

} // namespace

int main(int argc, char** argv) {
    std::string file;
    bool check = false;
    bool gpu = false;
    const example::Options options = example::parse_options(
        argc, argv, "player",
        "Plays an effect file, and reloads it when it is saved. Drop another on the window to play that.\n"
        "It also opens cocos2d .plist, Starling .pex, libGDX .p and pixi emitter JSON.\n"
        "The file's \"preview\" sets the view: see assets/effects/README.md.",
        {{"FILE", "The effect file. Without one, the starter effects are listed", &file},
         {"--check", "Only check the file and its textures; exit with 1 if they are faulty", &check},
         {"--gpu", "Run every layer on the GPU that can, and not only those that ask for it", &gpu}});
    if (file.empty()) {
        if (check) example::fail("--check needs a FILE");
        list_starters(options.assets + "/effects");
        return EXIT_SUCCESS;
    }

    player::Playback playback{file, options.seed};
    if (!playback.error().empty()) example::fail(playback.error());
    if (!check) return play(playback, options, gpu);
    print_warnings(playback);
    std::printf("%s: ok\n", file.c_str());
    return EXIT_SUCCESS;
}
