#include "harbour.hpp"

#include "common/dice.hpp"
#include "rectangle.hpp"

#include <wick/math/color.hpp>

#include <glm/ext/matrix_transform.hpp>

#include <cmath>

namespace scenery {
namespace {

using Quads = std::vector<wick::Vertex>;
using wick::rgb;

constexpr float right_edge = Harbour::size.x;
constexpr float bottom_edge = Harbour::size.y;
constexpr float shore = Harbour::waterline;

Quads paint_night(example::Dice dice) {
    Quads quads;
    add_rectangle(quads, {0, 0}, {right_edge, 270}, rgb(0x03040e), rgb(0x0a0d26));
    add_rectangle(quads, {0, 270}, {right_edge, shore}, rgb(0x0a0d26), rgb(0x2c2046));
    for (int i = 0; i < 160; ++i) {
        const glm::vec2 at{dice(0, right_edge), dice(0, 300)};
        const glm::vec4 color = rgb(0xc8d4ff, dice(0.1f, 0.8f) * dice(0.3f, 1));
        add_rectangle(quads, at, at + 1.2f, color, color);
    }
    return quads;
}

void add_building(Quads& quads, glm::vec2 corner, float width, std::uint32_t wall, example::Dice& dice) {
    add_rectangle(quads, corner, {corner.x + width, shore}, rgb(wall), rgb(wall));
    const glm::ivec2 windows{(width - 2) / 4, (shore - corner.y - 3) / 5};
    for (int i = 0; i < windows.x * windows.y; ++i) {
        if (dice(0, 1) > 0.22f) continue;
        const glm::vec2 at = corner + glm::vec2{2 + 4 * (i % windows.x), 3 + 5 * (i / windows.x)};
        const glm::vec4 light = rgb(dice(0, 1) < 0.8f ? 0xffc070 : 0xa0d0ff, dice(0.2f, 0.85f));
        add_rectangle(quads, at, at + 1.8f, light, light);
    }
}

Quads paint_town(example::Dice dice) {
    Quads quads;
    for (const bool far_row : {true, false}) {
        for (float x = 0; x < right_edge;) {
            const float width = dice(10, 26);
            const float downtown = std::exp(-std::pow((x - 620) / 190, 2.0f));
            const float height = dice(0.25f, 1) * (far_row ? 26 + 52 * downtown : 18 + 30 * downtown);
            add_building(quads, {x, shore - height}, width, far_row ? 0x100f26 : 0x05050f, dice);
            x += width;
        }
    }
    return quads;
}

/// A veil that dims the reflection, and dark ripples that break it up.
Quads paint_water(example::Dice dice) {
    Quads quads;
    add_rectangle(quads, {0, shore}, {right_edge, bottom_edge}, rgb(0x0a1030, 0.2f), rgb(0x040618, 0.35f));
    for (int i = 0; i < 1500; ++i) {
        const float nearness = dice(0, 1) * dice(0.4f, 1);
        const glm::vec2 at{dice(-60, right_edge), shore + nearness * (bottom_edge - shore + 10)};
        const glm::vec4 color = rgb(0x040614, dice(0.2f, 0.6f));
        add_rectangle(quads, at, at + glm::vec2{dice(8, 30) * (1 + 2 * nearness), 1 + nearness}, color,
                      color);
    }
    return quads;
}

} // namespace

Harbour::Harbour()
    : night_(paint_night(example::Dice{1})),
      town_(paint_town(example::Dice{2})),
      water_(paint_water(example::Dice{3})) {}

void Harbour::draw(const example::View& view, const std::function<void(const example::View&)>& draw_sky) {
    // The reflection is squashed, so that the bursts fit in the water.
    constexpr float squash = 0.3f;
    example::View reflected = view;
    reflected.view = glm::scale(glm::translate(view.view, {0, shore * (1 + squash), 0}), {1, -squash, 1});
    for (const example::View& each : {view, reflected}) {
        renderer_.draw_quads(night_, {}, each);
        draw_sky(each);
        renderer_.draw_quads(town_, {}, each);
    }
    renderer_.draw_quads(water_, {}, view);
}

} // namespace scenery
