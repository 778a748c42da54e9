#pragma once

#include "common/image.hpp"
#include "process.hpp"

#include <functional>
#include <string>

namespace harness {

struct DesktopSettings {
    int width = 480;
    int height = 360;
    std::string title =
        " live "; ///< A part of it. An example's count enters its title once the frame loop runs.
    Words environment{};
};

/// A program in a real window, at the top left of a private X server, with the keyboard's focus.
class Desktop {
public:
    explicit Desktop(const Words& command, DesktopSettings settings = {});

    /// Runs xdotool commands, such as "mousemove 10 10 click 1". "%w" stands for the window.
    std::string send(const std::string& commands);

    std::string title() { return send("getwindowname %w"); }
    [[nodiscard]] bool title_shows(const std::string& part);

    /// What is on the screen now.
    [[nodiscard]] example::Image screen() const;

    /// Waits until the screen stands still and passes `test`, and gives it.
    example::Image settled(const std::function<bool(const example::Image&)>& test) const;

    /// The setting that points another program at this server.
    [[nodiscard]] std::string display() const { return display_; }

    /// Presses Esc and waits for the program to exit.
    Outcome quit();

    [[nodiscard]] Process& program() { return program_; }

private:
    [[nodiscard]] Words environment() const;

    DesktopSettings settings_;
    Folder folder_;
    Process server_;
    std::string display_;
    Process program_;
    std::string window_;
};

} // namespace harness
