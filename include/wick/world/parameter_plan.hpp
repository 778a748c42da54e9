#pragma once

// Which fields of an effect follow which of its named parameters.

#include "api/parameter_value.hpp"
#include "layer.hpp"

namespace wick::detail {

/// A field that can be bound, with the value that it was given.
struct FieldSource {
    static constexpr std::size_t unbound = SIZE_MAX;

    std::string_view name;
    ParameterValue given;
    int whole = 0;   ///< The same for an `int`, which a float may not hold.
    unsigned counts; ///< A bit for each count of numbers that it takes.
    std::size_t parameter = unbound;
};

/// A module, material, sub-emitter or trail with some bound field. All its fields are listed, since the range
/// of one may depend on another.
struct BoundRecord {
    enum class Kind : std::uint8_t { module, material, sub_emitter, trail };

    std::size_t layer;
    Kind kind;
    std::size_t index;
    std::string path; ///< Within the layer, with its dot.
    std::string module_name{};
    bool accelerates = false;
    std::vector<FieldSource> fields{};
};

struct ParameterPlan {
    /// What the fields that are bound to one parameter need.
    struct Use {
        std::uint64_t key;
        unsigned counts = 0b11110;
        std::vector<std::size_t> records{};
    };

    std::vector<Parameter> parameters; ///< With their defaults.
    std::vector<Use> uses;             ///< One for each.
    std::vector<BoundRecord> records;

    /// The place of a parameter, or their number.
    [[nodiscard]] std::size_t find(std::uint64_t key) const {
        std::size_t i = 0;
        while (i < uses.size() && uses[i].key != key) ++i;
        return i;
    }

    void add(Parameter parameter) {
        uses.push_back({hash_text(parameter.name)});
        parameters.push_back(std::move(parameter));
    }
};

} // namespace wick::detail
