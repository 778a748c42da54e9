#pragma once

// The calls that a game makes on a world, as data.

#include "dice.hpp"
#include "traits.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace property {

class Stage;
struct Call;

struct CallKind {
    std::string_view name;
    int weight; ///< How often it is drawn.
    Traits traits;
    /// Only "run" may allocate outside wick.
    void (*make)(Stage& stage, const Call& call);
};

/// Every call carries the same random numbers, and its kind makes its arguments of them.
struct Call {
    const CallKind* kind = nullptr;
    std::size_t pick = 0; ///< Chooses the instance, or the effect.
    float x = 0;          ///< 0 to 1.
    glm::vec3 a{};        ///< -1 to 1.
    glm::vec3 b{};

    [[nodiscard]] bool is(std::string_view name) const { return kind->name == name; }
};

using Calls = std::vector<Call>;

Call random_call(std::string_view name, Dice& dice);
/// One of those whose names start so.
Call random_call_among(std::string_view start, Dice& dice, Traits exempt);
/// It ends with a run.
Calls random_calls(Dice& dice, Traits exempt, int count);
std::string to_text(const Call& call);

} // namespace property
