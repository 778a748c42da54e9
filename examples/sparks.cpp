// A fountain of sparks, drawn as lines. Its rule for emission is a hook of its own: see effects/sparks.hpp.

#include "effects/sparks.hpp"
#include "common/app.hpp"
#include "common/render/vertex_renderer.hpp"

#include <vector>

int main(int argc, char** argv) {
    const example::Options options = example::parse_options(argc, argv, "sparks", "A fountain of sparks.");
    example::App app{options, example::PixelCamera{{800, 480}}};
    example::VertexRenderer renderer;

    wick::Emitter sparks{effects::sparks, {.capacity = 1100, .seed = options.seed}};
    sparks.teleport(effects::sparks_origin);
    std::vector<wick::Sprite> sprites(sparks.capacity());
    std::vector<wick::Vertex> ends(sparks.capacity() * wick::vertices_per_line);

    const auto draw = [&](const example::View& view) {
        const std::size_t lines = wick::write_lines({sprites.data(), sparks.write(sprites)}, ends, 1.0f / 30);
        renderer.draw_lines({ends.data(), lines * wick::vertices_per_line}, {}, view);
    };
    return app.run({
        .restart = [&] { sparks.restart(); },
        .update = [&](float dt) { sparks.update(dt); },
        .draw = draw,
        .live = [&] { return sparks.size(); },
    });
}
