#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace example {

/// A command-line argument of one example's own.
struct Argument {
    std::string name; ///< "--check" for a flag; a name without dashes, such as "FILE", is positional.
    std::string help;
    /// Filled in by `parse_options` when given. A `bool` is a switch; the others take a value.
    std::variant<bool*, int*, float*, std::string*> value;
    bool required = false;
};

/// The flags that every example takes. Paths are UTF-8.
struct Options {
    std::string name;          ///< The example's name.
    std::optional<int> frames; ///< Run this many fixed steps, then exit.
    std::uint32_t seed = 1;
    std::string screenshot; ///< Where to save the last frame; empty for nowhere.
    std::string assets;     ///< The folder that holds `textures/`.
    int width = 0;          ///< Of the window; 0 leaves it to the example.
    int height = 0;

    /// The path of a file in the textures folder.
    [[nodiscard]] std::string texture(const std::string& file) const { return assets + "/textures/" + file; }

    /// Where the picture goes when there is no display: `screenshot`, or else the build folder.
    [[nodiscard]] std::string offscreen_picture() const;
};

/// Reads the command line. Exits after `--help` with status 0, and after a bad argument with status 2.
Options parse_options(int argc, char** argv, const std::string& name, const std::string& summary,
                      const std::vector<Argument>& own = {},
                      const std::string& keys = "Space pauses, R restarts, Esc quits.");

} // namespace example
