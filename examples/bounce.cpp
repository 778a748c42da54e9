// Tiles that fall, bounce and slide off the right edge.

#include "effects/bounce.hpp"
#include "common/show_emitter.hpp"

int main(int argc, char** argv) {
    const example::Options options =
        example::parse_options(argc, argv, "bounce", "Blue tiles that bounce on the floor.");
    example::App app{options, example::PixelCamera{{800, 480}}};
    const example::Texture tiles{example::load_image(options.texture("tiles.png"))};

    wick::Emitter bounce{effects::bounce, {.capacity = 300, .seed = options.seed}};
    return example::show_emitter(app, bounce, {.texture = &tiles, .atlas = {4, 2}});
}
