#pragma once

#include <memory>
#include <type_traits>

namespace wick::detail {

/// Refers to something that a game has given wick to call: an object of any type, or a plain function.
class ErasedRef {
public:
    template <class F>
    static ErasedRef to(const F& callable) {
        ErasedRef ref;
        if constexpr (std::is_function_v<F>)
            ref.function_ = reinterpret_cast<void (*)()>(&callable);
        else
            ref.object_ = static_cast<const void*>(std::addressof(callable));
        return ref;
    }

    /// `F` is the type that `to` was given.
    template <class F>
    [[nodiscard]] const F& as() const {
        if constexpr (std::is_function_v<F>)
            return *reinterpret_cast<F*>(function_);
        else
            return *static_cast<const F*>(object_);
    }

private:
    const void* object_ = nullptr;
    void (*function_)() = nullptr;
};

} // namespace wick::detail
