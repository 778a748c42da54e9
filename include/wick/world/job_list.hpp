#pragma once

#include "../output/scratch.hpp"
#include "formats.hpp"
#include "play.hpp"
#include "tasks.hpp"

#include <numeric>

namespace wick::detail {

/// What one write is to show.
struct Scene {
    std::span<Play* const> playing;
    const View& view;
    const WriteOptions& options;
    const Workers& workers;
};

/// Finds the layers that a write takes and that have something in sight.
class JobList {
public:
    void reserve(std::size_t plays, std::size_t layers) {
        seen_.reserve(plays);
        jobs_.reserve(2 * layers);
        entries_.reserve(2 * layers);
    }

    /// A job for each: by the order of its material, then by play, then by its place in the effect.
    std::span<LayerJob> list(const Scene& scene) {
        const std::size_t layers = cull(scene);
        reserve(scene.playing.size(), layers);
        LayerJob* const first = jobs_.data();
        LayerJob* end = first;
        bool is_in_order = true;
        int last_order = INT_MIN;
        const Filter filter{scene.options};
        const std::uint32_t* seen = seen_.data();
        for (const Play* one : scene.playing) {
            const Play& play = *one;
            const LayerState* states = play.effect.layers.data();
            const Layer* planned = play.effect.plan->layers.data();
            for (std::uint32_t index = 0, count = *seen++; index < count; ++index) {
                const LayerState& state = states[index];
                const Layer& layer = planned[index];
                if (state.alive() == 0 || !filter(layer)) continue;
                if (std::exchange(last_order, layer.material.order) > layer.material.order)
                    is_in_order = false;
                *end++ = {.effect = &play.effect,
                          .state = &state,
                          .painter = &layer.program->painter(),
                          .material = &layer.material,
                          .layer = index,
                          .moment = play.moment_for(scene.options.moment),
                          .count = state.remote == nullptr ? state.pool.alive() : 0};
            }
        }
        return is_in_order ? std::span{first, end} : by_order({first, end});
    }

private:
    /// Tells the layers that a write takes.
    class Filter {
    public:
        explicit Filter(const WriteOptions& options)
            : names_{options.layers.names()},
              first_order_{options.first_order},
              last_order_{options.last_order},
              only_by_name_{options.only_by_name} {}

        WICK_INLINE bool operator()(const Layer& layer) const {
            if (layer.material.order < first_order_ || layer.material.order > last_order_) return false;
            if (names_.empty()) return layer.material.only_by_name == only_by_name_;
            return std::find(names_.begin(), names_.end(), layer.settings.name) != names_.end();
        }

    private:
        std::span<const std::string_view> names_;
        int first_order_, last_order_;
        bool only_by_name_;
    };

    /// Returns how many layers the plays in sight have. Bounds cost nearly as much as writing, so they are
    /// found only where the emitter itself is out of sight.
    std::size_t cull(const Scene& scene) {
        std::uint32_t* seen = seen_.reserve(scene.playing.size());
        scene.workers.for_ranges(scene.playing.size(), [&](std::size_t first, std::size_t end) {
            Play* const* const plays = scene.playing.data();
            const View view = scene.view;
            std::uint32_t* const layers = seen;
            for (std::size_t i = first; i < end; ++i) {
                constexpr std::size_t ahead = 8;
                if (i + ahead < end) prefetch_bytes<3 * line_bytes>(plays[i + ahead]);
                const Play& play = *plays[i];
                const bool is_seen = !play.asleep && (view.sees(play.effect.instance.step.to.position, 0) ||
                                                      sees_any(scene, play));
                std::uint32_t count = 0;
                if (is_seen)
                    for (const LayerState& state : play.effect.layers) {
                        prefetch_bytes<3 * line_bytes / 4>(&state);
                        ++count;
                    }
                layers[i] = count;
            }
        });
        return std::accumulate(seen, seen + scene.playing.size(), std::size_t{0});
    }

    WICK_COLD static bool sees_any(const Scene& scene, const Play& play) {
        return scene.view.sees(
            bounds_of(play.effect, play.moment_for(scene.options.moment), Filter{scene.options}));
    }

    [[nodiscard]] std::span<LayerJob> by_order(std::span<LayerJob> jobs) const {
        SortEntry* entries = entries_.data();
        for (std::uint32_t i = 0; i < jobs.size(); ++i)
            entries[i] = {static_cast<std::uint32_t>(jobs[i].material->order) ^ 0x80000000U, i};
        LayerJob* next = jobs.data() + jobs.size();
        for (const SortEntry& entry : radix_sort({entries, jobs.size()}, entries + jobs.size()))
            *next++ = jobs[entry.index];
        return {jobs.data() + jobs.size(), jobs.size()};
    }

    Scratch<std::uint32_t> seen_; ///< For each play, how many layers it has if it is in sight.
    Scratch<LayerJob> jobs_;
    Scratch<SortEntry> entries_;
};

} // namespace wick::detail
