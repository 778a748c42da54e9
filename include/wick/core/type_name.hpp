#pragma once

#include <string_view>
#include <type_traits>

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

/// The type as this compiler spells it, with its scopes.
template <class T>
constexpr auto spell() {
#if defined(__GNUC__) || defined(__clang__)
    const std::string_view function = __PRETTY_FUNCTION__; // "... [T = Name]"
    const std::size_t begin = function.find("T = ") + 4;
    return function.substr(begin, function.size() - 1 - begin);
#else
    const std::string_view function = __FUNCSIG__; // "... spell<struct Name>(void)"
    const std::size_t begin = function.find("spell<") + 6;
    return function.substr(begin, function.size() - 7 - begin);
#endif
}

/// Names a module in messages, and keys its random streams.
template <class T>
inline constexpr std::string_view type_name = bare_name(spell<T>());

/// Whether a spelling has a function, an anonymous namespace or a lambda in it.
constexpr bool has_unnamed_scope(std::string_view spelling) {
    return spelling.find_first_of("({`") != std::string_view::npos;
}

#if defined(__clang__)
template <auto Member>
constexpr bool is_local_member() {
    const std::string_view function = __PRETTY_FUNCTION__; // "... [Member = &main()::Name::describe]"
    return has_unnamed_scope(function.substr(function.find('=')));
}
#endif

/// Whether the spelling of a type means that type in every source file.
template <class T>
constexpr bool has_global_name() {
#if defined(__clang__)
    // Clang leaves the function out of a local type's name, but not out of its members' names.
    if constexpr (std::is_aggregate_v<T> && std::is_trivially_copy_assignable_v<T> &&
                  requires { static_cast<T& (T::*)(const T&)>(&T::operator=); }) {
        if (is_local_member<static_cast<T& (T::*)(const T&)>(&T::operator=)>()) return false;
    } else if constexpr (requires { requires std::is_member_function_pointer_v<decltype(&T::describe)>; }) {
        if (is_local_member<&T::describe>()) return false;
    }
#endif
    return !has_unnamed_scope(spell<T>());
}

/// Each executable and each shared library has its own.
#if defined(__ELF__) || defined(__APPLE__)
[[gnu::visibility("hidden")]]
#endif
inline char this_binary = 0;

struct TypeFacts {
    const TypeFacts* self; ///< Makes the contents unique, so that no linker merges two of them.
    const char* binary;
    std::string_view spelling;
    bool has_global_name;
    std::size_t size;
};

template <class T>
inline constexpr TypeFacts type_facts{&type_facts<T>, &this_binary, spell<T>(), has_global_name<T>(),
                                      sizeof(T)};

/// Identifies a type without RTTI. Within one binary a type has one `TypeFacts`, so its address decides. A
/// shared library that hides its symbols has its own copy, so between binaries the name decides, for the
/// types whose names mean the same everywhere.
struct TypeKey {
    const TypeFacts* facts = nullptr;

    friend bool operator==(TypeKey a, TypeKey b) {
        if (a.facts == b.facts) return true;
        if (a.facts == nullptr || b.facts == nullptr || a.facts->binary == b.facts->binary) return false;
        return a.facts->has_global_name && b.facts->has_global_name && a.facts->size == b.facts->size &&
               a.facts->spelling == b.facts->spelling;
    }
};

template <class T>
inline constexpr TypeKey type_key{&type_facts<T>};

} // namespace wick::detail
