#include "preview.hpp"

#include <nlohmann/json.hpp>

#include <stdexcept>

namespace player {
namespace {

using nlohmann::json;

/// One key of the preview, and its value. Each reading throws `std::invalid_argument` if it does not fit.
struct Entry {
    const std::string& key;
    const json& value;

    void expect(bool fits, const std::string& allowed) const {
        if (!fits)
            throw std::invalid_argument{"preview." + key + " is " + value.dump() + "; it must be " + allowed};
    }

    [[nodiscard]] float number(const json& part, double low, double high, const std::string& allowed) const {
        expect(part.is_number() && part.get<double>() >= low && part.get<double>() <= high, allowed);
        return part.get<float>();
    }

    [[nodiscard]] float number(double low, double high, const std::string& allowed) const {
        return number(value, low, high, allowed);
    }

    [[nodiscard]] glm::vec3 list(std::size_t fewest, std::size_t most, double low, double high,
                                 const std::string& allowed) const {
        expect(value.is_array() && value.size() >= fewest && value.size() <= most, allowed);
        glm::vec3 result{0};
        int axis = 0;
        for (const json& part : value) result[axis++] = number(part, low, high, allowed);
        return result;
    }

    [[nodiscard]] glm::vec3 vector() const {
        return list(2, 3, -1e9, 1e9, "[x, y] or [x, y, z], up to 1e9 in size");
    }

    [[nodiscard]] glm::vec3 color() const {
        const std::string allowed = R"("#rgb", "#rrggbb" or [r, g, b] from 0 to 1)";
        if (!value.is_string()) return list(3, 3, 0, 1, allowed);
        const auto text = value.get<std::string>();
        expect(text.starts_with('#') && (text.size() == 4 || text.size() == 7) &&
                   text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos,
               allowed);
        const std::size_t digits = text.size() / 3;
        const auto channel = [&](std::size_t i) {
            return std::stoi(text.substr(1 + (i * digits), digits), nullptr, 16);
        };
        return glm::vec3{channel(0), channel(1), channel(2)} / (digits == 1 ? 15.0f : 255.0f);
    }
};

void read(const Entry& entry, Preview& preview) {
    if (entry.key == "size") {
        preview.size = glm::ivec2{entry.list(2, 2, 1, 1e6, "[width, height], from 1 to 1e6 pixels")};
    } else if (entry.key == "distance") {
        preview.distance = entry.number(0.1, 10'000, "0.1 to 10000 units");
    } else if (entry.key == "target") {
        preview.target = entry.vector();
    } else if (entry.key == "yaw") {
        preview.yaw = entry.number(-7, 7, "-7 to 7 rad");
    } else if (entry.key == "pitch") {
        preview.pitch = entry.number(-1.55, 1.55, "-1.55 to 1.55 rad");
    } else if (entry.key == "background") {
        preview.background = entry.color();
    } else if (entry.key == "sway") {
        preview.sway = entry.vector();
    } else if (entry.key == "bloom") {
        preview.bloom = entry.number(0, 10, "0 to 10");
    } else if (entry.key == "flat") {
        entry.expect(entry.value.is_boolean(), "true or false");
        preview.flat = entry.value.get<bool>();
    } else {
        throw std::invalid_argument{
            "preview has the unknown key \"" + entry.key +
            "\"; the keys are: size, distance, target, yaw, pitch, background, sway, bloom, flat"};
    }
}

} // namespace

std::optional<Preview> read_preview(const std::string& metadata, std::string& error) {
    Preview preview;
    if (metadata.empty()) return preview;
    try {
        const json keys = json::parse(metadata).value("preview", json::object());
        for (const auto& item : keys.items()) read({item.key(), item.value()}, preview);
        if (preview.size && preview.distance)
            throw std::invalid_argument{
                "preview has both size, for 2D, and distance, for 3D; it may have one"};
        return preview;
    } catch (const std::exception& fault) {
        error = fault.what();
        return std::nullopt;
    }
}

} // namespace player
