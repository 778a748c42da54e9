#pragma once

// From a description to an effect.

#include "../world/effect_plan.hpp"
#include "layer_records.hpp"
#include "linking.hpp"
#include "options.hpp"
#include "parameters.hpp"
#include "warnings.hpp"
#include "work_limit.hpp"

namespace wick::detail {

/// Builds an effect in stages, on a copy of the description, and stops at the first fault. It has no rules of
/// its own for values, names or links: those are `EffectCheck`'s, whose verdict it puts in a file's words.
class EffectBuilder {
public:
    /// The plan is not shared yet. If it has an error, it has nothing else.
    static std::shared_ptr<EffectPlan> build(EffectDescription description, const Catalog& catalog,
                                             const MaterialIds& material_id) {
        EffectBuilder builder{description};
        std::optional<Error> error = builder.bind_parameters();
        if (!error) error = builder.check_prewarm();
        if (!error) error = builder.make_layers(catalog);
        if (!error) error = builder.check_layers();
        if (!error) error = builder.choose_ids(material_id);
        if (error) return std::make_shared<EffectPlan>(std::move(*error));

        std::vector<Warning> warnings = limit_work(builder.effect_, builder.layers_);
        Reviewer::review(builder.played_, builder.verdict_.order, warnings);
        auto plan = std::make_shared<EffectPlan>(std::move(builder.layers_), std::move(builder.verdict_),
                                                 description.metadata);
        plan->plan_parameters(description.parameters);
        plan->set_prewarm(description.prewarm);
        plan->provenance = {std::make_shared<const EffectDescription>(std::move(description)),
                            std::move(warnings)};
        return plan;
    }

private:
    using Rule = EffectFault::Rule;

    explicit EffectBuilder(EffectDescription description) : played_{std::move(description)} {}

    std::optional<Error> bind_parameters() {
        std::optional<Error> error = check_parameters(played_);
        for (std::size_t i = 0; i < played_.layers.size() && !error; ++i) {
            const LayerRecords records{played_.layers[i]};
            error = Binder::bind(records.without_modules(), records.layer.bindings, effect_.layer(i));
            for (const std::size_t k : enabled_modules(records.layer))
                if (!error && records.layer.modules[k].is_known())
                    error = Binder::bind(std::array{records.module(k)}, records.layer.modules[k].bindings,
                                         effect_.module(i, k));
        }
        return error;
    }

    std::optional<Error> check_prewarm() {
        std::optional<FieldFault> fault;
        Checker{&fault}(played_.prewarm, prewarm_field);
        if (!fault) return std::nullopt;
        return effect_.report(prewarm_field.name, fault->text().substr(prewarm_field.name.size()));
    }

    std::optional<Error> make_layers(const Catalog& catalog) {
        for (const LayerDescription& layer : played_.layers) {
            layers_.push_back({layer.material, layer.settings, nullptr, layer.bindings});
            const std::vector<std::size_t> enabled = enabled_modules(layer);
            for (std::size_t k = 0; k < enabled.size(); ++k)
                for (const Binding& binding : layer.modules[enabled[k]].bindings)
                    layers_.back().bindings.push_back(
                        {indexed("modules", k) + '.' + binding.field, binding.parameter});
            if (auto error = link_program(effect_, layers_.size() - 1, catalog, layers_.back().program))
                return error;
        }
        return std::nullopt;
    }

    std::optional<Error> check_layers() {
        verdict_ = EffectCheck::of(layers_);
        if (!verdict_.fault) return std::nullopt;
        const EffectFault& fault = *verdict_.fault;
        if (fault.rule == Rule::has_layers)
            return effect_.report("layers", " is []; it must be a list of at least one layer");
        if (fault.rule == Rule::no_cycle)
            return effect_.report("layers", " cannot play: " + on_one_line(fault.error.message));

        const Place layer = effect_.layer(fault.layer);
        const std::string field =
            fault.error.path.substr(least(layer.path.size() + 1, fault.error.path.size()));
        if (fault.rule == Rule::known_layer) return unknown_layer(layer, field, fault.field.found);
        if (fault.rule == Rule::unique_name)
            return layer.report(field, " is " + brief(quote(fault.field.found)) +
                                           "; it must be a name that no earlier layer has");

        FieldFault value = fault.field;
        if (value.is_whole) value.allowed = whole_numbers(value.field);
        const std::string complaint = value.text().substr(value.field.name.size());
        if (fault.module == EffectFault::no_module) return layer.report(field, complaint);
        return effect_.module(fault.layer, enabled_modules(played_.layers[fault.layer])[fault.module])
            .report(value.field.name, complaint);
    }

    [[nodiscard]] Error unknown_layer(const Place& parent, const std::string& field,
                                      const std::string& name) const {
        if (name.empty())
            return parent.report(field.substr(0, field.rfind('.')), R"( has no "layer"; it must name one)");
        std::vector<std::string_view> names;
        for (const Layer& layer : layers_)
            if (!layer.settings.name.empty()) names.emplace_back(layer.settings.name);
        if (!names.empty()) return parent.report(field, ' ' + is_none_of(name, names));
        return parent.report(field, " is " + brief(quote(name)) +
                                        "; it must be the name of a layer, and none has a name");
    }

    /// The game is asked for textures last, once the effect is known to be sound.
    std::optional<Error> choose_ids(const MaterialIds& material_id) {
        std::vector<std::uint32_t> hashes;
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            hashes.push_back(default_id(texture_of(i)));
            if (has_own_id(played_.layers[i])) continue;
            layers_[i].material.id = hashes[i];
            for (std::size_t earlier = 0; earlier < i; ++earlier)
                if (hashes[earlier] == hashes[i] && texture_of(earlier) != texture_of(i))
                    return effect_.layer(i).report("material.texture", " has the same hash as " +
                                                                           brief(quote(texture_of(earlier))) +
                                                                           R"(; give its material an "id")");
        }
        for (std::size_t i = 0; i < layers_.size() && material_id; ++i) {
            if (texture_of(i).empty()) continue;
            const std::optional<std::uint32_t> id = material_id(texture_of(i));
            if (!id)
                return effect_.layer(i).report("material.texture",
                                               " is " + brief(quote(texture_of(i))) +
                                                   "; it must be a texture that the game can load");
            layers_[i].material.id = *id;
        }
        return std::nullopt;
    }

    [[nodiscard]] const std::string& texture_of(std::size_t i) const { return layers_[i].settings.texture; }

    EffectDescription played_; ///< With each bound field at the value of its parameter.
    Place effect_{&played_};
    std::vector<Layer> layers_;
    Verdict verdict_;
};

inline namespace WICK_LINKAGE {

// NOLINTBEGIN(misc-definitions-in-headers): they are inline, unless one file of the library includes them
WICK_ENTRY Effect effect_from_description(const EffectDescription& description, const Catalog& catalog,
                                          const MaterialIds& material_id) {
    return EffectAccess::effect_of(EffectBuilder::build(description, catalog, material_id));
}
// NOLINTEND(misc-definitions-in-headers)

} // namespace WICK_LINKAGE
} // namespace wick::detail
