#pragma once

// Lists and sets the fields of records. See WICK_ENTRY.

#include "../core/typed_fields.hpp"
#include "record.hpp"
#include "wording.hpp"

namespace wick::detail {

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

class FieldSetter final : public TypedFields<FieldSetter> {
public:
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

inline namespace WICK_LINKAGE {

// NOLINTBEGIN(misc-definitions-in-headers): they are inline, unless one file of the library includes them
WICK_ENTRY std::vector<NamedField> fields_of(std::span<const Record> records) {
    std::vector<NamedField> fields;
    for (const Record& record : records) FieldLister::append(record, fields);
    return fields;
}

/// Gives the field at `path` a value of its own, in place of any binding.
WICK_ENTRY std::optional<Error> set_field(std::span<const Record> records, std::string_view path,
                                          const FieldValue& value) {
    return FieldSetter::set(records, path, value);
}
// NOLINTEND(misc-definitions-in-headers)

} // namespace WICK_LINKAGE
} // namespace wick::detail
