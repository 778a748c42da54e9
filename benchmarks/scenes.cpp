// Worlds of effects from files, as a game runs them. Compiled once for each set of flags, with
// WICK_BENCH_STAGE naming the function to export.

#include "field.hpp"

#include <wick/json.hpp>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cmath>
#include <cstring>
#include <deque>
#include <stdexcept>

namespace bench {
namespace {

wick::Effect load(const std::string& path) {
    wick::Effect effect = wick::load_effect(WICK_SOURCE_DIR "/" + path);
    if (const auto& error = effect.error()) throw std::runtime_error{error->message};
    return effect;
}

/// 200 campfires, and 60 plays a second that are by turns an explosion and half a second of sparks.
class Camp {
public:
    using Vertex = wick::Vertex;
    static constexpr float moment = 1;
    static constexpr wick::detail::KeepVertex make_vertex{};

    wick::World world;

    Camp() {
        const wick::Effect campfire = load("assets/effects/campfire.json");
        for (int i = 0; i < 200; ++i) world.play(campfire, {.position = field_.next_place()});
    }

    void direct() {
        if (frames_++ % 2 == 0)
            world.play(explosion_, {.position = field_.next_place()});
        else
            sparking_.push_back(world.play(sparks_, {.position = field_.next_place()}));
        if (sparking_.size() <= 15) return;
        world[sparking_.front()].stop();
        sparking_.pop_front();
    }

private:
    wick::Effect explosion_ = load("assets/effects/explosion.json");
    wick::Effect sparks_ = load("assets/effects/sparks.json");
    Field field_;
    std::deque<wick::Handle> sparking_;
    unsigned frames_ = 0;
};

/// Other kinds of work: many ribbons, local space, instances that are tinted, scaled and always moving
/// and turning, a moment between two steps, and a game's own vertex.
class Parade {
public:
    struct Vertex {
        glm::vec3 position;
        glm::vec2 uv;
        std::uint32_t color;
    };

    static constexpr float moment = 0.5f;
    static constexpr auto make_vertex = [](const wick::Vertex& v) {
        Vertex made{{v.x, v.y, v.z}, {v.u, v.v}, 0};
        std::memcpy(&made.color, &v.r, sizeof made.color);
        return made;
    };

    wick::World world{{.interpolate = true}};

    Parade() {
        add("assets/effects/fireworks.json", 5);
        add("assets/effects/magic.json", 25);
        add("assets/effects/portal.json", 15);
        add("benchmarks/streamers.json", 80);
        add("benchmarks/thruster.json", 90);
    }

    void direct() {
        time_ += step;
        const glm::vec3 round{2 * std::cos(1.8f * time_), 0, 2 * std::sin(1.8f * time_)};
        for (const auto& [handle, home] : floats_) {
            world[handle].move_to(home + round);
            world[handle].rotate_to(0.6f * time_ + home.x);
        }
    }

private:
    void add(const std::string& path, int count) {
        const wick::Effect effect = load(path);
        for (int i = 0; i < count; ++i) {
            const glm::vec3 home = field_.next_place();
            floats_.emplace_back(
                world.play(effect, {.position = home, .tint = {1, 0.8f, 0.7f}, .scale = 1.2f}), home);
        }
    }

    Field field_;
    std::vector<std::pair<wick::Handle, glm::vec3>> floats_;
    float time_ = 0;
};

template <class Show>
class Staged final : public Contender {
public:
    explicit Staged(const Staging& staging)
        : arena_{staging.workers},
          workers_{staging.workers},
          billboards_(staging.quads ? 0 : room),
          vertices_(staging.quads ? wick::vertices_per_quad * room : 0) {}

    void frame() override {
        show_.direct();
        if (workers_ == 1) {
            run(wick::Serial{});
            return;
        }
        arena_.execute([this] {
            run([](std::size_t count, const wick::Task& task) {
                tbb::parallel_for(std::size_t{0}, count, task);
            });
        });
    }

    [[nodiscard]] std::size_t live() const override { return written_.count; }

private:
    static constexpr std::size_t room = 200'000;

    template <wick::ParallelFor Parallel>
    void run(const Parallel& parallel_for) {
        wick::World& world = show_.world;
        world.update(step, parallel_for);
        written_ = vertices_.empty()
                       ? world.write(billboards_, runs_, view_, Show::moment, parallel_for)
                       : world.write(vertices_, runs_, view_, Show::make_vertex, Show::moment, parallel_for);
    }

    Show show_;
    tbb::task_arena arena_;
    int workers_;
    wick::View view_ = Field::view();
    std::vector<wick::Billboard> billboards_;
    std::vector<typename Show::Vertex> vertices_;
    std::vector<wick::Run> runs_ = std::vector<wick::Run>(room);
    wick::Written written_{};
};

} // namespace

ContenderPointer WICK_BENCH_STAGE(const Staging& staging) {
    if (staging.show == Staging::Show::camp) return std::make_unique<Staged<Camp>>(staging);
    return std::make_unique<Staged<Parade>>(staging);
}

} // namespace bench
