#pragma once

#include "play.hpp"

#include <unordered_map>

namespace wick::detail {

using PlanPointer = std::shared_ptr<const EffectPlan>;

/// The plays that have been made for one effect.
struct EffectMemory {
    PlanPointer plan;
    bool interpolate = false;
    std::size_t made = 0;
    std::size_t promised = 0;                  ///< The most that the game has asked to reserve.
    std::size_t wanted = 0;                    ///< How many a snapshot has, while it is being restored.
    std::vector<std::unique_ptr<Play>> idle{}; ///< It has room for all that were made.
    std::vector<bool> tinted{};                ///< The layers that have columns for tints in every play.
};

/// Keeps the plays that have ended, with their pools, for the next play of the same effect. Making pools is
/// all that a play costs, so after the first few a game allocates nothing. Only `reserve` can fail, and it
/// changes nothing that a game can see, so a call that reserves first cannot be left half done.
class PlayCache {
public:
    EffectMemory& memory_for(const PlanPointer& plan, bool interpolate) {
        // A plan's address is even, which leaves its last bit for the setting that changes its pools.
        const std::uintptr_t key = reinterpret_cast<std::uintptr_t>(plan.get()) + (interpolate ? 1U : 0U);
        if (const auto found = effects_.find(key); found != effects_.end()) return found->second;
        // Looking only when the number has doubled keeps the cost of a play from growing with it.
        if (effects_.size() >= 2 * kept_) forget_unplayable();
        EffectMemory memory{.plan = plan, .interpolate = interpolate};
        memory.tinted.resize(plan->layers.size());
        return effects_.emplace(key, std::move(memory)).first->second;
    }

    /// Makes plays until `count` exist for the effect, idle or not.
    void reserve(EffectMemory& memory, std::size_t count) {
        if (memory.idle.capacity() < count) memory.idle.reserve(most(count, 2 * memory.made));
        for (; memory.made < count; ++memory.made, ++made_) {
            auto play = std::make_unique<Play>(*memory.plan, memory.interpolate, memory);
            for (std::size_t i = 0; i < memory.tinted.size(); ++i)
                if (memory.tinted[i]) play->effect.layers[i].pool.add_tints();
            memory.idle.push_back(std::move(play));
        }
    }

    void reserve_idle(EffectMemory& memory, std::size_t count) {
        reserve(memory, memory.made - memory.idle.size() + count);
    }

    /// One must be idle.
    static std::unique_ptr<Play> take(EffectMemory& memory) {
        WICK_ASSERT(!memory.idle.empty());
        std::unique_ptr<Play> play = std::move(memory.idle.back());
        memory.idle.pop_back();
        return play;
    }

    static void put_back(std::unique_ptr<Play> play) {
        std::vector<std::unique_ptr<Play>>& idle = play->home->idle;
        WICK_ASSERT(idle.size() < idle.capacity());
        idle.push_back(std::move(play));
    }

    /// Frees the plays that are idle.
    void shrink() {
        for (auto& [key, memory] : effects_) {
            made_ -= memory.idle.size();
            memory.made -= memory.idle.size();
            memory.promised = 0;
            memory.idle.clear();
        }
        std::erase_if(effects_, [](const auto& entry) { return entry.second.made == 0; });
        kept_ = effects_.size();
        if (effects_.empty()) Effects{}.swap(effects_);
    }

    template <std::invocable<Play&> Visit>
    void for_each_idle(const Visit& visit) const {
        for (const auto& [key, memory] : effects_)
            for (const std::unique_ptr<Play>& play : memory.idle) visit(*play);
    }

    /// How many plays exist, idle or not.
    [[nodiscard]] std::size_t made() const { return made_; }

    [[nodiscard]] std::size_t count_idle() const {
        std::size_t idle = 0;
        for (const auto& [key, memory] : effects_) idle += memory.idle.size();
        return idle;
    }

private:
    using Effects = std::unordered_map<std::uintptr_t, EffectMemory>;

    /// An effect that nothing else refers to can never be played again.
    void forget_unplayable() {
        std::erase_if(effects_, [this](const auto& entry) {
            const EffectMemory& memory = entry.second;
            const bool unplayable = memory.plan.use_count() == 1 && memory.idle.size() == memory.made;
            if (unplayable) made_ -= memory.made;
            return unplayable;
        });
        kept_ = effects_.size();
    }

    Effects effects_;
    std::size_t made_ = 0;
    std::size_t kept_ = 0; ///< How many effects were left the last time that some were forgotten.
};

} // namespace wick::detail
