#include "harness.hpp"

#include <random>
#include <sstream>

namespace harness {

const wick::FileOptions& stock() {
    static const wick::FileOptions options;
    return options;
}

std::string saved(const wick::Effect& effect, const wick::FileOptions& options) {
    std::string text;
    const std::optional<wick::Error> error = wick::format_effect(effect, text, options);
    return error ? error->message : text;
}

std::string message_of(const wick::Effect& effect) {
    return effect.error().value_or(wick::Error{"no error"}).message;
}

std::string with_layer(std::string_view members) {
    return R"({"version": 1, "layers": [{)" + std::string{members} + "}]}";
}

std::string with_modules(std::string_view modules) {
    return with_layer(R"("modules": [)" + std::string{modules} + ']');
}

std::size_t play(const wick::Effect& effect, int frames, float dt) {
    wick::World world;
    const wick::Handle handle = world.play(effect, {.keep = true});
    std::vector<wick::Vertex> vertices;
    std::vector<wick::Run> runs;
    std::size_t most_alive = 0;
    for (int frame = 0; frame < frames; ++frame) {
        world[handle].move_to({0.1f * static_cast<float>(frame), 0});
        world.update(dt);
        most_alive = std::max(most_alive, world.size());
        vertices.resize(4 * world.size());
        runs.resize(world.size());
        world.write(vertices, runs, wick::View{}, 0.5f);
    }
    return most_alive;
}

std::string read_text(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream{path, std::ios::binary}.rdbuf();
    return text.str();
}

void write_text(const std::filesystem::path& path, std::string_view text) {
    std::ofstream{path, std::ios::binary} << text;
}

TemporaryFolder::TemporaryFolder() {
    do {
        path = std::filesystem::temp_directory_path() / ("wick-" + std::to_string(std::random_device{}()));
    } while (!std::filesystem::create_directory(path));
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

} // namespace harness
