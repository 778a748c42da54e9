#pragma once

#include "common/dice.hpp"
#include "common/effect_folder.hpp"
#include "map.hpp"

#include <wick/controls.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace arena {

/// Where the score is on the screen.
inline constexpr glm::vec2 score_place{38, 34};

struct Effects {
    explicit Effects(example::EffectFolder& folder);

    wick::Effect gun;
    wick::Effect slash;
    wick::Effect splat;
    wick::Effect coins;
    wick::Effect rain;
    wick::Effect brazier;
};

/// What the player wants the hero to do.
struct Intent {
    glm::vec2 walk{0}; ///< A length of 1 is full speed.
    glm::vec2 aim{1, 0};
    bool shoot = false;
    bool slash = false;
};

struct Hero {
    glm::vec2 position{0};
    float aim = 0;    ///< Radians from +x toward +y.
    float facing = 1; ///< -1 is left.
    float walked = 0;
    float until_shot = 0;
    float until_slash = 0;

    /// Where the gun is held.
    [[nodiscard]] glm::vec2 hand() const { return position + glm::vec2{0, 8}; }
};

struct Slime {
    glm::vec2 position{0};
    int health = 0;
    float flash = 0; ///< Seconds for which it still shows a hit.
    wick::InfluenceHandle body{};
};

class Game {
public:
    Game(const Effects& effects, std::uint32_t seed);

    void update(float dt, const Intent& intent);

    void set_quality(int percent);
    [[nodiscard]] int quality() const { return quality_; }

    [[nodiscard]] wick::World& world() { return world_; }
    [[nodiscard]] const Hero& hero() const { return hero_; }
    [[nodiscard]] std::span<const Slime> slimes() const { return slimes_; }
    /// The point of the map that is at the top left of the screen.
    [[nodiscard]] glm::vec2 camera() const;
    /// The worth of all the coins that slimes have left, and of those that have reached the score.
    [[nodiscard]] int loot() const { return loot_; }
    [[nodiscard]] int score() const { return score_; }

    bool paused = false;

private:
    void move_hero(float dt, const Intent& intent);
    void shoot();
    void slash();
    void move_slimes(float dt);
    void spawn(std::size_t index, float distance);
    void hurt(std::size_t index, int damage, glm::vec2 direction);
    void drop_coins(glm::vec2 position);
    void take_events();

    Effects effects_;
    wick::World world_;
    example::Dice dice_;
    Hero hero_;
    std::array<Slime, 12> slimes_{};
    wick::Handle gun_;
    wick::Handle slash_;
    wick::Handle coins_;
    wick::Handle rain_;
    int quality_ = 100;
    int loot_ = 0;
    int score_ = 0;
};

} // namespace arena
