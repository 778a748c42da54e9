// Replaces every form of the global operator new and delete, to count allocations.

#include "allocations.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

#ifdef _WIN32
#include <malloc.h>
#endif

namespace {

using Align = std::align_val_t;
using NoThrow = const std::nothrow_t&;

std::atomic<std::size_t> allocation_count{0};

void* try_allocate(std::size_t size, Align align = Align{}) noexcept {
    allocation_count.fetch_add(1, std::memory_order_relaxed);
    constexpr std::size_t usual = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
    const std::size_t alignment = align > Align{usual} ? static_cast<std::size_t>(align) : usual;
    const std::size_t bytes = size > 0 ? size : 1;
#ifdef _WIN32
    return _aligned_malloc(bytes, alignment);
#else
    void* memory = nullptr;
    return posix_memalign(&memory, alignment, bytes) == 0 ? memory : nullptr;
#endif
}

void* allocate(std::size_t size, Align align = Align{}) {
    void* memory = try_allocate(size, align);
    if (memory == nullptr) throw std::bad_alloc{};
    return memory;
}

void release(void* memory) noexcept {
#ifdef _WIN32
    _aligned_free(memory);
#else
    std::free(memory);
#endif
}

} // namespace

std::size_t wick_test::allocations() { return allocation_count.load(std::memory_order_relaxed); }

void* operator new(std::size_t size) { return allocate(size); }
void* operator new[](std::size_t size) { return allocate(size); }
void* operator new(std::size_t size, Align align) { return allocate(size, align); }
void* operator new[](std::size_t size, Align align) { return allocate(size, align); }
void* operator new(std::size_t size, NoThrow) noexcept { return try_allocate(size); }
void* operator new[](std::size_t size, NoThrow) noexcept { return try_allocate(size); }
void* operator new(std::size_t size, Align align, NoThrow) noexcept { return try_allocate(size, align); }
void* operator new[](std::size_t size, Align align, NoThrow) noexcept { return try_allocate(size, align); }

void operator delete(void* memory) noexcept { release(memory); }
void operator delete[](void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete[](void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, Align) noexcept { release(memory); }
void operator delete[](void* memory, Align) noexcept { release(memory); }
void operator delete(void* memory, std::size_t, Align) noexcept { release(memory); }
void operator delete[](void* memory, std::size_t, Align) noexcept { release(memory); }
void operator delete(void* memory, NoThrow) noexcept { release(memory); }
void operator delete[](void* memory, NoThrow) noexcept { release(memory); }
void operator delete(void* memory, Align, NoThrow) noexcept { release(memory); }
void operator delete[](void* memory, Align, NoThrow) noexcept { release(memory); }
