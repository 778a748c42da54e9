// wick-convert: turns the effects of other engines into wick's effect files.

#include "common/arguments.hpp"
#include "conversion.hpp"
#include "folders.hpp"
#include "import/images/files.hpp"
#include "import/limits.hpp"

#include <wick/version.hpp>

#include <CLI/CLI.hpp>

#include <charconv>
#include <cstdio>
#include <cstdlib>

namespace {

namespace fs = std::filesystem;
namespace importing = wick::detail::importing;

constexpr int bad_usage = 2;

/// Plain decimal only: left alone, CLI11 reads "010" as eight.
std::string check_image_size(std::string& text) {
    int value = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, value).ptr != end || value < 1 ||
        value > importing::limits::image_side)
        return "'" + text + "' is not a whole number from 1 to " +
               std::to_string(importing::limits::image_side);
    text = std::to_string(value);
    return {};
}

bool convert_one(const fs::path& in, fs::path out, const convert::Settings& settings) {
    std::error_code ignored;
    if (!out.has_filename() || fs::is_directory(out, ignored))
        out /= in.filename().replace_extension(".json");
    const convert::Outcome outcome = convert::convert_file(in, out, settings);
    convert::print_problems(outcome);
    if (!outcome.error.empty()) return false;
    for (const std::string& image : outcome.new_images)
        std::printf("wrote %s\n",
                    importing::utf8_of(out.parent_path() / importing::path_from_utf8(image)).c_str());
    std::printf(outcome.was_current ? "%s is up to date\n" : "wrote %s\n", importing::utf8_of(out).c_str());
    return true;
}

int run(int argc, char** argv) {
    std::string in;
    std::string out;
    convert::Settings settings;
    CLI::App parser{
        "Converts a cocos2d .plist, Starling .pex, libGDX .p or pixi emitter .json, or a folder of them,\n"
        "to wick effect files with their images beside them.",
        "wick-convert"};
    parser.footer(
        "Images are never replaced: an identical one is reused, and a different one gets a new name.\n"
        "The exit status is 1 if a file failed, and 2 after a bad argument.");
    parser.set_version_flag("--version", std::to_string(WICK_VERSION_MAJOR) + '.' +
                                             std::to_string(WICK_VERSION_MINOR) + '.' +
                                             std::to_string(WICK_VERSION_PATCH));
    parser.add_option("IN", in, "An effect, or a folder")->type_name("")->required();
    parser.add_option("OUT", out, "The effect file to write, or a folder")->type_name("")->required();
    parser
        .add_option("--image", settings.options.images,
                    "An image for a file that names none; repeat it for several")
        ->type_name("PATH")
        ->allow_extra_args(false);
    parser
        .add_option("--image-size", settings.options.image_size,
                    "Take every image to be N pixels square, and read and write none")
        ->type_name("N")
        ->transform(CLI::Validator{check_image_size, ""});
    parser.add_flag("--force", settings.force, "Replace effect files that exist");
    try {
        parser.parse(example::reversed_arguments(argc, argv));
        if (in.empty() || out.empty()) throw CLI::ValidationError{"IN and OUT must not be empty"};
        for (const std::string& image : settings.options.images)
            if (settings.options.image_size == 0 && !fs::is_regular_file(importing::path_from_utf8(image)))
                throw CLI::ValidationError{"--image", "there is no file " + image};
    } catch (const CLI::ParseError& error) {
        return parser.exit(error) == 0 ? EXIT_SUCCESS : bad_usage;
    }

    const fs::path from = importing::path_from_utf8(in);
    const fs::path to = importing::path_from_utf8(out);
    std::error_code ignored;
    const bool succeeded = fs::is_directory(from, ignored) ? convert::convert_folder(from, to, settings)
                                                           : convert_one(from, to, settings);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "error: %s\n", fault.what());
        return EXIT_FAILURE;
    }
}
