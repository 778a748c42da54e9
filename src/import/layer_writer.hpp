#pragma once

// Writes one layer as a person would: with the plainest modules that say it, short numbers, and degrees.

#include "job.hpp"
#include "values.hpp"

namespace wick::detail::importing {

/// How particles set out, in degrees from +x toward +y.
struct Departure {
    Varying speed{};
    Span angle{};
    bool from_normal = false;   ///< The angle counts from the normal of the last shape.
    bool keeps_heading = false; ///< The angle must be known later, even at a speed of 0.
};

/// How particles choose and play their atlas cells.
struct Clips {
    std::vector<int> frames{};
    int count = 1;
    bool in_turn = false;
    double per_second = 0;
    bool loop = false;
};

class LayerWriter {
public:
    using Members = std::vector<std::pair<std::string_view, json::Value>>;
    using Format = json::Value (LayerWriter::*)(double);

    LayerWriter(Job& job, std::size_t line) : job_{job}, line_{line} {}

    // A value that is past what wick's fields take is cut, with a warning.
    json::Value number(double value);
    json::Value degrees(double value);
    json::Value range(Span span, Format format = &LayerWriter::number);
    json::Value vector(double x, double y);
    json::Value color(const Channels& rgb, double alpha = 1);
    json::Value curve(const Keys& keys);

    /// `value`, unless it is `usual`. A member that is left out so is not written.
    json::Value unless(Span span, Span usual, Format format = &LayerWriter::number);
    static json::Value flag(bool is_set) { return is_set ? json::boolean(true) : json::Value{}; }
    static json::Value count_unless(std::int64_t count, std::int64_t usual) {
        return count != usual ? json::whole(count) : json::Value{};
    }

    void add(std::string_view module, json::Value main_field);
    void add_fields(std::string_view module, const Members& fields);
    /// With the fields of a `RandomCurve` first.
    void add_varying(std::string_view module, const Varying& value, const Members& others = {},
                     Format format = &LayerWriter::number);

    /// Each axis is drawn on its own.
    void add_offset(Span x, Span y);
    void add_departure(const Departure& departure);
    void add_size(const Varying& width, double aspect);
    void add_tint(const Keys& gradient);
    void add_alpha(const Varying& alpha);
    void add_rotation(const Varying& angle);
    void add_clips(const Clips& clips);

    struct Settings {
        std::string name{};
        double capacity = 1;
        double most_wanted = 0; ///< No more than so many would be alive without that limit.
        bool is_local = false;
        std::string_view blend = "alpha";
        Members material{};
    };

    json::Value finish(const Settings& settings, const Texture& texture);

private:
    json::Value keys(const Keys& given, bool is_gradient);
    void add_fan(const Departure& departure, Span speed);

    Job& job_;
    std::size_t line_;
    json::Value modules_ = json::list();
    bool has_cut_ = false;
};

} // namespace wick::detail::importing
