#pragma once

#include "../kernels/closed_form.hpp"
#include "../kernels/compiled_hooks.hpp"

#include <iterator>

#include "../hide_macros.hpp"

namespace wick::detail {

template <class... Data>
Particle<Data...> particle_with(List<Data...>);

/// A particle with all of a policy's attributes.
template <class P>
using ParticleOf = decltype(particle_with(DataOf<P>{}));

template <class... Data>
void load_all_data(Particle<Data...>& p, [[maybe_unused]] const Pool& pool,
                   [[maybe_unused]] std::size_t slot) {
    static_cast<void>(p);
    (load_data(p.template get<Data>(), pool.column(column_in<Data>(List<Data...>{})) + slot, pool.stride()),
     ...);
}

/// Stores an edited particle, whose age was `age`. A broken or killed one is removed.
template <class... Data>
void store_particle(const Particle<Data...>& p, float age, const LayerRef& layer, std::size_t slot) {
    Pool& pool = layer.pool();
    std::size_t column = position_column;
    for (const float value :
         {p.position.x, p.position.y, p.position.z, p.velocity.x, p.velocity.y, p.velocity.z})
        pool.column(column++)[slot] = value;
    if (p.age != age) pool.column(birth_column)[slot] = layer.now() - most(p.age, 0.0f);
    pool.column(lifespan_column)[slot] = least(p.lifespan, forever);
    (store_data(p.template get<Data>(), pool.column(column_in<Data>(List<Data...>{})) + slot, pool.stride()),
     ...);

    const bool sound =
        is_usable(Vec3{p.position}) && is_usable(Vec3{p.velocity}) && is_finite(p.age) && !is_nan(p.lifespan);
    if (sound && p.age < p.lifespan && layer.is_alive(slot)) return;
    pool.column(lifespan_column)[slot] = vacant;
    pool.set_occupancy({pool.end(), pool.alive() - 1});
}

inline namespace WICK_ISA {

template <class P>
ParticleOf<P> read_particle(const P& policy, const LayerView& layer, std::size_t slot) {
    ParticleOf<P> p;
    static_cast<Particle<>&>(p) = lane(present_state(CompiledHooks<P>{policy}, layer, slot), 0);
    load_all_data(p, layer.pool(), slot);
    return p;
}

/// The living particles of an emitter, oldest first, as copies. Any change to the emitter invalidates it.
template <class P>
class ParticleView {
public:
    class Iterator {
    public:
        // NOLINTBEGIN(readability-identifier-naming): the standard library's names
        using iterator_category = std::input_iterator_tag;
        using iterator_concept = std::forward_iterator_tag;
        using value_type = ParticleOf<P>;
        using difference_type = std::ptrdiff_t;
        using reference = value_type;
        using pointer = void;
        // NOLINTEND(readability-identifier-naming)

        Iterator() = default;
        Iterator(const ParticleView& view, std::size_t slot)
            : policy_{view.policy_}, instance_{view.instance_}, state_{view.state_}, slot_{slot} {
            skip_dead();
        }

        value_type operator*() const { return read_particle(*policy_, layer(), slot_); }

        Iterator& operator++() {
            ++slot_;
            skip_dead();
            return *this;
        }

        Iterator operator++(int) {
            Iterator before = *this;
            ++*this;
            return before;
        }

        friend bool operator==(const Iterator& a, const Iterator& b) { return a.slot_ == b.slot_; }

    private:
        [[nodiscard]] LayerView layer() const { return {*instance_, instance_->step, *state_}; }

        void skip_dead() {
            while (slot_ < state_->pool.end() && !layer().is_alive(slot_)) ++slot_;
        }

        const P* policy_ = nullptr;
        const InstanceState* instance_ = nullptr;
        const LayerState* state_ = nullptr;
        std::size_t slot_ = 0;
    };

    ParticleView(const P& policy, const LayerView& layer)
        : policy_{&policy}, instance_{&layer.instance}, state_{&layer.state} {}

    [[nodiscard]] Iterator begin() const { return {*this, 0}; }
    [[nodiscard]] Iterator end() const { return {*this, state_->pool.end()}; }
    [[nodiscard]] std::size_t size() const { return state_->pool.alive(); }
    [[nodiscard]] bool empty() const { return size() == 0; }

private:
    const P* policy_;
    const InstanceState* instance_;
    const LayerState* state_;
};

} // namespace WICK_ISA
} // namespace wick::detail

#include "../restore_macros.hpp"
