#pragma once

#include "emitters.hpp"

namespace bench {

/// The fountain or the swirl as an effect of one unsorted layer, which takes a GPU if its world has one.
inline wick::Effect effect_of(const Load& load) {
    const wick::LayerSettings settings{.capacity = load.capacity(), .gpu = true};
    const wick::Material unsorted{.blend = wick::Blend::additive};
    return wick::Effect{load.scene == Scene::swirl ? wick::layer(swirl_of(load), unsorted, settings)
                                                   : wick::layer(fountain_of(load), unsorted, settings)};
}

} // namespace bench
