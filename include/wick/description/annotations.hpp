#pragma once

// What a description notes about its fields, besides their values.

#include "../world/layer.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace wick {

/// Where something was written, for errors and warnings.
struct SourceLine {
    std::string path{};   ///< Within the module, layer or effect that holds it. Empty for the holder itself.
    std::size_t line = 0; ///< Counted from 1.
};

namespace detail {

inline const Binding* find_binding(const std::vector<Binding>& bindings, std::string_view field) {
    for (const Binding& binding : bindings)
        if (binding.field == field) return &binding;
    return nullptr;
}

/// The order of bindings means nothing.
inline bool same_bindings(const std::vector<Binding>& a, const std::vector<Binding>& b) {
    const auto within = [](const std::vector<Binding>& some, const std::vector<Binding>& all) {
        return std::all_of(some.begin(), some.end(), [&](const Binding& binding) {
            return std::find(all.begin(), all.end(), binding) != all.end();
        });
    };
    return a.size() == b.size() && within(a, b) && within(b, a);
}

/// The line of `path`, or else of the nearest thing that holds it, or else 0.
inline std::size_t line_of(const std::vector<SourceLine>& lines, std::string_view path) {
    const SourceLine* best = nullptr;
    for (const SourceLine& one : lines) {
        const std::size_t length = one.path.size();
        const bool holds_it = path.starts_with(one.path) && (length == 0 || length == path.size() ||
                                                             path[length] == '.' || path[length] == '[');
        if (holds_it && (best == nullptr || length > best->path.size())) best = &one;
    }
    return best != nullptr ? best->line : 0;
}

} // namespace detail
} // namespace wick
