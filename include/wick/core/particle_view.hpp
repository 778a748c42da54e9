#pragma once

#include "closed_form.hpp"
#include "compiled_hooks.hpp"

#include <iterator>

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
void store_particle(const Particle<Data...>& p, float age, Simulation& sim, std::size_t slot) {
    Pool& pool = sim.pool;
    std::size_t column = position_column;
    for (const float value :
         {p.position.x, p.position.y, p.position.z, p.velocity.x, p.velocity.y, p.velocity.z})
        pool.column(column++)[slot] = value;
    if (p.age != age) pool.column(birth_column)[slot] = sim.progress.now - most(p.age, 0.0f);
    pool.column(lifespan_column)[slot] = least(p.lifespan, forever);
    (store_data(p.template get<Data>(), pool.column(column_in<Data>(List<Data...>{})) + slot, pool.stride()),
     ...);

    const bool sound =
        is_usable(Vec3{p.position}) && is_usable(Vec3{p.velocity}) && is_finite(p.age) && !is_nan(p.lifespan);
    if (sound && p.age < p.lifespan && sim.is_alive(slot)) return;
    pool.column(lifespan_column)[slot] = vacant;
    --pool.alive;
}

inline namespace WICK_ISA {

template <class P>
ParticleOf<P> read_particle(const P& policy, const Simulation& sim, std::size_t slot) {
    ParticleOf<P> p;
    static_cast<Particle<>&>(p) = lane(present_state(CompiledHooks<P>{policy}, sim, slot), 0);
    load_all_data(p, sim.pool, slot);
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
        Iterator(const P& policy, const Simulation& sim, std::size_t slot)
            : policy_{&policy}, sim_{&sim}, slot_{slot} {
            skip_dead();
        }

        value_type operator*() const { return read_particle(*policy_, *sim_, slot_); }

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
        void skip_dead() {
            while (slot_ < sim_->pool.end() && !sim_->is_alive(slot_)) ++slot_;
        }

        const P* policy_ = nullptr;
        const Simulation* sim_ = nullptr;
        std::size_t slot_ = 0;
    };

    ParticleView(const P& policy, const Simulation& sim) : policy_{&policy}, sim_{&sim} {}

    [[nodiscard]] Iterator begin() const { return {*policy_, *sim_, 0}; }
    [[nodiscard]] Iterator end() const { return {*policy_, *sim_, sim_->pool.end()}; }
    [[nodiscard]] std::size_t size() const { return sim_->pool.alive; }
    [[nodiscard]] bool empty() const { return size() == 0; }

private:
    const P* policy_;
    const Simulation* sim_;
};

} // namespace WICK_ISA
} // namespace wick::detail
