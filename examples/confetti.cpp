// Circles, stars and diamonds that follow the mouse: three images in one draw call.

#include "effects/confetti.hpp"
#include "common/show_emitter.hpp"

int main(int argc, char** argv) {
    const example::Options options =
        example::parse_options(argc, argv, "confetti", "Confetti that follows the mouse.");
    example::App app{options, example::PixelCamera{{800, 480}}};
    const example::Texture shapes{example::load_image(options.texture("confetti.png"))};

    wick::Emitter confetti{effects::confetti, {.capacity = 600, .seed = options.seed}};
    const auto follow_mouse = [&](const example::Input& input) { confetti.move_to(input.mouse); };
    return example::show_emitter(app, confetti, {.texture = &shapes, .atlas = {3, 1}},
                                 {.control = follow_mouse});
}
