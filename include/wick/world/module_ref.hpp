#pragma once

#include "../core/fields.hpp"
#include "../core/type_name.hpp"
#include "../hooks/traits.hpp"

#include <memory>
#include <new>

namespace wick::detail {

struct ModuleType;

/// One module of a program, with its type erased, and the few operations that let the layers above check it,
/// keep a copy, and put an edited copy back. Every `wick::layer` compiles these, so they are kept tiny. It is
/// valid during the call that gets it.
struct ModuleRef {
    TypeKey type;
    std::string_view name; ///< In C++.
    void* value = nullptr;
    std::size_t size = 0;
    std::size_t alignment = 0;
    void (*describe)(void* value, Fields& fields) = nullptr;
    void (*construct)(void* place, const void* original) = nullptr;
    void (*overwrite)(void* value, const void* original) = nullptr;
    void (*destroy)(void* value) = nullptr;
    const ModuleType* kernels = nullptr; ///< Null if its hooks were compiled only as part of a whole policy.
    bool accelerates = false;
    bool only_starts = false; ///< It has no `Data`, and no hook but `emit` and `spawn`.
};

/// A module need not be assignable. Between these two steps it does not exist, so nothing may be thrown.
template <class M>
void replace_module(M* module, M& with) noexcept {
    std::destroy_at(module);
    ::new (static_cast<void*>(module)) M(std::move(with));
}

template <class M>
ModuleRef module_ref(M& module) {
    return {type_key<M>,
            type_name<M>,
            std::addressof(module),
            sizeof(M),
            alignof(M),
            []([[maybe_unused]] void* value, [[maybe_unused]] Fields& fields) {
                if constexpr (Described<M>) static_cast<M*>(value)->describe(fields);
            },
            [](void* place, const void* original) { ::new (place) M(*static_cast<const M*>(original)); },
            [](void* value, const void* original) {
                M copy(*static_cast<const M*>(original));
                replace_module(static_cast<M*>(value), copy);
            },
            [](void* value) { std::destroy_at(static_cast<M*>(value)); },
            nullptr,
            has_hook<M, Hook::accelerate> || has_hook<M, Hook::steer>,
            only_starts<M>};
}

class ModuleVisitor {
public:
    virtual void operator()(const ModuleRef& module) = 0;
    virtual ~ModuleVisitor() = default;
};

/// What a module is called in paths unless a registry names it: `size_over_life` for `SizeOverLife`, and
/// `velocity_2d` for `Velocity2D`.
inline std::string snake_case(std::string_view type) {
    std::string name;
    bool after_lower = false;
    for (const char c : type) {
        const bool upper = c >= 'A' && c <= 'Z';
        if (after_lower && (upper || (c >= '0' && c <= '9'))) name += '_';
        name += upper ? static_cast<char>(c - 'A' + 'a') : c;
        after_lower = c >= 'a' && c <= 'z';
    }
    return name;
}

/// `list[index]`, as a part of a path.
inline std::string indexed(std::string_view list, std::size_t index) {
    return std::string{list}.append("[").append(std::to_string(index)).append("]");
}

} // namespace wick::detail
