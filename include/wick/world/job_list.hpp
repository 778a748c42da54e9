#pragma once

#include "../output/scratch.hpp"
#include "formats.hpp"
#include "play.hpp"
#include "tasks.hpp"

#include <vector>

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
        doubts_.reserve(plays);
        jobs_.reserve(layers);
        reserve_ordered(layers);
    }

    /// A job for each: by the order of its material, then by play, then by its place in the effect.
    std::span<LayerJob> list(const Scene& scene) {
        jobs_.clear();
        Doubt* const first_doubt = doubts_.reserve(scene.playing.size());
        Doubt* doubt = first_doubt;
        bool is_in_order = true;
        int last_order = INT_MIN;
        const Filter filter{scene.options};
        const std::span<Play* const> plays = scene.playing;
        for (std::size_t i = 0; i < plays.size(); ++i) {
            fetch_ahead(plays.subspan(i));
            const Play& play = *plays[i];
            if (play.asleep) continue;
            const std::size_t first = jobs_.size();
            const Layer* layer = play.effect.plan->layers.data();
            std::uint32_t index = 0;
            for (const LayerState& state : play.effect.layers) {
                if (state.alive() > 0 && filter(*layer)) {
                    if (std::exchange(last_order, layer->material.order) > layer->material.order)
                        is_in_order = false;
                    // `push_back` would copy a job that is still on its way to the cache.
                    jobs_.emplace_back() = {.effect = &play.effect,
                                            .state = &state,
                                            .painter = &layer->program->painter(),
                                            .material = &layer->material,
                                            .layer = index,
                                            .moment = play.moment_for(scene.options.moment),
                                            .count = state.remote == nullptr ? state.pool.alive() : 0};
                }
                ++layer;
                ++index;
            }
            if (!scene.view.sees(play.effect.instance.step.to.position, 0)) *doubt++ = {first, jobs_.size()};
        }
        if (doubt != first_doubt) cull(scene, {first_doubt, doubt});
        return is_in_order ? jobs_ : by_order();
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

    /// The jobs of a play whose emitter is out of sight.
    struct Doubt {
        std::size_t first, end;
    };

    /// A play leads to its layers, and so is fetched before them.
    WICK_INLINE static void fetch_ahead(std::span<Play* const> plays) {
        constexpr std::size_t lead = 6;
        if (plays.size() <= 2 * lead) return;
        prefetch_bytes<3 * line_bytes>(plays[2 * lead]);
        for (const LayerState& state : plays[lead]->effect.layers) prefetch_bytes<3 * line_bytes / 4>(&state);
    }

    /// Takes out the plays that have nothing in sight. Bounds cost nearly as much as writing, so they are
    /// found only where the emitter leaves a doubt.
    void cull(const Scene& scene, std::span<const Doubt> doubts) {
        scene.workers.for_each(doubts.size(), [&](std::size_t i) {
            const std::span<LayerJob> jobs = std::span{jobs_}.first(doubts[i].end).subspan(doubts[i].first);
            if (jobs.empty() ||
                scene.view.sees(bounds_of(*jobs[0].effect, jobs[0].moment, Filter{scene.options})))
                return;
            for (LayerJob& job : jobs) job.effect = nullptr;
        });
        std::erase_if(jobs_, [](const LayerJob& job) { return job.effect == nullptr; });
    }

    void reserve_ordered(std::size_t count) {
        ordered_.reserve(count);
        entries_.reserve(2 * count);
    }

    [[nodiscard]] std::span<LayerJob> by_order() {
        reserve_ordered(jobs_.size());
        SortEntry* entries = entries_.data();
        for (std::uint32_t i = 0; i < jobs_.size(); ++i)
            entries[i] = {static_cast<std::uint32_t>(jobs_[i].material->order) ^ 0x80000000U, i};
        LayerJob* next = ordered_.data();
        for (const SortEntry& entry : radix_sort({entries, jobs_.size()}, entries + jobs_.size()))
            *next++ = jobs_[entry.index];
        return {ordered_.data(), next};
    }

    std::vector<LayerJob> jobs_;
    Scratch<Doubt> doubts_;
    Scratch<LayerJob> ordered_;
    Scratch<SortEntry> entries_;
};

} // namespace wick::detail
