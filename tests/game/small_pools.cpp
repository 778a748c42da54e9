// A world spares a small pool what work it can, in its step and when it is drawn. Nothing may show that.

#include "files.hpp"

namespace game_test {
namespace {

/// A layer, and a parent that never gives birth. If that has a link to the layer, its step takes every stage.
Effect with_idle_parent(const std::string& layer, bool is_linked) {
    const std::string link = is_linked ? R"("sub_emitters": [{"layer": "child", "on": "death"}],)" : "";
    return effect_of(R"({"name": "child", )" + layer + "}, {" + link + R"("modules": [{"rate": 0}]})",
                     R"({"gravity": [0, -9], "speed": 2})");
}

/// Now and then uses one of the controls, and leaves the instance at rest in between.
void meddle(const wick::Instance& instance, int frame) {
    switch (frame) {
    case 20: instance.move_to({3, 1, 0}); break;
    case 40: instance.set_scale({2, -1, 1}); break;
    case 55: instance.rotate_to(1.0f); break;
    case 70: instance.rotate_to(0.0f); break;
    case 85: instance.teleport({-5, 0, 2}); break;
    case 100: instance.set_rate_scale(9); break;
    case 115: instance.set_rate_scale(1); break;
    case 130: instance.burst("child", 3); break;
    case 145: instance.sleep(); break;
    case 150: instance.move_to({0, 8, 0}); break;
    case 155: instance.wake(); break;
    case 170: instance.set_time_scale(0); break;
    case 173: instance.move_to({1, 1, 1}); break;
    case 176: instance.set_time_scale(1); break;
    case 190: instance.layer("child").set_enabled(false); break;
    case 195: instance.layer("child").set_enabled(true); break;
    case 240: instance.set_parameter("speed", 7); break;
    case 270: instance.set_parameter("gravity", {1, 2, 3}); break;
    case 285: instance.restart(); break;
    case 300: instance.burst("child", 2, {.tint = {1, 0, 0, 1}}); break;
    default: break;
    }
}

/// The same for the controls of its world.
void meddle(World& world, wick::Snapshot& snapshot, int frame) {
    switch (frame) {
    case 205: world.save(snapshot); break;
    case 222: world.restore(snapshot); break;
    case 233: world.shift_origin({4, 0, 0}); break;
    case 250: world.set_quality(0.5f); break;
    case 252: world.set_quality(1); break;
    default: break;
    }
}

/// The exact position after `t` seconds from the origin.
Vec3 flown(Vec3 velocity, Vec3 acceleration, double drag, double t) {
    const double f1 = drag > 0 ? -std::expm1(-drag * t) / drag : t;
    const double f2 = drag > 0 ? (t - f1) / drag : t * t / 2;
    return velocity * static_cast<float>(f1) + acceleration * static_cast<float>(f2);
}

} // namespace

TEST_CASE("A plain step gives the bits of one that takes every stage") {
    const std::string more =
        GENERATE(as<std::string>{}, R"({"lifespan": [0.3, 0.9]})", R"({"lifespan": [0.001, 0.04]})",
                 R"({"lifespan": 0.5}, {"attractor": {"strength": 4}})",
                 R"({"lifespan": 0.5}, {"burst": {"count": 2, "interval": 0.3}})");
    const std::string settings = GENERATE(as<std::string>{}, R"("capacity": 30)", R"("capacity": 500)",
                                          R"("space": "local")", R"("events": {"capacity": 50})");
    const std::string layer =
        settings +
        R"(, "modules": [{"rate": 70}, {"sphere": {"radius": 1}}, {"velocity": {"speed": "$speed", "spread": 1}},
        {"constant_force": "$gravity"}, {"drag": 0.5}, )" +
        more + "]";
    INFO(layer);
    const auto trace_of = [&](bool is_linked) {
        World world;
        const Effect effect = with_idle_parent(layer, is_linked);
        const Handle handle = world.play(effect, {.seed = 3});
        wick::Snapshot snapshot;
        Trace trace;
        for (int frame = 0; frame < 320; ++frame) {
            meddle(world, snapshot, frame);
            // Before the pool is full again, since a seek takes other steps for a layer that is linked.
            if (frame == 288)
                world.replace(effect, with_idle_parent(R"("keep_quality": true, )" + layer, is_linked));
            meddle(world[handle], frame);
            world.update(1.0f / 60);
            for (const wick::Sprite& s : sprites(world, handle))
                trace.add(s.id, s.age, Vec3{s.position}, Vec3{s.velocity}, s.color);
            for (const wick::WorldEvent& e : world.events()) trace.add(e.type, e.id, e.time);
        }
        trace.add(world.stats().dropped.capacity);
        return trace;
    };
    const Trace plain = trace_of(false);
    CHECK(plain.bytes.size() > 10000);
    CHECK((plain == trace_of(true)));
}

TEST_CASE("Plays that are drawn in turn each feel their own forces, however long they have flown") {
    struct Kind {
        Vec3 acceleration;
        float drag;
    };
    const std::array<Kind, 4> kinds{
        {{{0, -9, 0}, 0}, {{0, -9, 0}, 0.4f}, {{2, 0, -1}, 1.5f}, {{0, 3, 0}, 40}}};
    const auto layer_of = [](const std::string& acceleration, const std::string& drag) {
        return R"({"modules": [{"rate": 70}, {"lifespan": 2.1}, {"velocity": {"direction": [1, 0, 0], "speed": 5, "spread": 0}},
            {"constant_force": )" +
               acceleration + R"(}, {"drag": )" + drag + "}]}";
    };
    const Effect bound = effect_of(layer_of(R"("$push")", R"("$drag")"), R"({"push": [0, 0], "drag": 0})");
    World world;
    std::vector<Kind> played;
    for (const Kind& kind : kinds) {
        const Vec3 a = kind.acceleration;
        const Effect fixed = effect_of(
            layer_of('[' + std::to_string(a.x) + ',' + std::to_string(a.y) + ',' + std::to_string(a.z) + ']',
                     std::to_string(kind.drag)));
        for (const Effect& effect : {fixed, fixed, bound, bound}) {
            world.play(effect, {.parameters = {{"push", a}, {"drag", kind.drag}}});
            played.push_back(kind);
        }
    }
    run(world, 3);

    const float moment = GENERATE(1.0f, 0.25f);
    const std::vector<wick::Sprite> all = written<wick::Sprite>(world, {}, {.moment = moment}).items;
    const std::size_t each = all.size() / played.size();
    REQUIRE((each > 140 && each * played.size() == all.size()));
    for (std::size_t i = 0; i < all.size(); ++i) {
        const auto [acceleration, drag] = played[i / each];
        const Vec3 position = flown({5, 0, 0}, acceleration, drag, all[i].age);
        REQUIRE(is_at(all[i].position, position, 2e-5f));
        REQUIRE(is_at(all[i].velocity, Vec3{5, 0, 0} + acceleration * all[i].age - position * drag, 2e-5f));
    }
}

TEST_CASE("A moment is shown rightly on either side of a change to heavy drag") {
    World world;
    const Handle handle =
        world.play(effect_of(R"({"modules": [{"burst": 1}, {"lifespan": 9}, {"drag": "$drag"},
        {"velocity": {"direction": [1, 0, 0], "speed": 6, "spread": 0}}]})",
                             R"({"drag": 0})"));
    world.update(1);
    world[handle].set_parameter("drag", 3);
    CHECK(is_at(sprites(world, handle, 0, 0.5f).at(0).position, {3, 0, 0}));
    world.update(2);
    CHECK(is_at(sprites(world, handle, 0, 0.5f).at(0).position, Vec3{6, 0, 0} + flown({6, 0, 0}, {}, 3, 1)));
}

} // namespace game_test
