#pragma once

#include "annotations.hpp"
#include "field_value.hpp"

namespace wick::detail {

/// Some fields that lie side by side: those of a module, a material, a sub-emitter, or a layer itself. A
/// description is a tree of records, and each shows its fields to a `Fields`. So listing, editing, comparing,
/// binding, reading and writing are each written once, for a record, and a new field needs only its line in
/// a `describe`. It refers to its owner, and must not outlive it.
struct Record {
    void* owner;
    void (*describe)(void* owner, Fields& fields);
    std::string path{};                       ///< What goes before a field's name, with its dot.
    std::vector<Binding>* bindings = nullptr; ///< Null where no field may be bound.
    std::string binding_path{};               ///< What goes before a field's name in `bindings`.

    void show(Fields& fields) const { describe(owner, fields); }

    [[nodiscard]] const Binding* binding_of(const Field& field) const {
        return bindings != nullptr ? find_binding(*bindings, binding_path + std::string{field.name})
                                   : nullptr;
    }
};

template <Described T>
Record record_of(T& owner, const std::string& path = {}, std::vector<Binding>* bindings = nullptr) {
    return {&owner, [](void* self, Fields& fields) { static_cast<T*>(self)->describe(fields); }, path,
            bindings, path};
}

/// Whether a field is in radians, or in radians for each second or the like.
inline bool is_angle(const Field& field) { return field.unit == "rad" || field.unit.starts_with("rad/"); }

/// What a type of field is called in messages.
template <class T>
constexpr std::string_view noun_of() {
    if constexpr (std::same_as<T, bool>) return "true or false";
    if constexpr (std::same_as<T, int>) return "a whole number";
    if constexpr (std::same_as<T, float>) return "a number";
    if constexpr (std::same_as<T, Range>) return "a range";
    if constexpr (std::same_as<T, Vec3>) return "a vector";
    if constexpr (std::same_as<T, glm::vec4>) return "a colour";
    if constexpr (std::same_as<T, Curve>) return "a curve";
    if constexpr (std::same_as<T, Gradient>) return "a gradient";
    if constexpr (std::same_as<T, Mesh>) return "a mesh";
    if constexpr (std::same_as<T, Polyline>) return "a polyline";
    if constexpr (std::same_as<T, std::vector<int>>) return "a list of whole numbers";
    return "a string";
}

inline FieldValue value_at(const std::vector<NamedField>& fields, std::string_view path) {
    for (const NamedField& field : fields)
        if (field.path == path) return field.value;
    return {};
}

/// The own value of a bound field is neither played nor saved, so it does not count.
inline bool same_fields(const std::vector<NamedField>& a, const std::vector<NamedField>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const NamedField& x, const NamedField& y) {
        return x.path == y.path && x.parameter == y.parameter && (!x.parameter.empty() || x.value == y.value);
    });
}

} // namespace wick::detail
