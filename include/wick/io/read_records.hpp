#pragma once

#include "read_values.hpp"
#include "registry.hpp"
#include "typed_fields.hpp"

namespace wick::detail::json {

/// Fills a record or a module from one object, and checks it.
class RecordReader final : public TypedFields<RecordReader> {
public:
    template <class T>
    static void read(const Node& node, const Catalog& catalog, T& record) {
        if (node.fault || (!std::same_as<T, AnyModule> && !node.expect(node.is(Kind::object), "an object")))
            return;
        RecordReader reader{node, catalog};
        describe_record(reader, record);
        if (!node.is(Kind::object)) {
            node.expect(!reader.keys_.empty(), "{}, since the module has no fields");
            node.expect(reader.has_main_, "an object that names fields: " + joined(reader.keys_));
            return;
        }
        // A misspelt key comes first, because it may be the cause of another fault.
        std::optional<Fault> misspelt;
        Node{node.value, node.path, misspelt}.expect_keys(reader.keys_);
        if (misspelt) node.fault = misspelt;
    }

    template <class T>
    void visit(T& value, const Field& field) {
        const std::optional<Node> given = take(field);
        if (given) read_value(*given, field, value);
        std::optional<Error> error;
        T copy = value;
        Repair{node_.path, &error}(copy, field);
        if (error && !node_.fault) node_.fault = Fault{given.value_or(node_).value.offset, error->message};
    }

    void text(std::string& value, const Field& field) {
        if (const auto given = take(field); given && given->expect(given->is(Kind::string), "a string"))
            value = given->value.text;
    }

    template <class Enum>
    void choice(Enum& value, std::span<const std::string_view> names, const Field& field) {
        if (const auto given = take(field)) value = static_cast<Enum>(read_choice(*given, names));
    }

    void count(std::size_t& value, const Field& field) {
        if (const auto given = take(field))
            value = static_cast<std::size_t>(read_whole(*given, field.min, field.max));
    }

    void id(std::optional<std::uint32_t>& value, const Field& field) {
        if (const auto given = take(field))
            value = static_cast<std::uint32_t>(read_whole(*given, 0, UINT32_MAX));
    }

    template <class T>
    void record(T& value, const Field& field) {
        if (const auto given = take(field)) read(*given, catalog_, value);
    }

    template <class T>
    void records(std::vector<T>& values, const Field& field) {
        if (const auto given = take(field); given && given->expect_list(max_entries))
            for (std::size_t i = 0; i < given->size(); ++i)
                read((*given)[i], catalog_, values.emplace_back());
    }

    void modules(std::vector<AnyModule>& values, const Field& field) {
        if (const auto given = take(field); given && given->expect_list(max_entries))
            for (std::size_t i = 0; i < given->size() && !node_.fault; ++i) read_module((*given)[i], values);
    }

private:
    RecordReader(const Node& node, const Catalog& catalog) : node_{node}, catalog_{catalog} {}

    /// What the file gives for a field. Anything but an object is short for a module's main field.
    std::optional<Node> take(const Field& field) {
        keys_.push_back(field.name);
        const bool is_main = field.is_main && keys_.size() == 1;
        has_main_ = has_main_ || is_main;
        const bool shorthand = is_main && !node_.is(Kind::object);
        const Value* given = shorthand ? &node_.value : node_.value.find(field.name);
        if (given == nullptr || node_.fault) return std::nullopt;
        return node_.at(*given, field.name);
    }

    void read_module(const Node& entry, std::vector<AnyModule>& values) const {
        if (!entry.expect(entry.is(Kind::object) && entry.value.items.size() == 1,
                          R"(an object with one key, the module's name, as in {"rate": 200} or )"
                          R"({"rate": {"per_second": 200, "delay": 1}})"))
            return;
        const Value& member = entry.value.items[0];
        std::vector<std::string_view> names;
        for (const NamedModule& known : catalog_.modules) {
            names.emplace_back(known.name);
            if (known.name != member.key) continue;
            const Node node = entry.at(member, member.key);
            if (known.isa != catalog_.isa)
                node.fail("was added to the registry by code built for another instruction set than the "
                          "code that made the registry; both must be built for the same one");
            read(node, catalog_, values.emplace_back(known.make()));
            return;
        }
        entry.reject(member, "module", names);
    }

    const Node& node_;
    const Catalog& catalog_;
    std::vector<std::string_view> keys_;
    bool has_main_ = false;
};

} // namespace wick::detail::json
