#include "lanes_build.hpp"
#include "support/catch.hpp"

#include <string>
#include <vector>

namespace {

/// The hash of a run in which the builds take turns with the same emitters.
std::uint64_t hash_of_turns(const std::vector<bits::RunFrame*>& builds) {
    bits::Emitters emitters;
    bits::Hash hash;
    for (int frame = 0; frame < 70; ++frame)
        builds[static_cast<std::size_t>(frame) % builds.size()](emitters, frame, hash);
    CHECK(emitters.closed_form.size() > 100);
    CHECK(emitters.fused.size() == 203);
    return hash.value;
}

std::string lanes_of(bits::RunFrame* build) {
    bits::Emitters emitters;
    bits::Hash hash;
    return build(emitters, 0, hash);
}

} // namespace

TEST_CASE("every instruction set gives the scalar twin's bits, alone and sharing an emitter") {
    REQUIRE(lanes_of(bits::scalar_frame) == "scalar");
    std::vector<bits::RunFrame*> builds{bits::default_frame};
#if defined(WICK_TEST_AVX2)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        REQUIRE(lanes_of(bits::avx2_frame) == "avx2");
        builds.push_back(bits::avx2_frame);
    }
#endif
    const std::uint64_t scalar = hash_of_turns({bits::scalar_frame});
    for (bits::RunFrame* build : builds) CHECK(hash_of_turns({build}) == scalar);
    builds.push_back(bits::scalar_frame);
    CHECK(hash_of_turns(builds) == scalar);
}
