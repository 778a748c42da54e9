// Every stock module, one to a page. The pages are in effects/gallery.cpp.

#include "effects/gallery.hpp"

#include "common/app.hpp"
#include "common/fail.hpp"
#include "common/render/world_renderer.hpp"
#include "effects/textures.hpp"

#include <wick/world/world.hpp>

#include <cmath>
#include <cstdio>

namespace {

std::size_t find_page(const std::vector<effects::Page>& pages, const std::string& module) {
    for (std::size_t i = 0; i < pages.size(); ++i)
        if (pages[i].module == module) return i;
    example::fail("there is no page \"" + module + "\"; --list names them all");
}

glm::vec3 figure_of_eight(double seconds) {
    const double angle = 1.8 * seconds;
    return {3.6 * std::sin(angle), 1.8 * std::sin(2 * angle), 0};
}

} // namespace

int main(int argc, char** argv) {
    const std::vector<effects::Page> pages = effects::gallery_pages();
    std::string first_page = pages.front().module;
    bool list = false;
    const example::Options options = example::parse_options(
        argc, argv, "gallery",
        "Every stock module. The arrow keys turn the page, and the mouse moves the camera.",
        {{"--page", "The module to start at, such as Vortex", &first_page},
         {"--list", "Print the pages and exit", &list}});
    if (list) {
        for (const effects::Page& page : pages)
            std::printf("%-20s %s\n", page.module.c_str(), page.about.c_str());
        return 0;
    }
    std::size_t shown = find_page(pages, first_page);

    example::App app{options, example::OrbitCamera{.distance = 11, .yaw = 0.35f, .pitch = 0.3f}};
    example::WorldRenderer renderer{options, effects::textures::files};
    wick::World world;
    wick::Handle playing;
    wick::InfluenceHandle added;

    const auto restart = [&] {
        const effects::Page& page = pages[shown];
        if (const auto& error = page.effect.error()) example::fail(page.module + ": " + error->message);
        world.clear();
        world.remove(added);
        if (page.add_to != nullptr) added = page.add_to(world);
        playing = world.play(page.effect, {.seed = options.seed});
        app.caption = std::to_string(shown + 1) + "/" + std::to_string(pages.size()) + " " + page.module +
                      " (" + page.about + ")";
    };
    const auto control = [&](const example::Input& input) {
        using example::Key;
        for (const Key key : input.keys) {
            const bool back = key == Key::left || key == Key::up;
            if (!back && key != Key::right && key != Key::down) continue;
            shown = (shown + (back ? pages.size() - 1 : 1)) % pages.size();
            restart();
        }
    };
    const auto update = [&](float dt) {
        if (pages[shown].moves) world[playing].move_to(figure_of_eight(world[playing].time()));
        world.update(dt);
    };
    const auto draw = [&](const example::View& view) {
        if (pages[shown].effect.layers().back().material.facing == wick::Facing::ribbon)
            renderer.draw_quads(world, view);
        else
            renderer.draw_billboards(world, view);
    };
    restart();
    return app.run({
        .control = control,
        .restart = restart,
        .update = update,
        .draw = draw,
        .live = [&] { return world.size(); },
    });
}
