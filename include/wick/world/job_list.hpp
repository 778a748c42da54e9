#pragma once

#include "formats.hpp"
#include "job_sorter.hpp"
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
        if (jobs_.size() < layers) jobs_.resize(layers);
    }

    /// A job for each, by play and then by its place in the effect.
    std::span<LayerJob> list(const Scene& scene) {
        Doubt* const first_doubt = doubts_.reserve(scene.playing.size());
        Doubt* doubt = first_doubt;
        std::size_t count = 0;
        const Filter filter{scene.options};
        const std::span<Play* const> plays = scene.playing;
        for (std::size_t i = 0; i < plays.size(); ++i) {
            fetch_ahead(plays.subspan(i));
            const Play& play = *plays[i];
            if (WICK_UNLIKELY(play.asleep)) continue;
            const std::size_t first = count;
            const Layer* layer = play.effect.plan->layers.data();
            std::uint32_t index = 0;
            for (const LayerState& state : play.effect.layers) {
                if (WICK_LIKELY(state.alive() > 0 && filter(*layer)))
                    job_at(count++) = {.effect = &play.effect,
                                       .state = &state,
                                       .painter = &layer->program->painter(),
                                       .material = &layer->material,
                                       .layer = index,
                                       .moment = play.moment_for(scene.options.moment),
                                       .count =
                                           WICK_LIKELY(state.remote == nullptr) ? state.pool.alive() : 0};
                ++layer;
                ++index;
            }
            if (WICK_UNLIKELY(!scene.view.sees(play.effect.instance.step.to.position, 0)))
                *doubt++ = {first, count};
        }
        const std::span<LayerJob> jobs{jobs_.data(), count};
        return doubt != first_doubt ? cull(scene, jobs, {first_doubt, doubt}) : jobs;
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
            if (WICK_UNLIKELY(layer.material.order < first_order_ || layer.material.order > last_order_))
                return false;
            if (WICK_LIKELY(names_.empty())) return layer.material.only_by_name == only_by_name_;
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

    WICK_INLINE LayerJob& job_at(std::size_t place) {
        if (WICK_UNLIKELY(jobs_.data() + place == jobs_.data() + jobs_.size())) grow();
        return jobs_[place];
    }

    WICK_COLD void grow() { jobs_.resize(2 * jobs_.size() + 1); }

    /// A play leads to its layers, and so is fetched before them.
    WICK_INLINE static void fetch_ahead(std::span<Play* const> plays) {
        constexpr std::size_t lead = 6;
        if (WICK_UNLIKELY(plays.size() <= 2 * lead)) return;
        prefetch_bytes<3 * line_bytes>(plays[2 * lead]);
        for (const LayerState& state : plays[lead]->effect.layers) prefetch_bytes<3 * line_bytes / 4>(&state);
    }

    /// Takes out the plays that have nothing in sight. Bounds cost nearly as much as writing, so they are
    /// found only where the emitter leaves a doubt.
    static std::span<LayerJob> cull(const Scene& scene, std::span<LayerJob> all,
                                    std::span<const Doubt> doubts) {
        scene.workers.for_each(doubts.size(), [&](std::size_t i) {
            const std::span<LayerJob> jobs = all.first(doubts[i].end).subspan(doubts[i].first);
            if (jobs.empty() ||
                scene.view.sees(bounds_of(*jobs[0].effect, jobs[0].moment, Filter{scene.options})))
                return;
            for (LayerJob& job : jobs) job.effect = nullptr;
        });
        return {all.begin(), std::remove_if(all.begin(), all.end(),
                                            [](const LayerJob& job) { return job.effect == nullptr; })};
    }

    std::vector<LayerJob> jobs_; ///< Only the first are in use.
    Scratch<Doubt> doubts_;
};

} // namespace wick::detail
