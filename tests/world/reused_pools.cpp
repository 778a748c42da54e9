#include "support/catch.hpp"

#include <wick/wick.hpp>

#include <cstring>

TEST_CASE("A tinted burst that is rolled back leaves no trace in the bits") {
    const wick::Modules spray{wick::Burst{64}, wick::Velocity{.speed = {1, 9}, .spread = 2},
                              wick::ConstantForce{{0, -9.8f}}, wick::Drag{0.7f}};
    wick::World world;
    const wick::Handle handle = world.play(wick::Effect{wick::layer(spray)}, {.position = {1.3f, 2.7f}});
    world.update(0.37f);
    const auto drawn_bytes = [&] {
        std::array<wick::Billboard, 64> billboards{};
        std::array<wick::Run, 1> runs{};
        REQUIRE(world.write(billboards, runs, {}).count == billboards.size());
        std::vector<unsigned char> bytes(sizeof billboards);
        std::memcpy(bytes.data(), billboards.data(), bytes.size());
        return bytes;
    };

    wick::Snapshot snapshot;
    world.save(snapshot);
    const std::vector<unsigned char> before = drawn_bytes();
    world[handle].burst(1, {.tint = {1, 0, 0}});
    world.restore(snapshot);
    const bool same = drawn_bytes() == before;
    CHECK(same);
}
