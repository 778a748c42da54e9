#pragma once

#include "../description/parameters.hpp"
#include "../world/binding.hpp"
#include "read_values.hpp"

namespace wick::detail::json {

/// Fills the fields of one record from one object, and notes the line and any binding of each.
class RecordReader final : public TypedFields<RecordReader> {
public:
    struct Request {
        const Node& node;
        Record record;
        std::vector<SourceLine>& lines;
        std::span<const Parameter> parameters;
        Keys first_keys{}; ///< See `layer_keys`.
    };

    /// Anything but an object is short for the record's main field.
    static void read(const Request& request) {
        const Node& node = request.node;
        if (node.fault) return;
        const std::string& path = request.record.path;
        request.lines.push_back({path.substr(0, path.empty() ? 0 : path.size() - 1), node.value.line});
        RecordReader reader{request};
        request.record.show(reader);
        if (!node.is(Kind::object)) {
            node.expect(!reader.keys_.empty(), "{}, since the module has no fields");
            node.expect(reader.has_main_, "an object that names fields: " + joined(reader.keys_));
            return;
        }
        // A misspelt key comes first, because it may be the cause of another fault.
        std::optional<Error> misspelt;
        Node{node.value, node.path, misspelt}.expect_keys(reader.keys_);
        if (misspelt) node.fault = misspelt;
    }

    template <class T>
    void visit(T& value, const Field& field) {
        const std::optional<Node> given = take(field);
        if (!given) return;
        request_.lines.push_back({request_.record.path + std::string{field.name}, given->value.line});
        if constexpr (Bindable<T>)
            if (request_.record.bindings != nullptr && given->is(Kind::string) &&
                given->value.text.starts_with('$')) {
                bind(value, field, given->value.text.substr(1));
                return;
            }
        read_value(given->as_field(), field, value);
    }

private:
    explicit RecordReader(const Request& request)
        : request_{request}, keys_{request.first_keys.begin(), request.first_keys.end()} {}

    /// What the file gives for a field.
    std::optional<Node> take(const Field& field) {
        const Node& node = request_.node;
        const bool is_main = field.is_main && keys_.empty();
        has_main_ = has_main_ || is_main;
        if (std::find(keys_.begin(), keys_.end(), field.name) == keys_.end()) keys_.push_back(field.name);
        if (is_main && !node.is(Kind::object)) return node.at(node.value, field.name);
        return node.find(field.name);
    }

    /// The field also takes the parameter's value as its own, so that ending the binding changes nothing.
    template <Bindable T>
    void bind(T& value, const Field& field, const std::string& name) const {
        const Record& record = request_.record;
        record.bindings->push_back({record.binding_path + std::string{field.name}, name});
        if (const Parameter* parameter = find_parameter(request_.parameters, name))
            take_numbers(parameter->value.numbers(), field, value);
    }

    const Request& request_;
    std::vector<std::string_view> keys_;
    bool has_main_ = false;
};

} // namespace wick::detail::json
