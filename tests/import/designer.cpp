// Particle Designer's files, against what cocos2d and Starling make of them.

#include "playing.hpp"

#include <map>

namespace import_test {
namespace {

/// Each setting is on a line of its own, in the order of the alphabet, from line 2.
std::string plist(std::map<std::string, std::string> settings) {
    settings.insert({{"maxParticles", "200"},
                     {"particleLifespan", "2"},
                     {"textureFileName", "dot.png"},
                     {"startParticleSize", "8"}});
    std::string text = "<plist><dict>\n";
    for (const auto& [key, value] : settings)
        text.append("<key>").append(key).append("</key><real>").append(value).append("</real>\n");
    return text + "</dict></plist>";
}

std::string pex(const std::string& elements) {
    return R"(<particleEmitterConfig><maxParticles value="200"/><particleLifeSpan value="2"/><texture name="dot.png"/>)" +
           elements + "</particleEmitterConfig>";
}

} // namespace

TEST_CASE("cocos2d's y goes up and Starling's down, and both turn sprites clockwise") {
    const wick::Sprite up = oldest_after(plist({{"angle", "90"},
                                                {"speed", "30"},
                                                {"gravityx", "8"},
                                                {"gravityy", "-20"},
                                                {"rotationEnd", "80"}}),
                                         1);
    CHECK(lies_at(up, 4, -20));
    CHECK(points_at(up, 40));
    const wick::Sprite down = oldest_after(
        pex(R"(<angle value="90"/><speed value="30"/><gravity x="8" y="-20"/><rotationEnd value="80"/>)"), 1);
    CHECK(lies_at(down, 4, 20));
    CHECK(points_at(down, 40));
    CHECK(points_at(oldest_after(plist({{"angle", "30"}, {"speed", "5"}, {"rotationIsDir", "1"}}), 1), -30));
}

TEST_CASE("Radial acceleration goes outward, and tangential from the file's x to its y") {
    const std::string far_out =
        plist({{"speed", "10000"}, {"radialAcceleration", "-100"}, {"tangentialAcceleration", "60"}});
    CHECK(lies_at(oldest_after(far_out, 1), 9950, -30, 0.2f));
    CHECK(reports(far_out, "about the emitter"));
    CHECK(lies_at(oldest_after(pex(R"(<speed value="10000"/><tangentialAcceleration value="60"/>)"), 1),
                  10000, 30, 0.2f));
}

TEST_CASE("In the radius mode a particle starts opposite its angle, and spirals to the other radius") {
    const std::map<std::string, std::string> circling{
        {"emitterType", "1"}, {"maxRadius", "100"}, {"rotatePerSecond", "90"}, {"speed", "50"}};
    CHECK(lies_at(oldest_after(plist(circling), 1), 0, 50));
    std::map steady = circling;
    steady["minRadius"] = "-1";
    CHECK(lies_at(oldest_after(plist(steady), 1), 0, 100));
    CHECK(lies_at(
        oldest_after(pex(R"(<emitterType value="1"/><minRadius value="40"/><rotatePerSecond value="90"/>)"),
                     1),
        0, -20));
}

TEST_CASE("The rate is the most particles over the lifespan, less those that draw no life") {
    CHECK(sprites_after(plist({}), 0.995f).size() == 100);
    // Lives are from -2 to 6, so three in four are born, and one in twelve of those has died.
    CHECK(
        static_cast<double>(
            sprites_after(plist({{"maxParticles", "2000"}, {"particleLifespanVariance", "4"}}), 1).size()) ==
        close_to(687.5, 20));
    // A lifespan of 0 fills it in one frame, and half of those live.
    CHECK(static_cast<double>(sprites_after(plist({{"particleLifespan", "0"},
                                                   {"particleLifespanVariance", "900"},
                                                   {"duration", "0.01"}}),
                                            0.5f)
                                  .size()) == close_to(100, 1));
    // The first of a slow stream waits.
    CHECK(sprites_after(plist({{"maxParticles", "4"}}), 0.49f).empty());
}

TEST_CASE("Sizes and colours are held at birth in cocos2d, and colours only when drawn in Starling") {
    const Sprites cocos = sprites_after(plist({{"maxParticles", "4000"},
                                               {"duration", "0.5"},
                                               {"startColorVarianceRed", "1"},
                                               {"finishColorRed", "0"},
                                               {"startParticleSize", "0"},
                                               {"startParticleSizeVariance", "8"},
                                               {"finishParticleSize", "-1"}}),
                                        1.25f);
    CHECK(average(cocos, [](const wick::Sprite& s) { return s.color.r; }) == close_to(0.375, 0.02));
    CHECK(average(cocos, [](const wick::Sprite& s) { return s.size.x; }) == close_to(2, 0.25));
    const wick::Imported starling =
        imported_text(pex(R"(<startColorVariance red="1"/><FinishParticleSizeVariance value="3"/>)"));
    CHECK(starling.description.layers.at(0).modules.back().get("clamp_ends") == wick::FieldValue{false});
    CHECK(starling.warnings.empty());
}

TEST_CASE("Blend factors give the nearest blend, with a warning unless it is the same") {
    using wick::Blend;
    const auto [source, target, blend, is_exact] =
        GENERATE(table<std::string, std::string, Blend, bool>({{"770", "1", Blend::additive, true},
                                                               {"770", "771", Blend::alpha, true},
                                                               {"1", "771", Blend::alpha, true},
                                                               {"774", "771", Blend::multiply, true},
                                                               {"1", "1", Blend::additive, false},
                                                               {"770", "772", Blend::additive, false},
                                                               {"775", "1", Blend::screen, false},
                                                               {"772", "771", Blend::premultiplied, false}}));
    const std::string text = plist({{"blendFuncSource", source}, {"blendFuncDestination", target}});
    CHECK(effect_from(text).layers()[0].material.blend == blend);
    CHECK(reports(text, "in:3: the blend factors") == !is_exact);
}

TEST_CASE("A faulty or unknown setting of Particle Designer is named with its line") {
    CHECK(reports(plist({{"angle", "9,5"}}), R"(error in:2: angle is "9,5"; it must be a number)"));
    CHECK(reports(plist({{"emitterType", "2"}}), "error in:2: emitterType is 2"));
    CHECK(reports(plist({{"maxParticles", ""}}), "there is no maxParticles"));
    CHECK(reports(plist({}).substr(0, 90), "error in:3: this is not sound XML"));
    CHECK(reports(plist({{"wobble", "1"}}), R"(in:6: "wobble" is not known)"));
    CHECK(reports(plist({{"speed", "1e30"}}), "is cut to that"));
}

} // namespace import_test
