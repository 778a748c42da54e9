#pragma once

#include "../math/curve.hpp"
#include "../math/mesh.hpp"
#include "../math/polyline.hpp"
#include "../math/range.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wick {

/// What a module says about one of its fields. The limits hold for every number in the field.
struct Field {
    std::string_view name;
    std::string_view unit{};
    float min = -detail::largest;
    float max = detail::largest; ///< With `forever`, infinity is valid too.
    std::string_view max_from{}; ///< The earlier field that `max` was taken from, if any.
    bool is_direction = false;   ///< A vector that must not be zero. Hooks see it at unit length.
    bool is_main = false;        ///< For a first field: in an effect file, `{"module": value}` sets it.
    std::string_view about{};
    /// For an enum: the names of its values 0, 1, 2 and so on. Like the texts above, they must outlive the
    /// module, as literals and constants do.
    std::span<const std::string_view> choices{};
};

/// Is shown each field of a module by the module's `void describe(wick::Fields&)`. Checking, effect files
/// and the reference tables are all built on it, and an editor's widgets can be. A type that a later release
/// adds comes with a default that does nothing.
class Fields {
public:
    virtual void operator()(bool& value, const Field& field) = 0;
    virtual void operator()(int& value, const Field& field) = 0;
    virtual void operator()(float& value, const Field& field) = 0;
    virtual void operator()(Range& value, const Field& field) = 0;
    virtual void operator()(Vec3& value, const Field& field) = 0;
    virtual void operator()(glm::vec4& color, const Field& field) = 0;
    virtual void operator()(Curve& value, const Field& field) = 0;
    virtual void operator()(Gradient& value, const Field& field) = 0;
    virtual void operator()(Mesh& value, const Field& field) = 0;
    /// Is shown each `std::string`.
    virtual void visit_text(std::string& /*value*/, const Field& /*field*/) {}
    /// Is shown each enum, as an index into `Field::choices`.
    virtual void visit_choice(int& /*index*/, const Field& /*field*/) {}
    /// Is shown each `Polyline`.
    virtual void visit_polyline(Polyline& /*value*/, const Field& /*field*/) {}
    /// Is shown each list of whole numbers.
    virtual void visit_list(std::vector<int>& /*value*/, const Field& /*field*/) {}

    void operator()(glm::vec3& value, const Field& field) {
        Vec3 copy = value;
        (*this)(copy, field);
        value = copy;
    }

    void operator()(std::string& value, const Field& field) { visit_text(value, field); }
    void operator()(Polyline& value, const Field& field) { visit_polyline(value, field); }
    void operator()(std::vector<int>& value, const Field& field) { visit_list(value, field); }

    template <class Enum>
        requires std::is_enum_v<Enum>
    void operator()(Enum& value, const Field& field) {
        auto index = static_cast<int>(value);
        visit_choice(index, field);
        value = static_cast<Enum>(index);
    }

    virtual ~Fields() = default;
};

namespace detail {

template <class T>
concept Described = requires(T& module, Fields& fields) { module.describe(fields); };

} // namespace detail

} // namespace wick
