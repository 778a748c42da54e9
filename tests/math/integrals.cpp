// Long curves, and the integrals of curves, against sums of many small steps.

#include "../support/catch.hpp"

#include <wick/math/integrals.hpp>

#include <cmath>
#include <vector>

TEST_CASE("A curve and a gradient pass through all of 64 keys") {
    std::vector<wick::Curve::Key> values;
    std::vector<wick::Gradient::Key> colors;
    for (int i = 0; i < 64; ++i) {
        values.push_back({static_cast<float>(i) / 64, static_cast<float>(i * i % 7)});
        colors.push_back({values.back().t, {0, values.back().value, 0, 1}});
    }
    const wick::Curve curve{values};
    const wick::Gradient gradient{colors, wick::Ease::in_quad};
    for (std::size_t i = 1; i < values.size(); ++i) {
        const float rise = values[i].value - values[i - 1].value;
        CHECK(curve(values[i].t - 1.0f / 128) == values[i].value - rise / 2);
        CHECK(gradient(values[i].t - 1.0f / 128).g == values[i - 1].value + rise / 4);
    }
}

TEST_CASE("The integrals of a curve are those of its values, with every easing") {
    for (std::size_t ease = 0; ease < wick::detail::easings.size(); ++ease) {
        const wick::Curve curve{{{0.125f, 2}, {0.5f, -1}, {0.5f, 3}, {0.875f, 0.5f}},
                                static_cast<wick::Ease>(ease)};
        constexpr int steps = 1024;
        double first = 0;
        double second = 0;
        for (int i = 1; i <= steps; ++i) {
            const double gain = static_cast<double>(curve((static_cast<float>(i) - 0.5f) / steps)) / steps;
            second += (first + gain / 2) / steps;
            first += gain;
            if (i % 48 != 0) continue;
            const float t = static_cast<float>(i) / steps;
            const wick::detail::Integrals found = wick::detail::integrate(curve, t);
            CAPTURE(ease, t);
            CHECK(std::abs(wick::detail::lane(found.value, 0) - curve(t)) < 1e-5f);
            CHECK(std::abs(wick::detail::lane(found.first, 0) - first) < 1e-5);
            CHECK(std::abs(wick::detail::lane(found.second, 0) - second) < 1e-5);
        }
    }
}
