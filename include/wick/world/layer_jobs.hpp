#pragma once

// Writes the layers that a world has listed, one after another.

#include "../output/writers.hpp"
#include "api/output_buffer.hpp"
#include "ribbons.hpp"

namespace wick::detail {

/// One layer to write, and the part of a buffer that it has, in records.
struct LayerJob {
    const RunningEffect* effect;
    const LayerState* state;
    const Painter* painter;
    const Material* material;
    std::uint32_t layer;
    float moment;
    std::size_t first = 0;
    std::size_t count = 0;       ///< The most that it writes, and afterwards how many it has.
    std::size_t ribbon_slot = 0; ///< Where its part of the `RibbonMemory` starts.

    [[nodiscard]] bool is_ribbon() const { return material->facing == Facing::ribbon; }
    [[nodiscard]] bool is_on_gpu() const { return state->remote != nullptr; }
};

/// What some jobs are to fill.
struct JobTarget {
    std::byte* records; ///< Null for a buffer of the game's own vertices.
    float* depths;      ///< If not null, it receives the depth of each record.
    const OutputBuffer& buffer;
    const View& view;
    RibbonMemory ribbons;
};

/// A job whose turn has come.
struct JobTurn {
    const LayerJob& job;
    std::size_t room; ///< From the job's first record. What the job does not need of it, it may scribble on.
    const LayerState* next; ///< As in `DrawRequest`.
    const RibbonMemory& ribbon;
    CommonForces& forces;
};

template <Sink AnySink>
WICK_COLD std::size_t write_ribbon(JobTurn turn, SinkTarget target) {
    AnySink sink{target};
    StripJoiner joiner{target.view, sink};
    join_strips(*turn.job.effect, turn.job.layer, {.moment = turn.job.moment, .next = turn.next}, turn.ribbon,
                joiner);
    return sink.written();
}

/// Returns how many records.
template <Sink AnySink>
WICK_INLINE std::size_t write_job(const JobTurn& turn, const SinkTarget& target) {
    const LayerJob& job = turn.job;
    if (WICK_UNLIKELY(job.is_ribbon())) return write_ribbon<AnySink>(turn, target);
    const InstanceState& instance = job.effect->instance;
    AnySink sink{target};
    draw(*job.painter, {instance, instance.step, *job.state},
         {.moment = job.moment, .next = turn.next, .newest_first = job.material->newest_behind}, sink,
         turn.forces);
    return sink.written();
}

/// Runs the jobs of one task, whose parts of the buffer follow each other. Each starts where the one before
/// it has ended, so only between tasks are there gaps to close. Ribbons all use the memory of the task's
/// first, which stays in the cache and is followed by that of the others.
template <std::invocable<const JobTurn&> Write>
WICK_INLINE void take_turns(std::span<LayerJob> jobs, const RibbonMemory& ribbons, const Write& write) {
    if (jobs.empty()) return;
    const LayerJob* const last = &jobs.back();
    const std::size_t last_place = last->first + last->count;
    const RibbonMemory ribbon = ribbons.after(jobs.front().ribbon_slot);
    std::size_t place = jobs.front().first;
    CommonForces forces;
    for (LayerJob* job = jobs.data(); job <= last; ++job) {
        prefetch_past(job, 6 * sizeof(LayerJob));
        // A pool's address is in its layer, which must therefore be fetched a turn before it.
        if (WICK_LIKELY(last - job >= 2)) prefetch_for_drawing(job[2].effect->instance, *job[2].state);
        job->first = place;
        if (WICK_UNLIKELY(job->is_on_gpu())) continue;
        const std::size_t room = job->count < job->state->pool.alive() ? job->count : last_place - place;
        job->count = write({*job, room, job != last ? job[1].state : nullptr, ribbon, forces});
        place += job->count;
    }
}

/// As records of so many `Bytes`.
template <Sink AnySink, std::size_t Bytes>
void write_jobs(std::span<LayerJob> jobs, const JobTarget& target) {
    take_turns(jobs, target.ribbons, [&](const JobTurn& turn) WICK_LAMBDA {
        const std::size_t first = turn.job.first;
        return write_job<AnySink>(turn,
                                  {target.records + Bytes * first, turn.room, *turn.job.material, target.view,
                                   target.depths != nullptr ? target.depths + first : nullptr});
    });
}

/// Makes the game's vertices from `next` up to `end`.
struct OwnVertices final : QuadDrain {
    const OutputBuffer& out;
    std::size_t next, end;

    OwnVertices(const OutputBuffer& buffer, std::size_t first, std::size_t last)
        : out{buffer}, next{first}, end{last} {}

    void take(const void* vertices, std::size_t quads) override {
        const std::size_t count = least(quads, end - next);
        out.make(std::exchange(next, next + count), vertices, count);
    }
};

/// As the game's own vertices, whose quads of so many `Bytes` pass through the stack.
template <Sink AnySink, std::size_t Bytes>
void write_own_jobs(std::span<LayerJob> jobs, const JobTarget& target) {
    alignas(line_bytes) std::array<std::byte, drained_quads * Bytes> quads;
    take_turns(jobs, target.ribbons, [&](const JobTurn& turn) WICK_LAMBDA {
        OwnVertices maker{target.buffer, turn.job.first, turn.job.first + turn.room};
        maker.take(quads.data(), write_job<AnySink>(turn, {quads.data(), drained_quads, *turn.job.material,
                                                           target.view, nullptr, &maker}));
        return maker.next - turn.job.first;
    });
}

} // namespace wick::detail
