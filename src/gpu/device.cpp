#include "device.hpp"

#include "layer.hpp"

#include <wick/world/running_effect.hpp>

namespace wick {
namespace detail {
namespace {

Warning about_layer(const EffectPlan& plan, std::size_t layer, std::string_view what) {
    const std::string path = indexed("layers", layer);
    const std::string& name = plan.layers[layer].settings.name;
    return {(name.empty() ? path : "layer \"" + name + "\"") + " " + std::string{what}, path + ".gpu"};
}

constexpr std::string_view stays_on_cpu = "runs on the CPU: ";

} // namespace

std::size_t Device::ring_size(const Tracer& tracer, std::size_t capacity) const {
    const GpuSettings& settings = commands.settings;
    const double wanted = std::ceil(static_cast<double>(capacity) *
                                    static_cast<double>(limit(settings.ring_scale, 1.0f, 64.0f)));
    const std::size_t record_bytes =
        std::size_t{tracer.record_vectors()} * vector_words * sizeof(std::uint32_t);
    return least(static_cast<std::size_t>(limit(wanted, 1.0, 0x1p30)),
                 settings.max_buffer_bytes / record_bytes);
}

std::string Device::check(Tracer& tracer, const LayerView& layer, std::size_t capacity,
                          std::vector<Shader*>& needed) {
    std::string fault = tracer.fault();
    if (!fault.empty()) return fault;
    if (const std::size_t room = ring_size(tracer, capacity); room < most<std::size_t>(capacity, 1))
        return "its capacity is " + std::to_string(capacity) + ", and a buffer of this GPU holds " +
               std::to_string(room) + " of its particles";
    const auto note = [&](ShaderShape shape) {
        if (fault.empty()) fault = tape.fault;
        if (!fault.empty()) return;
        const Commands::Variant* known = nullptr;
        needed.push_back(commands.find_variant(tape, shape, known).shader);
        fault = commands.fault_of(*needed.back());
    };
    if (!layer.state.traits.closed_form) {
        note(tracer.step(tape, layer));
        // A game's own `spawn` hook may play an effect, and so must not be run from within `World::play`.
        const bool may_spawn = layer.state.traits.spawns_by_id || layer.step.number > 0;
        if (const std::string_view killer = tape.killer;
            fault.empty() && !killer.empty() && may_spawn && tracer.has_immortals(layer))
            return "its particles live until " + snake_case(killer) +
                   " kills them, and no deaths come back from the GPU";
    }
    note(tracer.sprite(tape, layer, View{}, 1));
    if (tracer.has_bound_forces()) note(tracer.anchor(tape, layer));
    if (layer.state.space == Space::world) note(tracer.shift(tape, {}));
    return fault;
}

std::unique_ptr<Remote> Device::attach(RunningEffect& effect, std::size_t layer, bool loading) {
    if (is_abandoned) return nullptr;
    if (!commands.settings.every_layer && !effect.plan->layers[layer].settings.gpu) return nullptr;
    const Pool& pool = effect.layers[layer].pool;
    Tracer tracer{modules, *effect.plan, layer, pool.shape().has_previous};
    if (pool.shape().has_tints && !tracer.shape().has_tints) tracer.add_tints(tape);
    std::vector<Shader*> needed;
    if (const std::string fault = check(tracer, effect.layer(layer), pool.capacity(), needed);
        !fault.empty()) {
        warn(*effect.plan, layer, std::string{stays_on_cpu} + fault);
        return nullptr;
    }
    for (Shader* shader : needed) commands.make_shader(*shader, loading);
    return std::make_unique<GpuLayer>(shared_from_this(), std::move(tracer), std::move(needed), *effect.plan,
                                      layer);
}

void Device::warn(const EffectPlan& plan, std::size_t layer, std::string_view what) {
    Warning warning = about_layer(plan, layer, what);
    const auto is_same = [&](const Warning& old) { return old.message == warning.message; };
    if (std::none_of(warnings.begin(), warnings.end(), is_same)) warnings.push_back(std::move(warning));
}

} // namespace detail

Gpu::Gpu(const GpuSettings& settings) : calls_{std::make_shared<detail::Device>(settings)} {
    owner_ = {&device(), [kept = calls_](detail::Device* last) {
                  last->is_abandoned = true;
                  last->commands.reset();
              }};
}

detail::Device& Gpu::device() const { return static_cast<detail::Device&>(*calls_); }

void Gpu::add(const detail::TracedModule& module) { device().modules.add(module); }

std::optional<Error> Gpu::run(GpuDriver& driver) { return device().commands.run(driver); }

void Gpu::reset() { device().commands.reset(); }

std::optional<Warning> Gpu::why_not(const Effect& effect, std::size_t layer) const {
    const detail::EffectPlan& plan = *detail::EffectAccess::plan_of(effect);
    if (plan.error) return plan.error;
    if (layer >= plan.layers.size()) return Warning{"the effect has no " + detail::indexed("layers", layer)};
    detail::Tracer tracer{device().modules, plan, layer, false};
    const detail::InstanceState instance;
    const detail::LayerState state = tracer.stand_in();
    std::vector<detail::Shader*> needed;
    const std::string fault = device().check(tracer, {instance, instance.step, state},
                                             plan.layers[layer].settings.capacity, needed);
    if (fault.empty()) return std::nullopt;
    return detail::about_layer(plan, layer, std::string{detail::stays_on_cpu} + fault);
}

std::span<const Warning> Gpu::warnings() const { return device().warnings; }

GpuStats Gpu::stats() const { return device().commands.stats; }

} // namespace wick
