#pragma once

// Calls one hook of one module on one batch, whichever form the hook has.

#include "../core/emit_context.hpp"
#include "../hooks/traits.hpp"
#include "pass.hpp"

#include "../hide_macros.hpp"

namespace wick::detail {

/// The first column of `T`, in a pool that has all of `Data`.
template <class T, class... Data>
constexpr std::size_t column_in(List<Data...> all) {
    return data_column + words_before<T>(all);
}

template <class T>
WICK_INLINE void load_data(T& value, const float* first, std::size_t stride) {
    auto* bytes = reinterpret_cast<std::byte*>(&value);
    for (std::size_t w = 0; w < words_in<T>; ++w)
        std::memcpy(bytes + 4 * w, first + w * stride, least<std::size_t>(4, sizeof(T) - 4 * w));
}

template <class T>
WICK_INLINE void store_data(const T& value, float* first, std::size_t stride) {
    const auto* bytes = reinterpret_cast<const std::byte*>(&value);
    for (std::size_t w = 0; w < words_in<T>; ++w)
        std::memcpy(first + w * stride, bytes + 4 * w, least<std::size_t>(4, sizeof(T) - 4 * w));
}

template <class T>
void store_defaults(const Pass& pass, std::size_t column, std::size_t slot, std::size_t count) {
    const T value{};
    for (std::size_t i = 0; i < count; ++i) store_data(value, pass.at(column, slot + i), pass.stride);
}

template <class M>
void start_state(StateBlock* state) {
    if constexpr (state_blocks_of<M>() > 0) ::new (static_cast<void*>(state)) typename M::State{};
}

template <class... M>
void start_states(LayerState& layer, List<M...> /*modules*/) {
    [[maybe_unused]] StateBlock* state = layer.states.data();
    ((start_state<M>(state), state += state_blocks_of<M>()), ...);
}

/// `state` is the place of the module's among the layer's. The hook is inlined here, so that only the inputs
/// that it reads are worked out.
template <class M>
WICK_COLD WICK_KERNEL void call_emit(const M& module, const LayerRef& layer, Schedule& schedule,
                                     std::uint32_t stream, std::size_t state) {
    const Step& step = layer.step;
    EmitInputs inputs{layer.hook_inputs(), emission_edge(step.begin), emission_edge(step.end), step.dt,
                      step.number - 1,     layer.state.alive(),       layer.rate_scale(),      &step.to};
    inputs.time = step.begin;
    inputs.transform = &step.from;
    EmitContext context{inputs, schedule, stream};
    if constexpr (state_blocks_of<M>() > 0) {
        // The blocks are copied as bytes, so the state is brought to life from them for each call.
        StateBlock* blocks = layer.state.states.data() + state;
        typename M::State value;
        std::memcpy(static_cast<void*>(&value), blocks, sizeof value);
        module.emit(value, context);
        std::memcpy(static_cast<void*>(blocks), &value, sizeof value);
    } else {
        module.emit(context);
    }
    // A burst due at the very end of this step belongs to the next, so the emitter is not done with it yet.
    const double end = declared_end(context);
    schedule.emission_end =
        most(WICK_UNLIKELY(end < inputs.end) ? end : end + 2 * clock_slack, schedule.emission_end);
}

inline namespace WICK_ISA {

struct Nothing {};

/// What a hook edits besides its particles.
template <Hook H>
using Target = std::conditional_t<
    H == Hook::accelerate, BatchForces,
    std::conditional_t<H == Hook::collide, Path,
                       std::conditional_t<H == Hook::shade, BatchSprite,
                                          std::conditional_t<H == Hook::steer, Course, Nothing>>>>;

template <Hook H, class M, class Particles, class T, class C>
WICK_KERNEL WICK_INLINE void invoke(const M& module, Particles& particles, T& target, C& context) {
    if constexpr (H == Hook::spawn)
        module.spawn(particles, context);
    else if constexpr (H == Hook::accelerate)
        module.accelerate(particles, target, context);
    else if constexpr (H == Hook::collide)
        module.collide(particles, target, context);
    else if constexpr (H == Hook::update)
        module.update(particles, context);
    else if constexpr (H == Hook::steer)
        module.steer(particles, target, context);
    else
        module.shade(particles, target, context);
}

// A target as its batch form sees it, as its plain form sees it, and back.

template <class T>
WICK_INLINE T& as_batch(T& target) {
    return target;
}
WICK_INLINE BatchSweep as_batch(Path& path) { return BatchSweep{path}; }

WICK_INLINE Nothing as_plain(const Nothing& /*none*/, std::size_t /*i*/, const Particle<>& /*p*/) {
    return {};
}
WICK_INLINE Forces as_plain(const BatchForces& f, std::size_t i, const Particle<>& /*p*/) {
    return {lane(f.acceleration, i), lane(f.drag, i)};
}

WICK_INLINE Sweep as_plain(const Path& path, std::size_t i, const Particle<>& /*p*/) {
    const Vec3 from = lane(path.from, i);
    return {from,
            from + (lane(path.lead, i) + lane(path.bend, i)), // Rounded just as the particle's position is.
            lane(path.contacts.support, i),
            lane(path.contacts.second_support, i),
            {lane(path.timing.duration, i), lane(path.timing.before_end, i)}};
}

WICK_INLINE Sprite as_plain(const BatchSprite& s, std::size_t i, const Particle<>& p) {
    return lane(s, i, p.age, p.id);
}

WICK_INLINE void set_lane(Nothing& /*lanes*/, std::size_t /*i*/, Nothing /*value*/) {}

WICK_INLINE void set_lane(BatchForces& lanes, std::size_t i, const Forces& forces) {
    set_lane(lanes.acceleration, i, forces.acceleration);
    set_lane(lanes.drag, i, forces.drag);
}

WICK_INLINE void set_lane(Path& path, std::size_t i, const Sweep& sweep) {
    const FoundContact& contact = earliest_contact(sweep);
    Contacts& lanes = path.contacts;
    if (!(contact.fraction < lane(lanes.fraction, i))) return;
    set_lane(lanes.fraction, i, contact.fraction);
    set_lane(lanes.point, i, contact.point);
    set_lane(lanes.normal, i, contact.normal);
    set_lane(lanes.restitution, i, contact.restitution);
    set_lane(lanes.friction, i, contact.friction);
    set_lane(lanes.kill, i, contact.kill ? 1.0f : 0.0f);
    set_lane(lanes.velocity, i, contact.velocity);
    set_lane(lanes.is_cast, i, contact.is_cast ? 1.0f : 0.0f);
    set_lane(lanes.tag, i, bit_cast<float>(contact.tag));
    set_lane(lanes.detour, i, forever);
}

/// `columns.of<D>()` is the first column of each `Data`.
template <Hook H, class M, class Columns, class... D>
WICK_INLINE void call(const M& module, Signature<Form::batch, D...> /*signature*/, const Columns& columns,
                      const Pass& pass, std::uint32_t stream, Work& work, Target<H>& target) {
    decltype(auto) lanes = as_batch(target);
    if constexpr (sizeof...(D) == 0) {
        BatchContext context{pass.inputs, stream, work.particle, work};
        invoke<H>(module, work.particle, lanes, context);
        if (H == Hook::accelerate && has_drawn(context)) work.varies = true;
    } else {
        Batch<D...> batch{work.particle, {pass.at(columns.template of<D>(), work.slot)...}, pass.stride};
        BatchContext context{pass.inputs, stream, batch, work};
        invoke<H>(module, batch, lanes, context);
        if constexpr (Edits<H>) work.particle = static_cast<const Batch<>&>(batch);
        if constexpr (H == Hook::accelerate) work.varies = true;
    }
}

template <Hook H, class M, class Columns, class... D>
WICK_INLINE void call(const M& module, Signature<Form::plain, D...> /*signature*/,
                      [[maybe_unused]] const Columns& columns, const Pass& pass, std::uint32_t stream,
                      Work& work, Target<H>& target) {
    Batch<> batch = work.particle;
    Target<H> lanes = target;
    BatchLaunch launch = work.launch;
    Vec3s start_position = work.start_position;
    const Vec3s start_velocity = work.start_velocity;
    const Floats dt = work.dt;
    const Uints mixed_id = BatchSubject{work, pass.inputs.seed.for_id}.mixed();

    for_each_lane(work.active, [&, first = work.slot](std::size_t i) WICK_LAMBDA {
        Particle<D...> p;
        static_cast<Particle<>&>(p) = lane(batch, i);
        (load_data(p.template get<D>(), pass.at(columns.template of<D>(), first + i), pass.stride), ...);
        const auto save = [&] {
            (store_data(p.template get<D>(), pass.at(columns.template of<D>(), first + i), pass.stride), ...);
        };
        Context context{pass.inputs, stream,      {lane(mixed_id, i)}, p,
                        first + i,   lane(dt, i), DataSaver{&save}};
        context.start_position = lane(start_position, i);
        context.start_velocity = lane(start_velocity, i);
        if constexpr (H == Hook::spawn)
            context.launch = {lane(launch.normal, i), lane(launch.speed, i), lane(launch.inherit, i)};

        auto one = as_plain(lanes, i, p);
        invoke<H>(module, p, one, context);
        set_lane(lanes, i, one);

        if constexpr (Edits<H>) {
            set_lane(batch.position, i, p.position);
            set_lane(batch.velocity, i, p.velocity);
            set_lane(batch.age, i, p.age);
            set_lane(batch.lifespan, i, p.lifespan);
            save();
        }
        if constexpr (H == Hook::update) set_lane(start_position, i, context.start_position);
        if constexpr (H == Hook::spawn) {
            set_lane(launch.normal, i, context.launch.normal);
            set_lane(launch.speed, i, context.launch.speed);
            set_lane(launch.inherit, i, context.launch.inherit);
        }
    });

    target = lanes;
    if constexpr (H == Hook::accelerate) work.varies = true;
    if constexpr (Edits<H>) work.particle = batch;
    if constexpr (H == Hook::update) work.start_position = start_position;
    if constexpr (H == Hook::spawn) work.launch = launch;
}

} // namespace WICK_ISA
} // namespace wick::detail

#include "../restore_macros.hpp"
