#pragma once

#include "common/effect_folder.hpp"
#include "knight.hpp"

#include <wick/controls.hpp>

#include <cstdint>

namespace dungeon {

struct Effects {
    explicit Effects(example::EffectFolder& folder);

    wick::Effect torch;
    wick::Effect mist;
    wick::Effect beam;
    wick::Effect blast;
};

/// All that moves in the hall.
class Game {
public:
    Game(const Effects& effects, std::uint32_t seed);

    void update(float dt);

    /// Where the beam now ends. It also happens by itself, each time that the beam has charged.
    void blast();

    [[nodiscard]] wick::World& world() { return world_; }
    [[nodiscard]] Knight knight() const { return Knight{time_}; }
    [[nodiscard]] example::Solid crystal() const;
    [[nodiscard]] glm::vec3 beam_end() const;

private:
    wick::World world_;
    wick::Effect blast_;
    wick::Handle torch_;
    wick::Handle beam_;
    float time_ = 0;
    float charge_ = 0.315f; ///< From 0 to 1.
};

} // namespace dungeon
