#pragma once

#include <wick/world/effect.hpp>

#include <string>
#include <vector>

namespace effects {

/// One stock module, shown by an effect that stays within about 5 units of the origin, y up.
struct Page {
    std::string module; ///< Its name.
    std::string about;
    wick::Effect effect;
    bool moves = false;                                      ///< It only makes sense while its emitter moves.
    wick::InfluenceHandle (*add_to)(wick::World&) = nullptr; ///< Adds the force or collider that it needs.
};

std::vector<Page> gallery_pages();

} // namespace effects
