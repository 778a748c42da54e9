#include "common/camera.hpp"
#include "common/offscreen.hpp"
#include "common/render/billboard_renderer.hpp"
#include "common/render/vertex_renderer.hpp"
#include "harness/picture.hpp"
#include "support/catch.hpp"

#include <array>
#include <vector>

namespace {

using example::Image;
using example::Material;
using example::Pixel;
using example::Texture;
using example::View;
using harness::difference;
using harness::measure;
using wick::Billboard;
using Vertices = std::vector<wick::Vertex>;

constexpr Pixel black{0, 0, 0, 255};
constexpr Pixel white{255, 255, 255, 255};
constexpr Pixel red{255, 0, 0, 255};
constexpr Pixel green{0, 255, 0, 255};
constexpr Pixel blue{0, 0, 255, 255};
constexpr std::array<Pixel, 6> palette{red, green, blue, white, {255, 255, 0, 255}, {0, 255, 255, 255}};
constexpr float quarter_turn = 1.5707963f;

/// Draws 64 x 64 pictures, in 2D unless given another view.
struct Studio {
    example::OffscreenContext context;
    example::BillboardRenderer billboards;
    example::VertexRenderer vertices;
    View flat = example::PixelCamera{{64, 64}}.view();

    Image picture(const std::function<void()>& draw) {
        Image image = example::capture({64, 64}, draw);
        REQUIRE(glGetError() == GL_NO_ERROR);
        return image;
    }
    Image picture(const std::vector<Billboard>& batch, const Material& material, const View& view) {
        return picture([&] { billboards.draw(batch, material, view); });
    }
    Image picture(const std::vector<Billboard>& batch, const Material& material) {
        return picture(batch, material, flat);
    }
};

Billboard square(glm::vec3 at, float size, Pixel c = white, std::uint32_t frame = 0) {
    return {at.x, at.y, at.z, 0, size, size, c.r, c.g, c.b, c.a, frame};
}

Billboard centred(float size, Pixel color = white, std::uint32_t frame = 0) {
    return square({32, 32, 0}, size, color, frame);
}

Vertices quad(glm::vec2 from, glm::vec2 to, glm::vec2 uv0 = {0, 0}, glm::vec2 uv1 = {1, 1}) {
    return {{from.x, from.y, 0, uv0.x, uv0.y, 255, 255, 255, 255},
            {to.x, from.y, 0, uv1.x, uv0.y, 255, 255, 255, 255},
            {to.x, to.y, 0, uv1.x, uv1.y, 255, 255, 255, 255},
            {from.x, to.y, 0, uv0.x, uv1.y, 255, 255, 255, 255}};
}

/// The palette's colours as a grid of flat squares.
Image swatches(int columns, int rows, int side) {
    Image image{columns * side, rows * side};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const int frame = (y / side * columns) + (x / side);
            image.at(x, y) = palette.at(static_cast<std::size_t>(frame));
        }
    }
    return image;
}

/// Top left, top right, bottom left, bottom right.
std::array<Pixel, 4> quarters(const Image& image) {
    return {image.at(24, 24), image.at(40, 24), image.at(24, 40), image.at(40, 40)};
}

bool only_shows(const Image& image, Pixel color) {
    return measure(image).area > 0 &&
           measure(image, [&](Pixel p) { return p != black && difference(p, color) > 1; }).area == 0;
}

} // namespace

TEST_CASE_METHOD(Studio, "a billboard covers its width and height") {
    const harness::Patch patch = measure(picture({{20, 40, 0, 0, 10, 30, 255, 255, 255, 255, 0}}, {}));
    CHECK(patch.origin == glm::ivec2{15, 25});
    CHECK(patch.size == glm::ivec2{10, 30});
    CHECK(patch.area == 300);
    CHECK(measure(picture({}, {})).area == 0);
}

TEST_CASE_METHOD(Studio, "images are upright, and turn clockwise in 2D and counter-clockwise in 3D") {
    const Texture texture{swatches(2, 2, 8)};
    const View deep = example::OrbitCamera{.distance = 2, .yaw = 2, .pitch = 0.5f}.view({64, 64});
    Billboard in_2d = centred(40);
    Billboard in_3d = square({0, 0, 0}, 1);
    const std::array upright{red, green, blue, white};
    CHECK(quarters(picture({in_2d}, {&texture})) == upright);
    CHECK(quarters(picture({in_3d}, {&texture}, deep)) == upright);
    CHECK(quarters(picture([&] { vertices.draw_quads(quad({12, 12}, {52, 52}), {&texture}, flat); })) ==
          upright);

    in_2d.rotation = in_3d.rotation = quarter_turn;
    CHECK(quarters(picture({in_2d}, {&texture})) == std::array{blue, red, white, green});
    CHECK(quarters(picture({in_3d}, {&texture}, deep)) == std::array{green, white, red, blue});
}

TEST_CASE_METHOD(Studio, "a billboard faces the camera from any side") {
    // From this distance a 45 degree view is 2 units high, so a unit square is 32 pixels a side.
    const float distance = 1 / std::tan(quarter_turn / 4);
    for (const float yaw : {0.0f, quarter_turn, 2.5f, 2 * quarter_turn, -1.0f}) {
        for (const float pitch : {0.0f, 1.5f, -0.8f}) {
            CAPTURE(yaw, pitch);
            const View view = example::OrbitCamera{{3, 4, 5}, distance, yaw, pitch}.view({64, 64});
            const harness::Patch patch = measure(picture({square({3, 4, 5}, 1)}, {}, view));
            CHECK(patch.origin == glm::ivec2{16, 16});
            CHECK(patch.area == 32 * 32);
        }
    }
}

TEST_CASE_METHOD(Studio, "additive blending adds up, and alpha blending covers in order") {
    const Billboard faint = centred(20, {200, 100, 50, 102}); // Alpha 0.4: each adds 80, 40, 20.
    const Material additive{.blend = wick::Blend::additive};
    CHECK(difference(picture({faint}, additive).at(32, 32), {80, 40, 20, 255}) <= 1);
    CHECK(difference(picture(std::vector(4, faint), additive).at(32, 32), {255, 160, 80, 255}) <= 2);
    CHECK(difference(picture({centred(20, blue), faint}, {}).at(32, 32), {80, 40, 173, 255}) <= 1);
    CHECK(picture({faint, centred(20, blue)}, {}).at(32, 32) == blue);
}

TEST_CASE_METHOD(Studio, "there is no dark fringe") {
    const auto over_white = [&](const Image& image, float size) {
        const Texture texture{image};
        return picture([&] {
            billboards.draw(std::array{centred(64)}, {}, flat);
            billboards.draw(std::array{centred(size)}, {&texture}, flat);
        });
    };
    const auto darkened = [](Pixel p) { return difference(p, white) > 1; };
    CHECK(measure(over_white(Image{1, 1, {255, 255, 255, 128}}, 40), darkened).area == 0);
    CHECK(difference(picture({centred(20, {255, 255, 255, 51})}, {}).at(32, 32), {51, 51, 51, 255}) <= 1);

    // Paint programs store black in transparent texels. Neither enlarging nor shrinking may show it.
    Image dots{16, 16, {0, 0, 0, 0}};
    for (int i = 0; i < 16; ++i) dots.at(i, i) = dots.at(i, 7) = white;
    for (const float size : {60.0f, 5.0f}) CHECK(measure(over_white(dots, size), darkened).area == 0);
}

TEST_CASE_METHOD(Studio, "atlas frames run row by row, wrap around, and never bleed") {
    for (const int side : {1, 7, 24, 64}) {
        const Texture texture{swatches(3, 2, side)};
        const Material material{&texture, {3, 2}};
        for (const std::uint32_t frame : {0U, 1U, 2U, 3U, 4U, 5U, 6U, 10U, 0xFFFFFFFFU}) {
            for (const float size : {63.0f, 9.3f, 2.0f}) {
                CAPTURE(side, frame, size);
                const Pixel expected = palette.at(frame % 6);
                Billboard billboard = centred(size, white, frame);
                billboard.rotation = size < 60 ? 0.4f : 0;
                CHECK(only_shows(picture({billboard}, material), expected));

                const glm::vec2 cell{frame % 3, frame % 6 / 3};
                const glm::vec2 grid{3, 2};
                const Vertices corners =
                    quad({0.5f, 0.5f}, glm::vec2{0.5f + size}, cell / grid, (cell + 1.0f) / grid);
                CHECK(only_shows(picture([&] { vertices.draw_quads(corners, material, flat); }), expected));
            }
        }
    }
}

TEST_CASE_METHOD(Studio, "a shrunken frame is averaged, so that it does not flicker") {
    Image stripes{128, 64, black};
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 128; x += 4) stripes.at(x, y) = white;
    }
    const Texture texture{stripes};
    CHECK(only_shows(picture({centred(8)}, {&texture, {2, 1}}), {64, 64, 64, 255}));
}

TEST_CASE_METHOD(Studio, "quads show from both sides, in batches of any size") {
    Vertices batch;
    for (int count = 1; count <= 7; ++count) {
        const auto x = static_cast<float>(8 * count);
        const Vertices next = count % 2 == 0 ? quad({x, 0}, {x + 4, 10}) : quad({x + 4, 0}, {x, 10});
        batch.insert(batch.end(), next.begin(), next.end());
        CHECK(measure(picture([&] { vertices.draw_quads(batch, {}, flat); })).area == 40 * count);
    }
}

TEST_CASE_METHOD(Studio, "lines join pairs of vertices only") {
    const Vertices ends{{10, 10.5f, 0, 0, 0, 255, 0, 0, 255},
                        {40, 10.5f, 0, 0, 0, 255, 0, 0, 255},
                        {50.5f, 20, 0, 0, 0, 0, 255, 0, 102},
                        {50.5f, 60, 0, 0, 0, 0, 255, 0, 102}};
    const Image image = picture([&] { vertices.draw_lines(ends, {}, flat); });
    CHECK(measure(image).area == Approx(70).margin(2));
    CHECK(image.at(25, 10) == red);
    CHECK(difference(image.at(50, 40), {0, 102, 0, 255}) <= 1);
}

TEST_CASE_METHOD(Studio, "opaque geometry hides particles on request, and particles hide nothing") {
    const View view = example::OrbitCamera{}.view({64, 64});
    const auto with_wall = [&](const std::vector<Billboard>& batch, example::Depth depth) {
        const Image image = picture([&] {
            vertices.draw_quads(quad({-2, 2}, {2, -2}), {.depth = example::Depth::write}, view);
            billboards.draw(batch, {.depth = depth}, view);
        });
        return image.at(32, 32);
    };
    const Billboard behind = square({0, 0, -1}, 2, red);
    CHECK(with_wall({behind}, example::Depth::test) == white);
    CHECK(with_wall({behind}, example::Depth::ignore) == red);
    CHECK(with_wall({square({0, 0, 2}, 2, green), square({0, 0, 1}, 2, blue)}, example::Depth::test) == blue);
}
