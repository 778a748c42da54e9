#pragma once

#include "rig.hpp"

namespace wick::detail {

/// Keeps the rigs of finished instances for the next play of the same effect.
class Stock {
public:
    /// Makes rigs until `count` exist for the effect.
    void reserve(const PlanPointer& plan, std::size_t count, bool interpolate) {
        Shelf& shelf = shelf_for(plan);
        if (shelf.idle.capacity() < count) shelf.idle.reserve(most(count, 2 * shelf.made));
        has_grown = has_grown || shelf.made < count;
        for (; shelf.made < count; ++shelf.made) shelf.idle.emplace_back(*plan, interpolate);
    }

    Rig take(const PlanPointer& plan, bool interpolate) {
        Shelf& shelf = shelf_for(plan);
        if (shelf.idle.empty()) reserve(plan, shelf.made + 1, interpolate);
        Rig rig = std::move(shelf.idle.back());
        shelf.idle.pop_back();
        return rig;
    }

    void put_back(Rig& rig) {
        for (Shelf& shelf : shelves_)
            if (shelf.plan.get() == rig.plan) {
                shelf.idle.push_back(std::exchange(rig, {}));
                return;
            }
    }

    /// Frees the pools that are not in use.
    void trim() {
        for (Shelf& shelf : shelves_) {
            shelf.made -= shelf.idle.size();
            shelf.idle.clear();
        }
        std::erase_if(shelves_, [](const Shelf& shelf) { return shelf.made == 0; });
    }

    /// What all the rigs together could ask of a draw.
    struct Demand {
        std::size_t rigs = 0;
        std::size_t layers = 0;
        std::size_t sorted = 0; ///< Alpha-blended particles.
    };

    [[nodiscard]] Demand demand() const {
        Demand total;
        for (const Shelf& shelf : shelves_) {
            total.rigs += shelf.made;
            total.layers += shelf.made * shelf.plan->layers.size();
            for (const Layer& layer : shelf.plan->layers)
                if (layer.material.blend == Blend::alpha)
                    total.sorted += shelf.made * layer.settings.capacity;
        }
        return total;
    }

    /// Set when a rig is made.
    bool has_grown = false;

private:
    struct Shelf {
        PlanPointer plan;
        std::vector<Rig> idle;
        std::size_t made = 0;
    };

    Shelf& shelf_for(const PlanPointer& plan) {
        for (Shelf& shelf : shelves_)
            if (shelf.plan == plan) return shelf;
        // An effect that nothing else refers to can never be played again.
        std::erase_if(shelves_, [](const Shelf& shelf) { return shelf.plan.use_count() == 1; });
        return shelves_.emplace_back(Shelf{plan, {}});
    }

    std::vector<Shelf> shelves_;
};

} // namespace wick::detail
