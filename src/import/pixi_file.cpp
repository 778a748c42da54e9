#include "pixi_file.hpp"

#include "pixi_values.hpp"

#include <wick/io/parse.hpp>

#include <set>

namespace wick::detail::importing {
namespace {

constexpr double most_frames = 4096;

class PixiParser {
public:
    explicit PixiParser(const PixiValue& root) : root_{root}, ease_{root["ease"]} {}

    PixiEmitter parse() {
        const auto positive = [&](std::string_view key, double otherwise) {
            const double value = root_[key].number(0);
            return value > 0 ? value : otherwise;
        };
        out_.life = span(root_["lifetime"], "min", "max");
        out_.interval = positive("frequency", 1);
        out_.wave = std::ceil(std::max(root_["particlesPerWave"].number(1), 1.0));
        out_.chance = std::min(positive("spawnChance", 1), 1.0);
        out_.duration = root_["emitterLifetime"].number(0);
        out_.most = positive("maxParticles", 1000);
        out_.newest_behind = root_["addAtBack"].flag();
        out_.position = point(root_["pos"]);
        if (root_["behaviors"])
            read_behaviors();
        else
            read_old_keys();
        return std::move(out_);
    }

private:
    static Span span(const PixiValue& owner, std::string_view low, std::string_view high,
                     std::optional<double> otherwise = {}) {
        return {owner[low].number(otherwise), owner[high].number(otherwise)};
    }

    static PixiEmitter::Point point(const PixiValue& value) {
        return {value["x"].number(0), value["y"].number(0)};
    }

    [[nodiscard]] PixiEmitter::Scaled scaled(const PixiValue& values, const PixiValue& least_factor) const {
        return {values.keys(false, ease_), {least_factor.number(1), 1}};
    }

    void read_box(const PixiValue& box) {
        const PixiEmitter::Point corner = point(box);
        out_.box_x = {corner.x, corner.x + box["w"].number(0)};
        out_.box_y = {corner.y, corner.y + box["h"].number(0)};
    }

    void read_chains(const PixiValue& data) {
        const std::vector<PixiValue> items = data.items();
        const bool are_several = !items.empty() && items[0].is(json::Kind::list);
        for (const PixiValue& chain : are_several ? items : std::vector{data}) {
            std::vector<PixiEmitter::Point> points;
            for (const PixiValue& one : chain.items()) points.push_back(point(one));
            if (points.size() > 1) out_.chains.push_back(std::move(points));
        }
    }

    void read_blend(const PixiValue& mode) {
        std::string name = mode.text();
        for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
        if (name.ends_with("_npm")) name.resize(name.size() - 4);
        if (name == "add")
            out_.blend = "additive";
        else if (name == "multiply" || name == "screen")
            out_.blend = name == "screen" ? "screen" : "multiply";
        else if (!name.empty() && name != "normal")
            mode.warn("is " + brief(quote(mode.text())) + ", which is drawn as normal");
    }

    void read_old_keys() {
        root_.warn_of_other_keys({"alpha",
                                  "scale",
                                  "minimumScaleMultiplier",
                                  "color",
                                  "speed",
                                  "minimumSpeedMultiplier",
                                  "acceleration",
                                  "maxSpeed",
                                  "startRotation",
                                  "noRotation",
                                  "rotationSpeed",
                                  "rotationAcceleration",
                                  "lifetime",
                                  "blendMode",
                                  "ease",
                                  "extraData",
                                  "particlesPerWave",
                                  "spawnType",
                                  "spawnRect",
                                  "spawnCircle",
                                  "particleSpacing",
                                  "angleStart",
                                  "spawnPolygon",
                                  "frequency",
                                  "spawnChance",
                                  "emitterLifetime",
                                  "maxParticles",
                                  "addAtBack",
                                  "pos",
                                  "emit",
                                  "autoUpdate",
                                  "orderedArt"});
        root_["extraData"].warn_of_other_keys({"path"});
        // Beside a list, the factor stands at the top.
        const auto old_scaled = [&](std::string_view key, std::string_view factor) {
            return scaled(root_[key], root_[key]["start"] ? root_[key][factor] : root_[factor]);
        };
        if (root_["alpha"]) out_.alpha = root_["alpha"].keys(false, ease_);
        if (root_["color"]) out_.color = root_["color"].keys(true, ease_);
        if (root_["scale"]) out_.scale = old_scaled("scale", "minimumScaleMultiplier");
        if (root_["speed"]) out_.speed = old_scaled("speed", "minimumSpeedMultiplier");
        out_.motion_line = root_["speed"].line();
        out_.angle = span(root_["startRotation"], "min", "max", 0);
        out_.spin = span(root_["rotationSpeed"], "min", "max", 0);
        out_.spin_acceleration = root_["rotationAcceleration"].number(0);
        if (root_["noRotation"].flag()) out_.fixed_rotation = 0;
        out_.clips_in_turn = root_["orderedArt"].flag();
        read_blend(root_["blendMode"]);

        out_.acceleration = point(root_["acceleration"]);
        if (out_.acceleration.x != 0 || out_.acceleration.y != 0) {
            out_.speed.curve.resize(1);
            out_.top_speed = root_["maxSpeed"].number(0);
            out_.follows_velocity = !out_.fixed_rotation;
        } else if (const PixiValue path = root_["extraData"]["path"]) {
            out_.path = path.text();
        }
        read_old_shape();
    }

    void read_old_shape() {
        const std::string type = root_["spawnType"].text();
        const PixiValue circle = root_["spawnCircle"];
        if (type == "rect")
            read_box(root_["spawnRect"]);
        else if (type == "circle" || type == "ring")
            out_.ring = {point(circle),
                         {type == "ring" ? circle["minR"].number(0) : 0, circle["r"].number()},
                         type == "ring"};
        else if (type == "polygonalChain")
            read_chains(root_["spawnPolygon"]);
        else if (type == "burst")
            out_.star = {root_["angleStart"].number(0), root_["particleSpacing"].number(0), 0};
        else if (!type.empty() && type != "point")
            root_["spawnType"].warn("is " + brief(quote(type)) +
                                    ", which is not known, so particles are born at a point");
    }

    void read_behaviors() {
        root_.warn_of_other_keys({"lifetime", "ease", "particlesPerWave", "frequency", "spawnChance",
                                  "emitterLifetime", "maxParticles", "addAtBack", "pos", "emit", "autoUpdate",
                                  "behaviors"});
        for (const PixiValue& behavior : root_["behaviors"].items()) {
            const std::string type = behavior["type"].text();
            const PixiValue config = behavior["config"];
            if (!read_look(type, config) && !read_images(type, config) && !read_motion(type, config) &&
                !read_spawn(type, config))
                behavior.warn("is of the type " + brief(quote(type)) +
                              ", which is not known, and is left out");
        }
    }

    /// Whether a behaviour is of one of two types, which set the same thing.
    bool is_either(std::string_view type, std::string_view one, std::string_view other,
                   const PixiValue& config) {
        if (type != one && type != other) return false;
        claim(one, config);
        return true;
    }

    void claim(std::string_view what, const PixiValue& config) {
        if (!claimed_.insert(what).second) config.warn("takes the place of an earlier behaviour of its kind");
    }

    bool read_look(const std::string& type, const PixiValue& config) {
        const bool is_static = type.ends_with("Static");
        if (is_either(type, "alpha", "alphaStatic", config)) {
            out_.alpha = is_static ? constant(config["alpha"].number()) : config["alpha"].keys(false, ease_);
        } else if (is_either(type, "color", "colorStatic", config)) {
            out_.color = is_static ? Keys{{0, config["color"].color()}} : config["color"].keys(true, ease_);
        } else if (is_either(type, "scale", "scaleStatic", config)) {
            out_.scale = is_static ? PixiEmitter::Scaled{constant(1), span(config, "min", "max")}
                                   : scaled(config["scale"], config["minMult"]);
        } else if (is_either(type, "rotation", "rotationStatic", config)) {
            out_.angle = is_static ? span(config, "min", "max") : span(config, "minStart", "maxStart", 0);
            out_.spin = span(config, "minSpeed", "maxSpeed", 0);
            out_.spin_acceleration = config["accel"].number(0);
        } else if (type == "noRotation") {
            out_.fixed_rotation = config["rotation"].number(0);
        } else if (type == "blendMode") {
            read_blend(config["blendMode"]);
        } else {
            return false;
        }
        return true;
    }

    static ImageSource image(const PixiValue& name) { return {name.text(), "", name.line()}; }

    void read_clip(const PixiValue& animation) {
        const PixiValue rate = animation["framerate"];
        const double per_second =
            rate.is(json::Kind::string) && rate.text() == "matchLife" ? -1 : rate.number(0);
        PixiEmitter::Clip clip{{},
                               per_second == 0 ? 60 : std::max(per_second, 0.0),
                               per_second >= 0 && animation["loop"].flag()};
        for (const PixiValue& frame : animation["textures"].items()) {
            const bool is_counted = frame.is(json::Kind::object);
            const double count = is_counted ? std::max(std::ceil(frame["count"].number(1)), 1.0) : 1;
            frames_ += count;
            if (frames_ > most_frames)
                frame.refuse("such that there are at most 4096 frames");
            else
                clip.frames.insert(clip.frames.end(), static_cast<std::size_t>(count),
                                   image(is_counted ? frame["texture"] : frame));
        }
        if (!clip.frames.empty()) out_.clips.push_back(std::move(clip));
    }

    bool read_images(const std::string& type, const PixiValue& config) {
        const bool are_several = type == "textureRandom" || type == "textureOrdered";
        if (!are_several && type != "textureSingle" && type != "animatedSingle" && type != "animatedRandom")
            return false;
        claim("texture", config);
        out_.clips.clear();
        out_.clips_in_turn = type == "textureOrdered";
        out_.clips_line = config.line();
        if (type == "textureSingle" && config["texture"]) out_.clips.push_back({{image(config["texture"])}});
        if (type == "animatedSingle") read_clip(config["anim"]);
        for (const PixiValue& animation : config["anims"].items()) read_clip(animation);
        if (are_several)
            for (const PixiValue& name : config["textures"].items()) out_.clips.push_back({{image(name)}});
        return true;
    }

    bool read_motion(const std::string& type, const PixiValue& config) {
        if (type == "moveSpeed" || type == "movePath") {
            out_.speed = scaled(config["speed"], config["minMult"]);
            if (type == "movePath") out_.path = config["path"].text().empty() ? "x" : config["path"].text();
        } else if (type == "moveSpeedStatic") {
            out_.speed = {constant(1), span(config, "min", "max")};
        } else if (type == "moveAcceleration") {
            out_.speed = {constant(1), span(config, "minStart", "maxStart")};
            out_.acceleration = point(config["accel"]);
            out_.top_speed = config["maxSpeed"].number(0);
            out_.follows_velocity = config["rotate"].flag();
        } else {
            return false;
        }
        claim("speed", config);
        out_.motion_line = config.line();
        return true;
    }

    bool read_spawn(const std::string& type, const PixiValue& config) {
        if (type == "spawnBurst")
            out_.star = {config["start"].number(0), config["spacing"].number(0),
                         config["distance"].number(0)};
        if (type != "spawnShape") return type == "spawnBurst" || type == "spawnPoint";
        claim("shape", config);
        out_.box_x = out_.box_y = {};
        out_.ring.reset();
        out_.chains.clear();
        const std::string shape = config["type"].text();
        const PixiValue data = config["data"];
        if (shape == "rect")
            read_box(data);
        else if (shape == "torus" || shape == "circle")
            out_.ring = {point(data),
                         {data["innerRadius"].number(0), data["radius"].number()},
                         data["affectRotation"].flag()};
        else if (shape == "polygonalChain")
            read_chains(data);
        else
            config["type"].warn("is " + brief(quote(shape)) +
                                ", which is not known, so particles are born at a point");
        return true;
    }

    const PixiValue& root_;
    PixiValue ease_;
    PixiEmitter out_;
    std::set<std::string_view> claimed_;
    double frames_ = 0;
};

} // namespace

PixiEmitter parse_pixi(std::string_view text, Job& job) {
    json::Value document;
    if (const std::optional<Error> fault = json::Parser::parse(text, document)) {
        job.fail(fault->line, fault->message);
        return {};
    }
    return PixiParser{PixiValue{&document, "", 1, job}}.parse();
}

} // namespace wick::detail::importing
