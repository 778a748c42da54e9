#pragma once

#include <array>
#include <climits>
#include <concepts>
#include <span>
#include <string_view>

#include "../../hide_macros.hpp"

namespace wick {

/// The names of some layers: up to eight in braces, or a view of a list of any length. The characters are not
/// copied.
class LayerNames {
public:
    static constexpr std::size_t max_in_braces = 8;

    LayerNames() = default;

    template <std::convertible_to<std::string_view>... Names>
        requires(sizeof...(Names) > 0 && sizeof...(Names) <= max_in_braces)
    LayerNames(const Names&... names) : own_{std::string_view{names}...}, count_{sizeof...(Names)} {}

    template <std::convertible_to<std::span<const std::string_view>> List>
    LayerNames(const List& list) : list_{list} {}

    [[nodiscard]] std::span<const std::string_view> names() const {
        return count_ > 0 ? std::span{own_}.first(count_) : list_;
    }

private:
    std::array<std::string_view, max_in_braces> own_{};
    std::size_t count_ = 0;
    std::span<const std::string_view> list_{};
};

/// Which layers a write takes, and when.
struct WriteOptions {
    float moment = 1;          ///< Below 1, it shows that share of the way through the last update.
    int first_order = INT_MIN; ///< Only materials whose `order` is from this one to the last.
    int last_order = INT_MAX;
    LayerNames layers{};       ///< If there are any, only the layers that have these names.
    bool only_by_name = false; ///< With no names, only the layers that a plain write leaves out.
};

} // namespace wick

#include "../../restore_macros.hpp"
