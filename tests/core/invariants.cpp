// The checks that every other test relies on must be able to fail.

#include "support/catch.hpp"

#include <wick/wick.hpp>

namespace {

/// A layer with three particles, born at time 0 to live for a second.
struct ThreeParticles {
    wick::detail::InstanceState instance;
    wick::detail::LayerState state{{.closed_form = false}, {.capacity = 10}};

    ThreeParticles() {
        std::fill_n(column(wick::detail::lifespan_column), 3, 1.0f);
        state.pool.set_occupancy({3, 3});
    }

    [[nodiscard]] float* column(std::size_t index) const { return state.pool.column(index); }

    [[nodiscard]] std::string broken() const {
        const char* found = wick::detail::broken_invariant({instance, instance.step, state});
        return found != nullptr ? found : "nothing";
    }
};

} // namespace

TEST_CASE_METHOD(ThreeParticles, "the check of a pool finds each kind of damage") {
    using namespace wick::detail;
    REQUIRE(broken() == "nothing");
    SECTION("one word past any column") {
        column(GENERATE(range<std::size_t>(0, data_column)))[state.pool.shape().first_guard()] = 0;
        CHECK(broken() == "a column has run past its end");
    }
    SECTION("a wrong count") {
        state.pool.set_occupancy({3, 2});
        CHECK(broken() == "the count of the living is wrong");
    }
    SECTION("a particle past the end") {
        column(lifespan_column)[3 + overhang - 1] = 1;
        CHECK(broken() == "a slot just past the end is not vacant");
    }
    SECTION("a birth that was laid, and is lost") {
        state.pool.note_laid(1);
        state.laid.end_id = 4;
        CHECK(broken() == "a slot that is laid has been overwritten");
    }
    SECTION("a velocity that is not a number") {
        column(velocity_column)[1] = std::numeric_limits<float>::quiet_NaN();
        CHECK(broken() == "a living particle has a value that is not finite");
    }
    SECTION("a birth in the future") {
        column(birth_column)[2] = 0.5f;
        CHECK(broken() == "a particle is born after the present");
    }
    SECTION("a move that would never be made") {
        instance.begin_step(0.1f);
        instance.target.position.x = 1;
        CHECK(broken() == "an instance at rest has a move or turn to make");
    }
    SECTION("tints that would not be drawn") {
        state.controls.tint = {1, 0, 0};
        CHECK(broken() == "a layer's tint has not been noted");
        instance.tint.x = 0;
        CHECK(broken() == "an instance's tint has not been noted");
    }
    SECTION("particles that are nowhere") {
        state.away = 1;
        CHECK(broken() == "particles are away, but nothing holds them");
    }
    SECTION("a step that no kernel ran") {
        instance.begin_step(2);
        CHECK(broken() == "a death has not been dealt with");
    }
}
