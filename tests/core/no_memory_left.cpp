// A call on an emitter that runs out of memory changes nothing.

#include "../support/allocations.hpp"
#include "effects.hpp"

namespace core_test {

TEST_CASE("An emitter that runs out of memory stays as it was") {
    using Fountain = decltype(make<Solved>({}));
    Fountain other = make<Solved>({.rate = {50}, .force = {5, 0}}, {.capacity = 400, .events = {64}});
    run(other, 0.1);
    const int call = GENERATE(0, 1, 2);
    const auto started = [] {
        Fountain emitter = make<Solved>(fountain(), {.capacity = 100, .events = {4}});
        emitter.update(0.2f);
        return emitter;
    };
    Fountain untouched = started();
    untouched.update(0.1f);

    std::int64_t spared = 0;
    for (;; ++spared) {
        Fountain emitter = started();
        const bool failed = wick_test::runs_out_of_memory(spared, [&] {
            if (call == 0) emitter = other;
            if (call == 1) emitter.reserve(500);
            if (call == 2) emitter.burst(3, {.scale = 2});
        });
        if (!failed) break;
        CAPTURE(call, spared);
        emitter.update(0.1f);
        CHECK(emitter.capacity() == 100);
        CHECK(same_bits(drawn(emitter), drawn(untouched)));
    }
    CHECK(spared > 0);
}

} // namespace core_test
