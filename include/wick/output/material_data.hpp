#pragma once

// What a material carries for the game's renderer. wick only compares it.

#include "../math/hash.hpp"
#include "../math/scalar.hpp"
#include "../math/spans.hpp"

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wick {

/// One named value: a text, or 1 to 4 numbers.
struct MaterialValue {
    std::string name;
    std::vector<float> numbers; ///< Empty for a text.
    std::string text;

    MaterialValue(std::string own_name, float number) : name{std::move(own_name)}, numbers{number} {}
    MaterialValue(std::string own_name, std::initializer_list<float> some)
        : name{std::move(own_name)}, numbers{some} {}
    template <std::convertible_to<std::string_view> Text>
    MaterialValue(std::string own_name, const Text& words)
        : name{std::move(own_name)}, text{std::string_view{words}} {}

    friend bool operator==(const MaterialValue&, const MaterialValue&) = default;
};

/// Refers to a list of values. In a material from an effect or a run, it is valid as long as that effect is.
class MaterialData {
public:
    MaterialData() = default;

    explicit MaterialData(const std::vector<MaterialValue>& values) : values_{&values} {
        for (const MaterialValue& value : values) {
            std::uint64_t hash = detail::hash_text(value.name) * 3 + detail::hash_text(value.text);
            for (const float number : value.numbers)
                hash = detail::hash_word(hash, detail::bit_cast<std::uint32_t>(number));
            hash_ += detail::hash_word(hash, 0); // A sum, since their order means nothing.
        }
    }

    [[nodiscard]] std::span<const MaterialValue> values() const {
        return values_ != nullptr ? detail::span_of(*values_) : std::span<const MaterialValue>{};
    }

    /// Empty if there is no such value, or it is a text.
    [[nodiscard]] std::span<const float> numbers(std::string_view name) const {
        const MaterialValue* value = find(name);
        return value != nullptr ? detail::span_of(value->numbers) : std::span<const float>{};
    }

    [[nodiscard]] float number(std::string_view name, float otherwise = 0) const {
        const std::span<const float> all = numbers(name);
        return all.empty() ? otherwise : all.front();
    }

    /// Empty if there is no such value, or it is not a text.
    [[nodiscard]] std::string_view text(std::string_view name) const {
        const MaterialValue* value = find(name);
        return value != nullptr ? value->text : std::string_view{};
    }

    /// The same for equal values, in any effect, and 0 for none. A renderer can key what it has worked out on
    /// it.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    [[nodiscard]] const MaterialValue* find(std::string_view name) const {
        for (const MaterialValue& value : values())
            if (value.name == name) return &value;
        return nullptr;
    }

    const std::vector<MaterialValue>* values_ = nullptr;
    std::uint64_t hash_ = 0;
};

} // namespace wick
