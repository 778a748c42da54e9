#pragma once

#include <string_view>

namespace wick::detail {

/// Reduces a compiler's spelling of a type to the part that all compilers agree on: no namespace, enclosing
/// scope, keyword or template arguments.
constexpr std::string_view bare_name(std::string_view spelling) {
    std::size_t end = spelling.size();
    for (int depth = 0; depth > 0 || spelling[end - 1] == '>' || spelling[end - 1] == ' '; --end)
        depth += static_cast<int>(spelling[end - 1] == '>') - static_cast<int>(spelling[end - 1] == '<');
    std::size_t begin = end;
    while (begin > 0 && spelling[begin - 1] != ':' && spelling[begin - 1] != ' ') --begin;
    return spelling.substr(begin, end - begin);
}

template <class T>
constexpr auto spell() {
#if defined(__GNUC__) || defined(__clang__)
    const std::string_view function = __PRETTY_FUNCTION__; // "... [T = Name]"
    return bare_name(function.substr(0, function.size() - 1));
#else
    const std::string_view function = __FUNCSIG__; // "... spell<struct Name>(void)"
    return bare_name(function.substr(0, function.size() - 7));
#endif
}

/// Names a module in messages, and keys its random streams.
template <class T>
inline constexpr std::string_view type_name = spell<T>();

/// Identifies a type without RTTI. Each key holds its own address, so that no linker merges two of them.
using TypeKey = const void*;

template <class T>
inline const TypeKey type_key = static_cast<TypeKey>(&type_key<T>);

} // namespace wick::detail
