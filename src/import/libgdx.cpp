// What the values of a libGDX emitter mean. Its times are milliseconds, and its y and its angles go up.

#include "layer_writer.hpp"
#include "libgdx_file.hpp"

#include <cmath>
#include <set>

namespace wick::detail::importing {
namespace {

class GdxReader {
public:
    GdxReader(const GdxEmitter& emitter, Job& job) : in_{emitter}, job_{job}, out_{job, emitter.line} {}

    json::Value layer(const std::string& name) {
        const bool is_behind = options_.flag("behind");
        LayerWriter::Settings settings{
            .name = name,
            .capacity = in_["Count"].number("max"),
            .is_local = options_.flag("attached"),
            .blend = options_.flag("additive") ? "additive" : "alpha",
            .material = {{"data", is_behind ? json::object().add("behind", json::whole(1)) : json::Value{}}}};
        settings.most_wanted = read_emission(settings.capacity);
        read_life();
        read_motion();

        const std::size_t mode = options_.choice("spriteMode", {"single", "random", "animated"});
        const bool has_height = in_["Y Scale"].is_active();
        TextureRequest request{.fit = mode == animated ? Fit::natural : Fit::width,
                               .is_premultiplied = options_.flag("premultipliedAlpha"),
                               .line = in_.line};
        if (has_height) request.fit = Fit::stretch;
        for (const auto& [path, line] : in_["Image Paths"].lines())
            if (path != "null" && (mode != single || request.images.empty()))
                request.images.push_back({std::string{path}, "", line});
        if (job_.has_failed()) return {};
        const Texture texture = job_.texture(request);
        read_size(texture, request.fit);
        out_.add_tint(in_["Tint"].keys("colors", 3));
        Varying alpha = in_["Transparency"].varying();
        alpha.relative = false;
        out_.add_alpha(alpha);
        read_rotation();
        out_.add_clips({texture.frames, mode == animated ? 1 : static_cast<int>(texture.frames.size())});
        return out_.finish(settings, texture);
    }

private:
    enum SpriteMode : std::uint8_t { single, random, animated };
    enum Shape : std::uint8_t { point, line, square, ellipse };

    static constexpr double millisecond = 0.001;

    /// A value that follows the emitter's duration. With none, it is always at its end.
    [[nodiscard]] Varying over_cycle(std::string_view heading) const {
        Varying value = in_[heading].varying();
        if (duration_.high <= 0) value.curve = {{0, value.curve.back().value}};
        return value;
    }

    /// Its one value, if it is the same throughout every cycle.
    static std::optional<double> fixed(const Varying& value) {
        const std::optional<Span> span = value.as_span();
        return span && span->is_fixed() ? std::optional{span->low} : std::nullopt;
    }

    [[nodiscard]] std::optional<Span> plain_life() const {
        const std::optional<Span> span = life_.as_span();
        const bool is_plain = span && span->low >= 0 && (span->is_fixed() || in_["Life"].flag("independent"));
        return is_plain ? span : std::nullopt;
    }

    [[nodiscard]] bool has_plain_shape() const {
        return shape_ == point || (fixed(width_) && fixed(height_));
    }

    /// An emitter that stops does so at the end of a frame, which counts if it runs for only a few.
    [[nodiscard]] double seconds_emitting(double milliseconds) const {
        const double seconds = milliseconds * millisecond;
        if (seconds > 0.5 || (loops_ && delay_.high <= 0)) return std::max(seconds, frame_time);
        constexpr double a_little_short = 1 - 1e-4; // Rounded up in print, it would let in one more birth.
        return (std::floor(std::max(seconds, 0.0) / frame_time + 1e-3) + 1) * frame_time * a_little_short;
    }

    /// Returns a count that the living do not pass.
    double read_emission(double most) {
        Varying rate = over_cycle("Emission");
        for (Span* end : {&rate.from, &rate.to}) // The engine drops the fraction.
            *end = end->is_fixed() ? Span{std::trunc(end->low)} : *end + -0.5;
        const Span delay{std::max(delay_.low, 0.0) * millisecond, std::max(delay_.high, 0.0) * millisecond};
        const Span duration{seconds_emitting(duration_.low), seconds_emitting(duration_.high)};
        const std::optional<double> steady = fixed(rate);
        const bool has_pauses = loops_ ? delay.high > 0 : !delay.is_fixed() || !duration.is_fixed();
        if (!steady || has_pauses || !plain_life() || !has_plain_shape()) {
            add_timeline(rate, delay, duration);
        } else if (*steady > 0 && loops_) {
            out_.add("rate", out_.number(*steady));
        } else if (*steady > 0) {
            out_.add_fields("rate", {{"per_second", out_.number(*steady)},
                                     {"delay", out_.unless(delay, 0)},
                                     {"duration", out_.range(duration)}});
        }

        const double fewest = std::floor(std::min({in_["Count"].number("min"), most, 1e6}));
        const double highest_rate = std::max(rate.extent().high, 0.0);
        if (fewest > 0) {
            out_.add_fields("minimum_count",
                            {{"count", json::whole(static_cast<std::int64_t>(fewest))},
                             {"delay", out_.unless(delay.middle(), 0)},
                             {"duration", loops_ ? json::Value{} : out_.number(duration.middle())}});
            if (has_pauses)
                job_.warn(in_["Count"].line(), "the minimum count holds from the mean delay on, and does not "
                                               "follow each delay and duration");
        } else if (highest_rate == 0) { // The engine starts with one particle, whatever its rate.
            out_.add_fields("burst", {{"count", json::whole(most >= 1 ? 1 : 0)},
                                      {"delay", out_.unless(delay.middle(), 0)}});
        }
        const double longest = std::max(life_.extent().high, 0.0);
        return highest_rate * (loops_ ? longest : std::min(longest, duration.high)) + std::max(fewest, 0.0) +
               1;
    }

    void add_timeline(Varying rate, Span delay, Span duration) {
        const std::size_t at = in_["Emission"].line();
        if (const std::optional<Span> span = rate.as_span()) rate = {0, *span, constant(1)};
        if (rate.relative && !rate.from.is_fixed())
            job_.warn(at, "a relative emission is drawn apart from its low value");
        if (rate.relative) rate.to = rate.to + rate.from.middle();
        for (Key& key : rate.curve) key.value[0] = std::max(key.value[0], 0.0);
        const Keys& keys = rate.curve;
        for (std::size_t i = 1; i < keys.size() && rate.from.high <= 0; ++i) {
            if (keys[i - 1].value[0] > 0 || keys[i].value[0] > 0 || (!loops_ && i + 1 == keys.size()))
                continue;
            job_.warn(
                at,
                "after a stretch with no emission, libGDX makes up for some of it at once; that is left out");
            break;
        }
        const auto positive = [](Span span) {
            return Span{std::max(span.low, 0.0), std::max(span.high, 0.0)};
        };
        const bool is_flat = is_constant(keys) && keys[0].value[0] == 1;
        out_.add_fields("timeline", {{"duration", out_.range(duration)},
                                     {"delay", out_.unless(delay, 0)},
                                     {"times", LayerWriter::count_unless(loops_ ? 0 : 1, 0)},
                                     {"per_second", out_.range(positive(rate.to))},
                                     {"curve", is_flat ? json::Value{} : out_.curve(keys)},
                                     {"base", out_.unless(positive(rate.from), 0)}});
    }

    void read_life() {
        if (const std::optional<Span> span = plain_life())
            out_.add("lifespan", out_.range(*span));
        else
            out_.add_varying("over_cycle", life_,
                             {{"scales", json::string("lifespan")},
                              {"per_particle", LayerWriter::flag(in_["Life"].flag("independent"))}});
        if (in_["Life Offset"].varying().extent().high > 0)
            job_.warn(in_["Life Offset"].line(),
                      "the life offset is left out, so particles start at the beginning of their lives");
    }

    /// Returns whether particles are born on the edge of an ellipse.
    bool read_shape() {
        if (shape_ == point) return false;
        const double width = has_plain_shape() ? fixed(width_).value_or(0) : 1;
        const double height = has_plain_shape() ? fixed(height_).value_or(0) : 1;
        const GdxSection& shape = in_["Spawn Shape"];
        const bool is_edge = shape_ == ellipse && shape.flag("edges") && width != 0 && height != 0;
        if (shape_ == line)
            out_.add_fields("line", {{"from", out_.vector(0, 0)}, {"to", out_.vector(width, -height)}});
        if (shape_ == square) out_.add_offset(Span::around(0, width / 2), Span::around(0, height / 2));
        if (shape_ == ellipse && width != 0 && height != 0) {
            // What the engine calls the top is below.
            const std::array<Span, 3> arcs{Span{0, 360}, Span{0, 179}, Span{-179, 0}};
            const Span arc = arcs[is_edge ? shape.choice("side", {"both", "top", "bottom"}) : 0];
            const json::Value radius = out_.number(std::abs(width) / 2);
            out_.add_fields("circle",
                            {{"radius", radius},
                             {"inner_radius", is_edge ? radius : json::Value{}},
                             {"arc", out_.unless(arc, arcs[0], &LayerWriter::degrees)},
                             {"aspect", out_.unless(std::min(std::abs(height / width), 1000.0), 1)}});
        }
        if (has_plain_shape()) return is_edge;
        out_.add_varying("over_cycle", width_, {{"scales", json::string("shape_x")}});
        out_.add_varying("over_cycle", height_, {{"scales", json::string("shape_y")}});
        return is_edge;
    }

    /// Without a velocity nothing moves, not even in wind or gravity. An edge gives a fixed angle its own.
    void read_motion() {
        const bool is_outward = read_shape() && !turns_;
        const Varying angle = in_["Angle"].varying() * -1;
        const std::optional<Span> first = is_outward ? Span{} : angle.as_span();
        const Departure departure{in_["Velocity"].varying(), first.value_or(0), is_outward, is_aligned()};
        if (is_outward) out_.add_departure(departure);
        out_.add_offset(in_["X Offset"].low(), in_["Y Offset"].low() * -1);
        if (!is_outward) out_.add_departure(departure);
        if (!first && (moves_ || is_aligned()))
            out_.add_varying("direction_over_life", angle, {{"turn_sprite", LayerWriter::flag(is_aligned())}},
                             &LayerWriter::degrees);
        if (moves_ && in_["Wind"].varying().extent() != Span{})
            out_.add_varying("velocity_over_life", in_["Wind"].varying(), {{"direction", out_.vector(1, 0)}});
        if (moves_ && in_["Gravity"].varying().extent() != Span{})
            out_.add_varying("velocity_over_life", in_["Gravity"].varying() * -1);
    }

    /// The engine adds the angle only where it comes to set the rotation.
    [[nodiscard]] bool is_aligned() const {
        const GdxSection& rotation = in_["Rotation"];
        if (!options_.flag("aligned")) return false;
        if (moves_) return !turns_ || rotation.has_timeline();
        return !turns_ && rotation.is_active() && !rotation.has_timeline();
    }

    void read_rotation() {
        if (is_aligned()) out_.add_fields("rotation_from_heading", {{"at_start", json::boolean(true)}});
        out_.add_rotation(in_["Rotation"].varying() * -1);
    }

    Varying side(std::string_view heading) {
        Varying size = in_[heading].varying();
        if (size.extent().low >= 0) return size;
        job_.warn(in_[heading].line(),
                  size.extent().high > 0 ? "a negative scale flips the image in libGDX, and counts as 0 here"
                                         : "a negative scale does not flip the image");
        return size.extent().high > 0 ? size : size * -1;
    }

    void read_size(const Texture& texture, Fit fit) {
        if (fit != Fit::stretch) {
            out_.add_size(side("X Scale") * (fit == Fit::natural ? texture.width / texture.first_width : 1),
                          texture.height / texture.width);
            return;
        }
        out_.add_varying("size_between", side("X Scale"), {{"side", json::string("width")}});
        out_.add_varying("size_between", side("Y Scale"), {{"side", json::string("height")}});
    }

    const GdxEmitter& in_;
    Job& job_;
    LayerWriter out_;
    const GdxSection& options_ = in_["Options"];
    bool loops_ = options_.flag("continuous");
    bool moves_ = in_["Velocity"].is_active();
    bool turns_ = in_["Angle"].has_timeline();
    Span delay_ = in_["Delay"].low();
    Span duration_ = in_["Duration"].low();
    std::size_t shape_ = in_["Spawn Shape"].choice("shape", {"point", "line", "square", "ellipse"});
    Varying life_ = over_cycle("Life") * millisecond;
    Varying width_ = over_cycle("Spawn Width");
    Varying height_ = over_cycle("Spawn Height");
};

} // namespace

json::Value read_libgdx(std::string_view text, Job& job) {
    json::Value layers = json::list();
    std::set<std::string> names;
    for (const GdxEmitter& emitter : split_emitters(text, job)) {
        if (job.has_failed()) break;
        std::string name{emitter.name};
        for (int copy = 2; !name.empty() && !names.insert(name).second; ++copy)
            name = std::string{emitter.name} + ' ' + std::to_string(copy);
        layers.items.push_back(GdxReader{emitter, job}.layer(name));
    }
    return layers;
}

} // namespace wick::detail::importing
