#pragma once

#include "../core/fields.hpp"
#include "../core/type_name.hpp"

#include <algorithm>
#include <optional>

namespace wick {
namespace detail {

template <class T, class... Allowed>
concept AnyOf = (std::same_as<T, Allowed> || ...);

/// The types that a `FieldValue` holds.
template <class T>
concept FieldType = AnyOf<T, bool, int, float, Range, Vec3, glm::vec4, Curve, Gradient, Mesh, Polyline,
                          std::vector<int>, std::string>;

/// Numbers are compared by their bits, so that every value equals its copy, a NaN too.
template <class T>
bool same_bits(std::span<const T> a, std::span<const T> b) {
    return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size_bytes()) == 0);
}

template <FieldType T>
bool same_value(const T& a, const T& b) {
    if constexpr (AnyOf<T, std::string, std::vector<int>>)
        return a == b;
    else if constexpr (std::same_as<T, Polyline>)
        return std::equal(a.strips().begin(), a.strips().end(), b.strips().begin(), b.strips().end(),
                          [](const Polyline::Strip& x, const Polyline::Strip& y) {
                              return same_bits<Vec3>(std::span{x}, std::span{y});
                          });
    else if constexpr (std::same_as<T, Mesh>)
        return same_bits(a.vertices(), b.vertices()) && same_bits(a.indices(), b.indices());
    else if constexpr (std::same_as<T, Curve>)
        return a.ease() == b.ease() && same_bits(a.keys(), b.keys());
    else if constexpr (std::same_as<T, Gradient>)
        // An aligned colour leaves padding in a key.
        return a.ease() == b.ease() && std::equal(a.keys().begin(), a.keys().end(), b.keys().begin(),
                                                  b.keys().end(), [](const auto& x, const auto& y) {
                                                      return same_value(x.t, y.t) &&
                                                             same_value(x.value, y.value);
                                                  });
    else
        return same_bits<T>({&a, 1}, {&b, 1});
}

} // namespace detail

/// A copy of the value of one field, whatever its type, or nothing. It holds a `bool`, `int`, `float`,
/// `Range`, `Vec3`, `glm::vec4`, `Curve`, `Gradient`, `Mesh`, `Polyline`, `std::vector<int>` or
/// `std::string`. An enum's value is its name.
class FieldValue {
public:
    FieldValue() = default;

    template <detail::FieldType T>
    FieldValue(T value) // NOLINT(performance-unnecessary-value-param): only a `Polyline` is not moved
        : type_{detail::type_key<T>},
          value_{static_cast<const void*>(new T(std::move(value))), &destroy<T>},
          same_{&same<T>} {}

    /// Any other whole number becomes an `int`, as near as one gets, and any other real number a `float`.
    template <detail::Number T>
        requires(!detail::FieldType<T>)
    FieldValue(T number)
        : FieldValue(std::is_integral_v<T> ? FieldValue{static_cast<int>(detail::limit<double>(
                                                 static_cast<double>(number), INT32_MIN, INT32_MAX))}
                                           : FieldValue{static_cast<float>(number)}) {}

    template <std::convertible_to<std::string_view> Text>
        requires(!detail::FieldType<Text>)
    FieldValue(const Text& text) : FieldValue(std::string{std::string_view{text}}) {}

    template <class T>
        requires(std::derived_from<T, glm::vec4> && !detail::FieldType<T>)
    FieldValue(const T& color) : FieldValue(static_cast<const glm::vec4&>(color)) {}

    template <detail::AnyOf<glm::vec2, glm::vec3> T>
    FieldValue(const T& vector) : FieldValue(Vec3{vector}) {}

    explicit operator bool() const { return value_ != nullptr; }

    /// Whether it holds exactly a `T`.
    template <detail::FieldType T>
    [[nodiscard]] bool is() const {
        return value_ && type_ == detail::type_key<T>;
    }

    /// The value, if it is a `T` or widens to one: an `int` to a `float`, a number to a `Range` or a `Curve`
    /// that does not vary, and a colour to such a `Gradient`.
    template <detail::FieldType T>
    [[nodiscard]] std::optional<T> as() const {
        if (is<T>()) return *static_cast<const T*>(value_.get());
        if constexpr (std::same_as<T, float>) {
            if (const auto whole = as<int>()) return static_cast<float>(*whole);
        } else if constexpr (detail::AnyOf<T, Range, Curve>) {
            if (const auto number = as<float>()) return T(*number);
        } else if constexpr (std::same_as<T, Gradient>) {
            if (const auto color = as<glm::vec4>()) return T(*color);
        }
        return std::nullopt;
    }

    /// Whether both have the same type and the same bits.
    friend bool operator==(const FieldValue& a, const FieldValue& b) {
        if (!a || !b) return !a && !b;
        return a.type_ == b.type_ && a.same_(a.value_.get(), b.value_.get());
    }

private:
    template <class T>
    static void destroy(const void* value) {
        delete static_cast<const T*>(value);
    }

    template <class T>
    static bool same(const void* a, const void* b) {
        return detail::same_value(*static_cast<const T*>(a), *static_cast<const T*>(b));
    }

    detail::TypeKey type_{};
    std::shared_ptr<const void> value_; ///< It never changes, so copies share it.
    bool (*same_)(const void* a, const void* b) = nullptr;
};

/// One field of a description, as `fields()` lists it.
struct NamedField {
    std::string path{}; ///< What `get` and `set` take.
    Field field{};      ///< Its unit, range, choices and help.
    FieldValue value{};
    std::string parameter{}; ///< The parameter that it is bound to, if any.
};

} // namespace wick
