#include "autopilot.hpp"

#include <algorithm>
#include <cmath>

namespace arena {

Intent autopilot(const Game& game) {
    const Hero& hero = game.hero();
    const auto nearest = std::min_element(game.slimes().begin(), game.slimes().end(), [&](auto& a, auto& b) {
        return glm::distance(a.position, hero.position) < glm::distance(b.position, hero.position);
    });
    const glm::vec2 way = nearest->position - hero.hand();
    const bool is_close = glm::length(way) < 85;

    // A lap of the rows and columns that are clear of walls.
    const glm::vec2 low = middle_of({4, 4});
    const glm::vec2 high = middle_of({22, 10});
    glm::vec2 lap{0, 1};
    if (hero.position.y >= high.y || hero.position.x >= high.x)
        lap = hero.position.x < high.x ? glm::vec2{1, 0} : glm::vec2{0, -1};
    if (hero.position.y <= low.y && hero.position.x > low.x) lap = {-1, 0};

    // An unsteady hand, so that some shots hit the walls.
    const glm::vec2 miss = 0.22f * std::sin(glm::length(way) / 5) * glm::vec2{-way.y, way.x};
    return {.walk = glm::length(way) < 190 ? 0.3f * lap : lap,
            .aim = way + miss,
            .shoot = true,
            .slash = is_close};
}

} // namespace arena
