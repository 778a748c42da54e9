#include "heap.hpp"

#ifdef WICK_SANITIZER_OWNS_HEAP

// Replacing its allocator would blunt the sanitizer. GCC ships this function without its header.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();

std::size_t wick_test::live_heap_bytes() { return __sanitizer_get_current_allocated_bytes(); }

#else

#include <atomic>
#include <cstdlib>
#include <memory>
#include <new>

namespace {

std::atomic<std::size_t> live_bytes{0};

/// It lies just before the memory that is handed out.
struct Header {
    void* block;
    std::size_t size;
};

void* allocate(std::size_t size, std::size_t alignment) {
    std::size_t space = size + alignment;
    void* block = std::malloc(sizeof(Header) + space);
    if (block == nullptr) throw std::bad_alloc{};
    void* memory = static_cast<Header*>(block) + 1;
    std::align(alignment, size, memory, space);
    static_cast<Header*>(memory)[-1] = {block, size};
    live_bytes += size;
    return memory;
}

void release(void* memory) {
    if (memory == nullptr) return;
    const Header header = static_cast<Header*>(memory)[-1];
    live_bytes -= header.size;
    std::free(header.block);
}

} // namespace

std::size_t wick_test::live_heap_bytes() { return live_bytes; }

// The array and nothrow forms call these.
void* operator new(std::size_t size) { return allocate(size, __STDCPP_DEFAULT_NEW_ALIGNMENT__); }
void* operator new(std::size_t size, std::align_val_t align) {
    return allocate(size, static_cast<std::size_t>(align));
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }

#endif
