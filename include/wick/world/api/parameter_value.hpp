#pragma once

#include "../../math/color.hpp"
#include "../../math/hash.hpp"
#include "../../math/range.hpp"
#include "../../math/vec3.hpp"

#include <span>
#include <string>

namespace wick {

/// What a named parameter is set to: 1 to 4 numbers. Each bound field reads them in its own way, and clamps
/// them to its range: a number takes one, a range one or two, a vector two or three, and a colour three or
/// four.
class ParameterValue {
public:
    /// It has no numbers, and no parameter takes it.
    ParameterValue() = default;

    template <detail::Number... T>
        requires(sizeof...(T) >= 1 && sizeof...(T) <= 4)
    ParameterValue(T... numbers) : numbers_{static_cast<float>(numbers)...}, count_{sizeof...(T)} {}

    ParameterValue(const std::same_as<Range> auto& range) : ParameterValue(range.min, range.max) {}
    ParameterValue(const std::same_as<Vec3> auto& v) : ParameterValue(v.x, v.y, v.z) {}
    ParameterValue(const std::same_as<glm::vec2> auto& v) : ParameterValue(v.x, v.y) {}
    ParameterValue(const std::same_as<glm::vec3> auto& v) : ParameterValue(v.x, v.y, v.z) {}
    ParameterValue(const std::derived_from<glm::vec4> auto& c) : ParameterValue(c.x, c.y, c.z, c.w) {}

    /// Only the first four count.
    explicit ParameterValue(std::span<const float> numbers)
        : count_{static_cast<std::uint32_t>(detail::least<std::size_t>(numbers.size(), 4))} {
        for (std::size_t i = 0; i < count_; ++i) numbers_[i] = numbers[i];
    }

    [[nodiscard]] std::span<const float> numbers() const { return {numbers_.data(), count_}; }

    /// Whether both have the same bits.
    friend bool operator==(const ParameterValue& a, const ParameterValue& b) {
        return detail::same_bits(a, b);
    }

private:
    std::array<float, 4> numbers_{};
    std::uint32_t count_ = 0;
};

/// A named value that any number of an effect's fields can be bound to.
struct Parameter {
    std::string name{};
    ParameterValue value{};

    friend bool operator==(const Parameter&, const Parameter&) = default;
};

/// Values for a play to start with, as in `{{"radius", 5}, {"target", {3, 4}}}`. It allocates nothing, and so
/// has room for eight. A play with more is refused; set the others right after it.
class PlayParameters {
public:
    static constexpr std::size_t capacity = 8;

    struct Entry {
        std::uint64_t key = 0; ///< Stands for the name.
        ParameterValue value{};

        Entry() = default;
        Entry(std::string_view name, const ParameterValue& given)
            : key{detail::hash_text(name)}, value{given} {}
    };

    PlayParameters() = default;

    PlayParameters(std::initializer_list<Entry> entries) {
        for (const Entry& entry : entries) add(entry);
    }

    void add(const Entry& entry) {
        if (count_ < capacity) entries_[count_] = entry;
        ++count_;
    }

    [[nodiscard]] bool has_overflowed() const { return count_ > capacity; }
    [[nodiscard]] std::span<const Entry> entries() const {
        return {entries_.data(), detail::least(count_, capacity)};
    }

private:
    std::array<Entry, capacity> entries_{};
    std::size_t count_ = 0;
};

} // namespace wick
