// What the settings of a pixi emitter mean. A particle's rotation at birth is also the way that it goes.

#include "formula.hpp"
#include "layer_writer.hpp"
#include "pixi_file.hpp"

#include <cmath>

namespace wick::detail::importing {
namespace {

/// With its curve at most 1, so that the factor is the size or the speed.
Varying as_varying(PixiEmitter::Scaled value) {
    const Span all = extent_of(value.curve);
    const double peak = -all.low > all.high ? all.low : all.high;
    for (Key& key : value.curve) key.value[0] = peak != 0 ? key.value[0] / peak : 1;
    return {0, value.factor * peak, value.curve};
}

class PixiReader {
public:
    PixiReader(const PixiEmitter& emitter, Job& job) : in_{emitter}, job_{job}, out_{job, 0} {}

    json::Value layer() {
        const double most_wanted = add_emission();
        add_place();
        add_motion();

        TextureRequest request{.line = in_.clips_line};
        for (const PixiEmitter::Clip& clip : in_.clips)
            request.images.insert(request.images.end(), clip.frames.begin(), clip.frames.end());
        const Texture texture = job_.texture(request);
        Varying width = as_varying(in_.scale) * texture.width;
        if (width.extent().low < 0)
            job_.warn(0, "a negative scale does not flip the image, and counts as 0 beside a positive one");
        if (width.extent().high <= 0) width = width * -1;
        out_.add_size(width, texture.height / texture.width);
        out_.add_tint(in_.color);
        out_.add_alpha({0, 1, in_.alpha});
        add_rotation();
        add_clips(texture.frames);
        return out_.finish({.capacity = in_.most,
                            .most_wanted = most_wanted,
                            .blend = in_.blend,
                            .material = {{"newest_behind", LayerWriter::flag(in_.newest_behind)}}},
                           texture);
    }

private:
    static constexpr double most_waves = 1e6;

    /// The engine takes each interval off the time that is left, and then gives a wave if some still is.
    /// Its rounding decides the last.
    [[nodiscard]] std::int64_t count_waves() const {
        std::int64_t waves = 0;
        for (double left = in_.duration - in_.interval; left > 0; left -= in_.interval) ++waves;
        return waves;
    }

    /// Returns a count that the living do not pass.
    double add_emission() {
        const double wave = std::min({in_.wave, std::ceil(in_.most), most_waves});
        double waves = std::floor(std::max(in_.life.high, 0.0) / in_.interval) + 1;
        const bool ends = in_.duration > 0;
        if ((ends && in_.duration / in_.interval > most_waves) || in_.interval < 1 / most_waves) {
            out_.add_fields("rate", {{"per_second", out_.number(wave / in_.interval)},
                                     {"duration", ends ? out_.number(in_.duration) : json::Value{}}});
        } else if (!ends && wave == 1) {
            out_.add("rate", out_.number(1 / in_.interval));
        } else {
            const std::int64_t times = ends ? count_waves() : 0;
            const bool repeats = !ends || times > 1;
            if (ends) waves = std::min(waves, static_cast<double>(times));
            if (waves == 0)
                job_.warn(0, "emitterLifetime is not above the frequency, so no particle is born");
            out_.add_fields("burst", {{"count", json::whole(waves > 0 ? static_cast<std::int64_t>(wave) : 0)},
                                      {"interval", repeats ? out_.number(in_.interval) : json::Value{}},
                                      {"times", LayerWriter::count_unless(repeats ? times : 0, 0)}});
        }
        const json::Value seconds = out_.range({std::max(in_.life.low, 0.0), std::max(in_.life.high, 0.0)});
        if (in_.chance < 1)
            out_.add_fields("lifespan", {{"seconds", seconds}, {"chance", out_.number(in_.chance)}});
        else
            out_.add("lifespan", seconds);
        return waves * wave + 1;
    }

    /// The shape whose normal is the particle's angle comes last.
    void add_place() {
        out_.add_offset(in_.box_x + in_.position.x, in_.box_y + in_.position.y);
        if (!in_.chains.empty()) {
            json::Value strips = json::list();
            for (const auto& chain : in_.chains) {
                json::Value& points = strips.items.emplace_back(json::list());
                for (const auto [x, y] : chain) points.items.push_back(out_.vector(x, y));
            }
            out_.add("on_path", strips.items.size() == 1 ? strips.items[0] : strips);
        }
        if (const auto& ring = in_.ring) {
            const auto [x, y] = ring->center;
            const Span radius{std::abs(ring->radius.low), std::abs(ring->radius.high)};
            out_.add_fields("circle", {{"radius", out_.number(radius.high)},
                                       {"inner_radius", out_.unless(radius.low, 0)},
                                       {"center", x != 0 || y != 0 ? out_.vector(x, y) : json::Value{}},
                                       {"even_radius", LayerWriter::flag(!radius.is_fixed())}});
        }
        if (in_.star) add_star(*in_.star);
    }

    void add_star(const PixiEmitter::Star& star) {
        constexpr double longest_arc = 5000; // Of a circle.
        const double steps = std::min(in_.wave, std::ceil(in_.most));
        const double start = std::fmod(star.start, 360);
        double span = std::remainder(star.spacing, 360) * (steps - 1);
        // A circle takes the ends of a whole turn for one place, and would not give it twice.
        if (std::abs(std::abs(span) - 360) < 0.1) span = std::copysign(360.1, span);
        const bool is_even = star.spacing != 0 && std::abs(span) <= longest_arc && steps <= most_waves;
        if (star.spacing != 0 && !is_even)
            job_.warn(0, "a burst that goes round more than 13 times has its angles at random");
        if (star.distance < 0) job_.warn(0, "a burst's negative distance is taken as positive");
        const json::Value radius = out_.number(std::abs(star.distance));
        out_.add_fields(
            "circle",
            {{"radius", radius},
             {"inner_radius", star.distance != 0 ? radius : json::Value{}},
             {"arc", is_even ? out_.range({start, start + span}, &LayerWriter::degrees) : json::Value{}},
             {"steps", LayerWriter::count_unless(is_even ? static_cast<std::int64_t>(steps) : 0, 0)}});
    }

    [[nodiscard]] bool turns_with_shape() const {
        return in_.star || (in_.ring && in_.ring->turns_particles);
    }

    /// Whether a sprite's rotation must be read from the way that it set out.
    [[nodiscard]] bool keeps_heading() const {
        const bool moves = as_varying(in_.speed).extent() != Span{};
        return !in_.fixed_rotation && !in_.follows_velocity &&
               (turns_with_shape() || (moves && !in_.angle.is_fixed()));
    }

    /// Off a path, the engine keeps only a velocity, so a particle that once stops has lost its direction.
    Keys until_it_stops(const Keys& speeds) {
        if (in_.path || is_constant(speeds)) return speeds;
        Keys kept;
        for (const Key& key : speeds) {
            if (key.value[0] > 0) {
                kept.push_back(key);
                continue;
            }
            const Key last = kept.empty() ? Key{0, {1}} : kept.back();
            kept.push_back(
                {kept.empty() ? 0 : std::lerp(last.t, key.t, last.value[0] / (last.value[0] - key.value[0])),
                 {}});
            if (&key != &speeds.back() || key.value[0] < 0)
                job_.warn(in_.motion_line,
                          "the speed reaches 0, and particles stay where they then are, as they do in pixi");
            break;
        }
        return kept;
    }

    void add_motion() {
        const Varying speed = as_varying({until_it_stops(in_.speed.curve), in_.speed.factor});
        out_.add_departure({speed, in_.angle, turns_with_shape(), keeps_heading() || in_.path});
        if (in_.path) add_path(*in_.path, std::max(speed.extent().high, 0.0) * std::max(in_.life.high, 0.0));
        if (in_.acceleration.x != 0 || in_.acceleration.y != 0)
            out_.add("constant_force", out_.vector(in_.acceleration.x, in_.acceleration.y));
        if (in_.top_speed > 0) out_.add("speed_limit", out_.number(in_.top_speed));
    }

    /// The formula gives y for x, and the speed is that of x.
    void add_path(const std::string& formula, double reach) {
        constexpr int most_segments = 1024;
        constexpr double closeness = 0.5;
        std::string fault;
        if (!evaluate(formula, 0, fault)) {
            job_.warn(in_.motion_line, "the path " + brief(quote(formula)) + " is left out: " + fault);
            return;
        }
        const auto height = [&](double x) {
            const double y = evaluate(formula, x, fault).value_or(0);
            return std::isfinite(y) ? y : 0;
        };
        reach = limit(reach, 1.0, 1e6);
        int segments = 4;
        double spacing = 0;
        for (double error = forever; error > closeness && segments < most_segments;) {
            segments = std::min(segments * 3 / 2, most_segments);
            spacing = std::ceil(reach / segments * 4) / 4;
            error = 0;
            for (int i = 0; i < segments; ++i) {
                constexpr double share = 0.47; // Not a half, which a wave could fall into step with.
                const double x = i * spacing;
                error = std::max(error, std::abs(std::lerp(height(x), height(x + spacing), share) -
                                                 height(x + share * spacing)));
            }
        }
        json::Value points = json::list();
        for (int i = 0; i <= segments; ++i)
            points.items.push_back(out_.vector(i * spacing, std::round(height(i * spacing) * 100) / 100));
        out_.add_fields(
            "follow_path",
            {{"path", points}, {"along_velocity", json::boolean(true)}, {"spacing", out_.number(spacing)}});
        job_.warn(in_.motion_line, "the path " + brief(quote(formula)) + " is followed with " +
                                       std::to_string(segments) + " straight lines");
    }

    void add_rotation() {
        if (in_.follows_velocity || keeps_heading())
            out_.add_fields("rotation_from_heading",
                            {{"at_start", LayerWriter::flag(!in_.follows_velocity)}});
        const Span unfixed = keeps_heading() ? Span{} : in_.angle;
        const Span angle = in_.fixed_rotation ? Span{*in_.fixed_rotation} : unfixed;
        if (in_.follows_velocity || (angle == Span{} && in_.spin == Span{} && in_.spin_acceleration == 0))
            return;
        out_.add_fields("spin",
                        {{"angle", out_.unless(angle, 0, &LayerWriter::degrees)},
                         {"speed", out_.unless(in_.spin, 0, &LayerWriter::degrees)},
                         {"acceleration", out_.unless(in_.spin_acceleration, 0, &LayerWriter::degrees)}});
    }

    /// `cells` has those of all the clips, in order. Each is drawn out to the length of the longest.
    void add_clips(const std::vector<int>& cells) {
        if (in_.clips.empty()) {
            out_.add_clips({cells, static_cast<int>(cells.size()), in_.clips_in_turn});
            return;
        }
        const PixiEmitter::Clip& longest =
            *std::max_element(in_.clips.begin(), in_.clips.end(),
                              [](const auto& a, const auto& b) { return a.frames.size() < b.frames.size(); });
        const std::size_t length = longest.frames.size();
        Clips all{
            {}, static_cast<int>(in_.clips.size()), in_.clips_in_turn, longest.per_second, longest.loop};
        constexpr std::size_t most_cells = 65536;
        if (length * in_.clips.size() > most_cells) {
            job_.fail(in_.clips_line, "the animations, each as long as the longest, have more than " +
                                          std::to_string(most_cells) + " frames");
            return;
        }
        bool is_exact = true;
        std::size_t first = 0;
        for (const PixiEmitter::Clip& clip : in_.clips) {
            const std::size_t own = clip.frames.size();
            const bool holds_its_last = all.per_second > 0 && !all.loop;
            is_exact = is_exact && clip.per_second == all.per_second && clip.loop == all.loop &&
                       (holds_its_last || length % own == 0);
            for (std::size_t i = 0; i < length; ++i) {
                const std::size_t timed = all.loop ? i % own : std::min(i, own - 1);
                all.frames.push_back(cells[first + (all.per_second > 0 ? timed : i * own / length)]);
            }
            first += own;
        }
        if (!is_exact)
            job_.warn(in_.clips_line,
                      "all the animations take the length, frame rate and looping of the longest");
        out_.add_clips(all);
    }

    const PixiEmitter& in_;
    Job& job_;
    LayerWriter out_;
};

} // namespace

json::Value read_pixi(std::string_view text, Job& job) {
    const PixiEmitter emitter = parse_pixi(text, job);
    return json::list({job.has_failed() ? json::Value{} : PixiReader{emitter, job}.layer()});
}

} // namespace wick::detail::importing
