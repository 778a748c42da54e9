// A plume of smoke from a policy with hooks and attributes of its own: see effects/smoke.hpp.

#include "effects/smoke.hpp"
#include "common/show_emitter.hpp"

int main(int argc, char** argv) {
    const example::Options options =
        example::parse_options(argc, argv, "smoke", "A plume of smoke. The title shows the live count.");
    example::App app{options, example::PixelCamera{{500, 500}}};
    const example::Texture puff{example::load_image(options.texture("smoke.png"))};

    wick::Emitter smoke{effects::smoke, {.capacity = 250, .seed = options.seed}};
    return example::show_emitter(app, smoke, {.texture = &puff});
}
