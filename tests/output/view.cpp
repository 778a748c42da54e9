#include "../support/allocations.hpp"
#include "cameras.hpp"

#include <random>

namespace output_test {
namespace {

std::vector<std::uint32_t> frames_of(const std::vector<wick::Billboard>& billboards) {
    std::vector<std::uint32_t> frames;
    frames.reserve(billboards.size());
    for (const wick::Billboard& b : billboards) frames.push_back(b.frame);
    return frames;
}

/// Billboards numbered by their frames, whose depths in the default view are these.
std::vector<wick::Billboard> at_depths(const std::vector<float>& depths) {
    std::vector<wick::Billboard> all;
    all.reserve(depths.size());
    for (const float z : depths) all.push_back({.z = z, .frame = static_cast<std::uint32_t>(all.size())});
    return all;
}

} // namespace

TEST_CASE("A view with reversed depth sorts from far to near once it is told so") {
    const bool is_right_handed = GENERATE(true, false);
    const glm::vec3 eye{0, 0, 10};
    const glm::vec3 up{0, 1, 0};
    const glm::mat4 from_z =
        is_right_handed ? glm::lookAtRH(eye, glm::vec3{0}, up) : glm::lookAtLH(eye, glm::vec3{0}, up);
    const auto flat = [&](float at_0, float at_1) {
        return is_right_handed ? glm::orthoRH_ZO(-5.0f, 5.0f, -5.0f, 5.0f, at_0, at_1)
                               : glm::orthoLH_ZO(-5.0f, 5.0f, -5.0f, 5.0f, at_0, at_1);
    };
    const glm::mat4 deep = is_right_handed ? glm::perspectiveRH_ZO(1.0f, 1.0f, 50.0f, 1.0f)
                                           : glm::perspectiveLH_ZO(1.0f, 1.0f, 50.0f, 1.0f);
    const auto order = [](const wick::View& view) {
        std::vector<wick::Billboard> all = at_depths({1, -2, 3});
        wick::DepthSorter{}.sort(std::span{all}, view);
        CHECK(view.sees({0, 0, 0}, 0));
        return frames_of(all);
    };
    const std::vector<std::uint32_t> far_first{1, 0, 2};
    CHECK(order({from_z, flat(1, 50)}) == far_first);
    CHECK(order({from_z, flat(50, 1), wick::Depth::reversed}) == far_first);
    CHECK(order({from_z, flat(50, 1)}) == std::vector<std::uint32_t>{2, 0, 1});
    CHECK(order({from_z, deep}) == far_first);
    CHECK(order({from_z, deep, wick::Depth::reversed}) == far_first);
}

TEST_CASE("A 2D view sees what overlaps its rectangle") {
    for (const wick::View& view : {y_down(), y_up()}) {
        CHECK(view.sees({400, 300, 1e6f}, 0));
        CHECK(view.sees({400, 300}, -299));
        for (const wick::Vec3 outside : {wick::Vec3{-5, 300}, {805, 300}, {400, -5}, {400, 605}}) {
            const glm::vec3 center = outside;
            CHECK(view.sees(center, 5.1f));
            CHECK_FALSE(view.sees(center, 4.9f));
            CHECK_FALSE(view.sees(center, -1));
            CHECK(view.sees({center - 5.1f, center + 5.1f}));
            CHECK_FALSE(view.sees({center - 4.9f, center + 4.9f}));
        }
    }
    CHECK(wick::View{}.sees({1e9f, -1e9f}, 0));
    CHECK_FALSE(wick::View{}.sees(wick::Bounds{}));
}

TEST_CASE("A 3D view sees the points that its matrices put on the screen") {
    std::mt19937 random{1};
    const auto draw = [&] { return static_cast<float>(random() % 80000) / 1000 - 40; };
    for (const Camera& camera : cameras_at({6, 4.8f, 6.4f})) {
        INFO(camera.name);
        const wick::View view = camera.view();
        CHECK(view.depth({}) == about(10));
        int inside = 0;
        int wrong = 0;
        for (int i = 0; i < 2000; ++i) {
            const glm::vec3 point{draw(), draw(), draw()};
            const float depth = 10 - glm::dot(point, {0.6f, 0.48f, 0.64f});
            if (std::abs(depth) < 1 || (depth < 0 && depth > -50 && !camera.is_perspective)) continue;
            const glm::vec3 p = camera.on_screen(point);
            const bool seen = depth > 0 && depth < 50 && std::abs(p.x) < 1 && std::abs(p.y) < 1;
            inside += seen ? 1 : 0;
            wrong += view.sees(point, 0) == seen && view.sees({point, point}) == seen ? 0 : 1;
        }
        CHECK(inside > 20);
        CHECK(wrong == 0);
    }
}

TEST_CASE("A box around the whole frustum is seen, though none of its corners is") {
    for (const Camera& camera : cameras_at({0, 0, 10}))
        CHECK(camera.view().sees({glm::vec3{-500}, glm::vec3{500}}));
}

TEST_CASE("A view with no far plane sees any distance") {
    const wick::View view{glm::mat4{1}, glm::infinitePerspective(1.0f, 1.0f, 0.1f)};
    CHECK(view.sees({0, 0, -1e9f}, 0));
    CHECK_FALSE(view.sees({0, 0, 1}, 0));
}

TEST_CASE("The depth sort goes from far to near, through zero, and keeps ties in order") {
    std::vector<wick::Billboard> billboards = at_depths({-1, 0.0f, 2, -0.0f, -3, 2, 0.0f, 1e-30f, -1e-30f});
    wick::DepthSorter{}.sort(billboards, {});
    CHECK(frames_of(billboards) == std::vector<std::uint32_t>{2, 5, 7, 1, 3, 6, 8, 0, 4});
}

TEST_CASE("The depth sort agrees with std::stable_sort") {
    const std::size_t count = GENERATE(0U, 1U, 48U, 49U, 50000U);
    const unsigned levels = GENERATE(1U, 7U, 1000000U);
    std::mt19937 random{2};
    std::vector<float> depths(count);
    for (float& z : depths)
        z = (static_cast<float>(random() % levels) - static_cast<float>(levels) / 3) * 0.37f;
    std::vector<wick::Billboard> sorted = at_depths(depths);
    std::vector<wick::Billboard> expected = sorted;
    std::stable_sort(expected.begin(), expected.end(),
                     [](const auto& a, const auto& b) { return a.z > b.z; });
    wick::DepthSorter{}.sort(sorted, {});
    CHECK((frames_of(sorted) == frames_of(expected)));
}

TEST_CASE("Sprites sort by their distance along any camera's line of sight") {
    for (const Camera& camera : cameras_at({10, 0, 0})) {
        std::vector<wick::Sprite> sprites{
            {.position = {3, 90, 0}}, {.position = {-2, 0, 0}}, {.position = {1, 0, 0}}};
        wick::DepthSorter{}.sort(sprites, camera.view());
        CHECK((sprites[0].position.x == -2 && sprites[1].position.x == 1 && sprites[2].position.x == 3));
    }
}

TEST_CASE("A sorter with room does not allocate") {
    wick::DepthSorter sorter{500};
    std::vector<wick::Sprite> sprites(500);
    const std::size_t before = wick_test::allocations();
    sorter.sort(sprites, {});
    const std::size_t after = wick_test::allocations();
    CHECK(after == before);
}

} // namespace output_test
