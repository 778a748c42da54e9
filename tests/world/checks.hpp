#pragma once

#include "../support/allocations.hpp"
#include "../support/catch.hpp"
#include "recipe.hpp"

#include <random>

namespace world_test {

using wick::Effect;
using wick::EventType;
using wick::Handle;
using wick::Vec3;
using wick::World;

using MakeLayer = wick::Layer (*)(const Recipe&, const wick::Material&, const wick::LayerSettings&);

#define WICK_EITHER_PATH GENERATE(as<MakeLayer>{}, &solved, &stepped)
#define WICK_EITHER_ENDLESS_PATH GENERATE(as<MakeLayer>{}, &solved_endless, &stepped_endless)
#define WICK_EITHER_SPACE GENERATE(wick::Space::world, wick::Space::local)
/// In Hz. The 0 stands for a seeded, uneven sequence.
#define WICK_ANY_RATE GENERATE(30, 60, 144, 0)

inline void run(World& world, double seconds, int hz = 60) {
    std::mt19937 random{5};
    while (seconds > 1e-6) {
        const double step = hz > 0 ? 1.0 / hz : static_cast<double>(1 + random() % 500) * 1e-4;
        const auto dt = static_cast<float>(std::min(step, seconds));
        world.update(dt);
        seconds -= dt;
    }
}

inline Approx about(double value, double margin = 1e-4) { return Approx(value).epsilon(0).margin(margin); }

inline bool is_at(const glm::vec3& found, Vec3 expected, float margin = 1e-4f) {
    UNSCOPED_INFO("found " << found.x << ", " << found.y << ", " << found.z);
    return glm::length(found - glm::vec3{expected.x, expected.y, expected.z}) <= margin;
}

inline wick::PlayOptions at(float x, float y = 0, float z = 0) { return {.position = Vec3{x, y, z}}; }

inline std::vector<wick::Sprite> sprites(const World& world, Handle handle, std::size_t layer = 0,
                                         float blend = 1) {
    std::vector<wick::Sprite> all(world[handle].size());
    all.resize(world[handle].write(layer, all, blend));
    return all;
}

inline wick::Sprite only_sprite(const World& world, Handle handle, std::size_t layer = 0) {
    const std::vector<wick::Sprite> all = sprites(world, handle, layer);
    REQUIRE(all.size() == 1);
    return all[0];
}

/// Whether two lists hold the same particles, within rounding.
inline bool agree(const std::vector<wick::Sprite>& a, const std::vector<wick::Sprite>& b,
                  float margin = 2e-3f) {
    UNSCOPED_INFO("sizes " << a.size() << " and " << b.size());
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [margin](const auto& p, const auto& q) {
        const bool same = p.id == q.id && std::abs(p.age - q.age) <= margin &&
                          glm::distance(p.position, q.position) <= margin &&
                          glm::distance(p.color, q.color) <= margin;
        if (!same)
            UNSCOPED_INFO("ids " << p.id << " and " << q.id << ", ages " << p.age << " and " << q.age << ", "
                                 << glm::distance(p.position, q.position) << " apart");
        return same;
    });
}

/// Runs whole frames, and moves an instance meanwhile at a steady velocity.
inline void travel(World& world, Handle handle, Vec3 velocity, double seconds, int hz = 60) {
    const Vec3 start = world[handle].transform().position;
    const float dt = 1.0f / static_cast<float>(hz);
    for (int frame = 1; frame <= std::lround(seconds * hz); ++frame) {
        world[handle].move_to(start + velocity * (static_cast<float>(frame) * dt));
        world.update(dt);
    }
}

/// What `World::write` gave.
template <class Record>
struct Drawn {
    std::vector<Record> items;
    std::vector<wick::Run> runs;
};

template <class Record = wick::Billboard, class Parallel = wick::Serial>
Drawn<Record> draw(World& world, const wick::View& view = {}, float blend = 1,
                   const Parallel& parallel = {}) {
    const std::size_t each = std::same_as<Record, wick::Vertex> ? wick::vertices_per_quad : 1;
    Drawn<Record> drawn{std::vector<Record>(world.size() * each), std::vector<wick::Run>(world.size())};
    const wick::Written written = world.write(std::span{drawn.items}, drawn.runs, view, blend, parallel);
    drawn.items.resize(written.count * each);
    drawn.runs.resize(written.runs);
    return drawn;
}

/// A record of all that a game can see of a world, to compare bit for bit.
struct Trace {
    std::string bytes;

    template <class... Value>
    void add(const Value&... value) {
        (bytes.append(reinterpret_cast<const char*>(&value), sizeof value), ...);
    }

    template <class Record>
    void add_drawn(const Drawn<Record>& drawn) {
        for (const Record& item : drawn.items) add(item);
        for (const wick::Run& r : drawn.runs) add(r.material.id, r.first, r.count);
    }

    template <class Parallel = wick::Serial>
    void add_frame(World& world, const Parallel& parallel = {}) {
        add_drawn(draw(world, camera(), 1, parallel));
        add_drawn(draw<wick::Vertex>(world, camera(), 0.5f, parallel));
        add_drawn(draw<wick::Vertex>(world, {}, 1, parallel));
        for (const wick::WorldEvent& e : world.events())
            add(e.type, e.tag, e.id, e.time, Vec3{e.position}, Vec3{e.velocity}, e.color, e.instance,
                e.layer);
        add(world.time(), world.stats());
    }

    friend bool operator==(const Trace&, const Trace&) = default;
};

template <std::invocable Work>
std::size_t allocations_in(const Work& work) {
    const std::size_t before = wick_test::allocations();
    work();
    return wick_test::allocations() - before;
}

} // namespace world_test
