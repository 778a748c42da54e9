// Races wick against its rivals, and prints a table. Exits with 1 if a contender ran the wrong number of
// particles.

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

struct Runner {
    std::string name;
    std::function<ContenderPointer()> make;
    double live;
};

/// Contenders whose costs are given over that of the first.
struct Heat {
    std::string name;
    std::vector<Runner> runners;
};

Runner runner(std::string name, ContenderPointer (*make)(const Load&), const Load& load) {
    return {std::move(name), [=] { return make(load); }, static_cast<double>(load.particles * load.emitters)};
}

Runner copy(const Load& load) {
    return runner(
        "memcpy", [](const Load& l) -> ContenderPointer { return std::make_unique<Copy>(l); }, load);
}

Runner game(std::string name, const Game& settings) {
    constexpr double live = 300 * (20 * 0.3 + 100 * 0.75 + 30 * 1.5) + 200 * (120 * 0.5 + 20 * 2);
    return {std::move(name), [=] { return make_game(settings); }, live * settings.scale};
}

Runner staged(std::string name, ContenderPointer (*stage)(const Staging&), const Staging& staging) {
    // What the scenes were made to hold. A change of their effect files that moves this far changes the work.
    const double live = staging.show == Staging::Show::camp ? 100'000 : 103'000;
    return {std::move(name), [=] { return stage(staging); }, live};
}

/// The plain loop runs only its fountain, so here it is a yardstick and not a rival.
Heat scene(std::string name, Staging::Show show) {
    const std::string widest = widest_build().lanes;
    const std::string usual = default_build().lanes;
    return {std::move(name),
            {staged("billboards, " + widest, widest_stage, {show}),
             staged("billboards, " + usual, default_stage, {show}),
             staged("quads, " + widest, widest_stage, {show, true}),
             staged("quads, " + usual, default_stage, {show, true}),
             runner("plain fountain", widest_build().plain_loop, {}), copy({})}};
}

Heat against_plain_loop(std::string name, const Build& build, const Load& load) {
    Heat heat{std::move(name),
              {runner(std::string{"wick, "} + build.lanes, build.wick, load),
               runner("plain loop", build.plain_loop, load)}};
    if (load.drawn) heat.runners.push_back(copy(load));
    return heat;
}

Heat against_all(std::string name, const Load& load) {
    Heat heat = against_plain_loop(std::move(name), widest_build(), load);
#if defined(WICK_BENCH_IRRLICHT)
    heat.runners.push_back(runner("Irrlicht", make_irrlicht, load));
#endif
#if defined(WICK_BENCH_OSG)
    heat.runners.push_back(runner("osgParticle", make_osg, load));
#endif
    return heat;
}

Heat in_a_world(std::string name, const Load& load) {
    return {std::move(name),
            {runner(
                 "compiled", [](const Load& l) { return make_effect(l, false); }, load),
             runner(
                 "from JSON", [](const Load& l) { return make_effect(l, true); }, load),
             runner("plain loop", widest_build().plain_loop, load)}};
}

Heat on_the_gpu(std::string name, const Load& load) {
    return {std::move(name),
            {runner("null driver", make_null_gpu, load),
             runner(
                 "on the CPU", [](const Load& l) { return make_effect(l, false); }, load),
             runner("timer queries", make_gl_gpu, load)}};
}

std::vector<Heat> all_heats() {
    const Build widest = widest_build();
    const Load small{.particles = 10'000};
    const Load swirl{.scene = Scene::swirl};
    const Load many{.particles = 100, .emitters = 1000};
    return {
        scene("camp", Staging::Show::camp),
        scene("parade", Staging::Show::parade),
        {"camp, threads",
         {staged("two workers", widest_stage, {.workers = 2}), staged("one worker", widest_stage, {})}},
        against_all("fountain, 10,000", small),
        against_all("fountain, 100,000", {}),
        against_plain_loop("fountain, 1,000 x 100", widest, many),
        against_plain_loop("fountain, 1,000,000", widest, {.particles = 1'000'000}),
        against_plain_loop("fountain, default flags", default_build(), {}),
        against_plain_loop("fountain, update alone", widest, {.drawn = false}),
        against_plain_loop("swirl, 100,000", widest, swirl),
        {"lanes",
         {runner(widest.lanes, widest.wick, {}), runner(default_build().lanes, default_build().wick, {}),
          runner("scalar", scalar_build().wick, {})}},
        in_a_world("fountain in a World", {}),
        in_a_world("swirl in a World", swirl),
        in_a_world("1,000 x 100 in a World", many),
        on_the_gpu("GPU, fountain", {.particles = 1'000'000}),
        on_the_gpu("GPU, swirl", {.scene = Scene::swirl, .particles = 1'000'000}),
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

/// Adds the heat's rows to the table, and its remarks. Returns whether every count was right.
bool run_heat(const Heat& heat, int rounds, std::ostream& table, std::ostream& remarks) {
    std::cerr << heat.name << "...\n";
    std::vector<Entry> entries;
    entries.reserve(heat.runners.size());
    for (const Runner& r : heat.runners) {
        if (ContenderPointer contender = r.make())
            entries.push_back({r.name, std::move(contender), r.live});
        else
            remarks << heat.name << ", " << r.name << ": cannot run here.\n";
    }
    const std::vector<Result> results = race(entries, rounds);
    bool counts_hold = true;
    for (std::size_t i = 0; i < results.size(); ++i) {
        const Result& r = results[i];
        table << std::left << "| " << std::setw(23) << (i == 0 ? heat.name : "") << " | " << std::setw(16)
              << r.name << " | " << std::right << std::fixed << std::setprecision(0) << std::setw(7) << r.live
              << " | " << std::setprecision(2) << std::setw(6) << r.nanoseconds << " | " << std::setw(6)
              << r.ratio << (r.has_expected_count ? " |\n" : " | WRONG COUNT\n");
        counts_hold = counts_hold && r.has_expected_count;
        if (const std::string remark = entries[i].contender->remark(); !remark.empty())
            remarks << heat.name << ", " << r.name << ": " << remark << ".\n";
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
    std::ostringstream remarks;
    bool counts_hold = true;
    for (const Heat& heat : all_heats())
        if (heat.name.find(only) != std::string::npos)
            counts_hold = run_heat(heat, rounds, table, remarks) && counts_hold;
    if (table.str().empty()) {
        std::cerr << "No work has \"" << only << "\" in its name.\n";
        return 1;
    }
    std::cout << "\nns is for one particle in one frame. ratio is that cost over the first of its group.\n\n"
              << "| work                    | contender        |    live |     ns |  ratio |\n"
              << "|-------------------------|------------------|--------:|-------:|-------:|\n"
              << table.str() << '\n'
              << remarks.str();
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
