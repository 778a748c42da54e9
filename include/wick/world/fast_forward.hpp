#pragma once

#include "running_effect.hpp"

namespace wick::detail {

/// Takes an effect through a long time in bounded work, for a seek or for a sleeper that wakes. Its instance
/// must be at rest.
///
/// Only the last stretch of that time can have left a stepped particle alive. That stretch is run in ordinary
/// frames, which can be spread over several calls. All before it is skipped, a family of layers at a time:
/// layers with a formula go through it exactly, in long steps, and the others only grow older. No particle is
/// ever moved by a long step, which is what would blow it up.
class FastForward {
public:
    FastForward(RunningEffect& effect, double seconds)
        : effect_{effect}, target_{effect.instance.time() + seconds} {}

    /// How many frames it takes to gain on a clock that has just gone on by `seconds`.
    static std::size_t frames_to_gain(float seconds) {
        const double frames = std::ceil(static_cast<double>(seconds) / frame - frame_slack);
        return static_cast<std::size_t>(limit<double>(frames, 0, most_catch_up_steps)) + 1;
    }

    /// Takes at most `steps` frames, and counts them off. Returns how many seconds are still to be run.
    double run(std::size_t& steps) {
        const std::uint64_t overflowed = effect_.overflowed();
        first_work_ = effect_.work();
        const double wanted = find_horizons();
        // `most_steps` is what full pools can afford, and these may be far from full.
        const bool is_short =
            effect_.most_steps < most_catch_up_steps && wanted > mul<double>(effect_.most_steps, frame);
        if (!is_short || !try_all_frames(wanted, steps)) run_sure_frames(least(wanted, left()), steps);

        // Skipping overflows any buffer, with events that nobody is given: there is no limit to raise.
        for (LayerState& state : effect_.layers) state.events.overflowed = 0;
        effect_.layers.front().events.overflowed = overflowed;
        return left();
    }

private:
    static constexpr double frame = 1.0f / 60; ///< As a game's float has it.
    static constexpr double frame_slack = 0.01;
    static constexpr std::uint32_t few_frames = 600;
    static constexpr double most_long_steps = 4096;
    static constexpr double short_step = 0.25;

    enum class Mode : std::uint8_t {
        exact, ///< Layers with a formula run as always.
        leap,  ///< No layer feeds another, and a population is seeded afresh at the end.
    };

    [[nodiscard]] double left() const { return target_ - effect_.instance.time(); }
    [[nodiscard]] bool has_formula(std::size_t i) const { return effect_.layers[i].traits.closed_form; }
    [[nodiscard]] const LayerPlan& plan(std::size_t i) const { return effect_.plan->plans[i]; }
    [[nodiscard]] double& horizon(std::size_t i) const { return effect_.lifetimes[i].horizon; }

    [[nodiscard]] bool is_lone_population(std::size_t i) const {
        const Traits& traits = effect_.layers[i].traits;
        return traits.replaces_dead && !traits.emits_besides && !traits.needs_short_steps &&
               !plan(i).role.is_fed && !plan(i).has_children;
    }

    /// Whether a family has births that depend on earlier ones, and that a formula can follow.
    [[nodiscard]] bool has_chains(const Family& family) const {
        return std::any_of(family.begin(), family.end(), [this](std::size_t i) {
            const Traits& traits = effect_.layers[i].traits;
            bool is_chained = traits.replaces_dead || traits.needs_short_steps;
            plan(i).for_each_parent(
                [&](std::size_t parent) { is_chained = is_chained || has_formula(parent); });
            return has_formula(i) && is_chained;
        });
    }

    /// Works out for how long a birth in each layer can matter. Returns how many seconds must be run in
    /// frames.
    double find_horizons() {
        double wanted = 0;
        for (const Family& family : effect_.plan->families) {
            for (const std::size_t i : family) horizon(i) = 0;
            if (family.size() == 1 && has_formula(family[0]) && !has_chains(family)) continue;
            for (std::size_t place = family.size(); place-- > 0;) {
                const std::size_t i = family[place];
                const Lifespans lifespans = sample_lifespans(effect_.layer(i), effect_.program(i));
                effect_.lifetimes[i].mean = lifespans.mean;
                horizon(i) += lifespans.bound();
                plan(i).for_each_parent(
                    [&](std::size_t parent) { horizon(parent) = most(horizon(parent), horizon(i)); });
                if (has_formula(i)) continue;
                // A population whose members have all died is seeded afresh, which takes one frame.
                const bool is_renewed = is_lone_population(i) && horizon(i) < left();
                wanted = most(wanted, is_renewed ? frame : most(horizon(i), frame));
                steps_a_parent_ = steps_a_parent_ || plan(i).has_children;
            }
        }
        return least(wanted, left());
    }

    [[nodiscard]] std::uint64_t spent() const { return effect_.work() - first_work_; }

    /// Skips to where at most `most_frames` of `length` are left.
    void skip_to_frames(double wanted, double most_frames, double length, std::size_t& steps) {
        const double frames = least(std::ceil(wanted / length - frame_slack), most_frames);
        if (frames > 0 && left() <= mul(frames + 1, length)) return;
        if (wanted > mul(frames + 1, length) && steps_a_parent_)
            steps -= run_first_frames(least<std::size_t>(effect_.most_steps / 4, steps));
        skip_to(target_ - mul(frames, length));
    }

    /// Runs as many frames as a small effect would. Returns false as soon as the rest look too costly.
    bool try_all_frames(double wanted, std::size_t& steps) {
        skip_to_frames(wanted, most_catch_up_steps, frame, steps);
        for (std::uint64_t last = 0; left() > 0 && steps > 0; --steps) {
            const std::uint64_t before = spent();
            std::uint64_t living = 0;
            for (std::size_t i = 0; i < effect_.layers.size(); ++i)
                living += effect_.layers[i].pool.alive() * plan(i).weight;
            if (before + most(living, last) * static_cast<std::uint64_t>(left() / frame + 1) > catch_up_work)
                return false;
            run_next_frame(frame);
            last = spent() - before;
        }
        return true;
    }

    /// Runs as many frames as the effect can afford with every pool full.
    void run_sure_frames(double wanted, std::size_t& steps) {
        const auto most_frames = static_cast<double>(effect_.most_steps);
        // A large effect gets few frames, and must make the most of them.
        const bool is_pressed = effect_.most_steps < few_frames && wanted > mul(most_frames, frame);
        const double length = is_pressed ? longest_step : frame;
        skip_to_frames(wanted, most_frames, length, steps);
        for (; left() > 0 && steps > 0; --steps) {
            if (spent() > 2 * catch_up_work && left() > 3 * length) skip_to(target_ - mul(2.0, length));
            run_next_frame(length);
        }
    }

    /// The first frame makes up the remainder.
    void run_next_frame(double length) {
        const double after = most(std::ceil(left() / length - frame_slack) - 1, 0.0);
        run_frame(target_ - mul(after, length));
    }

    void run_frame(double end) {
        effect_.instance.begin_step(static_cast<float>(end - effect_.instance.time()), end);
        effect_.step_layers();
        effect_.discard_events();
    }

    /// Where children outlast the last stretch, as marks on the ground do, the first stretch matters too.
    /// Returns how many frames it ran.
    std::size_t run_first_frames(std::size_t most_frames) {
        const double end = effect_.instance.time() + mul(left(), 0.5);
        std::size_t count = 0;
        for (; count < most_frames && effect_.instance.time() + frame < end && spent() < catch_up_work / 2;
             ++count)
            run_frame(effect_.instance.time() + frame);
        return count;
    }

    void skip_to(double end) {
        Step& step = effect_.instance.step;
        if (!(end > step.end)) return;
        const Step start = step;
        std::uint32_t most_taken = 0;
        for (const Family& family : effect_.plan->families) {
            step = start;
            if (has_chains(family))
                follow_chains(family, end);
            else
                long_step(family, end, Mode::exact);
            most_taken = most(most_taken, step.number - start.number);
        }
        step.number = start.number + most_taken;
    }

    /// The longest step in which no buffer of a family should overflow.
    [[nodiscard]] double long_step_for(const Family& family) const {
        auto length = static_cast<double>(largest);
        for (const std::size_t i : family) {
            const double mean = effect_.lifetimes[i].mean;
            if (!has_formula(i) || !(mean > 0)) continue;
            if (plan(i).has_children || !plan(i).trails.empty()) length = least(length, mean / 2);
            if (effect_.layers[i].traits.needs_short_steps) length = least(length, short_step);
            if (effect_.layers[i].traits.replaces_dead) length = least(length, mean);
        }
        return most(length, frame);
    }

    /// Exact while the work allows. Beyond that it leaps to where the particles that will be left are born.
    void follow_chains(const Family& family, double end) {
        const double length = long_step_for(family);
        const auto allowed =
            static_cast<double>(catch_up_work) / 2 / static_cast<double>(effect_.plan->families.size());
        const auto work = [&] {
            std::uint64_t sum = 0;
            for (const std::size_t i : family) sum += effect_.work_of(i);
            return static_cast<double>(sum);
        };
        double memory = 0;
        for (const std::size_t i : family) memory = most(memory, horizon(i));

        const Step& step = effect_.instance.step;
        const double first_work = work();
        for (double taken = 0; step.end < end; ++taken) {
            const double spent = work() - first_work;
            const double to_come = (end - step.end) / length;
            const bool would_overspend = taken + to_come > most_long_steps ||
                                         (taken > 1 && mul(spent / taken, taken + to_come) > allowed);
            const bool is_over = std::all_of(family.begin(), family.end(),
                                             [this](std::size_t i) { return effect_.layer(i).finished(); });
            if (is_over || spent > allowed || taken >= most_long_steps)
                long_step(family, end, Mode::leap);
            else if (would_overspend && end - memory > step.end + length)
                long_step(family, end - memory, Mode::leap);
            else
                long_step(family, least(step.end + length, end), Mode::exact);
        }
    }

    void long_step(const Family& family, double end, Mode mode) {
        InstanceState& instance = effect_.instance;
        instance.begin_step(static_cast<float>(end - instance.time()), end);
        for (const std::size_t i : family) {
            // Where ids must come out right, a birth that has children or a place in a population is run.
            const bool is_exact = has_formula(i) && mode == Mode::exact;
            const bool is_last = !plan(i).has_children && !effect_.layers[i].traits.replaces_dead;
            if (horizon(i) > 0 && (!is_exact || is_last))
                effect_.inboxes[i].unseen_before = target_ - horizon(i);
        }
        for (const std::size_t i : family) {
            const LayerRef layer = effect_.layer(i);

            if (has_formula(i) && mode == Mode::exact) {
                effect_.step_with_inbox(i, effect_.program(i));
                continue;
            }
            const Muted muted{layer.state};
            effect_.step_with_inbox(i, Ageing{effect_.program(i)},
                                    {.keeps_population = false, .moves = false});
            const PopulationState& population = layer.state.progress.population;
            if (has_formula(i))
                seed_population(layer, effect_.program(i), least(population.wanted, population.ceiling));
        }
        for (const std::size_t i : family) effect_.layers[i].events.clear();
    }

    /// A policy whose particles grow older and die where they are.
    struct Ageing final : StepperWrapper {
        using StepperWrapper::StepperWrapper;

        std::size_t advance(const LayerRef& layer, const AdvanceRequest& request) const override {
            return expire(layer.pool(), request.first_slot, layer.now());
        }
    };

    RunningEffect& effect_;
    double target_;
    std::uint64_t first_work_ = 0;
    bool steps_a_parent_ = false;
};

} // namespace wick::detail
