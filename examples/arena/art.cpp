#include "art.hpp"

#include "map.hpp"

#include <glm/glm.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace arena {
namespace {

// clang-format off
constexpr std::array<std::string_view, std::size_t{2} * figure_size> figure_rows{
    "....kk.kkk......" "................" "................" "................" "................",
    "...kRrkwwskk...." "....kk.kkk......" "................" "................" "................",
    "..kRrkwwsssSk..." "...kRrkwwskk...." "................" "................" "................",
    "..krkswssssSk..." "..kRrkwwsssSk..." "......kkkk......" "................" "......kkkk......",
    "...kksskkkkkk..." "..krkswssssSk..." "....kkllggkk...." "................" "....kkwwwwkk....",
    "....kssfkffkk..." "...kksskkkkkk..." "...klwllggggk..." ".....kkkkkk....." "...kwwwwwwwwk...",
    "....kSsfkffkk..." "....kssfkffkk..." "..kllwlggggggk.." "...kklllgggkk..." "..kwwwwwwwwwwk..",
    "....kkSSffffk..." "....kSsfkffkk..." "..kllggggggggk.." "..klwwlggggggk.." "..kwwwwwwwwwwk..",
    "..kkrRRRRRRkk..." "....kkSSffffk..." ".klgggwkggwkggk." ".kllggggggggggk." ".kwwwwwkwwwkwwk.",
    ".kRrrkssssSk...." ".kkkrRRRRRRkk..." ".kggggkkggkkggk." "klggggwkggwkgggk" ".kwwwwkkwwkkwwk.",
    "kRrkkswsssSk...." "kRRrrkssssSk...." ".kggggggggggggk." "kgggggkkggkkgggk" ".kwwwwwwwwwwwwk.",
    ".kk.kbbbybbk...." ".krkkswsssSk...." ".kGgggggkkgggGk." "kGggggggkkggggGk" ".kwwwwwwkkwwwwk.",
    "....kSSkkSSk...." "..k.kbbbybbk...." ".kGGggggggggGGk." "kGGGggggggggGGGk" ".kwwwwwwwwwwwwk.",
    "....kSSkkSSk...." "...kSSkkkkSSk..." "..kGGGGGGGGGGk.." ".kGGGGGGGGGGGGk." "..kwwwwwwwwwwk..",
    "....kbbkkbbbk..." "..kbbk...kbbbk.." "...kkkkkkkkkk..." "..kkkkkkkkkkkk.." "...kkkkkkkkkk...",
    "....kkkkkkkkk..." "..kkkk...kkkkk.." "................" "................" "................",

    "................" "................" "................" "................" "................",
    "................" "................" "................" "................" "................",
    "................" "................" "................" "................" "................",
    "................" "................" "................" "......kkkk......" "................",
    "................" "................" "................" ".....kYYyyk....." "................",
    ".........kkkkkk." "................" "................" "....kYYyyyok...." "................",
    "......kkkwwwwssk" "..kkkkkkkkkkkk.." "................" "....kYyooyok...." "................",
    ".....kbbbsssSSSk" "..kyoYyoyYoyok.." "................" "....kYyoyyok...." "................",
    ".....kbbfkkkkkk." "..kssSSSSSSSSk.." "................" "....kYyoyyok...." "................",
    "......kffk......" "...kSSSSSSSSk..." "................" "....kyyyyyok...." "................",
    ".......kk......." "....kkkSSkkk...." "................" ".....kyoook....." "................",
    "................" "......kSSk......" "................" "......kkkk......" "................",
    "................" ".....ksSSSk....." "....::::::::...." "................" "................",
    "................" "....ksSkkSSk...." "..::::::::::::.." "................" "................",
    "................" "....kkk..kkk...." ".::::::::::::::." "................" "................",
    "................" "................" "...::::::::::..." "................" "................",
};
// clang-format on

example::Pixel ink(char letter) {
    switch (letter) {
    case 'k': return {16, 14, 28, 255};
    case 'w': return {244, 248, 255, 255};
    case 's': return {170, 186, 212, 255};
    case 'S': return {98, 110, 146, 255};
    case 'f': return {250, 196, 150, 255};
    case 'R': return {240, 72, 64, 255};
    case 'r': return {164, 36, 56, 255};
    case 'b': return {122, 74, 44, 255};
    case 'Y': return {255, 244, 160, 255};
    case 'y': return {255, 196, 48, 255};
    case 'o': return {208, 112, 24, 255};
    case 'l': return {176, 244, 120, 255};
    case 'g': return {96, 200, 84, 255};
    case 'G': return {44, 132, 76, 255};
    case ':': return {4, 6, 16, 110};
    default: return {};
    }
}

constexpr int tile_texels = static_cast<int>(tile_size) / art_scale;

/// From 0 to 1, and the same for the same cell.
float speckle(glm::ivec2 cell) {
    auto bits = (static_cast<std::uint32_t>(cell.x) * 2654435761U) ^
                (static_cast<std::uint32_t>(cell.y) * 2246822519U);
    bits = (bits ^ (bits >> 15)) * 3266489917U;
    return static_cast<float>(bits >> 20) / 4096;
}

/// How light staggered stones are at a texel. Each has a lit top edge and dark joints.
float masonry(glm::ivec2 at, glm::ivec2 stone) {
    at.x += at.y / stone.y % 2 * stone.x / 2;
    const glm::ivec2 within = at % stone;
    if (within.x == 0 || within.y == stone.y - 1) return 0.66f;
    return (within.y == 0 ? 1.02f : 0.88f) + 0.2f * speckle(at / stone) + (speckle(at) > 0.92f ? -0.1f : 0);
}

char tile_of_texel(glm::ivec2 at) { return tile_at(at.x / tile_texels, at.y / tile_texels); }

/// Seen from above and in front: the bottom of a wall is its face, and the rest is its top.
glm::vec3 wall_color(glm::ivec2 at) {
    constexpr int height = 12;
    const auto is_top = [](glm::ivec2 texel) {
        return tile_of_texel(texel) == '#' && tile_of_texel(texel + glm::ivec2{0, height}) == '#';
    };
    const auto is_within = [&](int margin) {
        return is_top(at + glm::ivec2{margin, margin}) && is_top(at + glm::ivec2{-margin, margin}) &&
               is_top(at + glm::ivec2{margin, -margin}) && is_top(at - glm::ivec2{margin, margin});
    };
    if (!is_top(at)) {
        const float down = static_cast<float>(at.y % tile_texels) / tile_texels;
        return glm::vec3{92, 88, 122} * masonry(at, {8, 4}) * (1.1f - 0.45f * down);
    }
    if (!is_within(1)) return {132, 138, 172};
    if (!is_within(3)) return glm::vec3{98, 102, 136} * (0.92f + 0.12f * speckle(at / 3));
    return glm::vec3{26, 27, 44} * masonry(at, {8, 8});
}

glm::vec3 floor_color(glm::ivec2 at) {
    const glm::ivec2 ragged{7 * speckle(at / 2) - 3, 7 * speckle(at / 2 + 99) - 3};
    const bool is_shaded =
        tile_of_texel(at - glm::ivec2{0, 4}) == '#' || tile_of_texel(at - glm::ivec2{2, 0}) == '#';
    const float light = is_shaded ? 0.58f : 1;
    if (tile_of_texel(at + ragged) != ',') return glm::vec3{48, 56, 80} * masonry(at, {12, 8}) * light;
    const float blade = speckle({at.x, (at.y + at.x) / 2});
    return glm::vec3{30, 66, 60} * (blade > 0.86f ? 1.35f : 0.85f + 0.2f * blade) * light;
}

} // namespace

example::Image figures() {
    example::Image image{static_cast<int>(figure_rows[0].size()), static_cast<int>(figure_rows.size())};
    auto pixel = image.pixels.begin();
    for (const std::string_view row : figure_rows)
        for (const char letter : row) *pixel++ = ink(letter);
    return image;
}

example::Image ground() {
    example::Image image{map_size.x * tile_texels, map_size.y * tile_texels};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const glm::u8vec3 color{tile_of_texel({x, y}) == '#' ? wall_color({x, y}) : floor_color({x, y})};
            image.at(x, y) = {color.x, color.y, color.z, 255};
        }
    }
    return image;
}

example::Image vignette() {
    constexpr int side = 128;
    example::Image image{side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float radius = glm::length((glm::vec2{x, y} + 0.5f) * (2.0f / side) - 1.0f);
            image.at(x, y) = {4, 4, 14,
                              static_cast<std::uint8_t>(170 * glm::smoothstep(0.45f, 1.45f, radius))};
        }
    }
    return image;
}

unsigned glyph(char letter) {
    constexpr std::string_view letters = "0123456789%ADEILPQSTUY";
    constexpr std::array<unsigned, letters.size()> shapes{
        075557, 026227, 071747, 071717, 055711, 074717, 074757, 071122, 075757, 075717, 051245,
        025755, 065556, 074647, 072227, 044447, 065644, 025573, 034216, 072222, 055557, 055222};
    const std::size_t found = letters.find(letter);
    return found != std::string_view::npos ? shapes[found] : 0;
}

} // namespace arena
