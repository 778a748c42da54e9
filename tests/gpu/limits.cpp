// What cannot run on the GPU says so, and what goes wrong there can be recovered from.

#include "harness/own_modules.hpp"
#include "harness/twins.hpp"

#include <common/render/gl_loader.hpp>

namespace gpu_test {
namespace {

const std::string steady = R"({"rate": 1000}, {"lifespan": 0.5}, {"velocity": {"spread": 1}})";

struct CountBirths {
    int* count = nullptr;

    void spawn(wick::Particle<>& /*p*/, wick::Context& /*c*/) const { ++*count; }
};

std::string refusal_of(const Effect& effect, const wick::GpuSettings& settings = {}) {
    wick::Gpu gpu{settings};
    add_own_modules(gpu);
    const std::optional<wick::Warning> why = gpu.why_not(effect, 0);

    // It stays on the CPU, and a world says the same.
    wick::GpuSettings eager = settings;
    eager.every_layer = true;
    wick::Gpu other{eager};
    add_own_modules(other);
    World world;
    world.set_gpu(&other);
    const Handle handle = world.play(effect);
    CHECK(world.stats().gpu.layers == (why ? 0 : 1));
    CHECK(other.warnings().size() == (why ? 1 : 0));
    if (!why) return {};
    CHECK(other.warnings()[0].message == why->message);
    CHECK(why->path == "layers[0].gpu");
    world.update(0.1f);
    CHECK(!sprites(world, handle).empty());
    return why->message;
}

template <class Module>
std::string refusal_with(Module module) {
    wick::EffectDescription effect = wick::description_of(effect_with(steady));
    effect.layers[0].modules.emplace_back(module);
    return refusal_of(wick::build_effect(effect));
}

/// A world with one steady layer on a GPU that does nothing.
struct Running {
    explicit Running(const wick::GpuSettings& settings = {}, const std::string& modules = steady)
        : gpu{settings}, effect{effect_with(modules, R"("gpu": true, "capacity": 600)")} {
        world.set_gpu(&gpu);
        world.reserve(effect, 1);
        handle = world.play(effect, at(0));
    }

    /// Returns the first error.
    std::optional<wick::Error> run(int frames) {
        std::optional<wick::Error> first;
        for (int i = 0; i < frames; ++i) {
            world.update(0.02f);
            std::array<wick::Run, 4> runs;
            world.write(std::span<wick::Billboard>{}, runs, {});
            if (std::optional<wick::Error> error = gpu.run(driver); !first) first = std::move(error);
        }
        return first;
    }

    [[nodiscard]] std::string warning() const {
        return gpu.warnings().empty() ? "" : gpu.warnings().back().message;
    }

    Ledger driver;
    wick::Gpu gpu;
    World world;
    Effect effect;
    Handle handle;
};

} // namespace

TEST_CASE("What cannot run on the GPU is named, and stays on the CPU") {
    CHECK(refusal_of(effect_with(steady)).empty());
    CHECK(says(refusal_with(PlainPush{}), "the `update` hook of plain_push is plain"));
    CHECK(says(refusal_with(Endless{}), "the `update` hook of endless has a loop"));
    CHECK(says(refusal_with(Youth{}), "the `update` hook of youth changes an age or a lifespan"));
    CHECK(says(refusal_with(Stranger{}), "stranger has not been given to `Gpu::add`"));
    CHECK(says(refusal_of(effect_with(steady, R"("material": {"facing": "ribbon"})")), "ribbons"));
    CHECK(says(refusal_of(effect_with(steady, R"("material": {"only_by_name": true})")), "only_by_name"));
    CHECK(says(refusal_of(effect_with(steady + R"(, {"curl_noise": 1})", R"("events": {"capacity": 9})")),
               "records events"));
    CHECK(refusal_of(effect_with(steady, R"("events": {"capacity": 9})")).empty());
    CHECK(says(refusal_of(effect_with(
                   R"({"population": 9}, {"plane_collider": {"point": [0, -1, 0], "kill": true}})")),
               "those that plane_collider kills"));
    CHECK(refusal_of(effect_with(R"({"population": 9}, {"plane_collider": {}})")).empty());
    CHECK(says(refusal_of(effect_with(
                   R"({"rate": 90}, {"lifespan": "forever"}, {"kill_box": {"center": [9, 9, 9]}})")),
               "live until kill_box kills them"));
    CHECK(says(refusal_of(effect_with(steady), {.max_uniform_bytes = 64}), "bytes of uniform values"));
    CHECK(says(refusal_of(effect_with(steady), {.max_buffer_bytes = 4800}), "holds 100 of its particles"));
}

TEST_CASE("Each newborn is sent once, and a steady frame allocates nothing") {
    const bool is_stepped = GENERATE(false, true);
    Running running{{}, steady + (is_stepped ? R"(, {"curl_noise": 1})" : "")};
    running.run(100);
    CHECK(running.driver.uploaded == std::size_t{2000} * 48);
    CHECK(running.driver.passes == (is_stepped ? 99 : 0));
    const std::size_t before = wick_test::allocations();
    running.run(100);
    CHECK(wick_test::allocations() == before);
    CHECK(running.world.stats().gpu.particles == Approx(500).margin(1));

    running.world.clear();
    running.world.shrink_to_fit();
    running.run(1);
    CHECK(running.driver.buffers.empty());
}

TEST_CASE("What the ring overwrites is counted") {
    // Every birth finds room, since some hook may have killed those before it.
    Running running{{.ring_scale = 1},
                    R"({"rate": 1000}, {"lifespan": 100}, {"kill_box": {"center": [9, 9, 9]}})"};
    running.run(50);
    const wick::WorldStats stats = running.world.stats();
    CHECK(stats.gpu.overwritten == 1000 - 600);
    CHECK(stats.dropped.capacity == 0);
    CHECK(says(running.warning(), "has overwritten particles"));
}

TEST_CASE("A world can be given a GPU while it plays, and have it taken away") {
    Machine machine{wick::Glsl::gl_430};
    Twins twins{machine};
    twins.gpu.set_gpu(nullptr);
    twins.play(effect_with(steady + R"(, {"curl_noise": 1})"));
    twins.run(0.3);
    CHECK(twins.check() == 0);
    twins.gpu.set_gpu(&machine.gpu);
    CHECK(twins.check() == twins.cpu.size());
    twins.run(0.1);
    CHECK(twins.check() == twins.cpu.size());

    twins.gpu.set_gpu(nullptr);
    CHECK(twins.gpu.stats().gpu.lost > 300);
    CHECK(twins.gpu.stats().gpu.lost + twins.gpu.size() == twins.cpu.size());
    twins.run(0.6);
    CHECK(twins.check() == 0);
}

TEST_CASE("After a lost context, a new driver takes over") {
    Running running;
    running.run(30);
    const std::size_t shaders = running.driver.shaders.size();
    running.driver.has_been_lost = true;
    CHECK(says(running.run(2).value_or(wick::Error{}).message, "the graphics context has been lost"));
    running.driver = {};
    CHECK(!running.run(30));
    CHECK(running.driver.shaders.size() == shaders);
    CHECK(running.driver.buffers.size() == 1);
    CHECK(running.world.stats().gpu.lost > 100);
    CHECK(running.world.stats().gpu.particles == Approx(500).margin(1));
}

TEST_CASE("A shader that does not compile sends its layer back to the CPU, with nothing lost") {
    const example::OffscreenContext context;
    wick::GlDriver driver{example::find_gl_function, {.vertex = "void main() { no_such_thing(); }"}};
    Running running{driver.settings()};
    CHECK(says(running.gpu.run(driver).value_or(wick::Error{}).message, "no_such_thing"));
    running.world.update(0.3f);
    CHECK(!running.gpu.run(driver));
    CHECK(says(running.warning(), "runs on the CPU: its shader did not compile"));
    CHECK(written<wick::Billboard>(running.world).items.size() == Approx(300).margin(1));
    CHECK(running.world.stats().gpu.lost == 0);
}

TEST_CASE("Where a buffer cannot be made, a smaller one is tried, and then the CPU") {
    Running running;
    const bool has_some_room = GENERATE(true, false);
    running.driver.most_bytes = has_some_room ? 800 * 48 : 100;
    CHECK(says(running.run(40).value_or(wick::Error{}).message, "no room for a buffer"));
    CHECK(running.world[running.handle].layer(0).on_gpu() == has_some_room);
    CHECK(running.world.size() == Approx(500).margin(1));
}

TEST_CASE(
    "A collider of the game's own that is added to the world takes the layers that meet it off the GPU") {
    Running running{{}, steady + R"(, {"world_colliders": {}})"};
    running.run(10);
    running.world.add(wick::TileMapCollider{[](int, int y) { return y > 3; }});
    running.run(2);
    CHECK(running.world.stats().gpu.layers == 0);
    CHECK(says(running.warning(), "the world's tile_map_collider has a plain hook"));
}

TEST_CASE("A layer that has outgrown its capacity under a killer returns to it when that goes") {
    Running running{{}, R"({"rate": 1000}, {"lifespan": 1}, {"world_colliders": {}})"};
    const wick::InfluenceHandle killer =
        running.world.add(wick::PlaneCollider{.point = {0, -9, 0}, .kill = true});
    running.run(75);
    CHECK(running.world.size() == Approx(1000).margin(1));
    running.world.remove(killer);
    running.world[running.handle].prewarm(2);
    running.run(75);
    CHECK(running.world.size() == Approx(590).margin(10));
}

TEST_CASE("A killer that comes later takes particles that live for ever off the GPU") {
    Running running{{}, R"({"rate": 100}, {"lifespan": "forever"}, {"world_colliders": {}})"};
    running.run(5);
    running.world.add(wick::PlaneCollider{.point = {0, -9, 0}, .kill = true});
    running.run(2);
    CHECK(running.world.stats().gpu.layers == 0);
    CHECK(says(running.warning(), "live until"));
}

TEST_CASE("Playing on the GPU runs no spawn hook of the game's, which might itself play") {
    wick::EffectDescription effect =
        wick::description_of(effect_with(steady + R"(, {"kill_box": {"center": [9, 9, 9]}})"));
    int births = 0;
    effect.layers[0].modules.emplace_back(CountBirths{&births});
    wick::Gpu gpu{{.every_layer = true}};
    World world;
    world.set_gpu(&gpu);
    world.play(wick::build_effect(effect));
    CHECK(world.stats().gpu.layers == 1);
    CHECK(births == 0);
}

TEST_CASE("A world that outlives its Gpu goes on with the CPU") {
    World world;
    {
        const wick::Gpu gpu{{.every_layer = true}};
        world.set_gpu(&gpu);
        world.play(effect_with(steady));
        run(world, 1, 20);
        CHECK(world.stats().gpu.layers == 1);
    }
    run(world, 1, 20);
    CHECK(written<wick::Billboard>(world).items.size() == Approx(500).margin(1));
}

TEST_CASE("A population that a budget has cut grows back on the GPU") {
    const wick::Gpu gpu{{.every_layer = true}};
    World world{{.budget = 100}};
    world.play(effect_with(R"({"population": 900})"));
    run(world, 1, 20);
    CHECK(world.size() == 100);
    world.set_gpu(&gpu);
    run(world, 6, 20);
    CHECK(world.size() == 900);
}

TEST_CASE("A seek asks for fewer passes where the GPU holds more") {
    wick::Gpu gpu{{.every_layer = true}};
    Ledger driver;
    World world;
    world.set_gpu(&gpu);
    const wick::Handle handle = world.play(
        effect_with(R"({"burst": 400000}, {"lifespan": 60}, {"vortex": {}})", R"("capacity": 400000)"));
    world.update(0.01f);
    world[handle].seek(39);
    REQUIRE(!gpu.run(driver));
    CHECK(driver.passes > 10);
    CHECK(driver.passes < 39 * 60 / 2);
}

TEST_CASE("A rollback says what it loses") {
    Running running;
    running.run(30);
    wick::Snapshot snapshot;
    running.world.save(snapshot);
    const std::size_t alive = running.world.size();
    running.run(5);
    running.world.restore(snapshot);
    CHECK(running.world.stats().gpu.lost + running.world.size() == alive);
    CHECK(says(running.warning(), "rollback"));
    running.run(30);
    CHECK(running.world.stats().gpu.particles == Approx(500).margin(1));
}

} // namespace gpu_test
