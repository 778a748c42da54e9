#include "../support/catch.hpp"

#include <wick/math/vectors.hpp>

#include <algorithm>
#include <limits>
#include <vector>

namespace wick {
namespace {

using detail::lane;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr std::array<float, 13> awkward_floats{
    0,           -0.0f,  1,        -1.5f,  0.1f,   3,
    -7.25f,      1e-40f, 16777216, -3e38f, 1.5e9f, std::numeric_limits<float>::infinity(),
    not_a_number};
constexpr std::array<std::uint32_t, 9> awkward_words{0,          1,          2,          255,       0x10001,
                                                     0x7fffffff, 0x80000000, 0x9e3779b9, 0xffffffff};

/// The values from `first` on, around and around.
template <class Lanes, class T, std::size_t Count>
Lanes lanes_from(const std::array<T, Count>& values, std::size_t first) {
    std::array<T, lane_count> chosen{};
    for (std::size_t i = 0; i < lane_count; ++i) chosen[i] = values[(first + i) % Count];
    return Lanes::load(chosen.data());
}

/// Calls `check` with every pair of the values in every lane.
template <class Lanes, class T, std::size_t Count, class Check>
void for_each_pair(const std::array<T, Count>& values, Check check) {
    for (std::size_t j = 0; j < Count * Count; ++j)
        for (std::size_t i = 0; i < lane_count; ++i)
            check(lanes_from<Lanes>(values, j % Count), lanes_from<Lanes>(values, j / Count), i,
                  values[(j % Count + i) % Count], values[(j / Count + i) % Count]);
}

bool same_float(float a, float b) {
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

bool is_set(Mask mask, std::size_t i) { return (detail::lane_bits(mask) >> i & 1U) != 0; }

Mask mask_of(unsigned bits) {
    Uints flags{0};
    for (std::size_t i = 0; i < lane_count; ++i) detail::set_lane(flags, i, bits >> i & 1U);
    return flags == Uints{1};
}

} // namespace

TEST_CASE("float lanes give the bits of scalar arithmetic") {
    for_each_pair<Floats>(awkward_floats, [](Floats a, Floats b, std::size_t i, float x, float y) {
        CAPTURE(x, y, i);
        CHECK(same_float(lane(a + b, i), x + y));
        CHECK(same_float(lane(a - b, i), x - y));
        CHECK(same_float(lane(a * b, i), x * y));
        CHECK(same_float(lane(a / b, i), x / y));
        CHECK(same_float(lane(-a, i), -x));
        CHECK(same_float(lane(abs(a), i), std::abs(x)));
        CHECK(same_float(lane(sqrt(a), i), std::sqrt(x)));
        CHECK(is_set(detail::is_broken(a), i) == !std::isfinite(x));
        if (!(std::abs(x) <= 2e9f)) return;
        CHECK(lane(floor(a), i) == std::floor(x));
        CHECK(lane(to_floats(truncate(a)), i) == std::trunc(x));
        CHECK(lane(to_floats(detail::nearest_whole(a)), i) == std::nearbyint(x));
    });
}

TEST_CASE("a half goes to the even whole number") {
    const auto nearest = [](float x) { return lane(to_floats(detail::nearest_whole(Floats{x})), 0); };
    CHECK(nearest(0.5f) == 0);
    CHECK(nearest(1.5f) == 2);
    CHECK(nearest(2.5f) == 2);
    CHECK(nearest(-3.5f) == -4);
}

TEST_CASE("a spread number loads into every lane") {
    const Floats loaded = detail::load_spread(detail::Spread{-7.25f, -7.25f, -7.25f, -7.25f});
    for (std::size_t i = 0; i < lane_count; ++i) CHECK(lane(loaded, i) == -7.25f);
}

TEST_CASE("lanes compare as scalars do, and a NaN makes minimum and maximum give their second argument") {
    for_each_pair<Floats>(awkward_floats, [](Floats a, Floats b, std::size_t i, float x, float y) {
        CAPTURE(x, y, i);
        CHECK(is_set(a < b, i) == (x < y));
        CHECK(is_set(a <= b, i) == (x <= y));
        CHECK(is_set(a > b, i) == (x > y));
        CHECK(is_set(a >= b, i) == (x >= y));
        CHECK(is_set(a == b, i) == (x == y));
        CHECK(same_float(lane(minimum(a, b), i), x < y ? x : y));
        CHECK(same_float(lane(maximum(a, b), i), x > y ? x : y));
        CHECK(lane(clamp(a, -1.0f, 2.0f), i) == (std::isnan(x) ? -1 : std::clamp(x, -1.0f, 2.0f)));
    });
}

TEST_CASE("integer lanes wrap and shift as unsigned words do") {
    for_each_pair<Uints>(awkward_words,
                         [](Uints a, Uints b, std::size_t i, std::uint32_t x, std::uint32_t y) {
                             CAPTURE(x, y, i);
                             CHECK(lane(a + b, i) == x + y);
                             CHECK(lane(a - b, i) == x - y);
                             CHECK(lane(a * b, i) == x * y);
                             CHECK(lane(a & b, i) == (x & y));
                             CHECK(lane(a | b, i) == (x | y));
                             CHECK(lane(a ^ b, i) == (x ^ y));
                             CHECK(lane(a << 7, i) == x << 7);
                             CHECK(lane(a >> 7, i) == x >> 7);
                             CHECK(is_set(a == b, i) == (x == y));
                             CHECK(lane(to_floats(a), i) == static_cast<float>(static_cast<std::int32_t>(x)));
                         });
}

TEST_CASE("a product is rounded before it is added to") {
    // The square is 1 + 2^-11 + 2^-24, whose last term only a fused operation keeps.
    const volatile float hidden = 1 + 0x1p-12f;
    const float x = hidden;
    CHECK(lane(Floats{x} * x - 1.0f, 0) == 0x1p-11f);
    CHECK(detail::mul(x, x) - 1 == 0x1p-11f);
}

TEST_CASE("masks combine, count and select lane by lane") {
    const unsigned other = 0xa6U & detail::all_lanes;
    for (unsigned bits = 0; bits <= detail::all_lanes; ++bits) {
        const Mask mask = mask_of(bits);
        CHECK(detail::lane_bits(mask & mask_of(other)) == (bits & other));
        CHECK(detail::lane_bits(mask | mask_of(other)) == (bits | other));
        CHECK(detail::lane_bits(~mask) == (bits ^ detail::all_lanes));
        CHECK(any(mask) == (bits != 0));
        CHECK(all(mask) == (bits == detail::all_lanes));
        CHECK(detail::count_lanes(bits) == static_cast<std::size_t>(std::popcount(bits)));
        unsigned visited = 0;
        detail::for_each_lane(mask, [&](std::size_t i) { visited += 1U << i; });
        CHECK(visited == bits);
        for (std::size_t i = 0; i < lane_count; ++i) {
            CHECK(lane(select(mask, 2.0f, 3.0f), i) == ((bits >> i & 1U) != 0 ? 2.0f : 3.0f));
            CHECK(same_float(lane(detail::keep(mask, not_a_number), i),
                             (bits >> i & 1U) != 0 ? not_a_number : 0));
        }
    }
}

TEST_CASE("a packer stores the chosen lanes in order, and stays within one batch") {
    for (unsigned bits = 0; bits <= detail::all_lanes; ++bits) {
        std::array<std::uint32_t, lane_count + 2> out{};
        detail::Packer{bits}.store(detail::lane_index() + 0x7f800001U, &out[1]);
        std::size_t next = 1;
        for (std::uint32_t i = 0; i < lane_count; ++i)
            if ((bits >> i & 1U) != 0) CHECK(out[next++] == 0x7f800001U + i);
        CHECK(out.front() == 0);
        CHECK(out.back() == 0);
    }
}

TEST_CASE("channels pack into bytes, with negatives as 0") {
    constexpr std::array<std::int32_t, 9> channels{0, 1, 127, 128, 255, -1, -300, -70000, -2147483647 - 1};
    const auto from = [&](std::size_t first) { return lanes_from<Uints>(channels, first); };
    for (std::size_t j = 0; j < channels.size(); ++j)
        for (std::size_t i = 0; i < lane_count; ++i) {
            const std::uint32_t word =
                lane(detail::pack_bytes(from(j), from(j + 1), from(j + 2), from(j + 3)), i);
            for (std::size_t k = 0; k < 4; ++k)
                CHECK(static_cast<std::int32_t>(word >> 8 * k & 255U) ==
                      std::max(channels[(j + i + k) % channels.size()], 0));
        }
}

TEST_CASE("a channel becomes the nearest byte, ties going to the even one") {
    const auto byte = [](float value) {
        const Uints channel = detail::to_channel(value, 2.0f);
        return lane(detail::pack_bytes(channel, 0U, 0U, 0U), 0);
    };
    for (const auto& [value, expected] : {std::pair{0.25f, 0U},
                                          {0.75f, 2U},
                                          {1.25f, 2U},
                                          {63.8f, 128U},
                                          {1e30f, 255U},
                                          {-1e30f, 0U},
                                          {NAN, 0U}})
        CHECK(byte(value) == expected);
}

TEST_CASE("records are stored in lane order, so a later lane overwrites an earlier one") {
    for (const auto& offsets :
         {std::array<std::size_t, 8>{0, 32, 64, 96, 128, 160, 192, 224}, {0, 0, 32, 32, 32, 64, 96, 96}}) {
        std::vector<float> out(64);
        std::vector<float> expected(64);
        const Floats index = to_floats(detail::lane_index());
        std::array<Floats, 8> words{};
        for (std::size_t k = 0; k < 8; ++k) words[k] = index + static_cast<float>(10 * k + 10);
        std::array<std::size_t, lane_count> used{};
        std::copy_n(offsets.begin(), lane_count, used.begin());
        detail::store_records(words, reinterpret_cast<std::byte*>(out.data()), used);
        for (std::size_t i = 0; i < lane_count; ++i)
            for (std::size_t k = 0; k < 8; ++k)
                expected[offsets[i] / 4 + k] = static_cast<float>(i + 10 * k + 10);
        CHECK(out == expected);
    }
}

TEST_CASE("vectors in lanes have the usual products, and a zero one normalizes to zero") {
    const Vec3s a{Vec3{2, 3, 6}};
    const Vec3s b{Vec3{-1, 5, 4}};
    CHECK(lane(dot(a, b), lane_count - 1) == 37);
    CHECK(lane(length(a), 0) == 7);
    CHECK(lane(cross(a, b), 0) == Vec3{-18, -14, 13});
    CHECK(lane(normalize(a).z, 0) == Approx(6.0 / 7));
    CHECK(lane(normalize(a - a), 0) == Vec3{});
}

} // namespace wick
