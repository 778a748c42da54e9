#include "rig.hpp"

#include <random>

namespace rig {
namespace {

/// Calls `hook` with each module that it accepts.
template <class List, class Hook>
void call_each(List& modules, Hook hook) {
    for (auto& module : modules)
        std::visit(
            [&](auto& m) {
                if constexpr (std::invocable<Hook, decltype(m)>) hook(m);
            },
            module);
}

} // namespace

void AnyModules::describe(Fields& f) {
    call_each(modules, [&](auto& m) { m.describe(f); });
}

void AnyModules::spawn(Batch<>& b, BatchContext& c) const {
    b.lifespan = forever;
    call_each(modules, [&](auto& m) -> decltype(m.spawn(b, c)) { m.spawn(b, c); });
}

void AnyModules::accelerate(const Batch<>& b, BatchForces& f, BatchContext& c) const {
    call_each(modules, [&](auto& m) -> decltype(m.accelerate(b, f, c)) { m.accelerate(b, f, c); });
}

void AnyModules::collide(const Batch<>& b, BatchSweep& sweep, BatchContext& c) const {
    call_each(modules, [&](auto& m) -> decltype(m.collide(b, sweep, c)) { m.collide(b, sweep, c); });
}

void AnyModules::update(Batch<>& b, BatchContext& c) const {
    call_each(modules, [&](auto& m) -> decltype(m.update(b, c)) { m.update(b, c); });
}

void AnyModules::shade(const Batch<>& b, BatchSprite& s, BatchContext& c) const {
    call_each(modules, [&](auto& m) -> decltype(m.shade(b, s, c)) { m.shade(b, s, c); });
}

Scene::Scene(std::vector<Module> modules, std::size_t count, const BurstOptions& options)
    : emitter{AnyModules{std::move(modules)}, {.capacity = count, .seed = 7, .events = {.capacity = 256}}} {
    emitter.burst(static_cast<std::int64_t>(count), options);
}

Scene& Scene::run(float seconds, int hertz) {
    const int per_second = hertz == uneven ? 50 : hertz;
    const long steps = std::max(std::lround(seconds * static_cast<float>(per_second)), 1L);
    std::vector<double> weights(static_cast<std::size_t>(steps));
    std::minstd_rand random{5};
    double total = 0;
    for (double& weight : weights) {
        weight = hertz == uneven ? static_cast<double>(1 + random() % 100) : 1;
        total += weight;
    }
    for (const double weight : weights) {
        emitter.update(static_cast<float>(seconds * weight / total));
        events.insert(events.end(), emitter.events().begin(), emitter.events().end());
    }
    return *this;
}

std::vector<Sprite> Scene::sprites() const {
    std::vector<Sprite> out(emitter.size());
    out.resize(emitter.write(out));
    return out;
}

Sprite Scene::only() const {
    REQUIRE(emitter.size() == 1);
    return sprites().front();
}

Scene shoot(std::vector<Module> modules, Vec3 position, Vec3 velocity) {
    return {std::move(modules), 1, {.position = position, .velocity = velocity}};
}

double mean(const std::vector<Sprite>& sprites, const Measure& measure) {
    REQUIRE(!sprites.empty());
    double sum = 0;
    for (const Sprite& s : sprites) sum += measure(s);
    return sum / static_cast<double>(sprites.size());
}

double highest(const std::vector<Sprite>& sprites, const Measure& measure) {
    REQUIRE(!sprites.empty());
    double most = measure(sprites.front());
    for (const Sprite& s : sprites)
        if (const double value = measure(s); value > most || std::isnan(value)) most = value;
    return most;
}

} // namespace rig
