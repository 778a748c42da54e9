// Plays an effect file, and compares each layer with the statistics that the file expects.

#include "harness/harness.hpp"

#include <iostream>
#include <map>

namespace {

std::map<std::string, double> statistics(std::span<const wick::Sprite> sprites) {
    const auto count = static_cast<double>(sprites.size());
    std::map<std::string, double> found{{"count", count}};
    for (const wick::Sprite& s : sprites) {
        const std::map<std::string, float> values{{"x", s.position.x},
                                                  {"y", s.position.y},
                                                  {"z", s.position.z},
                                                  {"width", s.size.x},
                                                  {"height", s.size.y},
                                                  {"r", s.color.r},
                                                  {"g", s.color.g},
                                                  {"b", s.color.b},
                                                  {"a", s.color.a},
                                                  {"rotation", s.rotation},
                                                  {"frame", static_cast<float>(s.frame)}};
        for (const auto& [name, value] : values) found[name] += static_cast<double>(value) / count;
    }
    return found;
}

int count_faults(const char* path) {
    const wick::Effect effect = wick::load_effect(path, harness::stock());
    if (const auto& error = effect.error()) throw std::runtime_error{error->message};
    wick::World world;
    const wick::Handle handle = world.play(effect, {.keep = true});
    for (int i = 0; i < 100; ++i) world.update(0.01f);

    const nlohmann::json expected = nlohmann::json::parse(effect.metadata()).at("preview").at("expected");
    std::vector<wick::Sprite> sprites(world.size());
    int faults = 0;
    for (const wick::Warning& warning : effect.warnings()) {
        std::cerr << warning.message << '\n';
        ++faults;
    }
    for (std::size_t i = 0; i < effect.layers().size(); ++i) {
        const std::string& layer = effect.layers()[i].settings.name;
        const auto found = statistics({sprites.data(), world[handle].write(i, sprites)});
        for (const auto& item : expected.at(layer).items()) {
            const auto wanted = item.value().get<double>();
            if (std::abs(found.at(item.key()) - wanted) <= 0.02 + 0.03 * std::abs(wanted)) continue;
            std::cerr << layer << ": " << item.key() << " is " << found.at(item.key()) << ", not " << wanted
                      << '\n';
            ++faults;
        }
    }
    return faults;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return argc == 2 && count_faults(argv[1]) == 0 ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
