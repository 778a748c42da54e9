#include "desktop.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace harness {
namespace {

/// Xvfb picks a free display, and prints its number on a line of its own once it is ready.
std::string wait_for_display(Process& server) {
    std::string number;
    const auto announced = [&] {
        std::istringstream lines{server.output()};
        for (std::string line; std::getline(lines, line) && !lines.eof();) {
            if (!line.empty() && line.find_first_not_of("0123456789") == std::string::npos) number = line;
        }
        return !number.empty() || !server.running();
    };
    if (!eventually(announced) || number.empty()) throw std::runtime_error{"no Xvfb: " + server.output()};
    return "DISPLAY=:" + number;
}

} // namespace

Words Desktop::environment() const {
    Words all = settings_.environment;
    all.push_back(display_);
    return all;
}

Desktop::Desktop(const Words& command, DesktopSettings settings)
    : settings_(std::move(settings)),
      server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir",
               folder_.path(), "-screen", "0",
               std::to_string(settings_.width) + "x" + std::to_string(settings_.height) + "x24"}),
      display_(wait_for_display(server_)),
      program_(command, environment()) {
    const auto found = [this] {
        const Outcome search =
            run({"xdotool", "search", "--onlyvisible", "--name", settings_.title}, {display_});
        if (search.status == 0) std::istringstream{search.output} >> window_;
        return !window_.empty() || !program_.running();
    };
    if (!eventually(found) || window_.empty()) throw std::runtime_error{"no window: " + program_.output()};
    send("windowmove %w 0 0 windowfocus --sync %w");
}

std::string Desktop::send(const std::string& commands) {
    Words words{"xdotool"};
    std::istringstream stream{commands};
    for (std::string word; stream >> word;) words.push_back(word == "%w" ? window_ : word);
    const Outcome outcome = run(words, {display_});
    if (outcome.status != 0) throw std::runtime_error{commands + ": " + outcome.output + program_.output()};
    return outcome.output;
}

bool Desktop::title_shows(const std::string& part) {
    return eventually([&] { return contains(title(), part); });
}

example::Image Desktop::screen() const {
    // Xvfb keeps the screen in a file that ends with its pixels: blue, green, red and a spare byte.
    example::Image image{settings_.width, settings_.height};
    const auto bytes = static_cast<std::streamsize>(image.pixels.size() * sizeof(example::Pixel));
    std::ifstream file{folder_ / "Xvfb_screen0", std::ios::binary};
    file.seekg(-bytes, std::ios::end).read(reinterpret_cast<char*>(image.pixels.data()), bytes);
    if (!file) throw std::runtime_error{"cannot read Xvfb's screen"};
    for (example::Pixel& pixel : image.pixels) pixel = {pixel.b, pixel.g, pixel.r, 255};
    return image;
}

example::Image Desktop::settled(const std::function<bool(const example::Image&)>& test) const {
    example::Image last{0, 0};
    const auto still = [&] {
        const example::Image before = std::exchange(last, screen());
        return last == before && test(last);
    };
    if (!eventually(still)) throw std::runtime_error{"the screen never showed what was expected"};
    return last;
}

Outcome Desktop::quit() {
    send("key Escape");
    return program_.finish();
}

} // namespace harness
