#pragma once

// Runs a list of modules that was put together at run time, with the same streams, columns and traits as
// the `Modules` of the same list.

#include "module_type.hpp"

#include <vector>

namespace wick::detail {

/// What `Modules` works out at compile time, worked out once when an effect is built: for each hook the
/// calls to make, each module's random streams, and where each `Data` and `State` lies. It keeps the modules
/// twice: as given, for checking and describing, and repaired, for the kernels.
struct RuntimePolicy {
    struct Emitting {
        const ModuleType* type;
        const void* module;
        std::uint32_t stream;
        std::size_t state;
    };

    struct Call {
        HookKernel kernel;
        const void* module;
        std::uint32_t stream;
    };

    std::vector<AnyModule> given;
    std::vector<AnyModule> repaired;
    Traits traits{.closed_form = true};
    std::vector<DataType> data;
    std::vector<Emitting> emitting;
    std::array<std::vector<Call>, hook_count> calls;

    explicit RuntimePolicy(std::vector<AnyModule> modules) : given{std::move(modules)} {
        for (const AnyModule& module : given) add(repaired.emplace_back(module));
    }

private:
    void add(AnyModule& added) {
        const ModuleRef& module = added.ref();
        const ModuleType& type = *module.kernels;
        Repair fields;
        added.describe(fields);

        std::uint32_t namesakes = 0;
        for (std::size_t i = 0; i + 1 < repaired.size(); ++i)
            namesakes += repaired[i].ref().name == module.name ? 1U : 0U;
        const auto stream = [&](Hook hook) { return stream_of(hash_name(module.name), namesakes, hook); };
        if (type.emit != nullptr)
            emitting.push_back({&type, module.value, stream(Hook::emit), traits.state_blocks});
        for (std::size_t i = 0; i < hook_count; ++i)
            if (type.kernels[i] != nullptr)
                calls[i].push_back({type.kernels[i], module.value, stream(static_cast<Hook>(i))});

        for (DataType own : type.data) {
            if (find_data(data, own.key) != nullptr) continue;
            own.column = data_column + traits.data_words;
            traits.data_words += own.words;
            data.push_back(own);
        }
        traits.state_blocks += type.traits.state_blocks;
        traits.emits = traits.emits || type.traits.emits;
        traits.replaces_dead = traits.replaces_dead || type.traits.replaces_dead;
        traits.closed_form = traits.closed_form && type.traits.closed_form;
    }
};

inline namespace WICK_ISA {

/// See `CompiledHooks`.
class RuntimeHooks {
public:
    /// Enough batches to spread the cost of a call, and few enough to stay in the first-level cache.
    static constexpr std::size_t chunk = longest_chunk;
    static constexpr bool may_step = true;
    static constexpr bool may_solve = true;

    explicit RuntimeHooks(const RuntimePolicy& policy) : policy_{policy} {}

    [[nodiscard]] bool collides() const { return !calls(Hook::collide).empty(); }
    [[nodiscard]] bool updates() const { return !calls(Hook::update).empty(); }

    void start(LayerState& state) const {
        for (const RuntimePolicy::Emitting& one : policy_.emitting)
            one.type->start(state.states.data() + one.state);
    }

    void default_data(const Pass& pass, std::size_t slot, std::size_t count) const {
        for (const DataType& type : policy_.data) type.store_defaults(pass, type.column, slot, count);
    }

    void ask_for_births(LayerState& state, const EmitInputs& inputs, Schedule& schedule) const {
        for (const RuntimePolicy::Emitting& one : policy_.emitting)
            one.type->emit(one.module, inputs, schedule, one.stream, state.states.data() + one.state);
    }

    template <Hook H>
    void run(const Pass& pass, Work* work, Target<H>* targets, std::size_t count) const {
        for (const RuntimePolicy::Call& one : calls(H))
            one.kernel(one.module, policy_.data, pass, one.stream + pass.fresh, work, targets, count);
    }

private:
    [[nodiscard]] const std::vector<RuntimePolicy::Call>& calls(Hook hook) const {
        return policy_.calls[static_cast<std::size_t>(hook)];
    }

    const RuntimePolicy& policy_;
};

/// A template, so that only the files that make one compile its kernels.
template <class Hooks = RuntimeHooks>
class RuntimeProgram final : RuntimePolicy, public ProgramKernels<Hooks> {
public:
    explicit RuntimeProgram(std::vector<AnyModule> modules)
        : RuntimePolicy{std::move(modules)}, ProgramKernels<Hooks>{Hooks{*this}} {}
    RuntimeProgram(const RuntimeProgram&) = delete;
    RuntimeProgram& operator=(const RuntimeProgram&) = delete;

    [[nodiscard]] Traits traits() const override { return RuntimePolicy::traits; }

    void list(ModuleVisitor& visit) const override {
        for (const AnyModule& module : given) visit(AnyModule{module}.ref());
    }

    [[nodiscard]] std::shared_ptr<const Program> edited(ModuleVisitor& edit) const override {
        std::vector<AnyModule> copies = given;
        for (const AnyModule& module : copies) edit(module.ref());
        return std::make_shared<const RuntimeProgram>(std::move(copies));
    }
};

/// The program for a list of modules that all have kernels of this instruction set.
template <class Hooks = RuntimeHooks>
std::shared_ptr<const Program> link_modules(std::vector<AnyModule> modules) {
    return std::make_shared<const RuntimeProgram<Hooks>>(std::move(modules));
}

} // namespace WICK_ISA
} // namespace wick::detail
