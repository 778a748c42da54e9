#pragma once

#include "../math/platform.hpp"
#include "hook_names.hpp"

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace wick {

/// A struct with some of the hooks `emit`, `spawn`, `accelerate`, `collide`, `update` and `shade`.
/// The hooks' signatures are checked where the policy is used, so that a mistake gets one clear sentence.
template <class T>
concept Policy = std::is_class_v<T> && std::is_copy_constructible_v<T>;

namespace detail {

template <class... T>
struct List {};

template <class... A, class... B>
List<A..., B...> operator+(List<A...>, List<B...>);

template <std::size_t Index, class T>
struct Member {
    T module{};
};

/// Unlike `std::tuple`, it is trivially copyable if its members are.
template <class Indices, class... T>
struct Members;

template <std::size_t... Index, class... T>
struct Members<std::index_sequence<Index...>, T...> : Member<Index, T>... {};

} // namespace detail

template <Policy... Module>
class Modules;

namespace detail {

template <class... Module>
List<Module...> members_of(const Modules<Module...>*);

template <class T>
concept ModuleList = requires(T* list) { members_of(list); };

template <class T>
struct Flatten {
    using Type = List<T>;
};

/// The modules of a policy, with nested lists opened.
template <class T>
using Leaves = typename Flatten<std::remove_const_t<T>>::Type;

template <class... T>
auto leaves_of(List<T...>) -> decltype((List<>{} + ... + Leaves<T>{}));

/// A struct that is derived from a list, and has hooks of its own, is one more module after those of the
/// list.
template <ModuleList T>
struct Flatten<T> {
    using Type = decltype(leaves_of(members_of(static_cast<T*>(nullptr))) +
                          std::conditional_t<NamesAHook<T>, List<T>, List<>>{});
};

template <class... T>
constexpr std::size_t size_of(List<T...> /*list*/) {
    return sizeof...(T);
}

/// A function that cannot change a `T`, because it takes it by value or as const.
template <class Function, class T>
concept OnlyReads = requires { &Function::operator(); } && std::invocable<Function&, T>;

template <class Function, class T>
concept Changes = std::invocable<Function&, T&> && !OnlyReads<Function, T>;

template <class Function, class... T>
constexpr bool changes_any(List<T...> /*list*/) {
    return (Changes<Function, T> || ...);
}

template <std::size_t Before, class... T>
constexpr std::size_t leaves_before() {
    std::size_t index = 0;
    std::size_t count = 0;
    ((count += index++ < Before ? size_of(Leaves<T>{}) : 0), ...);
    return count;
}

template <std::size_t First = 0, class P, class Visit>
WICK_INLINE void for_each_module(P& policy, const Visit& visit);

template <std::size_t First, class P, class Visit, class... T, std::size_t... Index>
WICK_INLINE void for_each_member(P& list, const Visit& visit, List<T...> /*types*/,
                                 std::index_sequence<Index...> /*indices*/) {
    (for_each_module<First + leaves_before<Index, T...>()>(list.Member<Index, T>::module, visit), ...);
}

/// Calls `visit(module, index)` for each of a policy's leaves; `index` is an integral constant.
template <std::size_t First, class P, class Visit>
WICK_INLINE void for_each_module(P& policy, const Visit& visit) {
    if constexpr (ModuleList<P>) {
        constexpr decltype(members_of(&policy)) types;
        for_each_member<First>(policy, visit, types, std::make_index_sequence<size_of(types)>{});
        if constexpr (NamesAHook<std::remove_const_t<P>>)
            visit(policy, std::integral_constant<std::size_t, First + size_of(Leaves<P>{}) - 1>{});
    } else {
        visit(policy, std::integral_constant<std::size_t, First>{});
    }
}

template <class M, class... T>
constexpr bool holds(List<T...> /*list*/) {
    return (std::same_as<M, T> || ...);
}

template <class M, class... Module>
concept LeafOf = (holds<M>(Leaves<Module>{}) || ...);

template <class M, class P>
M* find_module(P& policy) {
    M* found = nullptr;
    for_each_module(policy, [&found]<class T>(T& module, auto /*index*/) {
        if constexpr (std::same_as<T, M>) found = found != nullptr ? found : &module;
    });
    return found;
}

} // namespace detail

/// A policy made of policies. Each hook runs in the order of the list, and then that of a struct derived from
/// it.
template <Policy... Module>
class Modules : public detail::Members<std::index_sequence_for<Module...>, Module...> {
public:
    Modules() = default;
    Modules(Module... modules)
        requires(sizeof...(Module) > 0)
        : detail::Members<std::index_sequence_for<Module...>, Module...>{{std::move(modules)}...} {}

    /// The first module of type `M`, in this list or in one within it.
    template <detail::LeafOf<Module...> M>
    [[nodiscard]] M& get() {
        return *detail::find_module<M>(*this);
    }

    template <detail::LeafOf<Module...> M>
    [[nodiscard]] const M& get() const {
        return *detail::find_module<const M>(*this);
    }
};

template <Policy... Module>
Modules(Module...) -> Modules<Module...>;

} // namespace wick
