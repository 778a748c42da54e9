#pragma once

// Runs a list of modules that was put together at run time, with the same streams, columns and traits as
// the `Modules` of the same list.

#include "hook_calls.hpp"
#include "inlined_modules.hpp"

#include <vector>

#include "../hide_macros.hpp"

namespace wick::detail {

/// It keeps the modules twice: as given, for checking and describing, and repaired, for the kernels.
struct RuntimePolicy : HookCalls {
    std::vector<AnyModule> given;
    std::vector<AnyModule> repaired;
    bool steps_inlined = false; ///< Whether `InlinedHooks` can run all the hooks of a step.

    explicit RuntimePolicy(std::vector<AnyModule> listed) : given{std::move(listed)}, repaired{given} {
        for (AnyModule& module : repaired) {
            Repair fields;
            module.describe(fields);
            add(module.ref(), *module.ref().kernels);
        }
        pair_looks();
        steps_inlined = !traits.steers;
        for (const Hook hook : {Hook::accelerate, Hook::collide, Hook::update})
            for (Call& one : calls[static_cast<std::size_t>(hook)]) {
                one.inlined = find_inlined(hook, modules[one.place].type);
                steps_inlined = steps_inlined && one.inlined != not_inlined;
            }
    }

    /// Most layers change their size and fade over life. Those two touch different parts of a sprite, so
    /// where they stand side by side, one loop runs both, in either order.
    void pair_looks() {
        const auto is = [&](const Look& one, TypeKey type) { return modules[one.place].type == type; };
        const auto fades = [&](const Look& one) {
            return is(one, type_key<AlphaOverLife>) || is(one, type_key<ColorOverLife>);
        };
        for (std::size_t i = 0; i + 1 < looks.size(); ++i) {
            if (fades(looks[i]) && is(looks[i + 1], type_key<SizeOverLife>))
                std::swap(looks[i], looks[i + 1]);
            if (!is(looks[i], type_key<SizeOverLife>) || !fades(looks[i + 1])) continue;
            looks[i].pairing =
                is(looks[i + 1], type_key<AlphaOverLife>) ? Pairing::with_alpha : Pairing::with_color;
            ++i;
        }
    }
};

inline namespace WICK_ISA {

template <class Base>
class InlinedHooks;

/// See `CompiledHooks`. Each batch walks the list of calls for a hook, and goes to each module's kernel in
/// memory.
class RuntimeHooks {
public:
    using Cold = RuntimeHooks;

    static constexpr bool may_step = true;
    static constexpr bool may_solve = true;
    static constexpr bool may_steer = true;

    explicit RuntimeHooks(const RuntimePolicy& policy) : policy_{policy} {}

    template <class Loop>
    WICK_INLINE auto for_stepping(const Loop& loop) const {
        return policy_.steps_inlined ? loop(InlinedHooks<Dependent<Loop>>{*this}) : loop(*this);
    }

    [[nodiscard]] bool collides() const { return !calls(Hook::collide).empty(); }
    [[nodiscard]] bool updates() const { return !calls(Hook::update).empty(); }
    [[nodiscard]] bool steers() const { return policy_.traits.steers; }

    void start(LayerState& state) const {
        for (const RuntimePolicy::Emitting& one : policy_.emitting)
            one.type->start(state.states.data() + one.state);
    }

    void default_data(const Pass& pass, std::size_t slot, std::size_t count) const {
        for (const DataType& type : policy_.data) type.store_defaults(pass, type.column, slot, count);
    }

    void ask_for_births(const LayerRef& layer, Schedule& schedule) const {
        for (const RuntimePolicy::Emitting& one : policy_.emitting)
            one.type->emit(one.module, layer, schedule, one.stream, one.state);
    }

    template <Hook H>
    WICK_INLINE void run(const Pass& pass, Work& work, Target<H>& target) const {
        for (const RuntimePolicy::Call& one : calls(H))
            one.kernel(one.module, policy_.data, pass, one.stream + pass.fresh, &work, &target);
    }

    WICK_INLINE void add_steady_forces(const Pass& pass, Work& work, BatchForces& forces) const {
        run<Hook::accelerate>(pass, work, forces);
    }

    WICK_INLINE void shade(const LayerView& layer, Sheet& sheet) const {
        const std::span<const RuntimePolicy::Look> looks = policy_.looks;
        for (auto one = looks.begin(); one != looks.end(); ++one) {
            const void* module = one->module;
            if (one->pairing == Pairing::none)
                one->kernel(module, policy_.data, layer, one->stream, sheet);
            else if (one->pairing == Pairing::with_alpha)
                shade_together<SizeOverLife, AlphaOverLife>(module, (++one)->module, layer, sheet);
            else
                shade_together<SizeOverLife, ColorOverLife>(module, (++one)->module, layer, sheet);
        }
    }

    [[nodiscard]] WICK_INLINE std::span<const RuntimePolicy::Call> calls(Hook hook) const {
        return policy_.calls[static_cast<std::size_t>(hook)];
    }

private:
    /// Puts off compiling the stock modules until a loop is.
    template <class Loop>
    using Dependent = std::conditional_t<sizeof(Loop) == 0, void, RuntimeHooks>;

    const RuntimePolicy& policy_;
};

/// The same walk for lists that hold only `InlinedModules`, whose hooks are compiled into it. No call is
/// left, so a batch stays in registers from its load to its store, as it does in a compiled policy.
template <class Base>
class InlinedHooks {
public:
    using Cold = Base;

    static constexpr bool may_step = true;
    static constexpr bool may_solve = true;
    static constexpr bool may_steer = false;

    WICK_INLINE explicit InlinedHooks(const Base& hooks)
        : hooks_{hooks},
          calls_{{{},
                  {},
                  hooks.calls(Hook::accelerate),
                  hooks.calls(Hook::collide),
                  hooks.calls(Hook::update),
                  {},
                  {}}} {}

    WICK_INLINE operator Cold() const { return hooks_; }

    [[nodiscard]] WICK_INLINE bool collides() const { return !calls<Hook::collide>().empty(); }
    [[nodiscard]] WICK_INLINE bool updates() const { return !calls<Hook::update>().empty(); }

    template <Hook H>
    WICK_INLINE void run(const Pass& pass, Work& work, Target<H>& target) const {
        walk<H>(InlinedModules<H>{}, pass, work, target);
    }

    WICK_INLINE void add_steady_forces(const Pass& pass, Work& work, BatchForces& forces) const {
        walk<Hook::accelerate>(SteadyModules{}, pass, work, forces);
    }

private:
    template <Hook H>
    [[nodiscard]] WICK_INLINE std::span<const RuntimePolicy::Call> calls() const {
        return std::get<static_cast<std::size_t>(H)>(calls_);
    }

    template <Hook H, class Listed>
    WICK_INLINE void walk(Listed list, const Pass& pass, Work& work, Target<H>& target) const {
        for (const RuntimePolicy::Call& one : calls<H>())
            call_inlined<H>(list, one.inlined, one.module, pass, one.stream + pass.fresh, work, target);
    }

    Base hooks_;
    std::array<std::span<const RuntimePolicy::Call>, hook_count> calls_;
};

/// A template, so that only the files that make one compile its kernels.
template <class Hooks = RuntimeHooks>
class RuntimeProgram final : RuntimePolicy, public ProgramKernels<Hooks> {
public:
    explicit RuntimeProgram(std::vector<AnyModule> listed)
        : RuntimePolicy{std::move(listed)}, ProgramKernels<Hooks>{Hooks{*this}} {}
    RuntimeProgram(const RuntimeProgram&) = delete;
    RuntimeProgram& operator=(const RuntimeProgram&) = delete;

    [[nodiscard]] Traits traits() const override { return RuntimePolicy::traits; }

    void list(ModuleVisitor& visit) const override {
        for (const AnyModule& module : given) visit(AnyModule{module}.ref());
    }

    void list_running(ModuleVisitor& visit) const override {
        for (const AnyModule& module : repaired) visit(module.ref());
    }

    [[nodiscard]] std::shared_ptr<const Program> edited(ModuleVisitor& editor) const override {
        std::vector<AnyModule> copies = given;
        for (const AnyModule& module : copies) editor(module.ref());
        return std::make_shared<const RuntimeProgram>(std::move(copies));
    }

    [[nodiscard]] std::shared_ptr<Program> copy() const override {
        return std::make_shared<RuntimeProgram>(given);
    }
    void edit(std::size_t module, Fields& fields) override { repaired[module].describe(fields); }
};

/// The program for a list of modules that all have kernels of this instruction set.
template <class Hooks = RuntimeHooks>
std::shared_ptr<const Program> link_modules(std::vector<AnyModule> modules) {
    return std::make_shared<const RuntimeProgram<Hooks>>(std::move(modules));
}

} // namespace WICK_ISA
} // namespace wick::detail

#include "../restore_macros.hpp"
