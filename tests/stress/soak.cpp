// A seeded run of random calls on a world. It fails if an output is not finite, or if memory grows.

#include "../world/recipe.hpp"
#include "../world/workers.hpp"
#include "heap.hpp"

#include <charconv>
#include <cstdio>
#include <random>

namespace {

using namespace world_test;

constexpr std::size_t most_instances = 24;
constexpr std::size_t budget = 500;

void require(bool condition, const char* what) {
    if (condition) return;
    std::fprintf(stderr, "soak: %s\n", what);
    std::exit(EXIT_FAILURE);
}

template <class... Value>
bool finite(Value... value) {
    return (std::isfinite(value) && ...);
}

bool finite(const glm::vec3& v) { return finite(v.x, v.y, v.z); }

/// A ribbon behind the emitter, and riders in its own space that leave trails.
wick::Effect comet() {
    return {stepped({.rate = {30}, .life = 0.5f, .size = {1, 0}}, ribbon,
                    {.name = "wake", .capacity = 16, .tinted_bursts = true}),
            solved({.burst = {2, 0, 0.3f, 4}, .life = 0.4f, .radius = 1},
                   {.blend = wick::Blend::additive, .facing = wick::Facing::axis},
                   {.name = "rider",
                    .capacity = 4,
                    .space = wick::Space::local,
                    .events = {.capacity = 2},
                    .trails = {{"spark", 20, true}},
                    .tinted_bursts = true}),
            solved({.life = 0.2f}, {.facing = wick::Facing::plane}, {.name = "spark", .capacity = 12})};
}

class Soak {
public:
    explicit Soak(bool threaded) : threaded_{threaded} {}

    /// Takes the world and the snapshots to their largest, with every pool of each effect full in turn.
    void warm_up() {
        for (const wick::Effect& effect : effects_) {
            world_.reserve(effect, most_instances);
            for (std::size_t i = 0; i < most_instances; ++i) {
                const wick::Instance instance = world_[world_.play(effect)];
                instance.prewarm(1);
                for (const wick::Layer& layer : effect.layers()) instance.burst(layer.settings.name, 100);
            }
            for (Save& save : saves_) world_.save(save.snapshot);
            frame();
            world_.clear();
        }
    }

    void act() {
        wick::Handle& handle = handles_[below(handles_.size())];
        Save& save = saves_[below(saves_.size())];
        if (const std::size_t roll = below(100); roll < 25) {
            world_[handle].stop();
            handle = world_.play(effect(), {.position = point(),
                                            .direction = point(),
                                            .tint = tint(),
                                            .scale = number(2),
                                            .priority = static_cast<int>(below(3)),
                                            .keep = below(8) == 0,
                                            .reach = number(5)});
        } else if (roll < 84) {
            control(world_[handle]);
        } else if (roll < 94) {
            frame();
        } else if (roll < 96) {
            world_.save(save.snapshot);
            save.handles = handles_;
        } else if (roll < 97) {
            world_.restore(save.snapshot);
            handles_ = save.handles;
        } else if (roll < 98) {
            world_.sleep_outside(camera_);
        } else if (roll < 99) {
            world_.shift_origin(point());
        } else {
            const wick::Effect& old = effect();
            world_.replace(old, effect());
        }
    }

    [[nodiscard]] std::size_t drawn() const { return drawn_; }
    [[nodiscard]] std::size_t events() const { return events_; }

private:
    using Handles = std::array<wick::Handle, 16>;

    struct Save {
        wick::Snapshot snapshot;
        Handles handles{};
    };

    std::size_t below(std::size_t count) { return random_() % count; }
    const wick::Effect& effect() { return effects_[below(effects_.size())]; }

    /// From 0 to `most` as a rule, and now and then a value that a careless game might give.
    float number(float most) {
        constexpr std::array odd{0.0f,
                                 -1.0f,
                                 1e-30f,
                                 1e-7f,
                                 1e4f,
                                 1e11f,
                                 std::numeric_limits<float>::infinity(),
                                 std::numeric_limits<float>::quiet_NaN()};
        return below(100) == 0 ? odd[below(odd.size())] : most * static_cast<float>(below(1000)) / 1000;
    }

    wick::Vec3 point() { return {number(40) - 20, number(10) - 5, number(20) - 10}; }
    glm::vec4 tint() { return {number(2), number(1), 0, number(1)}; }

    void control(const wick::Instance& instance) {
        switch (below(24)) {
        case 0: instance.teleport(point()); break;
        case 1: instance.rotate_to(wick::Rotation::toward(point())); break;
        case 2: instance.set_scale(point() * 0.1f); break;
        case 3: instance.set_tint(tint()); break;
        case 4: instance.set_rate_scale(number(3)); break;
        case 5: instance.set_time_scale(number(3)); break;
        case 6: instance.burst(2, {.position = point(), .velocity = point(), .tint = tint()}); break;
        case 7: instance.stop(); break;
        case 8: instance.clear(); break;
        case 9: instance.restart(); break;
        case 10: instance.seek(number(0.5f)); break;
        case 11: instance.sleep(); break;
        case 12:
        case 13: instance.wake(); break;
        default: instance.move_to(point());
        }
    }

    void frame() {
        const auto parallel_for = [this](std::size_t count, const wick::Task& task) {
            if (threaded_)
                Threads{3}(count, task);
            else
                for (std::size_t i = 0; i < count; ++i) task(i);
        };
        world_.update(number(0.1f), parallel_for);
        for (const wick::WorldEvent& e : world_.events())
            require(finite(e.time, e.color.r, e.color.g, e.color.b, e.color.a) && finite(e.position) &&
                        finite(e.velocity) && finite(e.normal),
                    "an event is not finite");
        events_ += world_.events().size();

        const wick::View view = below(4) == 0 ? wick::View{} : camera_;
        const float blend = number(1.5f);
        if (below(2) == 0) {
            const std::size_t count = check_runs(world_.write(billboards_, runs_, view, blend, parallel_for));
            for (const wick::Billboard& b : std::span{billboards_}.first(count))
                require(finite(b.x, b.y, b.z, b.rotation, b.width, b.height), "a billboard is not finite");
        } else {
            const std::size_t count = check_runs(world_.write(vertices_, runs_, view, blend, parallel_for));
            for (const wick::Vertex& v : std::span{vertices_}.first(count * wick::vertices_per_quad))
                require(finite(v.x, v.y, v.z, v.u, v.v), "a vertex is not finite");
        }
        const wick::Bounds box = world_[handles_[below(handles_.size())]].bounds();
        require(finite(box.min) && finite(box.max), "a bounding box is not finite");
    }

    std::size_t check_runs(const wick::Written& written) {
        std::size_t next = 0;
        for (const wick::Run& run : std::span{runs_}.first(written.runs)) {
            require(run.first == next && run.count > 0, "the runs overlap or leave a gap");
            next += run.count;
        }
        require(next == written.count && next <= world_.size(), "the runs do not cover what was written");
        drawn_ += next;
        return next;
    }

    bool threaded_;
    std::mt19937 random_{1};
    std::array<wick::Effect, 3> effects_{fireworks(), smoke(), comet()};
    wick::View camera_ = camera();
    wick::World world_{
        {.max_instances = most_instances, .budget = budget, .max_events = 16, .interpolate = true}};
    Handles handles_{};
    std::array<Save, 2> saves_;
    std::vector<wick::Billboard> billboards_{budget};
    std::vector<wick::Vertex> vertices_{budget * wick::vertices_per_quad};
    std::vector<wick::Run> runs_{budget};
    std::size_t drawn_ = 0;
    std::size_t events_ = 0;
};

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string_view> arguments(argv + 1, argv + argc);
    const bool threaded = arguments.size() == 2 && arguments[1] == "--threads";
    const char* usage = "give a count of operations, 1000 or more, and then --threads to use workers";
    require(arguments.size() == 1 || threaded, usage);
    std::size_t operations = 0;
    const char* end = argv[1] + arguments[0].size();
    require(std::from_chars(argv[1], end, operations).ptr == end && operations >= 1000, usage);

    Soak soak{threaded};
    soak.warm_up();
    const std::size_t warm = wick_test::live_heap_bytes();
    for (std::size_t i = 0; i < operations; ++i) soak.act();
    const std::size_t last = wick_test::live_heap_bytes();

    std::printf("%zu operations, %zu items drawn, %zu events; heap %zu bytes when warm, %zu at the end\n",
                operations, soak.drawn(), soak.events(), warm, last);
    require(soak.drawn() > operations && soak.events() > operations / 100,
            "too little happened to prove anything");
    require(warm > 0 && last <= warm, "memory grew after the warm-up");
}
