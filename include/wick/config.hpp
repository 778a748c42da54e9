#pragma once

// What a game can set, by defining a macro before it includes wick. WICK_FORCE_SCALAR is in
// math/platform.hpp.

// WICK_ASSERT(condition) states what wick's own code relies on. No input, however bad, should make one fail.
// It is `assert` unless the game defines it, and it is kept out of the loops over particles.
#if !defined(WICK_ASSERT)
#include <cassert>
#define WICK_ASSERT(condition) assert(condition)
#endif

// WICK_ENTRY marks a function that is slow to compile. The target wick::compiled defines WICK_COMPILED, and
// then a game sees only the declaration, and the library holds the one definition. Such functions lie in
// `inline namespace WICK_LINKAGE`, so that one program can have files of both kinds.
#if defined(WICK_COMPILED)
#define WICK_ENTRY
#define WICK_LINKAGE compiled
#else
#define WICK_ENTRY inline
#define WICK_LINKAGE header_only
#endif

namespace wick::detail {

/// With WICK_CHECK_INVARIANTS defined, each call that changes particles ends by checking every pool that it
/// touched, and reports through WICK_ASSERT. That takes longer than the call. wick's tests are built so.
#if defined(WICK_CHECK_INVARIANTS)
constexpr bool checks_invariants = true;
#else
constexpr bool checks_invariants = false;
#endif

} // namespace wick::detail
