#pragma once

#include "../core/typed_fields.hpp"
#include "annotations.hpp"
#include "field_value.hpp"
#include "wording.hpp"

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

class FieldLister final : public TypedFields<FieldLister> {
public:
    static void append(const Record& record, std::vector<NamedField>& out) {
        FieldLister lister{record, out};
        record.show(lister);
    }

    template <class T>
    void visit(const T& value, const Field& field) {
        const Binding* binding = record_.binding_of(field);
        out_.push_back({record_.path + std::string{field.name}, field, FieldValue{value},
                        binding != nullptr ? binding->parameter : ""});
    }

    /// A value that has no name is listed as its number.
    void visit(Choice choice, const Field& field) {
        const auto index = static_cast<std::size_t>(choice.index);
        if (index < field.choices.size())
            visit(std::string{field.choices[index]}, field);
        else
            visit(choice.index, field);
    }

private:
    FieldLister(const Record& record, std::vector<NamedField>& out) : record_{record}, out_{out} {}

    const Record& record_;
    std::vector<NamedField>& out_;
};

inline std::vector<NamedField> fields_of(std::span<const Record> records) {
    std::vector<NamedField> fields;
    for (const Record& record : records) FieldLister::append(record, fields);
    return fields;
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

class FieldSetter final : public TypedFields<FieldSetter> {
public:
    /// Gives the field at `path` a value of its own, in place of any binding.
    static std::optional<Error> set(std::span<const Record> records, std::string_view path,
                                    const FieldValue& value) {
        const Record* owner = nullptr;
        for (const Record& record : records)
            if (path.starts_with(record.path) &&
                (owner == nullptr || record.path.size() > owner->path.size()))
                owner = &record;
        FieldSetter setter{owner != nullptr ? path.substr(owner->path.size()) : path, value};
        if (owner != nullptr) owner->show(setter);
        if (!setter.found_)
            setter.complaint_ = "is not a field" + suggestion(setter.name_, setter.names_) +
                                (owner != nullptr ? "; the fields are: " + joined(setter.names_) : "");
        if (!setter.complaint_.empty())
            return Error{std::string{path} + ' ' + setter.complaint_, std::string{path}};
        if (owner != nullptr && owner->bindings != nullptr) {
            const std::string bound = owner->binding_path + std::string{setter.name_};
            std::erase_if(*owner->bindings, [&](const Binding& binding) { return binding.field == bound; });
        }
        return std::nullopt;
    }

    template <class T>
    void visit(T& value, const Field& field) {
        if (!is_wanted(field)) return;
        if (const std::optional<T> given = value_.as<T>())
            value = *given;
        else
            complaint_.append("must be given ").append(noun_of<T>());
    }

    void visit(Choice& choice, const Field& field) {
        if (!is_wanted(field)) return;
        const std::optional<std::string> name = value_.as<std::string>();
        const auto found = std::find(field.choices.begin(), field.choices.end(), name.value_or(""));
        if (found != field.choices.end())
            choice.index = static_cast<int>(found - field.choices.begin());
        else
            complaint_ =
                name ? is_none_of(*name, field.choices) : "must be given one of: " + joined(field.choices);
    }

private:
    FieldSetter(std::string_view name, const FieldValue& value) : name_{name}, value_{value} {}

    bool is_wanted(const Field& field) {
        names_.push_back(field.name);
        found_ = found_ || field.name == name_;
        return field.name == name_;
    }

    std::string_view name_;
    const FieldValue& value_;
    std::vector<std::string_view> names_;
    bool found_ = false;
    std::string complaint_;
};

} // namespace wick::detail
