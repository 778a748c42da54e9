#include "tracer.hpp"

#include <wick/simulation/newborns.hpp>

namespace wick::detail {
namespace {

EmitterSettings for_one_particle(EmitterSettings settings, bool interpolate) {
    settings.capacity = 1;
    settings.events = {};
    settings.interpolate = interpolate;
    return settings;
}

std::string unknown_module(std::string_view name) {
    return snake_case(name) + " has not been given to `Gpu::add`";
}

/// Takes the place of an influence's hook that has no traced form. The influence's name is where its module
/// was.
void refuse_influence(const void* module, const HookInputs& /*inputs*/, std::uint32_t /*stream*/,
                      const ForeignBatch& /*batch*/) {
    std::string_view name;
    std::memcpy(static_cast<void*>(&name), module, sizeof name); // NOLINT(bugprone-sizeof-container)
    Tape::current().refuse("the world's " + snake_case(name) +
                           " has a plain hook, or has not been given to `Gpu::add`");
}

} // namespace

TracedModules::TracedModules() {
    for (const TracedModule& module : trace_stock_modules()) add(module);
}

const TracedModule* TracedModules::find(TypeKey type) const {
    for (const TracedModule& module : modules_)
        if (module.type == type) return &module;
    return nullptr;
}

Tracer::Tracer(const TracedModules& known, const EffectPlan& plan, std::size_t index, bool interpolate)
    : known_{known},
      layer_{plan.layers[index]},
      stand_in_{layer_.program->traits(), for_one_particle(plan.plans[index].settings, interpolate),
                plan.plans[index].role} {
    const LayerPlan& part = plan.plans[index];
    const EventSettings& events = part.settings.events;
    const bool has_formula = stand_in_.traits.closed_form;
    keeps_all_ = part.role.leaves_trails || (events.capacity > 0 && events.deaths);
    has_bound_forces_ = has_formula && !layer_.bindings.empty();
    if (part.role.is_ribbon)
        fault_ = "ribbons are joined on the CPU";
    else if (layer_.material.only_by_name)
        fault_ = "it is `only_by_name`, and a game reads such a layer's sprites on the CPU";
    else if (!has_formula && part.has_children)
        fault_ = "it is stepped and feeds another layer, and no events come back from the GPU";
    else if (!has_formula && events.capacity > 0)
        fault_ = "it is stepped and records events, and none come back from the GPU";
    else
        find_hooks();
}

void Tracer::find_hooks() {
    struct Finder final : ModuleVisitor {
        Tracer& tracer;

        explicit Finder(Tracer& owner) : tracer{owner} {}

        void operator()(const ModuleRef& module) override {
            if (module.only_starts || !tracer.fault_.empty()) return;
            if (const TracedModule* traced = tracer.known_.find(module.type))
                tracer.calls_.add(module, traced->hooks);
            else
                tracer.fault_ = unknown_module(module.name);
        }
    } finder{*this};
    layer_.program->list_running(finder);
    WICK_ASSERT(!fault_.empty() || calls_.traits.data_words == stand_in_.traits.data_words);
}

LayerRef Tracer::stand_in_for(const LayerView& layer) {
    instance_ = layer.instance;
    stand_in_.seed = layer.state.seed;
    stand_in_.progress = layer.state.progress;
    stand_in_.set_controls(layer.state.controls);
    stand_in_.death_count = 0;
    stand_in_.pool.set_occupancy({1, 1});
    return {instance_, layer.step, stand_in_};
}

void Tracer::trace_influences() {
    if (instance_.host.surroundings == nullptr) return;
    surroundings_ = *std::exchange(instance_.host.surroundings, &surroundings_);
    for (PlacedInfluence& placed : surroundings_.influences) {
        ErasedInfluence& influence = placed.influence;
        const TracedModule* traced = known_.find(influence.type);
        const auto is_traced_too = [&](InfluenceHook own, InfluenceHook TracedModule::* hook) {
            return own == nullptr || (traced != nullptr && traced->*hook != nullptr);
        };
        if (is_traced_too(influence.accelerate, &TracedModule::accelerate) &&
            is_traced_too(influence.collide, &TracedModule::collide)) {
            influence.accelerate = traced->accelerate;
            influence.collide = traced->collide;
            continue;
        }
        std::memcpy(influence.module.data(), static_cast<const void*>(&influence.name),
                    sizeof influence.name); // NOLINT(bugprone-sizeof-container)
        for (InfluenceHook* hook : {&influence.accelerate, &influence.collide})
            if (*hook != nullptr) *hook = &refuse_influence;
    }
}

ShaderShape Tracer::sprite(Tape& tape, const LayerView& layer, const View& view, float moment) {
    const Tape::Recording recording{tape};
    trace_sprite(calls_, stand_in_for(layer), layer_.material, view, moment);
    return {record_vectors(), 0};
}

ShaderShape Tracer::step(Tape& tape, const LayerView& layer) {
    const LayerRef stepped = stand_in_for(layer);
    trace_influences();
    const Tape::Recording recording{tape};
    trace_step(calls_, stepped, *layer_.program);
    if (!tape.killer.empty() && stand_in_.traits.replaces_dead)
        tape.refuse("it must replace those that " + snake_case(tape.killer) +
                    " kills, and no deaths come back from the GPU");
    return {record_vectors(), record_vectors()};
}

ShaderShape Tracer::anchor(Tape& tape, const LayerView& layer) {
    const LayerRef anchored = stand_in_for(layer);
    // It does nothing at the time of the last, and so would not be the shader that play needs.
    if (anchored.state.progress.anchor == layer.now()) anchored.state.progress.anchor = -forever;
    const Tape::Recording recording{tape};
    trace_anchor(calls_, anchored);
    return {record_vectors(), record_vectors()};
}

ShaderShape Tracer::shift(Tape& tape, Vec3 offset) const {
    const Tape::Recording recording{tape};
    trace_shift(shape(), offset);
    return {record_vectors(), record_vectors()};
}

ShaderShape Tracer::add_tints(Tape& tape) {
    const std::uint32_t before = record_vectors();
    stand_in_.pool.set_occupancy({});
    stand_in_.pool.add_tints();
    const Tape::Recording recording{tape};
    trace_tints(shape());
    return {before, record_vectors()};
}

bool Tracer::has_immortals(const LayerView& layer) {
    stand_in_.drafts.forget();
    return sample_lifespans(stand_in_for(layer), *layer_.program).longest > static_cast<double>(largest);
}

} // namespace wick::detail
