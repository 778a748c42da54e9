// Time that is skipped or played again gives what plain running gives: the same particles wherever there is a
// formula, and plausible ones elsewhere. Both take the instance to be at rest meanwhile, and raise no events.

#include "relation.hpp"

namespace property {
namespace {

constexpr Match replayed{.loose = trait::has_no_formula, .events = false};

/// A replay runs stepped layers at this rate, and what a region kills depends on the rate.
constexpr int replay_hertz = 60;

void halt(Stage& stage) {
    for (Actor& actor : stage.actors()) actor.velocity = actor.spin = {};
    for (Prop& prop : stage.cast.props) prop.velocity = {};
}

double some_seconds(Dice& dice) { return dice.chance(0.6f) ? dice.real(0.05f, 2) : dice.real(2, 9); }

/// Moves every instance on without an update.
void seek_by(Stage& stage, double seconds) {
    stage.cast.time += seconds;
    for (const Actor& actor : stage.actors()) {
        const wick::Instance instance = stage.world[actor.handle];
        instance.seek(static_cast<float>(instance.time() + seconds));
    }
}

void a_sleep(const Case& one, Tally& tally) {
    Dice dice{one.choices};
    Stage expected{one, replay_hertz};
    Stage found{one, replay_hertz};
    const double seconds = some_seconds(dice);
    for (Stage* stage : {&expected, &found}) {
        stage->make(one.before);
        halt(*stage);
    }
    for (const Actor& actor : found.actors()) found.world[actor.handle].sleep();
    expected.run(seconds);
    found.run(seconds);
    if (found.world.size() > 0 || !found.draw(false, Format::billboards).empty())
        throw Mismatch{"a sleeper is drawn"};
    for (const Actor& actor : found.actors()) found.world[actor.handle].wake();
    for (int frames = 0; found.world.stats().asleep > 0; ++frames) {
        if (frames == 2000) throw Mismatch{"an instance does not wake"};
        expected.run(1.0 / 60);
        found.run(1.0 / 60);
    }
    expect_alike(expected, found, replayed, tally);
    expect_alike_along(expected, found, one.after, replayed, tally);
}

void a_seek_ahead(const Case& one, Tally& tally) {
    Dice dice{one.choices};
    Stage expected{one, replay_hertz};
    Stage found{one, replay_hertz};
    const double seconds = some_seconds(dice);
    for (Stage* stage : {&expected, &found}) {
        stage->make(one.before);
        halt(*stage);
    }
    Tally ignored;
    const std::string present = fingerprint(found, ignored);
    seek_by(found, 0);
    if (fingerprint(found, ignored) != present) throw Mismatch{"a seek to the present changed something"};

    expected.run(seconds);
    seek_by(found, seconds);
    expect_alike(expected, found, replayed, tally);
    expect_alike_along(expected, found, one.after, replayed, tally);
}

/// A replay forgets earlier moves, bursts and stops, so it is what a restart and plain running give.
template <class Replay>
void expect_as_restarted(const Case& one, Tally& tally, const Replay& replay) {
    Stage expected{one, replay_hertz};
    Stage found{one, replay_hertz};
    Calls unstopped = one.before;
    std::erase_if(unstopped, [](const Call& call) { return call.is("stop"); });
    for (Stage* stage : {&expected, &found}) {
        stage->make(unstopped);
        halt(*stage);
    }
    replay(found);
    for (std::size_t i = 0; i < found.cast.count; ++i) {
        const wick::Instance instance = expected.instance(expected.cast.actors[i]);
        const double time = found.instance(found.cast.actors[i]).time();
        instance.restart();
        instance.seek(0); // A restart goes to the effect's prewarm.
        expected.put_in_place(expected.cast.actors[i]);
        instance.prewarm(static_cast<float>(time), static_cast<float>(time / std::ceil(time * replay_hertz)));
    }
    expect_alike(expected, found, replayed, tally);
    expect_alike_along(expected, found, one.after, replayed, tally);
}

void a_seek_back(const Case& one, Tally& tally) {
    Dice dice{one.choices};
    expect_as_restarted(one, tally, [&](Stage& stage) {
        for (const Actor& actor : stage.actors()) {
            const auto seconds = static_cast<float>(some_seconds(dice));
            stage.instance(actor).seek(seconds + 10);
            stage.instance(actor).seek(seconds);
            if (std::abs(stage.instance(actor).time() - seconds) > 1e-6)
                throw Mismatch{"a seek missed its time"};
        }
    });
}

void a_replace_by_an_equal(const Case& one, Tally& tally) {
    expect_as_restarted(one, tally, [&](Stage& stage) {
        std::vector<double> times;
        for (const Actor& actor : stage.actors()) times.push_back(stage.instance(actor).time());
        for (std::size_t i = 0; i < one.effects.size(); ++i) stage.replace(i, i);
        for (std::size_t i = 0; i < times.size(); ++i)
            if (std::abs(stage.instance(stage.cast.actors[i]).time() - times[i]) > 1e-9)
                throw Mismatch{"a replace changed an instance's time"};
    });
}

void a_resume(const Case& given, Tally& tally) {
    // A resume counts as a play, so later plays get other seeds.
    Case one = given;
    std::erase_if(one.after, [](const Call& call) { return call.kind->name.starts_with("play"); });
    expect_as_restarted(one, tally, [](Stage& stage) {
        const std::vector<wick::InstanceRecord> records = stage.world.instances();
        if (records.size() != stage.cast.count) throw Mismatch{"an instance is not listed"};
        std::vector<double> times;
        for (const Actor& actor : stage.actors()) times.push_back(stage.instance(actor).time());
        stage.world.clear();
        for (std::size_t i = 0; i < records.size(); ++i) {
            wick::Handle& handle = stage.cast.actors[i].handle;
            if (records[i].handle != handle) throw Mismatch{"instances are not listed in order of play"};
            handle = stage.world.resume(records[i]);
            if (std::abs(stage.world[handle].time() - times[i]) > 1e-9)
                throw Mismatch{"a resume missed its time"};
        }
    });
}

} // namespace

std::vector<Relation> replay_relations() {
    using namespace trait;
    constexpr Exemptions exempt{untracked | may_end | holds_newborn | thins_feeds | expires};
    return {
        {"sleep", exempt, 24, true, a_sleep},
        {"seek_ahead", {exempt.everywhere | scales_time}, 24, true, a_seek_ahead},
        {"seek_back", exempt, 24, true, a_seek_back},
        {"replace", exempt, 24, true, a_replace_by_an_equal},
        {"resume", exempt, 12, true, a_resume},
    };
}

} // namespace property
