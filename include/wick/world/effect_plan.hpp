#pragma once

// Checks an effect's layers, and works out how they feed each other.

#include "layer.hpp"

namespace wick::detail {

/// A sub-emitter or a trail, as its child sees it.
template <class Link>
struct Feed {
    std::size_t parent;
    const Link* link;
};

struct LayerPlan {
    EmitterSettings settings;
    EventSettings reported; ///< Of the events that are recorded, those that the game is given.
    std::vector<Feed<SubEmitter>> sub_emitters;
    std::vector<Feed<Trail>> trails;

    [[nodiscard]] bool is_fed() const { return !sub_emitters.empty() || !trails.empty(); }
};

class EffectPlan {
public:
    explicit EffectPlan(Error why) : error{std::move(why)} {}

    EffectPlan(std::vector<Layer> given, std::string text)
        : metadata{std::move(text)}, layers{std::move(given)}, plans(layers.size()) {
        if (layers.empty()) error = Error{"the effect has no layers; it needs at least one"};
        for (std::size_t i = 0; i < layers.size() && !error; ++i) {
            error = check_layer(i);
            if (!error) error = link_layer(i);
            if (error) error->message.insert(0, "layer " + label(i) + ": ");
        }
        std::vector<std::size_t> path;
        for (std::size_t i = 0; i < layers.size() && !error; ++i) order_after_parents(i, path);
    }

    // The plans point into the layers.
    EffectPlan(const EffectPlan&) = delete;
    EffectPlan& operator=(const EffectPlan&) = delete;

    std::optional<Error> error;
    std::string metadata;
    std::vector<Layer> layers;
    std::vector<LayerPlan> plans;
    std::vector<std::size_t> order; ///< Parents before their children.

private:
    [[nodiscard]] std::string label(std::size_t i) const {
        return layers[i].settings.name.empty() ? std::to_string(i) : '"' + layers[i].settings.name + '"';
    }

    template <Described T>
    static void check_part(T part, std::optional<Error>& found) {
        repair(part, &found);
    }

    [[nodiscard]] std::optional<Error> check_layer(std::size_t i) const {
        const Layer& layer = layers[i];
        if (!layer.program) return Error{"it has no policy; make it with wick::layer"};
        if (!layer.settings.name.empty() && find(layer.settings.name) != i)
            return Error{"an earlier layer has the same name"};
        std::optional<Error> found = check_program(*layer.program);
        check_part(layer.material, found);
        check_part(layer.material.atlas, found);
        for (const SubEmitter& link : layer.settings.sub_emitters) check_part(link, found);
        for (const Trail& link : layer.settings.trails) check_part(link, found);
        if (!found) found = check_count("capacity", layer.settings.capacity, 1, max_capacity);
        return found ? found
                     : check_count("events.capacity", layer.settings.events.capacity, 0, max_capacity);
    }

    [[nodiscard]] std::size_t find(const std::string& name) const {
        std::size_t i = 0;
        while (i < layers.size() && (name.empty() || layers[i].settings.name != name)) ++i;
        return i;
    }

    template <class Link>
    std::optional<Error> connect(std::size_t parent, const Link& link,
                                 std::vector<Feed<Link>> LayerPlan::* feeds) {
        const std::size_t child = find(link.layer);
        if (child == layers.size()) {
            std::string names;
            for (std::size_t i = 0; i < layers.size(); ++i)
                if (!layers[i].settings.name.empty()) names += (names.empty() ? "" : ", ") + label(i);
            return Error{std::string{type_name<Link>} + ".layer is \"" + link.layer +
                         "\"; it must be the name of a layer" +
                         (names.empty() ? ", and none has a name" : ": " + names)};
        }
        (plans[child].*feeds).push_back({parent, &link});
        if (link.inherit_color) plans[child].settings.tinted_bursts = true;
        return std::nullopt;
    }

    std::optional<Error> link_layer(std::size_t i) {
        const LayerSettings& given = layers[i].settings;
        LayerPlan& plan = plans[i];
        plan.settings.capacity = given.capacity;
        plan.settings.space = given.space;
        plan.settings.tinted_bursts = plan.settings.tinted_bursts || given.tinted_bursts;
        plan.settings.interpolate = !given.trails.empty(); // A trail follows the path of the last step.
        plan.reported = given.events.capacity > 0 ? given.events : EventSettings{0, false, false, false};

        // Each type of event that is acted on gets room for one from every particle.
        std::array<bool, 4> needed{};
        for (const SubEmitter& link : given.sub_emitters) {
            if (auto failure = connect(i, link, &LayerPlan::sub_emitters)) return failure;
            needed[static_cast<std::size_t>(link.on) % needed.size()] = true;
            plan.reported.births = plan.reported.births || link.on == EventType::birth;
            plan.reported.deaths = plan.reported.deaths || link.on == EventType::death;
            plan.reported.collisions = plan.reported.collisions || link.on == EventType::collision;
            plan.reported.capacity = most<std::size_t>(plan.reported.capacity, 1);
        }
        plan.settings.events = plan.reported;
        for (const Trail& link : given.trails) {
            if (auto failure = connect(i, link, &LayerPlan::trails)) return failure;
            needed[static_cast<std::size_t>(EventType::death)] = plan.settings.events.deaths = true;
        }
        plan.settings.events.capacity = given.events.capacity;
        for (const bool is_needed : needed)
            plan.settings.events.capacity += is_needed ? most<std::size_t>(given.capacity, 64) : 0;
        return std::nullopt;
    }

    /// `path` holds the layers that wait for this one, each a child of the next.
    // NOLINTNEXTLINE(misc-no-recursion): as deep as the effect
    void order_after_parents(std::size_t i, std::vector<std::size_t>& path) {
        if (error || std::find(order.begin(), order.end(), i) != order.end()) return;
        if (std::find(path.begin(), path.end(), i) != path.end()) {
            std::string cycle = label(i);
            for (std::size_t k = path.size(); path[--k] != i;) cycle += " -> " + label(path[k]);
            error = Error{"sub-emitters and trails form a cycle: " + cycle + " -> " + label(i)};
            return;
        }
        path.push_back(i);
        for (const Feed<SubEmitter>& feed : plans[i].sub_emitters) order_after_parents(feed.parent, path);
        for (const Feed<Trail>& feed : plans[i].trails) order_after_parents(feed.parent, path);
        path.pop_back();
        order.push_back(i);
    }
};

} // namespace wick::detail
