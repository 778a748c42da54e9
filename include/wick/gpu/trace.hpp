#pragma once

// Makes the source file that starts with it one in which lanes record what is done with them. There, and only
// there, `Gpu::add` can turn a game's own modules into shaders. Keep such a file for that alone.

#if defined(WICK_ISA) && !defined(WICK_ISA_TRACED)
#error                                                                                                       \
    "wick: <wick/gpu/trace.hpp> must be a source file's first header of wick's: keep that file out of unity builds and precompiled headers"
#endif
#define WICK_ISA_TRACED

#include "../kernels/influence_kernels.hpp"
#include "gpu.hpp"
#include "traced_module.hpp"

#include "../hide_macros.hpp"

namespace wick::detail {

template <class Module, class Isa>
struct Tracing {
    static TracedModule module() {
        check_modules(List<Module>{});
        return {.type = type_key<Module>,
                .hooks = {.isa = isa_name,
                          .traits = traits_of<Module>,
                          .data = data_types(DataOf<Module>{}),
                          .start = nullptr,
                          .emit = nullptr,
                          .kernels = {nullptr, nullptr, kernel<Hook::accelerate>(), kernel<Hook::collide>(),
                                      kernel<Hook::update>(), nullptr, kernel<Hook::steer>()},
                          .shade = look()},
                .accelerate = influence<Hook::accelerate>(),
                .collide = influence<Hook::collide>()};
    }

private:
    template <Hook H>
    static constexpr bool is_plain = SignatureOf<Module, H>::form == Form::plain;

    template <Hook H>
    static constexpr HookKernel kernel() {
        if constexpr (is_plain<H>)
            return [](const void*, std::span<const DataType>, const Pass&, std::uint32_t, void*, void*) {
                refuse_plain();
            };
        else
            return kernel_of<Module, H>();
    }

    static constexpr LookKernel look() {
        if constexpr (is_plain<Hook::shade>)
            return [](const void*, std::span<const DataType>, const LayerView&, std::uint32_t, Sheet&) {
                refuse_plain();
            };
        else if constexpr (has_hook<Module, Hook::shade>)
            return &run_look<Module>;
        else
            return nullptr;
    }

    static void refuse_plain() { refuse_hook("is plain, and only a batch hook can become a shader"); }

    template <Hook H>
    static constexpr InfluenceHook influence() {
        if constexpr (is_plain<H> || size_of(DataOf<Module>{}) > 0)
            return nullptr;
        else
            return InfluenceKernels<Module, Isa>::template hook<H>();
    }
};

} // namespace wick::detail

#include "../restore_macros.hpp"
