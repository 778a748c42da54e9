#pragma once

// Works out how an effect's layers feed each other.

#include "binding.hpp"
#include "effect_check.hpp"
#include "layer_plan.hpp"

namespace wick {

struct EffectDescription;

} // namespace wick

namespace wick::detail {

/// What an effect that was built from a description remembers of it.
struct Provenance {
    std::shared_ptr<const EffectDescription> description{};
    std::vector<Warning> warnings{};
};

/// What all copies of an `Effect`, and all its instances, share: the layers as they were given, and what
/// follows from them for the order of a step and the size of each buffer. It never changes once it is
/// shared, so its address is the effect's identity.
class EffectPlan {
public:
    explicit EffectPlan(Error why) : error{std::move(why)} {}

    /// `verdict` is that of `given`.
    EffectPlan(std::vector<Layer> given, Verdict verdict, std::string text = {})
        : metadata{std::move(text)},
          layers{std::move(given)},
          plans(layers.size()),
          order{std::move(verdict.order)} {
        for (Layer& layer : layers) layer.material.data = MaterialData{layer.settings.material_data};
        if (verdict.fault) error = verdict.fault->error;
        if (error) return;
        // Feeds that tie go in this order. What a birth causes can slip into the next step, so it must be
        // last.
        for (const std::size_t i : order) link_layer(i);
        families = find_families(plans, order);
    }

    /// Finds the fields that the layers bind, to these parameters or to others.
    void plan_parameters(std::vector<Parameter> declared) {
        for (Parameter& parameter : declared) parameters.add(std::move(parameter));
        if (!error) error = ParameterPlanner::plan(layers, parameters);
    }

    void set_prewarm(float seconds) {
        std::optional<FieldFault> fault;
        Checker{&fault}(prewarm = seconds, prewarm_field);
        if (fault && !error) error = Error{fault->text(), "prewarm"};
    }

    // The plans point into the layers.
    EffectPlan(const EffectPlan&) = delete;
    EffectPlan& operator=(const EffectPlan&) = delete;

    std::optional<Error> error;
    std::string metadata;
    float prewarm = 0;
    std::vector<Layer> layers;
    std::vector<LayerPlan> plans;
    std::vector<std::size_t> order; ///< Parents before their children.
    std::vector<Family> families;
    ParameterPlan parameters;
    Provenance provenance;

private:
    template <class Link>
    void connect(std::size_t parent, const Link& link, std::vector<Feed<Link>> LayerPlan::* feeds) {
        const std::size_t child = find_layer(layers, link.layer);
        (plans[child].*feeds).push_back({parent, &link});
        plans[child].role.is_fed = true;
        if (link.inherit_color || link.inherit_burst) plans[child].settings.tinted_bursts = true;
        LayerPlan& plan = plans[parent];
        plan.has_children = true;
        plan.role.hands_on_bursts = plan.role.hands_on_bursts || link.inherit_burst;
        if constexpr (std::same_as<Link, Trail>) {
            plan.leaves.push_back({child, static_cast<std::uint32_t>(plans[child].trails.size() - 1)});
            plan.role.leaves_trails = true;
            plan.role.leaves_ribbons =
                plan.role.leaves_ribbons || layers[child].material.facing == Facing::ribbon;
        }
    }

    void link_layer(std::size_t i) {
        const LayerSettings& given = layers[i].settings;
        LayerPlan& plan = plans[i];
        plan.label = given.name.empty() ? indexed("layers", i) : given.name;
        plan.settings.capacity = given.capacity;
        plan.settings.space = given.space;
        plan.settings.tinted_bursts = plan.settings.tinted_bursts || given.tinted_bursts;
        plan.settings.keep_heading = layers[i].material.facing == Facing::velocity;
        plan.settings.keep_orientation = layers[i].material.align == Align::emitter;
        plan.settings.draw_at_least_once = given.draw_at_least_once;
        plan.role.keep_quality = given.keep_quality;
        plan.role.is_ribbon = layers[i].material.facing == Facing::ribbon;
        plan.weight = weight_of(layers[i]);
        plan.reported = given.events.capacity > 0 ? given.events : EventSettings{0, false, false, false};

        // Each type of event that is acted on gets room for one from every particle.
        std::array<bool, 4> needed{};
        for (const SubEmitter& link : given.sub_emitters) {
            connect(i, link, &LayerPlan::sub_emitters);
            needed[static_cast<std::size_t>(link.on) % needed.size()] = true;
            plan.reported.births = plan.reported.births || link.on == EventType::birth;
            plan.reported.deaths = plan.reported.deaths || link.on == EventType::death;
            plan.reported.collisions = plan.reported.collisions || link.on == EventType::collision;
            plan.reported.capacity = most<std::size_t>(plan.reported.capacity, 1);
        }
        plan.settings.events = plan.reported;
        for (const Trail& link : given.trails) {
            connect(i, link, &LayerPlan::trails);
            needed[static_cast<std::size_t>(EventType::death)] = plan.settings.events.deaths = true;
        }
        plan.settings.events.capacity = given.events.capacity;
        for (const bool is_needed : needed)
            plan.settings.events.capacity += is_needed ? most<std::size_t>(given.capacity, 64) : 0;
    }
};

} // namespace wick::detail
