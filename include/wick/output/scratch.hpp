#pragma once

#include "../math/scalar.hpp"

#include <memory>

namespace wick::detail {

/// Working memory that only grows. It is not cleared, so pages that are never used are never touched.
template <class T>
class Scratch {
public:
    /// Room for `count`. What it held is lost if it has to grow.
    T* reserve(std::size_t count) {
        if (!items_) size_ = 0; // It has been moved from.
        if (count > size_) {
            const std::size_t size = most(count, size_ + size_ / 2);
            items_.reset(new T[size]); // NOLINT(modernize-make-unique): that would clear it
            size_ = size;
        }
        return items_.get();
    }

    [[nodiscard]] T* data() const { return items_.get(); }

private:
    std::unique_ptr<T[]> items_; // NOLINT(modernize-avoid-c-arrays)
    std::size_t size_ = 0;
};

} // namespace wick::detail
