#include "game.hpp"

#include <wick/wick.hpp>

#include <algorithm>
#include <cmath>

namespace arena {
namespace {

constexpr int bullet_channel = 1; // As in gun.json.
constexpr float body_radius = 18;

glm::vec2 direction_of(float angle) { return {std::cos(angle), std::sin(angle)}; }

bool has_room(glm::vec2 place) {
    const glm::ivec2 low = tile_under(place - body_radius);
    const glm::ivec2 high = tile_under(place + body_radius);
    return !is_wall(low.x, low.y) && !is_wall(low.x, high.y) && !is_wall(high.x, low.y) &&
           !is_wall(high.x, high.y);
}

/// One axis at a time, so that it slides along walls.
void walk(glm::vec2& position, glm::vec2 step) {
    for (const glm::vec2 part : {glm::vec2{step.x, 0}, glm::vec2{0, step.y}})
        if (has_room(position + part)) position += part;
}

glm::vec2 unit_or_zero(glm::vec2 way) { return way / std::max(glm::length(way), 1e-6f); }

} // namespace

Effects::Effects(example::EffectFolder& folder)
    : gun{folder.load("gun")},
      slash{folder.load("slash")},
      splat{folder.load("splat")},
      coins{folder.load("coins")},
      rain{folder.load("rain")},
      brazier{folder.load("brazier")} {}

Game::Game(const Effects& effects, std::uint32_t seed)
    : effects_{effects}, world_{{.seed = seed}}, dice_{seed}, hero_{.position = middle_of({13, 9})} {
    // Sparks bounce off the walls. Bullets have a channel of their own, where walls and slimes stop them, and
    // a collision's tag says which slime it was.
    world_.add(wick::TileMapCollider{&is_wall, {.size = tile_size}});
    world_.add(wick::TileMapCollider{&is_wall, {.size = tile_size, .kill = true}},
               {.channel = bullet_channel});
    for (std::size_t i = 0; i < slimes_.size(); ++i) {
        const wick::SphereCollider body{
            .radius = body_radius + 4, .kill = true, .tag = static_cast<int>(i) + 1};
        slimes_.at(i).body = world_.add(body, {.channel = bullet_channel});
        spawn(i, 130 + 25 * static_cast<float>(i));
    }

    for (const glm::vec2 place : places_of('*')) world_.play(effects.brazier, {.position = place});
    gun_ = world_.play(effects.gun, {.keep = true});
    coins_ = world_.play(effects.coins, {.keep = true});
    rain_ = world_.play(effects.rain);
}

void Game::update(float dt, const Intent& intent) {
    if (paused) return;
    move_hero(dt, intent);
    move_slimes(dt);
    world_[rain_].move_to(camera() + screen_size / 2.0f);
    world_[coins_].set_parameter("score", camera() + score_place);
    world_.update(dt);
    take_events();
}

void Game::set_quality(int percent) {
    quality_ = std::min(percent, 100);
    world_.set_quality(static_cast<float>(quality_) / 100);
}

glm::vec2 Game::camera() const {
    const glm::vec2 centred = hero_.position - screen_size / 2.0f;
    return glm::round(glm::clamp(centred, glm::vec2{0}, glm::vec2{map_size} * tile_size - screen_size));
}

void Game::move_hero(float dt, const Intent& intent) {
    const glm::vec2 step = intent.walk / std::max(glm::length(intent.walk), 1.0f) * (170 * dt);
    walk(hero_.position, step);
    hero_.walked += glm::length(step);
    hero_.aim = std::atan2(intent.aim.y, intent.aim.x);
    const bool is_slashing = hero_.until_slash > 0.2f;
    if (!is_slashing) hero_.facing = intent.aim.x < 0 ? -1 : 1;
    hero_.until_shot -= dt;
    hero_.until_slash -= dt;

    world_[gun_].move_to(hero_.hand());
    world_[gun_].rotate_to(hero_.aim);
    world_[slash_].move_to(hero_.position);
    if (intent.shoot && hero_.until_shot <= 0) shoot();
    if (intent.slash && hero_.until_slash <= 0) slash();
}

void Game::shoot() {
    hero_.until_shot = 0.11f;
    world_[gun_].burst(1); // A flash, its light, a bullet and a casing.
}

void Game::slash() {
    constexpr float reach = 64;
    hero_.until_slash = 0.45f;
    slash_ = world_.play(effects_.slash, {.position = hero_.position, .axis_scale = {hero_.facing, 1, 1}});
    const glm::vec2 ahead{hero_.facing, 0};
    for (std::size_t i = 0; i < slimes_.size(); ++i)
        if (glm::distance(slimes_[i].position, hero_.position + 40.0f * ahead) < reach) hurt(i, 10, ahead);
}

void Game::move_slimes(float dt) {
    for (Slime& slime : slimes_) {
        glm::vec2 way{0};
        const auto keep_clear_of = [&](glm::vec2 other) {
            if (glm::distance(slime.position, other) < 50) way += 1.5f * unit_or_zero(slime.position - other);
        };
        for (const Slime& other : slimes_) keep_clear_of(other.position);
        keep_clear_of(hero_.position);
        walk(slime.position, (way + unit_or_zero(hero_.position - slime.position)) * (80 * dt));
        slime.flash -= dt;
        world_.move_to(slime.body, slime.position);
    }
}

void Game::spawn(std::size_t index, float distance) {
    Slime& slime = slimes_.at(index);
    do {
        slime.position = hero_.position + distance * direction_of(dice_(0, 2 * wick::pi));
    } while (!has_room(slime.position));
    slime.health = 5;
    slime.flash = 0;
    world_.teleport(slime.body, slime.position);
}

void Game::hurt(std::size_t index, int damage, glm::vec2 direction) {
    Slime& slime = slimes_.at(index);
    slime.health -= damage;
    slime.flash = 0.05f;
    if (slime.health > 0) return;
    world_.play(effects_.splat, {.position = slime.position, .direction = direction});
    drop_coins(slime.position);
    spawn(index, 460);
}

void Game::drop_coins(glm::vec2 position) {
    world_[coins_].layer("coins").burst(6, {.position = position}, [&](wick::Newborn& coin) {
        const bool is_large = coin.index == 0;
        coin.value = is_large ? 10 : 1;
        coin.scale = is_large ? 1.5f : 1;
        coin.lifespan += 0.07f * static_cast<float>(coin.index); // They arrive one by one.
        loot_ += static_cast<int>(coin.value);
    });
}

void Game::take_events() {
    for (const wick::WorldEvent& event : world_.events()) {
        if (event.instance == coins_ && event.type == wick::EventType::custom)
            score_ += static_cast<int>(event.value);
        if (event.instance == gun_ && event.type == wick::EventType::collision && event.tag > 0)
            hurt(event.tag - 1, 1, glm::vec2{event.velocity});
    }
}

} // namespace arena
