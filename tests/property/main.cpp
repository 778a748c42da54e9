// Plays random effects under random calls in two ways that must agree, such as at two frame rates.
//
//   property_tests [FAMILY | RELATION | all] [FIRST_SEED COUNT] [--strict]
//
// Without seeds, each relation runs its own few. For a long run, configure with -DWICK_TEST_OPTIMIZATION=-O2.
// A failure prints the seed, and the smallest part of its case that still fails. --strict also prints the
// cases that are put down to rounding.
//
//   to add        edit
//   a module      the table in modules.cpp; the test fails until each module of the registry is there
//   a setting     effects.cpp for a layer's, and case.cpp for the world's
//   a call        the table in calls.cpp
//   a relation    a relations_*.cpp, whose table also names what each relation is exempt from (traits.hpp)

#include "relation.hpp"

#include <iostream>

namespace property {
namespace {

struct Options {
    std::string chosen = "all";
    std::uint64_t first = 1;
    std::uint64_t count = 0;
    bool is_strict = false;
};

/// What is wrong, or nothing.
std::string mismatch_in(const Relation& relation, const Case& one, Tally& tally) {
    try {
        relation.test(one, tally);
        return {};
    } catch (const Mismatch& mismatch) {
        return mismatch.what();
    }
}

bool fails_once(const Relation& relation, const Case& one) {
    Tally ignored;
    return !mismatch_in(relation, one, ignored).empty();
}

/// A collider that sweeps up a row of resting particles meets them all at once, in every variation of the
/// case, and rounding chooses the order of their children. That excuses a mismatch only where it was seen.
bool fails_unexplained(const Relation& relation, const Case& one) {
    Tally tally;
    return !mismatch_in(relation, one, tally).empty() && tally.swapped_contacts == 0;
}

/// Gives the particles and the uneven steps other random numbers, and each rate that is not round a slightly
/// different value.
void vary(Case& one) {
    const auto nudge = [](float& rate) { rate *= rate == std::floor(rate) ? 1 : 1.001f; };
    one.settings.seed += std::uint64_t{1} << 32;
    for (wick::EffectDescription& effect : one.effects)
        for (wick::LayerDescription& layer : effect.layers) {
            for (wick::Trail& trail : layer.settings.trails) nudge(trail.per_second);
            for (wick::ModuleDescription& module : layer.modules)
                if (auto* rate = module.as<wick::Rate>()) nudge(rate->per_second);
        }
}

/// Rounding can swap two random deaths that are a microsecond apart, and with them all later ids, or decide
/// whether a particle grazes a corner. Such luck does not come back when the case is varied, and a fault
/// does.
bool fails_again(const Relation& relation, Case one) {
    constexpr int tries = 6;
    int failures = 0;
    for (int i = 0; i < tries && failures < tries / 2; ++i) {
        vary(one);
        failures += fails_unexplained(relation, one) ? 1 : 0;
    }
    return failures >= tries / 2;
}

void report(const Relation& relation, std::uint64_t seed, const Case& one, bool must_repeat) {
    const Case smallest = shrink(one, [&](const Case& smaller) {
        return fails_once(relation, smaller) && (!must_repeat || fails_again(relation, smaller));
    });
    Tally ignored;
    std::cout << "FAILED: " << relation.name << ' ' << seed << ": "
              << mismatch_in(relation, smallest, ignored) << '\n'
              << to_text(smallest) << '\n';
}

struct Score {
    Tally tally;
    std::uint64_t cases = 0;
    std::uint64_t compared = 0; ///< Cases in which some particle was.
    std::uint64_t unlucky = 0;
    std::uint64_t failed = 0;
};

/// A test that compares little, or excuses much, fails too.
bool is_thorough(const Relation& relation, const Score& score) {
    bool thorough = true;
    const auto require = [&](bool holds, const std::string& complaint) {
        if (!holds) std::cout << "FAILED: " << relation.name << ' ' << complaint << '\n';
        thorough = thorough && holds;
    };
    require(score.compared * 3 >= score.cases, "compared particles in under a third of its cases");
    require(score.unlucky <= 2 + score.cases / 200, "put too many mismatches down to rounding");
    return thorough;
}

/// What the relations that were run could have met, and what they did meet in a layer with particles.
struct Coverage {
    std::uint64_t cases = 0;
    Features possible;
    Features met;

    [[nodiscard]] bool is_full() const {
        constexpr std::uint64_t enough_cases = 45;
        if (cases < enough_cases) return true;
        for (const std::string& feature : possible)
            if (!met.contains(feature)) std::cout << "FAILED: never compared: " << feature << '\n';
        return std::includes(met.begin(), met.end(), possible.begin(), possible.end());
    }
};

bool holds(const Relation& relation, const Options& options, Coverage& coverage) {
    constexpr std::uint64_t most_reports = 3;
    Score score{.cases = options.count > 0 ? options.count : relation.seeds};
    for (std::uint64_t seed = options.first; seed < options.first + score.cases; ++seed) {
        const Case one = random_case(seed, relation.exempt);
        const std::size_t particles = score.tally.particles;
        const std::string mismatch = mismatch_in(relation, one, score.tally);
        score.compared += score.tally.particles > particles ? 1U : 0U;
        if (mismatch.empty()) continue;
        const bool repeats = relation.rounds && fails_again(relation, one);
        if (relation.rounds && !repeats && !options.is_strict)
            ++score.unlucky;
        else if (++score.failed <= most_reports)
            report(relation, seed, one, repeats);
        else
            std::cout << "FAILED: " << relation.name << ' ' << seed << ": " << mismatch << '\n';
    }
    std::cout << relation.name << ": " << score.cases << " cases, " << score.compared << " with particles, "
              << score.unlucky << " put down to rounding, " << score.failed << " failed; compared "
              << score.tally.particles << " particles and " << score.tally.events << " events";
    if (score.tally.failed_allocations > 0)
        std::cout << " after " << score.tally.failed_allocations << " failures";
    std::cout << '\n' << std::flush;
    coverage.cases += score.cases;
    coverage.possible.merge(possible_features(relation.exempt.everywhere));
    coverage.met.merge(score.tally.features);
    return (score.cases < relation.seeds || is_thorough(relation, score)) && score.failed == 0;
}

Options read_options(std::vector<std::string> words) {
    Options options{.is_strict = std::erase(words, "--strict") > 0};
    if (words.size() == 2 || words.size() > 3) throw std::invalid_argument{"give a first seed and a count"};
    if (!words.empty()) options.chosen = words[0];
    if (words.size() == 3) {
        options.first = std::stoull(words[1]);
        options.count = std::stoull(words[2]);
    }
    return options;
}

bool all_hold(const Options& options) {
    const std::vector<std::pair<std::string_view, std::vector<Relation>>> families{
        {"time", time_relations()},     {"frames", frame_relations()},     {"replay", replay_relations()},
        {"memory", memory_relations()}, {"controls", control_relations()}, {"output", output_relations()},
    };
    Coverage coverage;
    bool hold = true;
    for (const auto& [family, relations] : families)
        for (const Relation& relation : relations) {
            if (options.chosen != "all" && options.chosen != family && options.chosen != relation.name)
                continue;
            hold = holds(relation, options, coverage) && hold;
        }
    if (coverage.cases == 0) throw std::invalid_argument{"there is no relation " + options.chosen};
    return coverage.is_full() && hold;
}

} // namespace
} // namespace property

int main(int argc, char** argv) {
    try {
        return property::all_hold(property::read_options({argv + 1, argv + argc})) ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
