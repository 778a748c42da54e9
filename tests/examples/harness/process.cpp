#include "process.hpp"

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace harness {

bool eventually(const std::function<bool()>& done) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{90};
    std::chrono::milliseconds pause{1};
    while (!done()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(pause);
        pause = std::min(2 * pause, std::chrono::milliseconds{40});
    }
    return true;
}

bool contains(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

std::string example_path(const std::string& name) { return WICK_EXAMPLE_DIR "/" + name; }

Folder::Folder() {
    std::string name = (std::filesystem::temp_directory_path() / "wick-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error{"cannot make " + name};
    path_ = name;
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Process::Process(const Words& command, const Words& environment) {
    Words words{"env", "-C", folder_.path(), "-u", "DISPLAY"};
    // Left unset, Wayland falls back to the desktop's own socket.
    words.push_back("WAYLAND_DISPLAY=" + folder_ / "no-display");
    words.insert(words.end(), environment.begin(), environment.end());
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    const std::string log = folder_ / "output";
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_APPEND,
                                     0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const int error = posix_spawnp(&id_, "env", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::runtime_error{"cannot start " + command.front()};
}

Process::~Process() {
    if (!running()) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

void Process::kill_now() {
    if (running()) kill(id_, SIGKILL);
    finish();
}

bool Process::running() {
    int raw = 0;
    if (!status_ && waitpid(id_, &raw, WNOHANG) == id_) {
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    }
    return !status_;
}

std::string Process::output() const {
    std::ifstream file{folder_ / "output"};
    return {std::istreambuf_iterator<char>{file}, {}};
}

Outcome Process::finish() {
    if (!eventually([this] { return !running(); })) throw std::runtime_error{"still running: " + output()};
    return {status_.value_or(-1), output()};
}

Outcome run(const Words& command, const Words& environment) { return Process{command, environment}.finish(); }

} // namespace harness
