// With the other files here, it uses every public name that release 0.2 added. None is ever edited: if they
// stop building or passing, a user's program has too. Designators fix the order of fields.

#include <wick/fwd.hpp>

#include <wick/controls.hpp>
#include <wick/version.hpp>

#include "expect.hpp"

static_assert(WICK_VERSION_MAJOR * 10000 + WICK_VERSION_MINOR * 100 + WICK_VERSION_PATCH >= 200);

int main() {
    v0_2::use_modules();
    v0_2::use_world();
    v0_2::use_descriptions();
    v0_2::use_tools();
    v0_2::use_gpu();
    return v0_2::failures == 0 ? 0 : 1;
}
