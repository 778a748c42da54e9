// Edits an effect file while it plays, with the panel that a game can have in its own windows.

#include "common/app.hpp"
#include "common/fail.hpp"
#include "common/render/scene_renderer.hpp"
#include "common/widgets.hpp"
#include "player/shot.hpp"
#include "player/utf8.hpp"

#include <wick/imgui.hpp>

#include <map>

int main(int argc, char** argv) {
    std::string name;
    example::Options options = example::parse_options(
        argc, argv, "tune", "Edits an effect file while it plays.",
        {{"FILE", "The effect file, such as assets/effects/campfire.json", &name, true}});
    wick::DocumentFile file{player::from_utf8(name)};

    // Each texture gets an id at once, and is loaded when there is OpenGL.
    std::map<std::string, std::uint32_t> ids;
    std::map<std::uint32_t, example::Image> unloaded{{0, example::soft_dot()}};
    const auto material_id = [&](const std::string& texture) -> std::optional<std::uint32_t> {
        if (ids.contains(texture)) return ids[texture];
        std::string fault;
        const auto image = example::try_load_image(
            player::to_utf8(file.path().parent_path() / player::from_utf8(texture)), fault);
        if (!image) return std::nullopt;
        const auto id = static_cast<std::uint32_t>(ids.size() + 1);
        unloaded.emplace(id, *image);
        return ids[texture] = id;
    };
    wick::EffectDocument document{wick::EffectDescription{}, {.material_id = material_id}};
    if (const auto error = file.load(document)) example::fail(error->message);

    std::string fault;
    const player::Preview preview =
        player::read_preview(document.description().metadata, fault).value_or(player::Preview{});
    const player::Shot shot = player::frame(document.effect(), preview);
    if (options.width == 0) options.width = 1280;
    if (options.height == 0) options.height = 720;
    example::App app{options, shot.camera};
    app.background = preview.background;
    example::SceneRenderer renderer;
    example::Stage stage;
    if (preview.bloom) stage.hdr = {.background = preview.background, .bloom = *preview.bloom};
    const example::Widgets widgets;

    wick::World world{{.seed = options.seed}};
    wick::Handle playing;
    wick::EffectPanel panel;
    const auto update = [&](float dt) {
        if (!world[playing]) playing = world.play(document.effect(), {.position = {0, 0}});
        world.update(dt);
    };
    const auto draw = [&](const example::View& view) {
        document.poll(world);
        for (auto& [id, image] : std::exchange(unloaded, {})) renderer.textures.emplace(id, std::move(image));
        renderer.draw(world, shot.moved(view), stage);
        widgets.draw([&] {
            ImGui::SetNextWindowPos({8, 8}, ImGuiCond_FirstUseEver);
            ImGui::SetNextWindowSize({400, ImGui::GetIO().DisplaySize.y - 16}, ImGuiCond_FirstUseEver);
            if (ImGui::Begin("Effect")) panel.show(document, &file);
            ImGui::End();
        });
    };
    return app.run({
        .filter = [&](example::Input& input) { widgets.filter(input); },
        .restart = [&] { world.clear(); },
        .update = update,
        .draw = draw,
        .live = [&] { return world.size(); },
    });
}
