// Replaces every form of the global operator new and delete, to count allocations and to make one fail.

#include "allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

#ifdef _WIN32
#include <malloc.h>
#endif

namespace {

using Align = std::align_val_t;
using NoThrow = const std::nothrow_t&;

std::atomic<std::size_t> allocation_count{0};
std::atomic<std::int64_t> bytes_in_use{0};
std::atomic<std::int64_t> until_failure{-1};

/// Lies just before each block.
struct Header {
    void* start;
    std::size_t size;
};

void* try_allocate(std::size_t size, Align align = Align{}) noexcept {
    allocation_count.fetch_add(1, std::memory_order_relaxed);
    if (until_failure.load(std::memory_order_relaxed) >= 0 && until_failure.fetch_sub(1) == 0) return nullptr;
    const std::size_t alignment = std::max(
        {static_cast<std::size_t>(align), std::size_t{__STDCPP_DEFAULT_NEW_ALIGNMENT__}, sizeof(Header)});
    if (size > SIZE_MAX - alignment) return nullptr;
#ifdef _WIN32
    void* start = _aligned_malloc(alignment + size, alignment);
    if (start == nullptr) return nullptr;
#else
    void* start = nullptr;
    if (posix_memalign(&start, alignment, alignment + size) != 0) return nullptr;
#endif
    char* memory = static_cast<char*>(start) + alignment;
    const Header header{start, size};
    std::memcpy(memory - sizeof header, &header, sizeof header);
    bytes_in_use.fetch_add(static_cast<std::int64_t>(size), std::memory_order_relaxed);
    return memory;
}

void* allocate(std::size_t size, Align align = Align{}) {
    void* memory = try_allocate(size, align);
    if (memory == nullptr) throw std::bad_alloc{};
    return memory;
}

void release(void* memory) noexcept {
    if (memory == nullptr) return;
    Header header{};
    std::memcpy(&header, static_cast<char*>(memory) - sizeof header, sizeof header);
    bytes_in_use.fetch_sub(static_cast<std::int64_t>(header.size), std::memory_order_relaxed);
#ifdef _WIN32
    _aligned_free(header.start);
#else
    std::free(header.start);
#endif
}

} // namespace

std::size_t wick_test::allocations() { return allocation_count.load(std::memory_order_relaxed); }
std::int64_t wick_test::heap_bytes() { return bytes_in_use.load(std::memory_order_relaxed); }
void wick_test::fail_allocation_after(std::int64_t spared) { until_failure = spared; }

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
