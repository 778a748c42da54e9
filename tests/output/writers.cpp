#include "cameras.hpp"

namespace output_test {

TEST_CASE("A quad shows the whole image, with v = 0 at its top") {
    const Quad q = quad({.frame = 5});
    CHECK((std::array{q[0].u, q[1].u, q[2].u, q[3].u} == std::array{0.0f, 1.0f, 1.0f, 0.0f}));
    CHECK((std::array{q[0].v, q[1].v, q[2].v, q[3].v} == std::array{0.0f, 0.0f, 1.0f, 1.0f}));
}

TEST_CASE("Atlas frames count row by row, and wrap") {
    const auto [frame, column, row] =
        GENERATE(table<unsigned, int, int>({{0, 0, 0}, {3, 0, 1}, {5, 2, 1}, {7, 1, 0}}));
    const Quad q = quad({.frame = frame}, {.atlas = {3, 2, 0}});
    CHECK(q[0].u == about(column / 3.0));
    CHECK(q[0].v == about(row / 2.0));
    CHECK(q[2].u == about((column + 1) / 3.0));
    CHECK(q[2].v == about((row + 1) / 2.0));
}

TEST_CASE("Filtering cannot reach a neighbouring frame of 32 texels") {
    const Quad q = quad({.frame = 5}, {.atlas = {4, 4}}); // Texels 32 to 63 of 128, each way.
    CHECK(q[0].u * 128 == about(32.5));
    CHECK(q[0].v * 128 == about(32.5));
    CHECK(q[2].u * 128 == about(63.5));
    CHECK(q[2].v * 128 == about(63.5));
}

TEST_CASE("Packed colours are clamped, and alpha is not premultiplied") {
    const wick::Sprite sprite{.color = {4, 0.5f, -1, 0.2f}};
    const wick::Vertex v = quad(sprite)[2];
    CHECK((std::array<int, 4>{v.r, v.g, v.b, v.a} == std::array{255, 128, 0, 51}));
    wick::Billboard b{};
    wick::write_billboards({&sprite, 1}, {&b, 1});
    CHECK((std::array<int, 4>{b.r, b.g, b.b, b.a} == std::array{255, 128, 0, 51}));
}

TEST_CASE("Quads and lines are written in the game's own vertex type") {
    struct Own {
        glm::vec2 at;
        float v;
    };
    const auto make = [](const wick::Vertex& v) { return Own{{v.x, v.y}, v.v}; };
    const std::vector<wick::Sprite> sprites{{.position = {5, 5, 0}, .velocity = {10, 0, 0}, .size = {2, 2}}};
    std::vector<Own> out(4);
    REQUIRE(wick::write_quads(sprites, out, {}, {}, make) == 1);
    CHECK((out[0].at == glm::vec2{4, 4} && out[2].at == glm::vec2{6, 6} && out[2].v == 1));
    REQUIRE(wick::write_lines(sprites, out, 0.25f, make) == 1);
    CHECK((out[0].at == glm::vec2{5, 5} && out[0].v == 0));
    CHECK((out[1].at == glm::vec2{2.5f, 5} && out[1].v == 1));
}

TEST_CASE("A stretch that is not finite counts as none") {
    const float stretch =
        GENERATE(std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity());
    const wick::Sprite sprite{.velocity = {0, 1, 0}};
    std::array<wick::Vertex, 2> line{};
    wick::write_lines({&sprite, 1}, line, stretch);
    CHECK(is_at(place(line[1]), {}));
    CHECK(spans(quad(sprite, {.facing = wick::Facing::velocity, .stretch = stretch}, y_up()), {}, {0.5f, 0},
                {0, 0.5f}));
}

TEST_CASE("Indices make two triangles of each whole quad") {
    std::vector<int> indices(14, -1);
    CHECK(wick::write_quad_indices(indices) == 2);
    CHECK(indices == std::vector{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7, -1, -1});
}

TEST_CASE("16-bit indices stop at the last quad that they can number") {
    std::vector<std::uint16_t> narrow(20000 * wick::indices_per_quad, 1);
    REQUIRE(wick::write_quad_indices(narrow) == 16384);
    CHECK(narrow[16384 * wick::indices_per_quad - 1] == 65535);
    CHECK(narrow[16384 * wick::indices_per_quad] == 1);
    std::vector<std::uint32_t> wide(narrow.size());
    CHECK(wick::write_quad_indices(std::span{wide}) == 20000);
    CHECK(wide.back() == 79999);
}

TEST_CASE("A short buffer gets whole items, and the rest of it is not touched") {
    const std::vector<wick::Sprite> sprites(100);
    const std::size_t room = GENERATE(0U, 7U, 100U);
    const auto untouched = [](const auto& item) { return item.x == 99; };

    std::vector<wick::Vertex> vertices(404, wick::Vertex{99});
    CHECK(wick::write_lines(sprites, std::span{vertices}.first(2 * room + 1), 1) == room);
    CHECK(std::all_of(&vertices[2 * room], &vertices.back(), untouched));
    CHECK(wick::write_quads(sprites, std::span{vertices}.first(4 * room + 3)) == room);
    CHECK(std::all_of(&vertices[4 * room], &vertices.back(), untouched));

    std::vector<wick::Billboard> billboards(102, wick::Billboard{99});
    CHECK(wick::write_billboards(sprites, std::span{billboards}.first(room)) == room);
    CHECK(std::all_of(&billboards[room], &billboards.back(), untouched));
}

} // namespace output_test
