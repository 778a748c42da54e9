#include "layer_writer.hpp"

#include <cmath>
#include <numbers>

namespace wick::detail::importing {
namespace {

constexpr double largest_value = 1e6;
constexpr double largest_share = 1000;
constexpr double most_particles = 1 << 18;

/// To five digits, and to no more than six decimals.
float shortened(double value) {
    if (std::abs(value) < 1e-6) return 0;
    const double scale = std::pow(10.0, std::min(4 - std::floor(std::log10(std::abs(value))), 6.0));
    return static_cast<float>(std::round(value * scale) / scale);
}

json::Value object_of(const LayerWriter::Members& members, json::Value out = json::object()) {
    for (const auto& [key, value] : members)
        if (value.kind != json::Kind::null) out.add(key, value);
    return out;
}

bool is_ramp(const Keys& keys) {
    return keys.size() == 2 && keys[0].t == 0 && keys[0].value[0] == 0 && keys[1].t == 1 &&
           keys[1].value[0] == 1;
}

bool is_one(const Keys& keys) { return is_constant(keys) && keys[0].value[0] == 1; }

bool is_in_order(const std::vector<int>& frames) {
    for (std::size_t i = 0; i < frames.size(); ++i)
        if (frames[i] != static_cast<int>(i)) return false;
    return true;
}

} // namespace

json::Value LayerWriter::number(double value) {
    if (!(std::abs(value) <= largest_value) && !std::exchange(has_cut_, true))
        job_.warn(line_, "a value of more than a million is cut to that");
    return json::number(shortened(limit(value, -largest_value, largest_value)));
}

json::Value LayerWriter::degrees(double value) {
    const json::Value digits = number(value);
    return digits.text == "0" ? digits : json::string(digits.text + "deg");
}

json::Value LayerWriter::range(Span span, Format format) {
    const json::Value low = (this->*format)(span.low);
    const json::Value high = (this->*format)(span.high);
    return low.text == high.text ? low : json::list({low, high});
}

json::Value LayerWriter::unless(Span span, Span usual, Format format) {
    return span != usual ? range(span, format) : json::Value{};
}

json::Value LayerWriter::vector(double x, double y) { return json::list({number(x), number(y)}); }

json::Value LayerWriter::color(const Channels& rgb, double alpha) {
    json::Value numbers = json::list();
    std::string hex = "#";
    bool has_bytes = true;
    for (const double given : {rgb[0], rgb[1], rgb[2], alpha}) {
        const double channel = std::max(given, 0.0);
        if (numbers.items.size() == 3 && channel == 1) break;
        const double byte = std::round(std::min(channel, 1.0) * 255);
        has_bytes = has_bytes && std::abs(byte - channel * 255) < 0.02;
        hex += hex_byte(static_cast<unsigned>(byte));
        numbers.items.push_back(number(std::round(channel * 1e4) / 1e4));
    }
    return has_bytes ? json::string(hex) : numbers;
}

json::Value LayerWriter::keys(const Keys& given, bool is_gradient) {
    constexpr double rounding = 1e-6;
    Keys kept = simplified(given, rounding, Curve::max_keys + 1);
    if (kept.size() > Curve::max_keys) {
        job_.warn(line_, "a curve of " + std::to_string(given.size()) + " keys is followed with " +
                             std::to_string(Curve::max_keys));
        kept = simplified(given, rounding, Curve::max_keys);
    }
    if (const Span all = extent_of(kept); !is_gradient && std::max(-all.low, all.high) > largest_share)
        job_.warn(line_, "a curve that passes 1000 is cut to that");
    const auto value_of = [&](const Key& key) {
        return is_gradient ? color(key.value) : number(limit(key.value[0], -largest_share, largest_share));
    };
    if (kept.size() == 1) return value_of(kept[0]);

    bool is_even = true;
    for (std::size_t i = 0; i < kept.size(); ++i)
        is_even = is_even && std::abs(kept[i].t * static_cast<double>(kept.size() - 1) -
                                      static_cast<double>(i)) < rounding;
    json::Value out = json::list();
    for (const Key& key : kept)
        out.items.push_back(is_even ? value_of(key)
                                    : json::list({number(limit(key.t, 0.0, 1.0)), value_of(key)}));
    return out;
}

json::Value LayerWriter::curve(const Keys& keys) { return this->keys(keys, false); }

void LayerWriter::add(std::string_view module, json::Value main_field) {
    modules_.items.push_back(json::object().add(module, std::move(main_field)));
}

void LayerWriter::add_fields(std::string_view module, const Members& fields) {
    add(module, object_of(fields));
}

void LayerWriter::add_varying(std::string_view module, const Varying& value, const Members& others,
                              Format format) {
    add(module,
        object_of(others, object_of({{"from", unless(value.from, 0, format)},
                                     {"to", range(value.to, format)},
                                     {"curve", is_ramp(value.curve) ? json::Value{} : curve(value.curve)},
                                     {"relative", flag(value.relative)}})));
}

void LayerWriter::add_offset(Span x, Span y) {
    const bool is_centred = x.middle() == 0 && y.middle() == 0;
    const json::Value center = is_centred ? json::Value{} : vector(x.middle(), y.middle());
    if (!x.is_fixed() || !y.is_fixed())
        add_fields("box", {{"size", vector(x.width(), y.width())}, {"center", center}});
    else if (!is_centred)
        add("point", center);
}

void LayerWriter::add_fan(const Departure& departure, Span speed) {
    constexpr double longest_arc = 3600;
    const double width = departure.angle.width();
    const double turns = width / 360;
    // A fan of a turn and a half covers one side twice.
    const bool is_uneven = turns > 1 && std::abs(turns - std::round(turns)) > 0.01 && width < longest_arc;
    if (is_uneven && !departure.from_normal) {
        const double start = std::fmod(departure.angle.low, 360);
        add_fields("circle",
                   {{"radius", number(0)}, {"arc", range({start, start + width}, &LayerWriter::degrees)}});
        add("normal_velocity", range(speed));
        return;
    }
    if (is_uneven) job_.warn(line_, "angles that cover more than a turn are taken to cover it evenly");
    const double middle =
        (departure.angle.middle() + (departure.from_normal ? 90 : 0)) * std::numbers::pi / 180;
    const json::Value direction = vector(std::cos(middle), std::sin(middle));
    add_fields("velocity_2d",
               {{"direction", turns >= 1 || json::flat(direction) == "[0, 1]" ? json::Value{} : direction},
                {"speed", range(speed)},
                {"spread", unless(std::min(width / 2, 180.0), 0, &LayerWriter::degrees)},
                {"from_normal", flag(departure.from_normal && (turns < 1))}});
}

void LayerWriter::add_departure(const Departure& departure) {
    const std::optional<Varying::Product> product = departure.speed.as_product();
    const bool points_the_way = product && product->factor.low >= 0 && product->factor.high > 0;
    if (!product || (departure.keeps_heading && !points_the_way)) {
        add_fan(departure, 1);
        add_varying("speed_over_life", departure.speed);
    } else if (product->factor != Span{}) {
        add_fan(departure, product->factor);
        if (!is_one(product->curve)) add_fields("speed_over_life", {{"curve", curve(product->curve)}});
    }
}

void LayerWriter::add_size(const Varying& width, double aspect) {
    const std::optional<Varying::Product> product = width.as_product();
    const bool is_plain = product && product->factor.low >= 0 && extent_of(product->curve).low >= 0;
    const json::Value shape = unless(std::min(aspect, largest_share), 1);
    if (shape.kind != json::Kind::null)
        add_fields("size", {{"size", is_plain ? range(product->factor) : json::Value{}}, {"aspect", shape}});
    else if (is_plain)
        add("size", range(product->factor));
    if (!is_plain)
        add_varying("size_between", width);
    else if (!is_one(product->curve))
        add("size_over_life", curve(product->curve));
}

void LayerWriter::add_tint(const Keys& gradient) {
    if (!is_constant(gradient))
        add("color_over_life", keys(gradient, true));
    else if (gradient[0].value != Channels{1, 1, 1})
        add("color", color(gradient[0].value));
}

void LayerWriter::add_alpha(const Varying& alpha) {
    const std::optional<Varying::Product> product = alpha.as_product();
    if (product && product->factor.is_fixed()) {
        Keys values = product->curve;
        for (Key& key : values) key.value[0] = std::max(key.value[0] * product->factor.low, 0.0);
        if (!is_one(values)) add("alpha_over_life", curve(values));
        return;
    }
    add_fields("color_between", {{"from", color({1, 1, 1}, alpha.from.middle())},
                                 {"to", color({1, 1, 1}, alpha.to.middle())},
                                 {"from_variation", color({}, alpha.from.width() / 2)},
                                 {"to_variation", color({}, alpha.to.width() / 2)},
                                 {"curve", curve(alpha.curve)}});
}

void LayerWriter::add_rotation(const Varying& angle) {
    const std::optional<Span> fixed = angle.as_span();
    if (!fixed)
        add_varying("rotation_over_life", angle, {}, &LayerWriter::degrees);
    else if (*fixed != Span{})
        add_fields("spin", {{"angle", range(*fixed, &LayerWriter::degrees)}});
}

void LayerWriter::add_clips(const Clips& clips) {
    const auto size = static_cast<std::int64_t>(clips.frames.size());
    if (std::all_of(clips.frames.begin(), clips.frames.end(), [](int frame) { return frame == 0; })) return;
    const json::Value per_second = unless(clips.per_second, 0);
    if (is_in_order(clips.frames) && clips.count == size && !clips.in_turn) {
        add_fields("frame", {{"count", json::whole(size)}});
    } else if (is_in_order(clips.frames) && clips.count == 1) {
        add_fields("flipbook",
                   {{"count", json::whole(size)}, {"per_second", per_second}, {"loop", flag(clips.loop)}});
    } else {
        json::Value frames = json::list();
        for (const int frame : clips.frames) frames.items.push_back(json::whole(frame));
        add_fields("frame_list", {{"frames", frames},
                                  {"per_second", per_second},
                                  {"loop", flag(clips.loop)},
                                  {"clips", count_unless(clips.count, 1)},
                                  {"in_turn", flag(clips.in_turn)}});
    }
}

json::Value LayerWriter::finish(const Settings& settings, const Texture& texture) {
    // Files often give a vast limit to mean none, and a pool takes the memory for all of it.
    constexpr double plenty = 4096;
    double capacity =
        std::max(std::min(settings.capacity, std::max(std::ceil(2 * settings.most_wanted), plenty)), 1.0);
    if (capacity > most_particles && settings.most_wanted > most_particles)
        job_.warn(line_, "the most particles at once are cut to " +
                             json::whole(static_cast<std::int64_t>(most_particles)).text);
    capacity = std::floor(std::min(capacity, most_particles));

    json::Value material =
        object_of({{"blend", settings.blend != "alpha" ? json::string(settings.blend) : json::Value{}},
                   {"align", settings.is_local ? json::string("emitter") : json::Value{}}},
                  texture.material);
    material = object_of(settings.material, std::move(material));
    return object_of({{"name", settings.name.empty() ? json::Value{} : json::string(settings.name)},
                      {"capacity", json::whole(static_cast<std::int64_t>(capacity))},
                      {"drop_on_purpose", flag(settings.most_wanted > capacity)},
                      {"space", settings.is_local ? json::string("local") : json::Value{}},
                      {"material", material.items.empty() ? json::Value{} : material},
                      {"modules", modules_}});
}

} // namespace wick::detail::importing
