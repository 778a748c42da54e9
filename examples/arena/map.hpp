#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

namespace arena {

// In pixels, with y down.
inline constexpr float tile_size = 48;
inline constexpr glm::vec2 screen_size{800, 480};

/// # is a wall, * a brazier, and a comma is grass.
inline constexpr std::array<std::string_view, 16> map_rows{
    "##############################", //
    "##############################", //
    "##,,,...*..####...*...,,,,,###", //
    "#,,,.......####........,,,,,##", //
    "#,,.....................##,,,#", //
    "#,......................##..,#", //
    "#.....###...,,,..###.*.......#", //
    "#.....###*.,,,,,.###.........#", //
    "#*....##....,,,,..##........*#", //
    "#............,...............#", //
    "#,...........................#", //
    "#,,.......................,,,#", //
    "#,,,..*..####...*..###...,,,,#", //
    "##,,,,...####,,....###,,,,,,##", //
    "##############################", //
    "##############################", //
};
inline constexpr glm::ivec2 map_size{map_rows[0].size(), map_rows.size()};

/// All that is off the map is wall.
inline char tile_at(int column, int row) {
    if (column < 0 || row < 0 || column >= map_size.x || row >= map_size.y) return '#';
    return map_rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
}

inline bool is_wall(int column, int row) { return tile_at(column, row) == '#'; }

inline glm::ivec2 tile_under(glm::vec2 place) { return glm::ivec2{glm::floor(place / tile_size)}; }

inline glm::vec2 middle_of(glm::ivec2 tile) { return (glm::vec2{tile} + 0.5f) * tile_size; }

/// The middle of each tile of one kind.
inline std::vector<glm::vec2> places_of(char kind) {
    std::vector<glm::vec2> places;
    for (int row = 0; row < map_size.y; ++row) {
        for (int column = 0; column < map_size.x; ++column)
            if (tile_at(column, row) == kind) places.push_back(middle_of({column, row}));
    }
    return places;
}

} // namespace arena
