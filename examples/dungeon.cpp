// A knight carries a torch through a hall, while a crystal's beam blasts the floor. Every effect is a file in
// assets/dungeon; dungeon/game.cpp plays and steers them.

#include "common/app.hpp"
#include "common/render/scene_renderer.hpp"
#include "dungeon/game.hpp"
#include "dungeon/hall.hpp"

int main(int argc, char** argv) {
    const example::Options options =
        example::parse_options(argc, argv, "dungeon",
                               "A hall in HDR. Tab sets off a blast. Left drag orbits, middle drag pans, "
                               "right drag or the wheel zooms.");
    example::EffectFolder folder{options.assets + "/dungeon"};
    const dungeon::Effects effects{folder};
    dungeon::Game game{effects, options.seed};

    example::App app{options, example::OrbitCamera{
                                  .target = {0, 1.25f, -1}, .distance = 8.6f, .yaw = -0.3f, .pitch = 0.27f}};
    example::SceneRenderer renderer;
    std::uint32_t id = 0;
    for (const example::Image& image : folder.images()) renderer.textures.emplace(id++, image);
    const dungeon::Hall hall = dungeon::build_hall();

    const auto draw = [&](const example::View& view) {
        std::vector<example::Solid> blocks = hall.blocks;
        game.knight().add_body(blocks);
        blocks.push_back(game.crystal());
        renderer.draw(game.world(), view,
                      {.blocks = blocks,
                       .rocks = hall.rubble,
                       .sky = {0.03f, 0.055f, 0.11f},
                       .hdr = example::HdrFrame::Look{.bloom = 1}});
    };
    const auto control = [&](const example::Input& input) {
        if (input.pressed(example::Key::tab)) game.blast();
    };
    return app.run({
        .control = control,
        .restart = [&] { game = dungeon::Game{effects, options.seed}; },
        .update = [&](float dt) { game.update(dt); },
        .draw = draw,
        .live = [&] { return game.world().size(); },
    });
}
