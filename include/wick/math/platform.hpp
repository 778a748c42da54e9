#pragma once

#include <cstddef>
#include <cstdint>

// The instruction set is chosen per source file, from its compiler flags. WICK_FORCE_SCALAR overrides it.
#if defined(WICK_ISA_TRACED) // gpu/trace.hpp defines it.
#define WICK_ISA traced
#elif defined(WICK_FORCE_SCALAR)
#define WICK_ISA scalar
#define WICK_ISA_SCALAR
#elif defined(__AVX2__)
#define WICK_ISA avx2
#define WICK_ISA_AVX2
#elif defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)) ||                                      \
    (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define WICK_ISA sse2
#define WICK_ISA_SSE2
#elif defined(__aarch64__) || defined(_M_ARM64)
#define WICK_ISA neon
#define WICK_ISA_NEON
#else
#define WICK_ISA scalar
#define WICK_ISA_SCALAR
#endif

// A function's symbol leaves out the type that it returns. With this tag, a game's `inline Floats f(float)`
// still gets one for each instruction set. MSVC's symbols need none.
#if defined(__GNUC__)
namespace wick {
inline namespace WICK_ISA __attribute__((abi_tag)) {}
namespace detail {
inline namespace WICK_ISA __attribute__((abi_tag)) {}
} // namespace detail
} // namespace wick
#endif

// WICK_KERNEL marks a loop over the pool: every hook is inlined into it, so a batch stays in registers.
// WICK_LAMBDA is WICK_INLINE for lambdas. WICK_COLD marks what must stay out of such a loop.
// In the loops that hold many stock modules, all that is given a context must be WICK_INLINE too. Otherwise
// g++ meets too many contexts at once, gives up on them, and leaves the batch in memory, at twice the cost.
#if defined(__GNUC__) || defined(__clang__)
#define WICK_INLINE [[gnu::always_inline]] inline
#define WICK_COLD [[gnu::noinline]]
#define WICK_PREFETCH(address) __builtin_prefetch(address)
#else
#define WICK_INLINE __forceinline
#define WICK_COLD [[msvc::noinline]]
#include <intrin.h>
#if defined(_M_ARM64) || defined(_M_ARM64EC)
#define WICK_PREFETCH(address) __prefetch(address)
#else
#define WICK_PREFETCH(address) _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0)
#endif
#endif
#if defined(__SANITIZE_ADDRESS__)
#define WICK_SANITIZED
#elif defined(__clang__)
#if __has_feature(address_sanitizer)
#define WICK_SANITIZED
#endif
#endif
// Traced lanes would take minutes to compile if every call were inlined. A build that is any two of
// unoptimised, sanitized and self-checking is slow anyway, and compiles in half the time without.
#if defined(WICK_ISA_TRACED) ||                                                                              \
    (defined(__GNUC__) &&                                                                                    \
     !defined(__OPTIMIZE__) + defined(WICK_SANITIZED) + defined(WICK_CHECK_INVARIANTS) >= 2)
#undef WICK_INLINE
#define WICK_INLINE inline
#define WICK_KERNEL
#define WICK_LAMBDA
#elif defined(__OPTIMIZE__)
#define WICK_KERNEL [[gnu::flatten]]
#define WICK_LAMBDA __attribute__((always_inline))
#elif defined(_MSC_VER) && !defined(__clang__) && _MSC_VER >= 1930 && !defined(_DEBUG)
#define WICK_KERNEL [[msvc::flatten]]
#define WICK_LAMBDA [[msvc::forceinline]]
#else
#define WICK_KERNEL
#define WICK_LAMBDA
#endif

// Hides a product from the optimiser, which would otherwise fuse it with the next addition where the
// processor can, and round once where other processors round twice. It emits no instruction.
#if defined(__GNUC__) && defined(__aarch64__)
#define WICK_ROUND(product) __asm__("" : "+w"(product))
#elif defined(__GNUC__) && (defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__))
#define WICK_ROUND(product) __asm__("" : "+x"(product))
#elif defined(__GNUC__) && defined(__FP_FAST_FMAF)
#define WICK_ROUND(product) __asm__("" : "+m"(product))
#else
#define WICK_ROUND(product) static_cast<void>(product)
#endif

// Hides from the optimiser where an integer or a pointer came from. WICK_PIN also keeps what is computed from
// it inside its branch.
#if defined(__GNUC__)
#define WICK_OPAQUE(integer) __asm__("" : "+r"(integer))
#define WICK_OPAQUE_TOGETHER(one, other) __asm__("" : "+r"(one), "+r"(other))
#define WICK_PIN(integer) __asm__ volatile("" : "+r"(integer))
#else
#define WICK_OPAQUE(integer) static_cast<void>(integer)
#define WICK_OPAQUE_TOGETHER(one, other) static_cast<void>(0)
#define WICK_PIN(integer) static_cast<void>(integer)
#endif

// Says which way a condition mostly goes. Unlike `[[likely]]`, it holds for each part of an `&&` or `||`.
// After a dozen tests without a hint, g++ takes the code to be rare, and makes it small and slow.
#if defined(__GNUC__)
#define WICK_LIKELY(condition) (__builtin_expect(condition, 1) != 0)
#define WICK_UNLIKELY(condition) (__builtin_expect(condition, 0) != 0)
#else
#define WICK_LIKELY(condition) (condition)
#define WICK_UNLIKELY(condition) (condition)
#endif

namespace wick::detail {

/// The most lanes that any instruction set has. What files built with different flags share is sized for it.
inline constexpr std::size_t widest_batch = 8;

/// The size of a line of the cache.
inline constexpr std::size_t line_bytes = 64;

/// Starts to fetch a place, which may be outside any buffer.
WICK_INLINE void prefetch_at(std::uintptr_t place) {
    WICK_PREFETCH(reinterpret_cast<const void*>(place)); // NOLINT(performance-no-int-to-ptr)
}

WICK_INLINE void prefetch_past(const void* address, std::size_t bytes) {
    prefetch_at(reinterpret_cast<std::uintptr_t>(address) + bytes);
}

} // namespace wick::detail

namespace wick::detail::inline WICK_ISA {

/// If not, prefetching and second copies of loops cost more than they gain. MSVC does not tell.
#if defined(WICK_ISA_TRACED) || (defined(__GNUC__) && !defined(__OPTIMIZE__))
constexpr bool is_optimised = false;
#else
constexpr bool is_optimised = true;
#endif

/// Whether this file's lanes record what is done with them. See isa/traced.hpp.
#if defined(WICK_ISA_TRACED)
constexpr bool is_traced = true;
#else
constexpr bool is_traced = false;
#endif

/// The default template argument of every entry point that runs a kernel. It gives each instruction set
/// its own symbols, so that files built with different flags can be linked together.
struct Isa {};

} // namespace wick::detail::inline WICK_ISA
