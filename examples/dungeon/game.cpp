#include "game.hpp"

#include "hall.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>
#include <wick/wick.hpp>

#include <cmath>

namespace dungeon {

Effects::Effects(example::EffectFolder& folder)
    : torch{folder.load("torch")},
      mist{folder.load("mist")},
      beam{folder.load("beam")},
      blast{folder.load("blast")} {}

Game::Game(const Effects& effects, std::uint32_t seed) : world_{{.seed = seed}}, blast_{effects.blast} {
    // Debris has `world_colliders`, and smoke `world_forces`, so no effect file knows the hall's shape.
    world_.add(wick::PlaneCollider{.normal = {0, 1, 0}, .restitution = 0.35f, .friction = 0.7f});
    world_.add(wick::PlaneCollider{.normal = {0, 0, 1}}, {.position = {0, 0, back_wall}});
    world_.add(wick::PlaneCollider{.normal = {-1, 0, 0}}, {.position = {right_wall, 0, 0}});

    world_[world_.play(effects.mist, {.position = {0, 0, -1}})].prewarm(1, 0.25f);
    for (const glm::vec3 sconce : sconces)
        world_[world_.play(effects.torch, {.position = sconce})].prewarm(1, 0.1f);
    torch_ =
        world_.play(effects.torch, {.position = knight().flame(), .parameters = {{"light", {6, 2.5, 0.7}}}});
    beam_ = world_.play(effects.beam, {.position = crystal().position});
}

void Game::update(float dt) {
    constexpr float seconds_to_charge = 4;
    time_ += dt;
    charge_ += dt / seconds_to_charge;
    if (charge_ >= 1) blast();

    world_[torch_].move_to(knight().flame());
    const wick::Instance beam = world_[beam_];
    beam.move_to(crystal().position);
    beam.set_parameter("end", beam_end() - crystal().position);
    beam.set_parameter("jitter", 0.3f + 0.4f * charge_);
    beam.layer("sparks").set_rate_scale(0.4f + charge_);
    world_.update(dt);
}

void Game::blast() {
    charge_ = 0;
    world_.play(blast_, {.position = beam_end()});
    world_.add(wick::Attractor{.strength = -55, .radius = 7}, {.position = beam_end(), .duration = 0.2f});
}

example::Solid Game::crystal() const {
    const glm::quat on_its_corner = glm::angleAxis(0.9553f, glm::normalize(glm::vec3{-1, 0, 1}));
    return {.position = altar + glm::vec3{0, 0.85f + 0.06f * std::sin(2 * time_), 0},
            .size = glm::vec3{0.42f},
            .color = {1.05f, 1.9f, 5},
            .orientation = glm::angleAxis(time_, glm::vec3{0, 1, 0}) * on_its_corner};
}

glm::vec3 Game::beam_end() const {
    return {2.2f + 0.9f * std::sin(0.9f * time_), 0.25f, -1.9f + 0.9f * std::cos(0.7f * time_)};
}

} // namespace dungeon
