// What Particle Designer's settings mean to cocos2d and to Starling.

#include "designer_file.hpp"
#include "layer_writer.hpp"

#include <cmath>

namespace wick::detail::importing {
namespace {

/// The place on the editor's screen, and the settings of each mode, which a file has whichever it is in.
constexpr auto may_be_unused = std::to_array<std::string_view>({"sourcePositionx",
                                                                "sourcePositiony",
                                                                "absolutePosition",
                                                                "sourcePositionVariancex",
                                                                "sourcePositionVariancey",
                                                                "speed",
                                                                "speedVariance",
                                                                "gravityx",
                                                                "gravityy",
                                                                "radialAcceleration",
                                                                "radialAccelVariance",
                                                                "tangentialAcceleration",
                                                                "tangentialAccelVariance",
                                                                "rotationIsDir",
                                                                "maxRadius",
                                                                "maxRadiusVariance",
                                                                "minRadius",
                                                                "minRadiusVariance",
                                                                "rotatePerSecond",
                                                                "rotatePerSecondVariance"});

class DesignerReader {
public:
    DesignerReader(DesignerFile& file, Job& job)
        : file_{file}, job_{job}, out_{job, 0}, down_{file.is_starling() ? 1.0 : -1.0} {}

    json::Value layer() {
        for (const std::string_view name : may_be_unused) file_.text(name);
        settings_.name = file_.text("configName");
        settings_.is_local = file_.number("positionType") == grouped;
        if (file_.number("yCoordFlipped", 1) < 0)
            job_.warn(file_.line_of("yCoordFlipped"),
                      "yCoordFlipped is left out; where an engine reads it, the effect is upside down");

        read_emission();
        const double mode = file_.number("emitterType");
        if (mode != 0 && mode != 1)
            job_.fail(file_.line_of("emitterType"), "emitterType is " + out_.number(mode).text +
                                                        "; it must be 0, for gravity, or 1, for a radius");
        if (mode == 0)
            read_gravity_mode();
        else
            read_radius_mode();

        ImageSource image{file_.text("textureFileName"), file_.text("textureImageData"),
                          file_.line_of("textureFileName")};
        TextureRequest request{.fit = file_.is_starling() ? Fit::width : Fit::stretch};
        if (!image.name.empty() || !image.embedded.empty()) request.images.push_back(std::move(image));
        if (job_.has_failed()) return {};
        const Texture texture = job_.texture(request);
        read_size(file_.is_starling() ? texture.height / texture.width : 1);
        read_color();
        read_rotation();
        out_.add_clips({texture.frames, static_cast<int>(texture.frames.size())});
        read_blend();
        file_.report_unused();
        return out_.finish(settings_, texture);
    }

private:
    static constexpr double grouped = 2;
    /// For a size or a radius at the end, in cocos2d.
    static constexpr double as_at_start = -1;

    Span varied(const std::string& name, const std::string& variance) {
        return Span::around(file_.number(name), file_.number(variance));
    }
    Span varied(const std::string& name) { return varied(name, name + "Variance"); }

    Varying from_to(const std::string& first, const std::string& last) {
        const Span end = varied(last);
        if (!file_.is_starling() && file_.number(last) == as_at_start) return {varied(first), 0, constant(0)};
        return {varied(first), end};
    }

    /// Those that draw a life of 0 or less are never seen, so the others are born at a lower rate.
    void read_emission() {
        settings_.capacity = std::floor(file_.required("maxParticles"));
        const double life = std::max(file_.required("particleLifespan"), file_.is_starling() ? 0.01 : 0.0);
        const Span drawn = Span::around(life, file_.number("particleLifespanVariance"));
        const double living = drawn.low > 0 ? 1 : drawn.high / std::max(drawn.width(), 1e-9);

        // cocos2d gives birth before it ages particles, and fills what room there is in one frame at most.
        const double given = file_.number("emissionRate");
        const double full = given > 0 ? given
                                      : std::max(settings_.capacity, 0.0) /
                                            std::max(life, file_.is_starling() ? 0 : frame_time);
        double duration = file_.number("duration", -1);
        const bool ends = file_.is_starling() ? duration > 0 : duration != -1;
        if (ends) duration = (std::floor(std::max(duration, 0.0) / frame_time + 1e-3) + 1) * frame_time;
        const double delay = file_.is_starling() || full > 1 / frame_time || full == 0 ? 0 : 1 / full;

        if (full * living == 0)
            job_.warn(file_.line_of("maxParticles"), "no particle is born and lives, so nothing will show");
        if (ends || delay > 0)
            out_.add_fields(
                "rate", {{"per_second", out_.number(full * living)},
                         {"delay", out_.unless(delay, 0)},
                         {"duration", ends ? out_.number(std::max(duration - delay, 0.0)) : json::Value{}}});
        else
            out_.add("rate", out_.number(full * living));
        out_.add("lifespan", out_.range({std::max(drawn.low, 0.0), drawn.high}));
        settings_.most_wanted = full * living * (ends ? std::min(drawn.high, duration) : drawn.high) + 1;
        if (!ends && !file_.is_starling() && living > 0)
            leave_out_the_dead(living * (std::max(drawn.low, 0.0) + drawn.high) / 2);
    }

    /// In cocos2d, those that die in a frame hold their places through it. Where lives are short, that leaves
    /// far fewer than the most.
    void leave_out_the_dead(double mean_life) {
        constexpr double noticeable = 0.97;
        const double share = mean_life / (mean_life + frame_time);
        if (share < noticeable) settings_.capacity = std::ceil(settings_.capacity * share);
    }

    void read_gravity_mode() {
        out_.add_offset(Span::around(0, file_.number("sourcePositionVariancex")),
                        Span::around(0, file_.number("sourcePositionVariancey")));
        faces_ahead_ = file_.number("rotationIsDir") != 0;
        out_.add_departure({.speed = {varied("speed"), 0, constant(0)}, .angle = varied("angle") * down_});

        const double x = file_.number("gravityx");
        const double y = file_.number("gravityy") * down_;
        if (x != 0 || y != 0) out_.add("constant_force", out_.vector(x, y));
        const Span inward = varied("radialAcceleration", "radialAccelVariance") * -1;
        const Span around = varied("tangentialAcceleration", "tangentialAccelVariance") * down_;
        add_central_force("attractor", inward, {});
        add_central_force("vortex", around,
                          {{"axis", json::list({json::whole(0), json::whole(0), json::whole(1)})}});
        if ((inward != Span{} || around != Span{}) && !settings_.is_local)
            job_.warn(file_.line_of("radialAcceleration"),
                      "radial and tangential acceleration are about the emitter, and not about where it was "
                      "at each birth; that differs only if it moves");
    }

    void add_central_force(std::string_view module, Span force, LayerWriter::Members fields) {
        if (force == Span{}) return;
        const double strength = -force.low > force.high ? force.low : force.high;
        fields.insert(fields.end(),
                      {{"strength", out_.number(strength)},
                       {"scale", force.is_fixed() ? json::Value{} : out_.range(force * (1 / strength))},
                       {"attached", json::boolean(true)}});
        out_.add_fields(module, fields);
    }

    /// A particle starts opposite its angle. In Starling it circles the emitter wherever that goes.
    void read_radius_mode() {
        settings_.is_local = settings_.is_local || file_.is_starling();
        out_.add_varying("orbit", from_to("maxRadius", "minRadius"),
                         {{"speed", out_.range(varied("rotatePerSecond") * down_, &LayerWriter::degrees)},
                          {"angle", out_.range(varied("angle") * down_ + 180, &LayerWriter::degrees)}});
    }

    void read_size(double aspect) {
        Varying size = from_to("startParticleSize", "finishParticleSize");
        for (Span* end : {&size.from, &size.to})
            if (end->high <= 0) *end = 0;
        out_.add_size(size, aspect);
    }

    void read_color() {
        struct Rgba {
            Channels rgb;
            double alpha;
        };
        const auto read = [&](const std::string& name, double usual) {
            const auto part = [&](const char* channel) {
                const double value = file_.number(name + channel, usual);
                return usual == 0 ? std::abs(value) : limit(value, 0.0, 1.0);
            };
            return Rgba{{part("Red"), part("Green"), part("Blue")}, part("Alpha")};
        };
        const Rgba from = read("startColor", 1);
        const Rgba to = read("finishColor", 1);
        const Rgba from_variation = read("startColorVariance", 0);
        const Rgba to_variation = read("finishColorVariance", 0);
        const auto spread = [&](const Rgba& c) {
            return c.rgb == Channels{} && c.alpha == 0 ? json::Value{} : out_.color(c.rgb, c.alpha);
        };
        if (spread(from_variation).kind == json::Kind::null &&
            spread(to_variation).kind == json::Kind::null) {
            out_.add_tint({{0, from.rgb}, {1, to.rgb}});
            out_.add_alpha({from.alpha, to.alpha});
            return;
        }
        out_.add_fields("color_between",
                        {{"from", out_.color(from.rgb, from.alpha)},
                         {"to", out_.color(to.rgb, to.alpha)},
                         {"from_variation", spread(from_variation)},
                         {"to_variation", spread(to_variation)},
                         {"clamp_ends", file_.is_starling() ? json::boolean(false) : json::Value{}}});
    }

    /// Both engines turn sprites clockwise.
    void read_rotation() {
        const Varying angle{varied("rotationStart"), varied("rotationEnd")};
        if (!faces_ahead_) {
            out_.add_rotation(angle);
            return;
        }
        out_.add_fields("rotation_from_heading", {{"at_start", json::boolean(true)}});
        out_.add_rotation({0, angle.to + angle.from * -1});
        if (!angle.from.is_fixed() && !angle.to.is_fixed())
            job_.warn(file_.line_of("rotationIsDir"),
                      "with rotationIsDir, the turn over a life is drawn evenly from all that it can be");
    }

    /// By OpenGL's numbers. Both engines premultiply their textures, and the colour too where the factors are
    /// one and one minus alpha.
    void read_blend() {
        enum Factor : std::uint16_t {
            zero = 0,
            one = 1,
            color = 768,
            less_color = 769,
            alpha = 770,
            less_alpha = 771,
            behind_alpha = 772,
            less_behind_alpha = 773,
            behind_color = 774,
            less_behind_color = 775
        };
        const double source = file_.number("blendFuncSource", alpha);
        const double target = file_.number("blendFuncDestination", less_alpha);
        const auto is = [&](Factor first, Factor second) { return source == +first && target == +second; };
        if (is(alpha, less_alpha) || is(one, less_alpha)) return;
        if (source == +behind_color || target == +color)
            settings_.blend = "multiply";
        else if (source == +less_behind_color || target == +less_color)
            settings_.blend = "screen";
        else if (target == +one || target == +behind_alpha)
            settings_.blend = "additive";
        else if (is(behind_alpha, less_alpha))
            settings_.blend = "premultiplied";
        if (is(alpha, one) || is(behind_color, less_alpha)) return;
        job_.warn(file_.line_of("blendFuncSource"),
                  "the blend factors " + out_.number(source).text + " and " + out_.number(target).text +
                      " are drawn as " + std::string{settings_.blend} +
                      (source == +one ? ", in which alpha fades a particle too" : ", which is the nearest"));
    }

    DesignerFile& file_;
    Job& job_;
    LayerWriter out_;
    double down_; ///< What the file's y is multiplied by.
    LayerWriter::Settings settings_;
    bool faces_ahead_ = false;
};

} // namespace

json::Value read_designer(std::string_view text, Job& job) {
    DesignerFile file{text, job};
    return json::list({job.has_failed() ? json::Value{} : DesignerReader{file, job}.layer()});
}

} // namespace wick::detail::importing
