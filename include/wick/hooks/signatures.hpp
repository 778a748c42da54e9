#pragma once

// Finds a module's hooks by name, and tells their form from their signature. Asking only whether a call
// compiles would silently skip a hook that is not const, and accept one that takes its particle by value.

#include "../core/batch.hpp"
#include "../core/course.hpp"
#include "../core/emit_context.hpp"
#include "../core/modules.hpp"
#include "../core/sprite.hpp"
#include "../core/sweep.hpp"
#include "needs.hpp"

#include "../hide_macros.hpp"

namespace wick::detail {

enum class Hook : std::uint8_t { emit, spawn, accelerate, collide, update, shade, steer };
enum class Form : std::uint8_t { absent, wrong, plain, batch };

template <Hook H>
using HookTag = std::integral_constant<Hook, H>;

template <Form F, class... D>
struct Signature {
    static constexpr Form form = F;
    using Data = List<D...>;
};

/// Looking a name up in a `NameProbe` is ambiguous if the module has it too, even overloaded or private.
/// Nothing can be derived from a final struct, which is asked whether it can be called with a context.
struct HookNames {
    int emit, spawn, accelerate, collide, update, shade;
};

template <class M>
struct NameProbe : M, HookNames {};

/// The parameters of a const or static member function that returns nothing.
template <class C, class... A>
List<A...> parameters_of(void (C::*)(A...) const);
template <class... A>
List<A...> parameters_of(void (*)(A...));
List<> parameters_of(...);

#define WICK_FIND_HOOK(name)                                                                                 \
    template <class M>                                                                                       \
    constexpr auto find_hook(HookTag<Hook::name> /*hook*/) {                                                 \
        if constexpr (requires { &M::name; })                                                                \
            return decltype(parameters_of(&M::name)){};                                                      \
        else if constexpr (std::is_final_v<M>)                                                               \
            return std::conditional_t<name##_takes_context<M>, List<>, std::nullptr_t>{};                    \
        else if constexpr (requires { &NameProbe<M>::name; })                                                \
            return nullptr;                                                                                  \
        else                                                                                                 \
            return List<>{};                                                                                 \
    }
WICK_FIND_HOOK(emit)
WICK_FIND_HOOK(spawn)
WICK_FIND_HOOK(accelerate)
WICK_FIND_HOOK(collide)
WICK_FIND_HOOK(update)
WICK_FIND_HOOK(shade)
#undef WICK_FIND_HOOK

/// Only stock modules have it, so any other member of this name is a game's own, and no mistake.
template <class M>
constexpr auto find_hook(HookTag<Hook::steer> /*hook*/) {
    if constexpr (requires { &M::steer; })
        return decltype(parameters_of(&M::steer)){};
    else
        return nullptr;
}

template <class M>
concept Stateful = requires { typename M::State; };

inline namespace WICK_ISA {

template <Hook H>
concept Edits = H == Hook::spawn || H == Hook::update;

template <Hook H, class Third, class ForAccelerate, class ForCollide, class ForShade>
concept Takes = (H == Hook::accelerate && std::same_as<Third, ForAccelerate>) ||
                (H == Hook::collide && std::same_as<Third, ForCollide>) ||
                (H == Hook::shade && std::same_as<Third, ForShade>);

template <class M, Hook H>
Signature<Form::wrong> classify(...);
template <class M, Hook H>
Signature<Form::absent> classify(std::nullptr_t);
template <class M, Hook H>
    requires(H == Hook::emit)
Signature<Form::plain> classify(List<EmitContext&>);
template <class M, Hook H>
    requires(H == Hook::emit)
Signature<Form::plain, typename M::State> classify(List<typename M::State&, EmitContext&>);
template <class M, Hook H, class... D>
    requires Edits<H>
Signature<Form::plain, D...> classify(List<Particle<D...>&, Context&>);
template <class M, Hook H, class... D>
    requires Edits<H>
Signature<Form::batch, D...> classify(List<Batch<D...>&, BatchContext&>);
template <class M, Hook H, class Third, class... D>
    requires Takes<H, Third, Forces, Sweep, Sprite>
Signature<Form::plain, D...> classify(List<const Particle<D...>&, Third&, Context&>);
template <class M, Hook H, class Third, class... D>
    requires Takes<H, Third, BatchForces, BatchSweep, BatchSprite>
Signature<Form::batch, D...> classify(List<const Batch<D...>&, Third&, BatchContext&>);
template <class M, Hook H, class... D>
    requires(H == Hook::steer)
Signature<Form::batch, D...> classify(List<const Batch<D...>&, Course&, BatchContext&>);

} // namespace WICK_ISA

template <class M, Hook H>
using SignatureOf = decltype(classify<M, H>(find_hook<M>(HookTag<H>{})));

template <class M, Hook H>
inline constexpr Form form_of = SignatureOf<M, H>::form;

template <class M, Hook H>
inline constexpr bool has_hook = form_of<M, H> == Form::plain || form_of<M, H> == Form::batch;

template <class M>
concept HasData = requires { typename M::Data; };

template <class T>
concept PlainStruct = std::is_class_v<T> && std::is_trivially_copyable_v<T>;

template <class M>
void check_hooks() {
    constexpr auto sound = [](Form form) { return form != Form::wrong; };
    static_assert(sound(form_of<M, Hook::emit>), "wick: the hook must be `void emit(wick::EmitContext&) "
                                                 "const`, or `void emit(State&, wick::EmitContext&) const`");
    static_assert(sound(form_of<M, Hook::spawn>),
                  "wick: the hook must be `void spawn(wick::Particle<Data...>&, wick::Context&) const`, or "
                  "its batch form");
    static_assert(sound(form_of<M, Hook::accelerate>),
                  "wick: the hook must be `void accelerate(const wick::Particle<Data...>&, wick::Forces&, "
                  "wick::Context&) const`, or its batch form");
    static_assert(sound(form_of<M, Hook::collide>),
                  "wick: the hook must be `void collide(const wick::Particle<Data...>&, wick::Sweep&, "
                  "wick::Context&) const`, or its batch form");
    static_assert(sound(form_of<M, Hook::update>),
                  "wick: the hook must be `void update(wick::Particle<Data...>&, wick::Context&) const`, or "
                  "its batch form");
    static_assert(sound(form_of<M, Hook::shade>),
                  "wick: the hook must be `void shade(const wick::Particle<Data...>&, wick::Sprite&, "
                  "wick::Context&) const`, or its batch form");

    constexpr auto any_present = [](auto... forms) { return ((forms != Form::absent) || ...); };
    static_assert(HasData<M> || has_hook<M, Hook::steer> ||
                      any_present(form_of<M, Hook::emit>, form_of<M, Hook::spawn>,
                                  form_of<M, Hook::accelerate>, form_of<M, Hook::collide>,
                                  form_of<M, Hook::update>, form_of<M, Hook::shade>),
                  "wick: a policy needs a `Data` struct, or a hook named emit, spawn, accelerate, collide, "
                  "update or shade");
    if constexpr (Stateful<M> && has_hook<M, Hook::emit>)
        static_assert(PlainStruct<typename M::State> && alignof(typename M::State) <= alignof(StateBlock),
                      "wick: `State` must be a struct of plain values that owns nothing");
}

} // namespace wick::detail

#include "../restore_macros.hpp"
