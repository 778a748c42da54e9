#pragma once

#include "api/gpu_calls.hpp"
#include "play_cache.hpp"

namespace wick::detail {

/// Puts the layers of a world's plays on its GPU, and takes them off again. All of it runs on the thread that
/// calls the world, since a `Gpu` has one list of commands.
class GpuLayers {
public:
    explicit GpuLayers(WorldStats::OnGpu& totals) : totals_{totals} {}

    explicit operator bool() const { return gpu_ != nullptr; }

    void set(std::shared_ptr<GpuCalls> gpu, std::span<Play* const> playing, const PlayCache& cache) {
        if (gpu == gpu_) return;
        gpu_ = std::move(gpu);
        const auto move_over = [this](Play& play) {
            for (std::size_t i = 0; i < play.effect.remotes.size(); ++i) detach(play.effect, i);
            play.effect.remotes.clear();
            play.effect.knows_gpu = false;
        };
        for (Play* play : playing) move_over(*play);
        cache.for_each_idle([&](Play& play) {
            for (LayerState& state : play.effect.layers) state.clear();
            move_over(play);
        });
        for (Play* play : playing) attach(play->effect, true);
    }

    /// Does so for an effect that has not yet met this GPU, and again for each layer that has broken.
    void attach(RunningEffect& effect, bool loading = false) {
        if (!gpu_) return;
        for (std::size_t i = 0; i < effect.layers.size(); ++i) {
            const Remote* old = effect.layers[i].remote;
            if (old != nullptr ? !old->is_broken() : effect.knows_gpu) continue;
            std::unique_ptr<Remote> fresh = gpu_->attach(effect, i, loading);
            if (fresh) effect.remotes.resize(effect.layers.size());
            if (old != nullptr) detach(effect, i);
            effect.layers[i].remote = fresh.get();
            if (fresh) effect.remotes[i] = std::move(fresh);
        }
        effect.knows_gpu = true;
    }

    /// The same for the plays of an effect that are idle, so that nothing is left to fail when they start.
    void attach_idle(const EffectMemory& memory, std::size_t count, const WorldState& world, bool loading) {
        if (!gpu_) return;
        for (const std::unique_ptr<Play>& play :
             std::span{memory.idle}.last(least(count, memory.idle.size()))) {
            for (LayerState& state : play->effect.layers) state.clear();
            play->effect.instance = {};
            play->join(world);
            attach(play->effect, loading);
        }
    }

    /// Updates the plays that `update_plays` leaves out.
    void update(std::span<Play* const> playing, float dt) {
        for (Play* play : playing) {
            if (play->effect.remotes.empty()) continue;
            attach(play->effect);
            play->update(dt, nullptr);
        }
    }

    /// Sends the newborn to the GPU.
    void hand_over(std::span<Play* const> playing) {
        for (Play* play : playing) {
            RunningEffect& effect = play->effect;
            if (effect.remotes.empty()) continue;
            attach(effect);
            for (std::size_t i = 0; i < effect.layers.size(); ++i)
                if (effect.remotes[i]) totals_.overwritten += effect.remotes[i]->hand_over(effect.layer(i));
        }
    }

    /// A snapshot holds only the particles that were in a pool.
    void note_restored(const RunningEffect& effect, std::size_t layer, std::size_t away) {
        if (away == 0) return;
        totals_.lost += away;
        if (gpu_)
            gpu_->warn(*effect.plan, layer, "loses its particles in a rollback, since they are on the GPU");
    }

private:
    void detach(RunningEffect& effect, std::size_t i) {
        LayerState& state = effect.layers[i];
        totals_.lost += std::exchange(state.away, 0);
        state.remote = nullptr;
        effect.remotes[i] = nullptr;
    }

    WorldStats::OnGpu& totals_;
    std::shared_ptr<GpuCalls> gpu_;
};

} // namespace wick::detail
