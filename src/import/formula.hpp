#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wick::detail::importing {

/// The value at `x` of arithmetic as JavaScript writes it, with the names of its `Math`, as in
/// `sin(x/10)*20`. If that cannot be read, `fault` says why.
std::optional<double> evaluate(std::string_view formula, double x, std::string& fault);

} // namespace wick::detail::importing
