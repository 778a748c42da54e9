#pragma once

#include "../world/module_ref.hpp"

#include <utility>

namespace wick::detail {

/// Owns one module of any type, or none. A copy copies the module, and a move leaves it where it is.
class AnyModule {
public:
    AnyModule() = default;

    explicit AnyModule(const ModuleRef& original) : ref_{original} {
        if (original.value == nullptr) return;
        const std::align_val_t alignment{original.alignment};
        memory_ = {::operator new(original.size, alignment), Release{alignment}};
        original.construct(memory_.get(), original.value);
        ref_.value = memory_.get();
    }

    AnyModule(const AnyModule& other) : AnyModule(other.ref_) {}
    AnyModule(AnyModule&& other) noexcept
        : ref_{std::exchange(other.ref_, {})}, memory_{std::move(other.memory_)} {}

    AnyModule& operator=(AnyModule other) noexcept {
        std::swap(ref_, other.ref_);
        memory_.swap(other.memory_);
        return *this;
    }

    ~AnyModule() {
        if (memory_) ref_.destroy(ref_.value);
    }

    explicit operator bool() const { return ref_.value != nullptr; }
    [[nodiscard]] const ModuleRef& ref() const { return ref_; }
    void set_kernels(const ModuleType* kernels) { ref_.kernels = kernels; }

    // NOLINTNEXTLINE(readability-make-member-function-const): the visitor may change the module
    void describe(Fields& fields) {
        if (memory_) ref_.describe(ref_.value, fields);
    }

private:
    struct Release {
        std::align_val_t alignment;

        void operator()(void* memory) const { ::operator delete(memory, alignment); }
    };

    ModuleRef ref_{};
    std::unique_ptr<void, Release> memory_{nullptr, Release{}};
};

} // namespace wick::detail
