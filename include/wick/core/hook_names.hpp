#pragma once

// Tells whether a struct has a member that is meant as a hook, whatever else may be wrong with it.
// hooks/signatures.hpp then says what.

#include <concepts>

#include "../hide_macros.hpp"

namespace wick::detail {

class EmitterInfo;

struct AnyArgument {
    template <class T>
    operator T&() const;
};

struct AnyContext {
    template <class T>
        requires std::is_base_of_v<EmitterInfo, T>
    operator T&() const;
};

#define WICK_TAKES_CONTEXT(name)                                                                             \
    template <class M>                                                                                       \
    inline constexpr bool name##_takes_context =                                                             \
        requires(M& m, AnyContext& c) { m.name(c); } || requires(M& m, AnyArgument& a, AnyContext& c) {      \
            m.name(a, c);                                                                                    \
        } || requires(M& m, AnyArgument& a, AnyContext& c) { m.name(a, a, c); };
WICK_TAKES_CONTEXT(emit)
WICK_TAKES_CONTEXT(spawn)
WICK_TAKES_CONTEXT(accelerate)
WICK_TAKES_CONTEXT(collide)
WICK_TAKES_CONTEXT(update)
WICK_TAKES_CONTEXT(shade)
#undef WICK_TAKES_CONTEXT

template <class M>
concept NamesAHook = emit_takes_context<M> || spawn_takes_context<M> || accelerate_takes_context<M> ||
                     collide_takes_context<M> || update_takes_context<M> || shade_takes_context<M>;

} // namespace wick::detail

#include "../restore_macros.hpp"
