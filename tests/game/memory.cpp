// The manual's table of what room for one particle takes.

#include "files.hpp"

namespace game_test {
namespace {

struct Room {
    double bytes; ///< As the manual has it.
    std::string settings{}, modules{};
    bool is_trail = false;
};

/// Of a layer whose instances interpolate, beside a parent and a ribbon that have room for one particle.
double bytes_for_each(const Room& room) {
    const auto bytes_at = [&](int capacity) {
        const Effect effect =
            effect_of(R"({"name": "it", "capacity": )" + std::to_string(capacity) + room.settings +
                      R"(, "modules": [{"lifespan": 1})" + room.modules + R"(]},
            {"name": "tail", "capacity": 1, "material": {"facing": "ribbon"}, "modules": [{"lifespan": 1}]},
            {"capacity": 1, "modules": [{"rate": 1}])" +
                      (room.is_trail ? R"(, "trails": [{"layer": "it"}]})" : "}"));
        World world{{.interpolate = true}};
        const std::int64_t before = wick_test::heap_bytes();
        world.play(effect);
        return static_cast<double>(wick_test::heap_bytes() - before);
    };
    return (bytes_at(110'000) - bytes_at(10'000)) / 100'000;
}

} // namespace

TEST_CASE("Room for a particle takes the bytes that the manual says") {
    const std::string stepped = R"(, {"attractor": {"strength": 1}})";
    const std::string steered = R"(, {"speed_over_life": {}}, {"velocity_over_life": {}}, {"orbit": {}})";
    const std::string all_modules = R"(, {"population": 1}, {"beam": {}}, {"spin_stops_at_rest": {}},
        {"timeline": {}}, {"direction_over_life": {}}, {"force_over_life": {}}, {"follow_path": {}},
        {"rotation_from_heading": {}}, {"homing": {}}, {"thrust": {}}, {"plane_collider": {}})" +
                                    steered;
    const std::string all_settings =
        R"(, "tinted_bursts": true, "trails": [{"layer": "tail", "inherit_burst": true}])";
    constexpr double event = 176; // A layer that leaves a trail has room for each particle's death.
    const std::vector<Room> rooms{
        {40},
        {40 + 5, "", R"(, {"population": 1})"},
        {40 + 14, R"(, "material": {"facing": "velocity"})"},
        {40 + 18, R"(, "material": {"facing": "ribbon"})"},
        {40 + 14, "", stepped},
        {40 + 31, R"(, "material": {"align": "emitter"})"},
        {40 + 27, R"(, "tinted_bursts": true)"},
        {40 + 5 + event, R"(, "trails": [{"layer": "tail"}])"},
        {40 + 14 + 14 + 5 + event, R"(, "trails": [{"layer": "tail"}])", stepped},
        {40 + 80, "", "", true},
        {40 + 14 + 5, "", R"(, {"beam": {}})"},
        {40 + 14 + 9, "", R"(, {"spin_stops_at_rest": {}})"},
        {40 + 9, "", R"(, {"timeline": {}})"},
        {40 + 53, "", steered},
        {324 + event, all_settings + R"(, "material": {"facing": "velocity", "align": "emitter"})",
         all_modules, true},
        {324 + event, all_settings + R"(, "material": {"facing": "ribbon", "align": "emitter"})", all_modules,
         true}};
    for (const Room& room : rooms) {
        INFO(room.settings << room.modules);
        const double bytes = bytes_for_each(room);
        CHECK(bytes <= room.bytes);
        CHECK(bytes > room.bytes - 3);
    }
}

} // namespace game_test
