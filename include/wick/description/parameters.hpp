#pragma once

// Gives bound fields the values of their parameters.

#include "../world/binding.hpp"
#include "place.hpp"
#include "wording.hpp"

namespace wick::detail {

inline const Parameter* find_parameter(std::span<const Parameter> parameters, std::string_view name) {
    for (const Parameter& parameter : parameters)
        if (parameter.name == name) return &parameter;
    return nullptr;
}

inline std::optional<Error> check_parameters(const EffectDescription& description) {
    for (const Parameter& parameter : description.parameters) {
        const auto refuse = [&](const std::string& complaint) {
            return Place{&description}.report("parameters." + printable(parameter.name), complaint);
        };
        if (parameter.name.empty())
            return Place{&description}.report("parameters", " has an empty name; each must have a name");
        if (find_parameter(description.parameters, parameter.name) != &parameter)
            return refuse(" appears twice; it may appear once");
        const std::span<const float> numbers = parameter.value.numbers();
        if (numbers.empty()) return refuse(" has 0 numbers; it must have 1 to 4");
        if (std::any_of(numbers.begin(), numbers.end(), is_nan))
            return refuse(" is NaN; it must be a number");
    }
    return std::nullopt;
}

class Binder final : public TypedFields<Binder> {
public:
    /// Applies `bindings` to `records`, which are those of the module or the layer at `place`.
    static std::optional<Error> bind(std::span<const Record> records, const std::vector<Binding>& bindings,
                                     const Place& place) {
        if (bindings.empty()) return std::nullopt;
        Binder binder{place, bindings};
        for (const Record& record : records) {
            binder.record_ = &record;
            record.show(binder);
        }
        for (std::size_t i = 0; i < bindings.size(); ++i)
            if (!binder.applied_[i])
                binder.fail(bindings[i], find_binding(bindings, bindings[i].field) != &bindings[i]
                                             ? ", and is bound already; a field takes one parameter"
                                             : ", but is not a field that can be bound to a parameter");
        return binder.error_;
    }

    template <class T>
    void visit([[maybe_unused]] T& value, [[maybe_unused]] const Field& field) {
        if constexpr (Bindable<T>) {
            const Binding* binding = record_->binding_of(field);
            const Parameter* parameter = binding != nullptr ? parameter_of(*binding) : nullptr;
            if (parameter == nullptr) return;
            const std::span<const float> numbers = parameter->value.numbers();
            if (!take_numbers(numbers, field, value))
                fail(*binding, ", which has " + std::to_string(numbers.size()) +
                                   (numbers.size() == 1 ? " number" : " numbers") + "; it must be " +
                                   std::string{noun_of<T>()});
        }
    }

private:
    Binder(const Place& place, const std::vector<Binding>& bindings)
        : place_{place}, bindings_{bindings}, applied_(bindings.size()) {}

    const Parameter* parameter_of(const Binding& binding) {
        applied_[static_cast<std::size_t>(&binding - bindings_.data())] = 1;
        const std::vector<Parameter>& parameters = place_.description->parameters;
        const Parameter* found = find_parameter(parameters, binding.parameter);
        if (found != nullptr || error_) return found;
        std::vector<std::string_view> names;
        names.reserve(parameters.size());
        for (const Parameter& parameter : parameters) names.emplace_back(parameter.name);
        fail(binding, suggestion(binding.parameter, names, "$") +
                          ", which is not a parameter; the parameters are: " + joined(names));
        return nullptr;
    }

    void fail(const Binding& binding, const std::string& why) {
        if (!error_)
            error_ = place_.report(binding.field, " is " + brief(quote('$' + binding.parameter)) + why);
    }

    const Place& place_;
    const std::vector<Binding>& bindings_;
    std::vector<std::size_t> applied_;
    const Record* record_ = nullptr;
    std::optional<Error> error_;
};

} // namespace wick::detail
