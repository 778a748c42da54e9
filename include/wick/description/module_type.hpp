#pragma once

// The kernels of one module on its own, for policies that are put together at run time.

#include "../world/program.hpp"
#include "any_module.hpp"

#include "../hide_macros.hpp"

namespace wick::detail {

/// One `Data` struct of a module, and the first column that a policy gives it.
struct DataType {
    TypeKey key;
    std::size_t words;
    void (*store_defaults)(const Pass& pass, std::size_t column, std::size_t slot, std::size_t count);
    std::size_t column = 0;
};

/// Runs one hook on a batch. `work` and `target` are untyped because they hold lanes.
using HookKernel = void (*)(const void* module, std::span<const DataType> data, const Pass& pass,
                            std::uint32_t stream, void* work, void* target);

/// Runs `shade` on a whole sheet.
using LookKernel = void (*)(const void* module, std::span<const DataType> data, const LayerView& layer,
                            std::uint32_t stream, Sheet& sheet);

inline constexpr std::size_t hook_count = static_cast<std::size_t>(Hook::steer) + 1;

/// What it takes to run one type of module in a list that is put together at run time: a kernel for each
/// hook, and what the hooks store. There is one for each type and instruction set, made only by source files
/// that ask for it, since compiling the kernels is the slow part of a build.
struct ModuleType {
    std::string_view isa; ///< The instruction set of the kernels.
    Traits traits;        ///< Of a policy with only this module.
    std::span<const DataType> data;
    void (*start)(StateBlock* state);
    void (*emit)(const void* module, const LayerRef& layer, Schedule& schedule, std::uint32_t stream,
                 std::size_t state);
    /// Null for `emit` and `shade`, and for a hook that it lacks.
    std::array<HookKernel, hook_count> kernels;
    LookKernel shade;
};

/// The entry for `key`, or null.
inline const DataType* find_data(std::span<const DataType> data, TypeKey key) {
    for (const DataType& type : data)
        if (type.key == key) return &type;
    return nullptr;
}

template <class D>
struct ColumnOf {
    std::size_t column;
};

/// The columns that one hook names, looked up once for a batch.
template <class... D>
struct FoundColumns : ColumnOf<D>... {
    template <class T>
    [[nodiscard]] std::size_t of() const {
        return ColumnOf<T>::column;
    }
};

template <class... D>
FoundColumns<D...> find_columns([[maybe_unused]] std::span<const DataType> data, List<D...> /*wanted*/) {
    return {ColumnOf<D>{find_data(data, type_key<D>)->column}...};
}

template <class... D>
std::span<const DataType> data_types(List<D...> /*data*/) {
    static const std::array<DataType, sizeof...(D)> types{
        DataType{type_key<D>, words_in<D>, &store_defaults<D>}...};
    return types;
}

inline namespace WICK_ISA {

template <class M, Hook H>
WICK_KERNEL void run_hook(const void* module, std::span<const DataType> data, const Pass& pass,
                          std::uint32_t stream, void* work, void* target) {
    call<H>(*static_cast<const M*>(module), SignatureOf<M, H>{},
            find_columns(data, typename SignatureOf<M, H>::Data{}), pass, stream, *static_cast<Work*>(work),
            *static_cast<Target<H>*>(target));
}

/// `module` is restricted as in `CompiledHooks::shade_with`.
template <class M>
WICK_KERNEL void run_look(const void* __restrict module, std::span<const DataType> data,
                          const LayerView& layer, std::uint32_t stream, Sheet& sheet) {
    using Shade = SignatureOf<M, Hook::shade>;
    const auto columns = find_columns(data, typename Shade::Data{});
    const Pass pass{layer};
    shade_each(sheet, shading_of<M>, [&](Work& work, BatchSprite& sprite) WICK_LAMBDA {
        call<Hook::shade>(*static_cast<const M*>(module), Shade{}, columns, pass, stream, work, sprite);
    });
}

template <class M>
void run_emit(const void* module, const LayerRef& layer, Schedule& schedule, std::uint32_t stream,
              std::size_t state) {
    call_emit(*static_cast<const M*>(module), layer, schedule, stream, state);
}

template <class M, Hook H>
constexpr HookKernel kernel_of() {
    if constexpr (has_hook<M, H>)
        return &run_hook<M, H>;
    else
        return nullptr;
}

template <class M>
ModuleType module_type() {
    check_modules(List<M>{});
    ModuleType type{
        .isa = isa_name,
        .traits = traits_of<M>,
        .data = data_types(DataOf<M>{}),
        .start = &start_state<M>,
        .emit = nullptr,
        .kernels = {nullptr, kernel_of<M, Hook::spawn>(), kernel_of<M, Hook::accelerate>(),
                    kernel_of<M, Hook::collide>(), kernel_of<M, Hook::update>(), nullptr,
                    kernel_of<M, Hook::steer>()},
        .shade = nullptr,
    };
    if constexpr (has_hook<M, Hook::emit>) type.emit = &run_emit<M>;
    if constexpr (has_hook<M, Hook::shade>) type.shade = &run_look<M>;
    return type;
}

/// A copy of `module`, with its kernels.
template <class M>
AnyModule runnable(M module) {
    static const ModuleType type = module_type<M>();
    ModuleRef ref = module_ref(module);
    ref.kernels = &type;
    return AnyModule{ref};
}

} // namespace WICK_ISA
} // namespace wick::detail

#include "../restore_macros.hpp"
