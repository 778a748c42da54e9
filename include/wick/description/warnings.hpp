#pragma once

// Finds what plays as written, but was probably not meant.

#include "../core/typed_fields.hpp"
#include "../modules/steering.hpp"
#include "../modules/variety.hpp"
#include "demand.hpp"
#include "place.hpp"

#include "../hide_macros.hpp"

namespace wick::detail {

/// Reads a sound description as a colleague would. Mistaken units are told from the unit and type of each
/// field, so a game's own modules are covered too.
class Reviewer final : public TypedFields<Reviewer> {
public:
    /// Adds to `warnings`. `order` has the layers with parents before their children.
    static void review(EffectDescription& description, std::span<const std::size_t> order,
                       std::vector<Warning>& warnings) {
        const Place effect{&description};
        const std::vector<double> peaks = Demand::of(description, order);
        for (std::size_t i = 0; i < description.layers.size(); ++i) {
            LayerDescription& layer = description.layers[i];
            if (!layer.settings.drop_on_purpose)
                Reviewer{effect.layer(i), warnings}.review_capacity(layer.settings.capacity, peaks[i]);
            Reviewer{effect.layer(i), warnings}.review_material(layer.material);
            for (std::size_t k = 0; k < layer.modules.size(); ++k)
                if (layer.modules[k].enabled)
                    Reviewer{effect.module(i, k), warnings}.review_module(layer.modules[k], layer);
        }
    }

    template <class T>
    void visit(const T& /*value*/, const Field& /*field*/) {}
    void visit(float value, const Field& field) { review_angle(value, field); }
    void visit(Range value, const Field& field) { review_angle(larger(value.min, value.max), field); }
    void visit(Vec3 value, const Field& field) {
        review_angle(larger(value.x, larger(value.y, value.z)), field);
    }

    void visit(const Curve& curve, const Field& field) {
        float largest_key = 0;
        for (const Curve::Key& key : curve.keys()) largest_key = larger(largest_key, key.value);
        review_angle(largest_key, field);
    }

    void visit(const glm::vec4& color, const Field& field) {
        if (is_in_bytes(color)) warn_of_bytes(color, field, " is ");
    }

    void visit(const Gradient& gradient, const Field& field) {
        for (const Gradient::Key& key : gradient.keys())
            if (is_in_bytes(key.value)) {
                warn_of_bytes(key.value, field, " has the colour ");
                return;
            }
    }

private:
    /// Nobody reads more, and a hostile file could have hundreds of thousands.
    static constexpr std::size_t most_warnings = 500;
    /// A full turn, rounded up as people do. Beyond it, a round number is far likelier to be in degrees.
    static constexpr float largest_likely_angle = 7;
    /// Seven turns a second, which at 60 frames a second is a blur.
    static constexpr float largest_likely_turn_rate = 44;
    /// Light that blooms is a few times white, not dozens.
    static constexpr float brightest_likely_channel = 16;

    Reviewer(Place place, std::vector<Warning>& warnings) : place_{std::move(place)}, warnings_{warnings} {}

    static float larger(float a, float b) { return std::abs(a) > std::abs(b) ? a : b; }
    static bool is_whole(float value) { return value == std::floor(value); }

    void warn(std::string_view field, const std::string& complaint) {
        if (warnings_.size() < most_warnings) warnings_.push_back(place_.report(field, complaint));
    }

    void review_capacity(std::size_t capacity, double peak) {
        if (!Demand::exceeds(peak, capacity)) return;
        const std::string need = peak > static_cast<double>(max_capacity)
                                     ? "more particles than any capacity holds"
                                     : "about " + std::to_string(std::lround(peak)) + " particles or more";
        warn("capacity", " is " + std::to_string(capacity) + ", but the layer will need room for " + need +
                             "; births that find no room are dropped");
    }

    void review_material(const Material& material) {
        if (material.repeats() && material.atlas.rows > 1)
            warn("material", " repeats its texture along the ribbon, which runs into the atlas's other rows; "
                             "put the frames in one row");
    }

    void review_module(ModuleDescription& module, const LayerDescription& layer) {
        module.describe(*this);
        review_combination(module, layer);
        if (module.as<Homing>() != nullptr && layer.settings.events.capacity == 0 &&
            layer.settings.sub_emitters.empty() && module.as<Homing>()->tag != 0)
            warn("tag", R"( is for events, but the layer keeps none; give it "events" with a "capacity")");
        if (const auto* rate = module.as<Rate>();
            rate != nullptr && rate->curve.keys().size() > 1 && rate->duration >= forever)
            warn(
                "curve",
                R"( has no "duration" to run over, so the rate keeps its first value; give the rate a duration)");
        if (const auto* burst = module.as<Burst>();
            burst != nullptr && burst->times > 1 && burst->interval == 0)
            warn("times",
                 " is " + std::to_string(burst->times) +
                     R"(, but with no "interval" there is only one burst; give the burst an interval)");
    }

    template <class Other>
    static bool comes_after(const ModuleDescription& module, const LayerDescription& layer) {
        return std::any_of(layer.modules.data(), &module, [](const ModuleDescription& earlier) {
            return earlier.enabled && earlier.as<Other>() != nullptr;
        });
    }

    void review_combination(const ModuleDescription& module, const LayerDescription& layer) {
        if (module.as<OverCycle>() != nullptr && !comes_after<Timeline>(module, layer))
            warn("", R"( has no "timeline" before it, so it keeps its first value)");
        if (module.as<SpeedOverLife>() != nullptr && comes_after<FollowPath>(module, layer))
            warn("", R"( comes after "follow_path", which does not see it; put it before)");
        if (module.as<SpeedOverLife>() != nullptr && comes_after<SpeedOverLife>(module, layer))
            warn("", " is the second in its layer, and takes the place of the first");
        if (const auto* list = module.as<FrameList>();
            list != nullptr && list->frames.size() % static_cast<std::size_t>(list->clips) != 0)
            warn("clips", " is " + std::to_string(list->clips) + ", which does not divide the " +
                              std::to_string(list->frames.size()) + " frames evenly");
    }

    /// Halves count as round, for 22.5.
    void review_angle(float value, const Field& field) {
        const float likely = field.unit == "rad" ? largest_likely_angle : largest_likely_turn_rate;
        if (!is_angle(field) || std::abs(value) <= likely || std::abs(value) >= forever ||
            !is_whole(2 * value))
            return;
        warn(field.name, " has " + to_text(value) + ", which is read as " + std::string{field.unit} +
                             "; for degrees, write \"" + to_text(value) + "deg\"");
    }

    static bool is_in_bytes(const glm::vec4& c) {
        const float brightest = most(most(c.x, c.y), c.z);
        const auto is_byte = [](float channel) { return is_whole(channel) && channel <= 255; };
        return (brightest > brightest_likely_channel && is_byte(c.x) && is_byte(c.y) && is_byte(c.z)) ||
               (c.w > brightest_likely_channel && is_byte(c.w));
    }

    void warn_of_bytes(const glm::vec4& color, const Field& field, const char* verb) {
        const bool has_byte_channels = is_in_bytes({color.x, color.y, color.z, 1});
        std::string written;
        std::string hex = "#";
        for (int i = 0; i < (color.w == 1 ? 3 : 4); ++i) {
            const bool is_byte = i < 3 ? has_byte_channels : color.w > 1;
            written.append(i == 0 ? "[" : ", ").append(to_text(color[i]));
            hex += hex_byte(round_to_byte(is_byte ? color[i] : 255 * color[i]));
        }
        warn(field.name, verb + written +
                             "], but a channel is full at 1; for channels from 0 to 255, write \"" + hex +
                             '"');
    }

    Place place_;
    std::vector<Warning>& warnings_;
};

} // namespace wick::detail

#include "../restore_macros.hpp"
