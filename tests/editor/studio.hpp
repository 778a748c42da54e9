#pragma once

#include "editor/model/keeper.hpp"
#include "editor/model/transport.hpp"
#include "examples/harness/process.hpp"
#include "support/catch.hpp"

namespace editor_test {

using namespace editor;

inline constexpr example::Pixel red{255, 0, 0, 255};
inline constexpr example::Pixel green{0, 255, 0, 255};

/// A file's text, with these layers and any other keys.
inline std::string effect_text(const std::string& layers, const std::string& more = {}) {
    return R"({"version": 1, )" + more + R"("layers": [)" + layers + "]}";
}

inline wick::EffectDescription described(const std::string& text) {
    wick::EffectDescription description;
    const std::optional<wick::Error> error = wick::parse_description(text, description);
    INFO(error.value_or(wick::Error{}).message);
    REQUIRE(!error);
    return description;
}

/// A game's folder, and an editor's own beside it. Its one starter is "puff".
class Studio {
public:
    Studio() {
        paint("assets/textures/dot.png", green);
        write(
            "assets/effects/puff.json",
            effect_text(
                R"({"name": "puff", "material": {"texture": "../textures/dot.png"}, "modules": [{"burst": 3}]})",
                R"("$schema": "../schema.json", "preview": {"distance": 5}, )"));
        fs::create_directories(*this / "game");
    }

    [[nodiscard]] Path operator/(const std::string& name) const { return folder_ / name; }
    [[nodiscard]] Places places() const { return {*this / "assets", *this / "state/wick"}; }

    void write(const std::string& name, const std::string& text) const {
        REQUIRE(write_bytes(*this / name, text).empty());
    }

    void paint(const std::string& name, example::Pixel color, int side = 4) const {
        fs::create_directories((*this / name).parent_path());
        example::save_png({side, side, color}, text_of(*this / name));
    }

    [[nodiscard]] wick::EffectDescription saved(const std::string& name) const {
        return described(read_text(*this / name));
    }

    [[nodiscard]] std::unique_ptr<Session> open(const std::string& name) const {
        std::string error;
        std::unique_ptr<Session> session = Session::open(places(), *this / name, error);
        REQUIRE(error.empty());
        return session;
    }

private:
    harness::Folder folder_;
};

inline void set(Session& session, std::string_view path, const wick::FieldValue& value) {
    session.document.edit("Set", [&](wick::EffectDescription& effect) { REQUIRE(!effect.set(path, value)); });
}

inline std::string texture_of(const wick::EffectDescription& effect, std::size_t layer = 0) {
    return effect.layers.at(layer).settings.texture;
}

/// A Starling file with no image of its own.
inline constexpr const char* starling_text =
    R"(<particleEmitterConfig><texture name="spark.png"/><maxParticles value="20"/>
    <particleLifeSpan value="1"/><speed value="50"/><startParticleSize value="8"/><finishParticleSize value="8"/>
    <startColor red="1" green="1" blue="1" alpha="1"/><finishColor red="1" green="1" blue="1" alpha="1"/>
    <duration value="-1"/><emitterType value="0"/></particleEmitterConfig>)";

} // namespace editor_test
