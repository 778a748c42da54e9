#include "game.hpp"

#include "cooling.hpp"

#include <wick/description.hpp>

void game::add_modules(wick::Registry& registry) { registry.add<Cooling>("cooling"); }

wick::Effect game::effect_in_code() {
    return {wick::layer(wick::Modules{wick::Rate{90}, wick::Lifespan{1}, Cooling{2}})};
}

std::string_view game::own_lanes() { return wick::detail::isa_name; }
