#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace harness {

using Words = std::vector<std::string>;

/// Polls until `done`. Gives false only after a time that no healthy run reaches, however busy the machine.
[[nodiscard]] bool eventually(const std::function<bool()>& done);

[[nodiscard]] bool contains(const std::string& text, const std::string& part);

/// The path of a built example.
std::string example_path(const std::string& name);

/// A new empty folder, removed at the end of the scope.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    [[nodiscard]] std::string path() const { return path_.string(); }
    [[nodiscard]] std::string operator/(const std::string& name) const { return (path_ / name).string(); }

private:
    std::filesystem::path path_;
};

struct Outcome {
    int status = -1;    ///< The exit status, or 128 plus the signal that ended the program.
    std::string output; ///< Standard output and standard error together.
};

/// A running program, ended at the end of the scope. It starts in an empty folder of its own, and sees no
/// display unless `environment` ("NAME=value") gives it one.
class Process {
public:
    explicit Process(const Words& command, const Words& environment = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] bool running();
    [[nodiscard]] std::string output() const;

    /// Ends it at once, with no chance to tidy up.
    void kill_now();

    /// Waits for the program to exit.
    Outcome finish();

private:
    Folder folder_;
    int id_ = 0;
    std::optional<int> status_;
};

/// Runs a program to its end.
Outcome run(const Words& command, const Words& environment = {});

} // namespace harness
