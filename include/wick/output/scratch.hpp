#pragma once

#include "../math/scalar.hpp"

#include <memory>
#include <new>

namespace wick::detail {

/// Working memory that only grows. It is not cleared, so pages that are never used are never touched. It
/// starts on a line of the cache, so that a record lies in as few as it can.
template <class T>
    requires std::is_trivially_destructible_v<T>
class Scratch {
public:
    /// Room for `count`. What it held is lost if it has to grow.
    T* reserve(std::size_t count) {
        if (!items_) size_ = 0; // It has been moved from.
        if (count > size_) {
            const std::size_t size = most(count, size_ + size_ / 2);
            const std::size_t bytes = size <= PTRDIFF_MAX / sizeof(T) ? size * sizeof(T) : PTRDIFF_MAX;
            items_.reset(static_cast<T*>(::operator new(bytes, alignment)));
            std::uninitialized_default_construct_n(items_.get(), size);
            size_ = size;
        }
        return items_.get();
    }

    [[nodiscard]] T* data() const { return items_.get(); }

private:
    static constexpr std::align_val_t alignment{line_bytes};

    struct Free {
        void operator()(T* items) const { ::operator delete(items, alignment); }
    };

    std::unique_ptr<T, Free> items_;
    std::size_t size_ = 0;
};

} // namespace wick::detail
