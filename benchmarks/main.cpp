// Races wick against its rivals, and prints a table. Exits with 1 if a contender ran the wrong number of
// particles; a missed target is only reported.

#include "race.hpp"

#include <CLI/CLI.hpp>

#include <cstring>
#include <functional>
#include <iomanip>
#include <iostream>

namespace bench {
namespace {

/// The limit for anything that writes 32 bytes a particle.
class Copy final : public Contender {
public:
    explicit Copy(const Load& load) : from_(32 * load.particles * load.emitters, 1), to_(from_.size()) {}
    void frame() override { std::memcpy(to_.data(), from_.data(), from_.size()); }
    [[nodiscard]] std::size_t live() const override { return to_.size() / 32; }

private:
    std::vector<char> from_;
    std::vector<char> to_;
};

/// One contender, and the goal for its cost over that of the first in its heat.
struct Runner {
    std::string name;
    std::function<ContenderPointer()> make;
    double live;
    double at_least = 0;
    double at_most = 0;
};

struct Heat {
    std::string name;
    std::vector<Runner> runners;
};

Runner runner(std::string name, ContenderPointer (*make)(const Load&), const Load& load,
              double at_least = 0) {
    return {std::move(name), [=] { return make(load); }, static_cast<double>(load.particles * load.emitters),
            at_least};
}

Runner game(std::string name, const Game& settings, double at_least = 0) {
    constexpr double live = 300 * (20 * 0.3 + 100 * 0.75 + 30 * 1.5) + 200 * (120 * 0.5 + 20 * 2);
    return {std::move(name), [=] { return make_game(settings); }, live * settings.scale, at_least};
}

Heat against_plain_loop(std::string name, const Build& build, const Load& load, double target) {
    Heat heat{std::move(name),
              {runner(std::string{"wick, "} + build.lanes, build.wick, load),
               runner("plain loop", build.plain_loop, load, target)}};
    if (load.drawn)
        heat.runners.push_back(runner(
            "memcpy", [](const Load& l) -> ContenderPointer { return std::make_unique<Copy>(l); }, load));
    return heat;
}

Heat against_all(std::string name, const Load& load) {
    Heat heat = against_plain_loop(std::move(name), widest_build(), load, 2.5);
#if defined(WICK_BENCH_IRRLICHT)
    heat.runners.push_back(runner("Irrlicht", make_irrlicht, load, 10));
#endif
#if defined(WICK_BENCH_OSG)
    heat.runners.push_back(runner("osgParticle", make_osg, load, 10));
#endif
    return heat;
}

Heat from_json(std::string name, const Load& load) {
    const auto live = static_cast<double>(load.particles);
    return {std::move(name),
            {{"compiled", [=] { return make_effect(load, false); }, live},
             {"from JSON", [=] { return make_effect(load, true); }, live, 0, 1.6}}};
}

std::vector<Heat> all_heats() {
    const Build widest = widest_build();
    const Load small{.particles = 10'000};
    const Load swirl{.scene = Scene::swirl};
    return {
        against_all("fountain, 10,000", small),
        against_all("fountain, 100,000", {}),
        against_plain_loop("fountain, 1,000 x 100", widest, {.particles = 100, .emitters = 1000}, 2),
        against_plain_loop("fountain, 1,000,000", widest, {.particles = 1'000'000}, 1.2),
        against_plain_loop("fountain, default flags", default_build(), {}, 1.3),
        against_plain_loop("fountain, update alone", widest, {.drawn = false}, 8),
        against_plain_loop("swirl, 100,000", widest, swirl, 2),
        {"lanes",
         {runner(widest.lanes, widest.wick, {}), runner(default_build().lanes, default_build().wick, {}),
          runner("scalar", scalar_build().wick, {}, 1)}},
        from_json("fountain in a World", {}),
        from_json("swirl in a World", swirl),
        {"game, threads", {game("two workers", {.workers = 2}), game("one worker", {}, 1.6)}},
        {"game, 10x instances", {game("1x", {}), game("10x", {.scale = 10})}},
        {"game, snapshot", {game("a frame", {}), game("save and restore", {.snapshot = true})}},
        {"sorting",
         {runner("unsorted", widest.wick, {}),
          runner("sorted, 10,000", make_variation, {Scene::sorted, 10'000}),
          runner("sorted, 100,000", make_variation, {Scene::sorted})}},
        {"stepping",
         {runner("attractor", make_variation, {Scene::swirl_without_floor}),
          runner("and a floor", widest.wick, swirl),
          runner("and curl noise", make_variation, {Scene::noise})}},
        {"an update hook",
         {runner("batch", make_variation, {Scene::batch_hook}),
          runner("plain", make_variation, {Scene::plain_hook})}},
        {"debug build, 10,000",
         {runner("wick, -O2", default_build().wick, small), runner("wick, -O0", debug_build().wick, small),
          runner("plain loop, -O0", debug_build().plain_loop, small)}},
    };
}

std::string verdict(const Runner& goal, const Result& result) {
    std::ostringstream text;
    if (goal.at_least > 0)
        text << ">= " << goal.at_least << (result.ratio >= goal.at_least ? ", met" : ", MISSED");
    if (goal.at_most > 0)
        text << "<= " << goal.at_most << (result.ratio <= goal.at_most ? ", met" : ", MISSED");
    if (!result.has_expected_count) text << " WRONG COUNT";
    return text.str();
}

/// Adds the heat's rows to the table. Returns whether every count was right.
bool run_heat(const Heat& heat, int rounds, std::ostream& table) {
    std::cerr << heat.name << "...\n";
    std::vector<Entry> entries;
    entries.reserve(heat.runners.size());
    for (const Runner& r : heat.runners) entries.push_back({r.name, r.make(), r.live});
    const std::vector<Result> results = race(entries, rounds);
    bool counts_hold = true;
    for (std::size_t i = 0; i < results.size(); ++i) {
        const Result& r = results[i];
        table << std::left << "| " << std::setw(23) << (i == 0 ? heat.name : "") << " | " << std::setw(16)
              << r.name << " | " << std::right << std::fixed << std::setprecision(0) << std::setw(7) << r.live
              << " | " << std::setprecision(2) << std::setw(6) << r.nanoseconds << " | " << std::setw(6)
              << r.ratio << " | " << std::left << std::setw(14) << verdict(heat.runners[i], r) << " |\n";
        counts_hold = counts_hold && r.has_expected_count;
    }
    return counts_hold;
}

int run(int argc, char** argv) {
    std::string only;
    int rounds = 21;
    CLI::App app{"Races wick against a hand-written loop and other engines."};
    app.add_option("--only", only, "Run the work whose name holds this text");
    app.add_option("--rounds", rounds, "Turns for each contender")->check(CLI::Range(1, 10'000));
    CLI11_PARSE(app, argc, argv);

    std::ostringstream table;
    bool counts_hold = true;
    for (const Heat& heat : all_heats())
        if (heat.name.find(only) != std::string::npos)
            counts_hold = run_heat(heat, rounds, table) && counts_hold;
    if (table.str().empty()) {
        std::cerr << "No work has \"" << only << "\" in its name.\n";
        return 1;
    }
    std::cout
        << "\nns is for one particle in one frame. ratio is that cost over the first of its group.\n\n"
        << "| work                    | contender        |    live |     ns |  ratio | target         |\n"
        << "|-------------------------|------------------|--------:|-------:|-------:|----------------|\n"
        << table.str();
    return counts_hold ? 0 : 1;
}

} // namespace
} // namespace bench

int main(int argc, char** argv) {
    try {
        return bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
