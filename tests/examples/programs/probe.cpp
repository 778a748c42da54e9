// A 2D example with a white 200 x 100 scene. It reports in its title what the framework gives it.

#include "common/app.hpp"

#include <cmath>
#include <cstdio>
#include <string>

namespace {

std::string text(glm::vec2 point) {
    return std::to_string(std::lround(point.x)) + "," + std::to_string(std::lround(point.y));
}

} // namespace

int main(int argc, char** argv) {
    bool loud = false;
    int count = 0;
    std::string file;
    const example::Options options = example::parse_options(
        argc, argv, "probe", "Reports its input.",
        {{"--loud", "A switch", &loud}, {"--count", "A number", &count}, {"FILE", "A file", &file}});
    std::printf("loud=%d count=%d file=%s\n", loud ? 1 : 0, count, file.c_str());

    example::App app{options, example::PixelCamera{{200, 100}}};
    app.background = {1, 1, 1};
    std::string mouse;
    std::string events;
    double seconds = 0;
    std::size_t updates = 0;
    int draws = 0;

    const auto control = [&](const example::Input& input) {
        mouse = text(input.mouse);
        for (const glm::vec2 click : input.clicks) events += "click@" + text(click) + ";";
        if (input.pressed(example::Key::right)) events += "right;";
        app.caption = "mouse=" + mouse + " events=" + events + " draws=" + std::to_string(draws) +
                      " ms=" + std::to_string(std::lround(seconds * 1000));
    };
    const auto update = [&](float dt) {
        seconds += static_cast<double>(dt);
        ++updates;
    };
    const int status = app.run({
        .control = control,
        .update = update,
        .draw = [&](const example::View&) { ++draws; },
        .live = [&] { return updates; },
    });
    std::printf("mouse=%s ms=%ld\n", mouse.c_str(), std::lround(seconds * 1000));
    return status;
}
