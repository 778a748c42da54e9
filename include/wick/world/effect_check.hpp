#pragma once

// Decides whether a list of layers can play. Every effect passes through here exactly once, whether it was
// written in C++, built from a description or loaded from a file.

#include "layer.hpp"

namespace wick::detail {

/// The place of the layer that has this name, or the number of layers.
inline std::size_t find_layer(std::span<const Layer> layers, std::string_view name) {
    std::size_t i = 0;
    while (i < layers.size() && (name.empty() || layers[i].settings.name != name)) ++i;
    return i;
}

/// The first rule that some layers break. `error` says it in the words of C++, and the rest is what it takes
/// to say it again in the words of a file.
struct EffectFault {
    enum class Rule : std::uint8_t { has_layers, has_program, unique_name, in_range, known_layer, no_cycle };
    static constexpr std::size_t no_module = SIZE_MAX;

    Rule rule;
    Error error;
    std::size_t layer = 0;
    std::size_t module = no_module; ///< Its place in the layer's program.
    /// For `in_range`. For `unique_name` and `known_layer`, `found` has the name.
    FieldFault field{};
};

struct Verdict {
    std::optional<EffectFault> fault;
    std::vector<std::size_t> order; ///< If there is no fault: every layer, parents before their children.
};

class EffectCheck final : ModuleVisitor {
public:
    static Verdict of(std::span<const Layer> layers) {
        EffectCheck run{layers};
        if (layers.empty()) run.fail(Rule::has_layers, "the effect has no layers; it needs at least one");
        for (; run.layer_ < layers.size() && !run.verdict_.fault; ++run.layer_) run.check_layer();
        std::vector<std::size_t> waiting;
        for (std::size_t i = 0; i < layers.size(); ++i) run.order_after_parents(i, waiting);
        return std::move(run.verdict_);
    }

private:
    using Rule = EffectFault::Rule;

    /// A game may keep values of its own in a material's enums, which wick only compares.
    struct RecordChecker final : Checker {
        using Checker::Checker;
        void visit_choice(int& /*index*/, const Field& /*field*/) override {}
    };

    explicit EffectCheck(std::span<const Layer> layers) : layers_{layers}, parents_(2 * layers.size()) {}

    [[nodiscard]] std::string label(std::size_t i) const {
        return layers_[i].settings.name.empty() ? std::to_string(i) : '"' + layers_[i].settings.name + '"';
    }

    void fail(Rule rule, std::string message) {
        verdict_.fault = EffectFault{rule, {std::move(message), "layers"}};
    }

    /// `path` starts within the layer.
    void fail_layer(Rule rule, const std::string& path, const std::string& message, FieldFault field = {}) {
        if (verdict_.fault) return;
        verdict_.fault =
            EffectFault{rule,
                        {"layer " + label(layer_) + ": " + message, indexed("layers", layer_) + path},
                        layer_,
                        module_,
                        std::move(field)};
    }

    void fail_field(const std::string& path, std::string_view type, const FieldFault& fault) {
        fail_layer(Rule::in_range, (path + '.').append(fault.field.name),
                   type.empty() ? fault.text() : error_in(type, fault).message, fault);
    }

    void check_layer() {
        const Layer& layer = layers_[layer_];
        const LayerSettings& settings = layer.settings;
        if (!layer.program) {
            fail_layer(Rule::has_program, "", "it has no policy; make it with wick::layer");
            return;
        }
        if (!settings.name.empty() && find_layer(layers_, settings.name) != layer_)
            fail_layer(Rule::unique_name, ".name", "an earlier layer has the same name",
                       {{}, "", settings.name, ""});
        module_ = 0;
        layer.program->list(*this);
        module_ = EffectFault::no_module;
        if (layer.program->traits().needs_world_space && settings.space != Space::world)
            fail_field(
                "", "",
                {{.name = "space"}, "", "local", "world, since the layer meets the world's colliders"});
        check_record(layer.material, ".material");
        check_record(layer.material.atlas, ".material.atlas");
        for (std::size_t i = 0; i < settings.sub_emitters.size(); ++i)
            check_record(settings.sub_emitters[i], indexed(".sub_emitters", i));
        for (std::size_t i = 0; i < settings.trails.size(); ++i)
            check_record(settings.trails[i], indexed(".trails", i));
        if (const auto fault = check_capacities(settings.capacity, settings.events))
            fail_field("", "", *fault);
        for (std::size_t i = 0; i < settings.sub_emitters.size(); ++i)
            check_link(settings.sub_emitters[i].layer, false, i);
        for (std::size_t i = 0; i < settings.trails.size(); ++i)
            check_link(settings.trails[i].layer, true, i);
    }

    void operator()(const ModuleRef& module) override {
        std::optional<FieldFault> fault;
        Checker checker{&fault};
        module.describe(module.value, checker);
        if (fault)
            fail_field(indexed(".modules", module_) + '.' + snake_case(module.name), module.name, *fault);
        ++module_;
    }

    template <Described T>
    void check_record(T record, const std::string& path) {
        std::optional<FieldFault> fault;
        RecordChecker checker{&fault};
        record.describe(checker);
        if (fault) fail_field(path, type_name<T>, *fault);
    }

    void check_link(const std::string& name, bool is_trail, std::size_t index) {
        if (verdict_.fault) return;
        if (const std::size_t child = find_layer(layers_, name); child < layers_.size()) {
            parents_[2 * child + (is_trail ? 1 : 0)].push_back(layer_);
            return;
        }
        std::string names;
        for (std::size_t i = 0; i < layers_.size(); ++i)
            if (!layers_[i].settings.name.empty()) names.append(names.empty() ? ": " : ", ").append(label(i));
        fail_layer(Rule::known_layer, indexed(is_trail ? ".trails" : ".sub_emitters", index) + ".layer",
                   (is_trail ? "Trail.layer is \"" : "SubEmitter.layer is \"") + name +
                       "\"; it must be the name of a layer" +
                       (names.empty() ? ", and none has a name" : names),
                   {{}, "", name, ""});
    }

    /// `waiting` holds the layers that wait for this one, each a child of the next.
    // NOLINTNEXTLINE(misc-no-recursion): as deep as the effect
    void order_after_parents(std::size_t i, std::vector<std::size_t>& waiting) {
        std::vector<std::size_t>& order = verdict_.order;
        if (verdict_.fault || std::find(order.begin(), order.end(), i) != order.end()) return;
        if (std::find(waiting.begin(), waiting.end(), i) != waiting.end()) {
            std::string cycle = label(i);
            for (std::size_t k = waiting.size(); waiting[--k] != i;) cycle += " -> " + label(waiting[k]);
            fail(Rule::no_cycle, "sub-emitters and trails form a cycle: " + cycle + " -> " + label(i));
            return;
        }
        waiting.push_back(i);
        for (const std::size_t list : {2 * i, 2 * i + 1})
            for (const std::size_t parent : parents_[list]) order_after_parents(parent, waiting);
        waiting.pop_back();
        order.push_back(i);
    }

    std::span<const Layer> layers_;
    std::vector<std::vector<std::size_t>> parents_; ///< For each layer: by sub-emitters, then by trails.
    std::size_t layer_ = 0;
    std::size_t module_ = EffectFault::no_module;
    Verdict verdict_;
};

} // namespace wick::detail
