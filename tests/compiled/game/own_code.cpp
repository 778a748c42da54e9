#include "game.hpp"

#include "cooling.hpp"

#include <wick/description.hpp>

void game::add_modules(wick::Registry& registry) { registry.add<Cooling>("cooling"); }

wick::Effect game::effect_in_code() {
    return {wick::layer(wick::Modules{wick::Rate{90}, wick::Lifespan{1}, Cooling{2}})};
}

wick::Effect game::fountain_in_code(float per_second) {
    return {wick::layer(wick::Modules{wick::Rate{per_second}, wick::Lifespan{1, 2}, wick::Sphere{1}})};
}

std::string_view game::own_lanes() { return wick::detail::isa_name; }
