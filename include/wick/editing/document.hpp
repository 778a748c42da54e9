#pragma once

#include "../description/build.hpp"
#include "../modules/looks.hpp"
#include "../world/world.hpp"
#include "copying.hpp"
#include "history.hpp"

namespace wick {

/// An effect that is being edited: its description, every earlier state of that, and the last `Effect` that
/// it gave. It has no widgets. One thread at a time may use it.
class EffectDocument {
public:
    template <std::same_as<detail::Isa> Isa = detail::Isa>
    explicit EffectDocument(EffectDescription description, detail::FileOptions<Isa> options = {})
        : options_{std::move(options)},
          state_{first_state(std::move(description))},
          history_{state_},
          saved_{state_.description} {
        rebuild();
    }

    /// Edits an effect that the game has. `poll` then also reaches the instances that play it already.
    template <std::same_as<detail::Isa> Isa = detail::Isa>
    explicit EffectDocument(const Effect& effect, detail::FileOptions<Isa> options = {})
        : EffectDocument(description_of(effect), std::move(options)) {
        earlier_.emplace_back(detail::EffectAccess::plan_of(effect));
    }

    [[nodiscard]] const EffectDescription& description() const { return state_.description; }
    [[nodiscard]] const FileOptions& options() const { return options_; }

    /// Goes up with each edit, undo and redo.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// What the last description that had no error gives, without the layers that are hidden, and without any
    /// module that the registry does not know.
    [[nodiscard]] const Effect& effect() const { return effect_; }
    /// Why the present one does not play.
    [[nodiscard]] const std::optional<Error>& error() const { return error_; }
    [[nodiscard]] std::span<const Warning> warnings() const {
        return error_ ? std::span<const Warning>{} : effect_.warnings();
    }

    /// Call it each frame, for each world that plays the effect. Instances of every earlier version become
    /// instances of `effect()`, at the same time on their clocks, so an edit shows at once, even in a pause.
    void poll(World& world) {
        std::erase_if(earlier_, [](const auto& version) { return version.expired(); });
        for (const auto& version : earlier_)
            if (auto plan = version.lock())
                world.replace(detail::EffectAccess::effect_of(std::move(plan)), effect_);
    }

    /// Changes the description, as one step that can be undone. A change of nothing is no step. `label` says
    /// what it was, as in "Add a module". To add, remove or move layers, use the calls below, which their
    /// switches follow.
    template <std::invocable<EffectDescription&> Change>
    void edit(const std::string& label, const Change& change) {
        edit_state(label, [&](detail::EditedState& state) { change(state.description); });
    }

    /// While it is on, edits that follow each other with the same label are one step, as those of a drag must
    /// be.
    void set_dragging(bool is_on) {
        is_dragging_ = is_on;
        joins_ = joins_ && is_on;
    }

    /// Adds the layers of `copied` from `place` on, with its parameters. Names that are taken get a number.
    void insert_layers(std::size_t place, const EffectDescription& copied,
                       const std::string& label = "Add a layer") {
        edit_state(label, [&](detail::EditedState& state) {
            place = detail::least(place, state.switches.size());
            for (LayerDescription& layer : detail::ready_to_paste(copied, state.description)) {
                detail::insert_at(state.description.layers, place, std::move(layer));
                detail::insert_at(state.switches, place++, {});
            }
        });
    }

    /// A layer with those that it feeds and the parameters that they use, for `insert_layers` of any
    /// document.
    [[nodiscard]] EffectDescription copy_layer(std::size_t layer) const {
        return has(layer) ? detail::copy_layer(description(), layer) : EffectDescription{};
    }

    // A place that no layer has changes nothing.

    /// The copy goes after it, and feeds the same layers.
    void duplicate_layer(std::size_t layer) {
        if (has(layer))
            insert_layers(layer + 1, {.layers = {description().layers[layer]}}, "Duplicate a layer");
    }

    /// The sub-emitters and trails that feed it go too.
    void remove_layer(std::size_t layer) {
        if (!has(layer)) return;
        edit_state("Remove a layer", [&](detail::EditedState& state) {
            const std::string name = state.description.layers[layer].settings.name;
            detail::erase_at(state.description.layers, layer);
            detail::erase_at(state.switches, layer);
            for (LayerDescription& other : state.description.layers)
                if (!name.empty()) detail::remove_links_to(other, name);
        });
    }

    void move_layer(std::size_t layer, std::size_t place) {
        if (!has(layer) || !has(place)) return;
        edit_state("Move a layer", [&](detail::EditedState& state) {
            detail::move_within(state.description.layers, layer, place);
            detail::move_within(state.switches, layer, place);
        });
    }

    /// Sub-emitters and trails follow. A name that is taken gets a number, and an empty one changes nothing.
    void rename_layer(std::size_t layer, const std::string& wanted) {
        if (!has(layer) || wanted.empty()) return;
        edit("Rename a layer", [&](EffectDescription& effect) {
            const std::string old = std::exchange(effect.layers[layer].settings.name, "");
            const std::string name = effect.layers[layer].settings.name =
                detail::free_layer_name(effect, wanted);
            for (LayerDescription& other : effect.layers)
                detail::for_each_child(other, [&](std::string& child) {
                    if (!old.empty() && child == old) child = name;
                });
        });
    }

    [[nodiscard]] LayerSwitches switches(std::size_t layer) const {
        return has(layer) ? state_.switches[layer] : LayerSwitches{};
    }

    void set_switches(std::size_t layer, LayerSwitches switches) {
        if (has(layer))
            edit_state("Show or hide a layer",
                       [&](detail::EditedState& state) { state.switches[layer] = switches; });
    }

    [[nodiscard]] bool is_hidden(std::size_t layer) const {
        const auto is_solo = [](LayerSwitches one) { return one.solo; };
        return !switches(layer).solo &&
               (switches(layer).muted ||
                std::any_of(state_.switches.begin(), state_.switches.end(), is_solo));
    }

    [[nodiscard]] bool can_undo() const { return history_.has_earlier(); }
    [[nodiscard]] bool can_redo() const { return history_.has_later(); }
    /// Of the step that `undo` would take back, and of the one that `redo` would bring again.
    [[nodiscard]] std::string_view undo_label() const { return history_.label(); }
    [[nodiscard]] std::string_view redo_label() const { return history_.next_label(); }

    void undo() {
        if (!can_undo()) return;
        history_.go_back();
        take_from_history();
    }

    void redo() {
        if (!can_redo()) return;
        history_.go_on();
        take_from_history();
    }

    /// Whether the description differs from that of the last `mark_saved`, or else from the first.
    [[nodiscard]] bool is_modified() const { return is_modified_; }

    void mark_saved() {
        saved_ = description();
        is_modified_ = joins_ = false;
    }

private:
    /// The lines of a file would be wrong after the first edit.
    static detail::EditedState first_state(EffectDescription description) {
        description.file.clear();
        description.lines.clear();
        for (LayerDescription& layer : description.layers) {
            layer.lines.clear();
            for (ModuleDescription& module : layer.modules) module.lines.clear();
        }
        std::vector<LayerSwitches> switches(description.layers.size());
        return {std::move(description), std::move(switches)};
    }

    [[nodiscard]] bool has(std::size_t layer) const { return layer < state_.switches.size(); }

    template <std::invocable<detail::EditedState&> Change>
    void edit_state(const std::string& label, const Change& change) {
        detail::EditedState changed = state_;
        change(changed);
        changed.switches.resize(changed.description.layers.size());
        if (changed == state_) return;
        const bool replaces = joins_ && label == history_.label();
        if (replaces) history_.forget_last();
        // A drag that is back where it began leaves no step.
        const bool is_step = !replaces || changed != history_.state();
        if (is_step) history_.add(label, changed);
        joins_ = is_dragging_ && is_step;
        state_ = std::move(changed);
        rebuild();
    }

    void take_from_history() {
        joins_ = false;
        state_ = history_.state();
        rebuild();
    }

    void rebuild() {
        ++revision_;
        is_modified_ = description() != saved_;
        EffectDescription shown = description();
        for (std::size_t i = 0; i < shown.layers.size(); ++i)
            if (is_hidden(i)) hide(shown.layers[i]);
        for (LayerDescription& layer : shown.layers)
            for (ModuleDescription& module : layer.modules)
                module.enabled = module.enabled && module.is_known();
        const Effect fresh = build_effect(shown, options_);
        error_ = fresh.error();
        if (error_ && !effect_.error()) return;
        earlier_.emplace_back(detail::EffectAccess::plan_of(effect_));
        effect_ = fresh;
    }

    /// Its size goes to 0, which hides it however the game draws, and changes no other layer.
    void hide(LayerDescription& layer) const {
        if (const detail::NamedModule* known =
                detail::catalog_of(options_.registry).find(detail::type_key<Size>, ""))
            *layer.modules.emplace_back(options_.registry.make(known->name)).as<Size>() = Size{0};
    }

    FileOptions options_;
    detail::EditedState state_;
    detail::History history_;
    EffectDescription saved_;
    Effect effect_;
    std::optional<Error> error_;
    /// The versions that a world or the game may still hold. This list keeps none of them alive.
    std::vector<std::weak_ptr<const detail::EffectPlan>> earlier_;
    std::uint64_t revision_ = 0;
    bool is_modified_ = false;
    bool is_dragging_ = false;
    bool joins_ = false; ///< The last step belongs to the present drag.
};

} // namespace wick
