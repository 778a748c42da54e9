#pragma once

#include "../world/checks.hpp"

#include <wick/json.hpp>

#include <glm/gtc/matrix_transform.hpp>

#include <functional>

namespace game_test {

using namespace world_test;

/// An effect of some layers, as a file has them. It is saved and loaded again on the way, so each test also
/// shows that what it uses lasts through a save.
inline Effect effect_of(const std::string& layers, const std::string& parameters = "{}") {
    const Effect read = wick::parse_effect(R"({"version": 1, "parameters": )" + parameters +
                                           R"(, "layers": [)" + layers + "]}");
    INFO(read.error().value_or(wick::Error{}).message);
    REQUIRE(!read.error());
    std::string saved;
    REQUIRE(!wick::format_effect(read, saved));
    return wick::parse_effect(saved);
}

/// An effect of one layer.
inline Effect effect_with(const std::string& modules, const std::string& settings = "") {
    return effect_of('{' + settings + (settings.empty() ? "" : ", ") + R"("modules": [)" + modules + "]}");
}

/// The sprites of such an effect after some time.
inline std::vector<wick::Sprite> played(const std::string& modules, double seconds, int hz = 60,
                                        const wick::PlayOptions& options = at(0)) {
    World world;
    const Handle handle = world.play(effect_with(modules, R"("capacity": 5000)"), options);
    run(world, seconds, hz);
    return sprites(world, handle);
}

/// The mean of a measure; for a condition, the share of the sprites that meet it.
inline double mean_of(const std::vector<wick::Sprite>& all,
                      const std::function<double(const wick::Sprite&)>& measure) {
    REQUIRE(!all.empty());
    double sum = 0;
    for (const wick::Sprite& s : all) sum += measure(s);
    return sum / static_cast<double>(all.size());
}

inline std::string error_of(const std::string& layers) {
    return wick::parse_effect(R"({"version": 1, "layers": [)" + layers + "]}")
        .error()
        .value_or(wick::Error{})
        .message;
}

inline bool says(const std::string& message, std::string_view part) {
    UNSCOPED_INFO(message);
    return message.find(part) != std::string::npos;
}

/// One particle, 2 wide and 4 high, that lasts.
inline std::string card(const std::string& material, const std::string& space = "world",
                        const std::string& more = "") {
    return R"({"space": ")" + space + R"(", "material": {)" + material +
           R"(}, "modules": [{"burst": 1}, {"lifespan": 100}, {"size": {"size": 2, "aspect": 2}})" + more +
           "]}";
}

/// From +z, with y up.
inline wick::View front_view() {
    return {glm::lookAt(glm::vec3{0, 0, 20}, glm::vec3{0, 0, 0}, glm::vec3{0, 1, 0}),
            glm::perspective(1.5f, 1.0f, 0.1f, 500.0f)};
}

template <class Record>
Drawn<Record> written(World& world, const wick::View& view = {}, const wick::WriteOptions& options = {}) {
    const std::size_t each =
        wick::detail::OneOf<Record, wick::Vertex, wick::HdrVertex> ? wick::vertices_per_quad : 1;
    Drawn<Record> drawn{std::vector<Record>(world.size() * each), std::vector<wick::Run>(world.size())};
    const wick::Written done = world.write(drawn.items, drawn.runs, view, options);
    drawn.items.resize(done.count * each);
    drawn.runs.resize(done.runs);
    return drawn;
}

template <class Record>
glm::vec3 place_of(const Record& record) {
    return {record.x, record.y, record.z};
}

/// Checks where the top left and top right corners of a world's only quad are.
inline void check_top(World& world, const wick::View& view, Vec3 left, Vec3 right) {
    const std::vector<wick::Vertex> corners = written<wick::Vertex>(world, view).items;
    REQUIRE(corners.size() == 4);
    CHECK(is_at(place_of(corners[0]), left));
    CHECK(is_at(place_of(corners[1]), right));
}

} // namespace game_test
