#include "options.hpp"

#include "arguments.hpp"

#include <CLI/CLI.hpp>

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace example {
namespace {

constexpr int bad_usage = 2;
constexpr int largest_side = 8192;

/// Plain decimal only: left alone, CLI11 reads "010" as eight and "" as zero.
CLI::Validator whole_number(std::int64_t low, std::int64_t high) {
    const auto check = [low, high](std::string& text) -> std::string {
        std::int64_t value = 0;
        const char* const end = text.data() + text.size();
        const std::from_chars_result read = std::from_chars(text.data(), end, value);
        if (read.ec != std::errc{} || read.ptr != end || value < low || value > high) {
            return "'" + text + "' is not a whole number from " + std::to_string(low) + " to " +
                   std::to_string(high);
        }
        text = std::to_string(value);
        return {};
    };
    return {check, ""};
}

/// CLI11's own check lets "nan" through.
std::string above_zero(const std::string& text) {
    const float value = std::strtof(text.c_str(), nullptr);
    return value > 0 && std::isfinite(value) ? "" : "'" + text + "' is not a number above 0";
}

void add_own(CLI::App& parser, const Argument& argument) {
    CLI::Option* option = nullptr;
    if (bool* const* on = std::get_if<bool*>(&argument.value)) {
        option = parser.add_flag(argument.name, **on, argument.help);
    } else if (int* const* number = std::get_if<int*>(&argument.value)) {
        option = parser.add_option(argument.name, **number, argument.help)
                     ->transform(whole_number(0, std::numeric_limits<int>::max()));
    } else if (float* const* amount = std::get_if<float*>(&argument.value)) {
        option = parser.add_option(argument.name, **amount, argument.help)->check(above_zero);
    } else {
        option = parser.add_option(argument.name, *std::get<std::string*>(argument.value), argument.help);
    }
    option->required(argument.required);
}

} // namespace

std::string Options::offscreen_picture() const {
    return screenshot.empty() ? WICK_PICTURE_DIR "/" + name + ".png" : screenshot;
}

Options parse_options(int argc, char** argv, const std::string& name, const std::string& summary,
                      const std::vector<Argument>& own, const std::string& keys) {
    Options options;
    options.name = name;
    options.assets = WICK_ASSET_DIR;
    int frames = -1;

    CLI::App parser{summary, name};
    parser.footer(keys + " With no display, the last frame is saved as a picture.");
    parser.add_option("--frames", frames, "Run N fixed steps of 1/60 s, then exit")
        ->type_name("N")
        ->transform(whole_number(0, std::numeric_limits<int>::max()));
    parser.add_option("--seed", options.seed, "Seed of the random numbers (default 1)")
        ->type_name("S")
        ->transform(whole_number(0, std::numeric_limits<std::uint32_t>::max()));
    parser.add_option("--screenshot", options.screenshot, "Save the last frame")->type_name("FILE.png");
    parser.add_option("--width", options.width, "Width of the window")
        ->type_name("PIXELS")
        ->transform(whole_number(1, largest_side));
    parser.add_option("--height", options.height, "Height of the window")
        ->type_name("PIXELS")
        ->transform(whole_number(1, largest_side));
    parser
        .add_option("--assets", options.assets,
                    "The folder that holds textures/ (default: the program's own)")
        ->type_name("DIR");
    for (const Argument& argument : own) add_own(parser, argument);

    try {
        parser.parse(reversed_arguments(argc, argv));
    } catch (const CLI::ParseError& error) {
        std::exit(parser.exit(error) == 0 ? EXIT_SUCCESS : bad_usage);
    }
    if (frames >= 0) options.frames = frames;
    return options;
}

} // namespace example
