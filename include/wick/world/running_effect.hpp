#pragma once

#include "../kernels/plain_step.hpp"
#include "../simulation/burst.hpp"
#include "feeds.hpp"
#include "own_plan.hpp"
#include "trails.hpp"

namespace wick::detail {

/// What one seek or waking may cost, in calls of a hook for one particle: some tens of milliseconds.
inline constexpr std::uint64_t catch_up_work = std::uint64_t{1} << 26;

/// The most frames that it runs, however small the effect: 40 seconds.
inline constexpr std::uint64_t most_catch_up_steps = 2400;

/// What a seek has learnt of one layer's lifespans.
struct Lifetime {
    double mean = 0;
    double horizon = 0; ///< How long a particle and all its descendants can last.
};

/// An effect that is running: one instance and its layers, and the work that treats those layers as one.
/// It is to an effect what an `Emitter` is to a policy, and knows nothing of worlds or handles.
struct RunningEffect {
    const EffectPlan* plan; ///< Its own, or else the shared one.
    std::vector<LayerState> layers;
    std::vector<std::unique_ptr<Remote>> remotes; ///< One for each layer, or none if all are on the CPU.
    InstanceState instance;                       ///< A step reads nothing after it.
    const EffectPlan* shared_plan;                ///< The cache that made this keeps it alive.
    std::unique_ptr<OwnPlan> own_plan;            ///< Null unless the effect has named parameters.
    bool knows_gpu = false;                       ///< Its world's GPU has been asked about each layer.

    // Working memory, one for each layer.
    std::vector<Inbox> inboxes;
    std::vector<Lifetime> lifetimes;
    std::uint32_t most_steps = 0; ///< That it can afford at once.

    RunningEffect(const EffectPlan& effect, bool interpolate)
        : plan{&effect}, shared_plan{&effect}, lifetimes(effect.layers.size()) {
        if (!effect.parameters.uses.empty()) {
            own_plan = std::make_unique<OwnPlan>(effect);
            plan = &own_plan->plan();
        }
        std::uint64_t full_step = 1;
        std::uint64_t room = 1;
        for (const LayerPlan& part : effect.plans) {
            full_step += std::uint64_t{part.settings.capacity} * part.weight;
            room += part.settings.capacity + part.settings.events.capacity;
        }
        most_steps = static_cast<std::uint32_t>(
            limit<std::uint64_t>(catch_up_work / full_step, 2, most_catch_up_steps));

        const std::size_t count = effect.layers.size();
        layers.reserve(count);
        inboxes.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
            EmitterSettings settings = effect.plans[i].settings;
            settings.interpolate = interpolate;
            layers.emplace_back(program(i).traits(), settings, effect.plans[i].role);
            const std::uint64_t contacts = shared_contacts * std::uint64_t{settings.capacity} / room;
            layers.back().set_effort(spare_births / count, most_steps, static_cast<std::uint32_t>(contacts));
            inboxes.emplace_back(effect.plans[i]);
        }
    }

    [[nodiscard]] const Program& program(std::size_t i) const { return *plan->layers[i].program; }
    [[nodiscard]] const Painter& painter(std::size_t i) const { return program(i).painter(); }
    [[nodiscard]] const Material& material(std::size_t i) const { return plan->layers[i].material; }
    [[nodiscard]] LayerRef layer(std::size_t i) { return {instance, instance.step, layers[i]}; }
    [[nodiscard]] LayerView layer(std::size_t i) const { return {instance, instance.step, layers[i]}; }

    /// The place of the layer that has this name, or the number of layers.
    [[nodiscard]] std::size_t find_layer(std::string_view name) const {
        return detail::find_layer(plan->layers, name);
    }

    [[nodiscard]] std::span<const ParameterState> parameters() const {
        return own_plan ? own_plan->states() : std::span<const ParameterState>{};
    }

    /// Forces bend paths from now on. Returns whether there is such a parameter, and it takes the value.
    bool set_parameter(std::uint64_t key, const ParameterValue& value) {
        const std::size_t index = shared_plan->parameters.find(key);
        if (index == parameters().size() || !own_plan->takes(index, value)) return false;
        own_plan->set(index, {value, true}, [this](const BoundRecord& record) {
            layers[record.layer].forget_drafts();
            const LayerRef changed = layer(record.layer);
            if (!record.accelerates) return;
            if (changed.state.remote != nullptr) changed.state.remote->anchor(changed);
            if (changed.pool().end() > 0 || changed.state.away > 0) program(record.layer).anchor(changed);
        });
        return true;
    }

    /// For layers whose particles are about to be replaced.
    void put_parameter(std::size_t index, const ParameterState& state) const {
        own_plan->set(index, state, [](const BoundRecord& /*record*/) {});
    }

    /// Forgets what the game has set for its parameters and layers.
    void reset_controls() {
        for (std::size_t i = 0; i < parameters().size(); ++i)
            put_parameter(i, {shared_plan->parameters.parameters[i].value});
        for (LayerState& state : layers) state.set_controls({});
    }

    /// Takes over what the game has set for the parameters and layers of the same names in another effect.
    /// Layers without names go by their places.
    void take_controls(const RunningEffect& other) {
        reset_controls();
        for (std::size_t i = 0; i < other.parameters().size(); ++i)
            if (other.parameters()[i].is_set)
                set_parameter(other.shared_plan->parameters.uses[i].key, other.parameters()[i].value);
        for (std::size_t i = 0; i < other.layers.size(); ++i)
            set_layer_controls(other.plan->layers[i].settings.name, i, other.layers[i].controls);
    }

    void set_layer_controls(std::string_view name, std::size_t place, const LayerControls& controls) {
        const std::size_t i = name.empty() ? place : find_layer(name);
        if (i < layers.size() && plan->layers[i].settings.name == name) layers[i].set_controls(controls);
    }

    /// Empties the layers, for an instance whose clock is at 0. Each gets a seed of its own from `seed`.
    void start_layers(std::uint64_t seed) {
        for (std::size_t i = 0; i < layers.size(); ++i) {
            layers[i].seed = Seed{derive_seed(seed, i)};
            layers[i].restart();
            program(i).start(layers[i]);
        }
    }

    /// The events of the step are then in the layers, sorted, and must be discarded before the next.
    /// `next` is the effect that will be stepped after this one, if that is known. Returns whether it is
    /// quiet: some particle is alive, and there are no events.
    WICK_INLINE bool step(float dt, const RunningEffect* next = nullptr) {
        instance.begin_step(dt);
        return step_layers(next);
    }

    /// Takes each layer through the step that the instance has begun.
    WICK_INLINE bool step_layers(const RunningEffect* next = nullptr) {
        const std::span<const std::size_t> order = plan->order;
        for (std::size_t k = 1; k < order.size(); ++k) {
            if (next != nullptr && k < next->layers.size()) prefetch_for_step(next->layers[k]);
            step_layer(order[k - 1], &layers[order[k]]);
        }
        step_layer(order.back(), next != nullptr ? &next->layers[next->plan->order.front()] : nullptr);

        bool is_quiet = false;
        for (const LayerState& state : layers) {
            if (!state.events.empty()) return false;
            if (state.alive() > 0) is_quiet = true;
        }
        return is_quiet;
    }

    /// Takes one layer through the step, with what its inbox holds. Its parents must have had their turn.
    WICK_COLD void step_with_inbox(std::size_t i, const Stepper& stepper, StepOptions options = {}) {
        LayerState& state = layers[i];
        Inbox& inbox = inboxes[i];
        Feeder feeder{plan->plans[i], layer(i), layers, inbox};
        options.fed = feeder.left() > 0 ? &feeder : nullptr;
        options.unseen_before = inbox.unseen_before;
        options.fed_thinning = thin_feeds(i);
        pass_over(state, inbox.skipped);
        if (state.leaves_trails && !state.muted)
            run_step(layer(i), LeavingTrails{*this, i}, options);
        else
            run_step(layer(i), stepper, options);
        state.progress.next_id += static_cast<std::uint32_t>(inbox.dropped);
        state.progress.dropped += inbox.dropped;
        inbox.clear();
        end_step(state);
    }

    void discard_events() {
        for (LayerState& state : layers) state.events.clear();
    }

    /// What a layer has cost so far, in the units of `catch_up_work`.
    [[nodiscard]] std::uint64_t work_of(std::size_t i) const {
        return layers[i].work * plan->plans[i].weight;
    }

    [[nodiscard]] std::uint64_t work() const {
        std::uint64_t sum = 0;
        for (std::size_t i = 0; i < layers.size(); ++i) sum += work_of(i);
        return sum;
    }

    [[nodiscard]] bool finished() const {
        for (std::size_t i = 0; i < layers.size(); ++i)
            if (!layer(i).finished()) return false;
        return true;
    }

    [[nodiscard]] std::size_t size() const {
        std::size_t alive = 0;
        for (const LayerState& state : layers) alive += state.alive();
        return alive;
    }

    [[nodiscard]] std::uint64_t dropped_by(std::size_t i) const {
        return shared_plan->layers[i].settings.drop_on_purpose ? 0 : layers[i].progress.dropped;
    }

    [[nodiscard]] std::uint64_t dropped() const {
        std::uint64_t count = 0;
        for (std::size_t i = 0; i < layers.size(); ++i) count += dropped_by(i);
        return count;
    }

    [[nodiscard]] std::uint64_t overflowed() const {
        std::uint64_t count = 0;
        for (const LayerState& state : layers) count += state.events.overflowed;
        return count;
    }

private:
    /// `after` is the layer that will be stepped next, if that is known.
    WICK_INLINE void step_layer(std::size_t i, const LayerState* after) {
        LayerState& state = layers[i];
        const Pool* next = after != nullptr ? fetch_ahead(state, *after) : nullptr;
        if (state.is_linked) {
            step_with_inbox(i, program(i), {.next = next});
            return;
        }
        run_plain_step(instance, state, program(i), next);
        end_step(state);
    }

    WICK_INLINE static void end_step(LayerState& state) {
        constexpr std::uint64_t fixed_work = 32; // What a step of no particles costs, in particles.
        state.work += fixed_work;
        if (!state.events.empty()) state.events.sort();
    }

    /// A layer whose parents have been thinned has fewer births already, and gives up only what is still too
    /// many.
    Thinning thin_feeds(std::size_t i) {
        LayerState& state = layers[i];
        if (!plan->plans[i].role.is_fed) return {};
        float parents = 0;
        plan->plans[i].for_each_parent([&](std::size_t parent) {
            const Progress& progress = layers[parent].progress;
            parents = most(parents, mul(progress.parents_share, progress.kept_share));
        });
        const float quality = layer(i).quality();
        state.progress.parents_share = parents;
        if (quality >= parents) state.progress.kept_share = 1;
        return {quality < parents ? quality / parents : 1,
                state.controls.enabled ? least(state.controls.rate_scale, 1.0f) : 0};
    }

    /// Starts to fetch what the step of the layer that comes `after` another reads first. Returns its pool if
    /// that is better left to the kernel of the one before it.
    WICK_INLINE static const Pool* fetch_ahead(const LayerState& state, const LayerState& after) {
        WICK_PREFETCH(after.states.data());
        if (after.pool.end() == 0) return nullptr;
        if (after.pool.is_short_of_laid()) prefetch(after.drafts);
        if (after.traits.closed_form)
            prefetch_lives(after.pool);
        else if (state.traits.closed_form || state.pool.end() == 0)
            prefetch_head(after.pool);
        else
            return &after.pool;
        return nullptr;
    }

    /// A layer's policy, which also leaves the points of its trails whenever particles advance.
    class LeavingTrails final : public StepperWrapper {
    public:
        LeavingTrails(RunningEffect& effect, std::size_t index)
            : StepperWrapper{effect.program(index)}, effect_{effect}, index_{index} {}

        std::size_t advance(const LayerRef& parent, const AdvanceRequest& request) const override {
            const Program& program = effect_.program(index_);
            if (parent.state.muted) return program.advance(parent, request);
            const std::vector<TrailTarget>& targets = effect_.plan->plans[index_].leaves;
            for (const auto [child, trail] : targets) {
                const TrailEnd end{*effect_.plan->plans[child].trails[trail].link,
                                   trail,
                                   effect_.inboxes[child],
                                   effect_.layer(child),
                                   effect_.program(child),
                                   targets.size()};
                TrailSampler{parent, program, end, request.newborn}.leave_points(request.first_slot);
            }
            const std::size_t alive = program.advance(parent, request);
            for (const TrailTarget& target : targets)
                add_displacements(effect_.inboxes[target.child], parent.pool());
            return alive;
        }

    private:
        RunningEffect& effect_;
        std::size_t index_;
    };
};

} // namespace wick::detail
