#pragma once

#include <wick/core/batch.hpp>
#include <wick/core/fields.hpp>

namespace game {

/// A module of the game's own, with data, a hook over lanes and a plain one.
struct Cooling {
    struct Data {
        float heat = 1;
    };

    float per_second = 1;

    void describe(wick::Fields& f) { f(per_second, {.name = "per_second", .is_main = true}); }

    void update(wick::Batch<Data>& b, wick::BatchContext& c) const {
        b.set(&Data::heat, b.get(&Data::heat) - wick::Floats{per_second} * c.dt());
    }

    void shade(const wick::Particle<Data>& p, wick::Sprite& s, wick::Context& /*c*/) const {
        s.rotation = p.data.heat;
    }
};

} // namespace game
