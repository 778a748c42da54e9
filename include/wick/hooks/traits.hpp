#pragma once

// What a policy stores and how it must be run, worked out at compile time.

#include "../core/type_name.hpp"
#include "signatures.hpp"

#include "../hide_macros.hpp"

namespace wick::detail {

template <class... T>
struct Set {
    using Type = List<T...>;
};

template <class... T, class Added>
auto operator|(Set<T...>, List<Added>) -> std::conditional_t<OneOf<Added, T...>, Set<T...>, Set<T..., Added>>;

template <class... T>
auto distinct(List<T...>) -> typename decltype((Set<>{} | ... | List<T>{}))::Type;

template <class M>
auto own_data() {
    if constexpr (requires { requires Attributes<typename M::Data>; })
        return List<typename M::Data>{};
    else
        return List<>{};
}

template <class M, Hook... H>
using DataNamedBy = decltype((own_data<M>() + ... + typename SignatureOf<M, H>::Data{}));

template <class... M>
auto data_of(List<M...>) -> decltype(distinct((
    List<>{} + ... +
    DataNamedBy<M, Hook::spawn, Hook::accelerate, Hook::collide, Hook::update, Hook::shade, Hook::steer>{})));

/// Every `Data` that a policy declares or that one of its hooks names, once each.
template <class P>
using DataOf = decltype(data_of(Leaves<P>{}));

/// How many words come before `T`, or how many there are if it is not in the list.
template <class T, class... Data>
constexpr std::size_t words_before(List<Data...> /*all*/) {
    std::size_t words = 0;
    static_cast<void>(((std::same_as<T, Data> || (words += words_in<Data>, false)) || ...));
    return words;
}

template <class M>
constexpr std::size_t state_blocks_of() {
    if constexpr (size_of(typename SignatureOf<M, Hook::emit>::Data{}) == 0)
        return 0;
    else
        return (sizeof(typename M::State) + sizeof(StateBlock) - 1) / sizeof(StateBlock);
}

/// A module says `static constexpr bool steady = true` if its forces depend on nothing but its
/// fields, `Data` and `random`.
template <class M>
concept Steady = requires { requires M::steady; };

template <class M>
concept ReplacesDead = requires { requires M::replaces_dead; };

template <class M>
concept NeedsWorldSpace = requires { requires M::needs_world_space; };

template <class T, class... Data>
constexpr std::uint16_t word_of(List<Data...> all) {
    return holds<T>(all) ? static_cast<std::uint16_t>(words_before<T>(all)) : Traits::absent;
}

template <class M>
inline constexpr bool needs_stepping =
    has_hook<M, Hook::update> || has_hook<M, Hook::collide> ||
    ((has_hook<M, Hook::accelerate> || has_hook<M, Hook::steer>) && !Steady<M>);

template <class M>
inline constexpr bool only_starts =
    !(has_hook<M, Hook::accelerate> || has_hook<M, Hook::collide> || has_hook<M, Hook::update> ||
      has_hook<M, Hook::shade> || has_hook<M, Hook::steer>) &&
    size_of(decltype(data_of(List<M>{})){}) == 0;

template <class... M>
constexpr Traits traits_of_modules(List<M...> /*modules*/) {
    using Data = decltype(data_of(List<M...>{}));
    return {.data_words = words_before<void>(Data{}),
            .state_blocks = (std::size_t{0} + ... + state_blocks_of<M>()),
            .emits = (has_hook<M, Hook::emit> || ...),
            .replaces_dead = (ReplacesDead<M> || ...),
            .emits_besides = ((has_hook<M, Hook::emit> && !ReplacesDead<M>) || ...),
            .closed_form = !(needs_stepping<M> || ...),
            .spawns_by_id = ((spawns_by_id<M> || !has_hook<M, Hook::spawn>) && ...),
            .pushes_alike = ((pushes_alike<M> || !has_hook<M, Hook::accelerate>) && ...),
            .shading = (Shading{} | ... | (has_hook<M, Hook::shade> ? shading_of<M> : Shading{})),
            .rest_word = word_of<Rest>(Data{}),
            .launch_word = word_of<Launched>(Data{}),
            .frame_word = word_of<BirthFrame>(Data{}),
            .needs_world_space = (NeedsWorldSpace<M> || ...),
            .steers = (has_hook<M, Hook::steer> || ...),
            .steers_by_formula = ((Steady<M> || !has_hook<M, Hook::steer>) && ...),
            .needs_short_steps = (needs_short_steps<M> || ...)};
}

template <class P>
inline constexpr Traits traits_of = traits_of_modules(Leaves<P>{});

template <Hook H, class P>
inline constexpr bool any_has_hook =
    []<class... M>(List<M...>) { return (has_hook<M, H> || ...); }(Leaves<P>{});

/// A module's streams depend on its name and on how many namesakes precede it, and on no other module.
constexpr std::uint32_t stream_of(std::uint32_t name_hash, std::uint32_t namesakes, Hook hook) {
    const Hook drawn_as = hook == Hook::steer ? Hook::shade : hook;
    return mix(name_hash + mix(namesakes * 8 + static_cast<std::uint32_t>(drawn_as) + 1));
}

template <std::size_t Index, class... M>
constexpr std::uint32_t stream_in(List<M...> /*modules*/, Hook hook) {
    constexpr std::array<std::string_view, sizeof...(M)> names{type_name<M>...};
    std::uint32_t namesakes = 0;
    for (std::size_t i = 0; i != Index; ++i) namesakes += names[i] == names[Index] ? 1U : 0U;
    return stream_of(hash_name(names[Index]), namesakes, hook);
}

template <std::size_t Index, class... M>
constexpr std::size_t state_offset_in(List<M...> /*modules*/) {
    constexpr std::array<std::size_t, sizeof...(M)> blocks{state_blocks_of<M>()...};
    std::size_t offset = 0;
    for (std::size_t i = 0; i != Index; ++i) offset += blocks[i];
    return offset;
}

template <class D>
void check_data() {
    static_assert(PlainStruct<D>, "wick: `Data` must be a struct of plain values that owns nothing");
}

template <class M>
void check_own_data() {
    if constexpr (HasData<M>) check_data<typename M::Data>();
}

template <class... M>
void check_modules(List<M...> /*modules*/) {
    (check_hooks<M>(), ...);
    (check_own_data<M>(), ...);
    []<class... D>(List<D...>) { (check_data<D>(), ...); }(decltype(data_of(List<M...>{})){});
}

} // namespace wick::detail

#include "../restore_macros.hpp"
