#pragma once

#include "play.hpp"

namespace wick::detail {

/// Makes sure of room for `count` items, with some to spare, so that a slowly growing list settles.
template <class T>
void make_room(std::vector<T>& list, std::size_t count) {
    if (list.capacity() < count) list.reserve(2 * count);
}

/// Which handles have been given out. The same calls on equal copies give the same handles.
struct HandleHistory {
    std::vector<std::uint32_t> generations; ///< The last for each index.
    std::vector<std::uint32_t> free;        ///< The indices that name no play. The last is used next.
    std::uint32_t forgotten = 0; ///< The highest generation of any index that has been freed for good.

    void reserve(std::size_t indices) {
        make_room(generations, indices);
        make_room(free, indices);
    }
};

/// The plays of a world: by handle, and in the order in which they began. Only `reserve` and `shrink`
/// allocate.
class PlayTable {
public:
    /// In order of play. A hook may add a play while this is being walked: the span stays valid, without it.
    [[nodiscard]] std::span<Play* const> playing() const { return playing_; }
    [[nodiscard]] const HandleHistory& history() const { return history_; }

    [[nodiscard]] Play* find(Handle handle) const {
        if (handle.index >= plays_.size() || history_.generations[handle.index] != handle.generation)
            return nullptr;
        return plays_[handle.index].get();
    }

    void reserve(std::size_t count) {
        history_.reserve(count);
        make_room(plays_, count);
        if (playing_.capacity() >= count) return;
        std::vector<Play*> larger;
        make_room(larger, count);
        larger.assign(playing_.begin(), playing_.end());
        outgrown_.push_back(std::move(playing_));
        playing_ = std::move(larger);
    }

    /// Gives the play a new handle.
    Handle add(std::unique_ptr<Play> play) {
        if (history_.free.empty()) {
            history_.free.push_back(static_cast<std::uint32_t>(plays_.size()));
            history_.generations.push_back(history_.forgotten);
            plays_.emplace_back();
        }
        const std::uint32_t index = history_.free.back();
        history_.free.pop_back();
        std::uint32_t& generation = history_.generations[index];
        generation = most(generation + 1, 1U);
        play->handle = {index, generation};
        return add_as_named(std::move(play));
    }

    /// Adds a play under the handle that it has, which the history must already hold.
    Handle add_as_named(std::unique_ptr<Play> play) {
        const Handle handle = play->handle;
        WICK_ASSERT(playing_.size() < playing_.capacity() && !plays_[handle.index]);
        playing_.push_back(play.get());
        plays_[handle.index] = std::move(play);
        return handle;
    }

    /// Hands each play for which `ends` is true over to `take`.
    template <std::predicate<const Play&> Ends, std::invocable<std::unique_ptr<Play>> Take>
    void remove_if(const Ends& ends, const Take& take) {
        auto kept = playing_.begin();
        for (Play* play : playing_) {
            if (!ends(*play)) {
                *kept++ = play;
                continue;
            }
            history_.free.push_back(play->handle.index);
            take(std::move(plays_[play->handle.index]));
        }
        playing_.erase(kept, playing_.end());
    }

    /// Goes back to an earlier history. Nothing may be playing.
    void restore(const HandleHistory& history) {
        WICK_ASSERT(playing_.empty() && plays_.capacity() >= history.generations.size());
        history_ = history;
        plays_.resize(history.generations.size());
    }

    /// Keeps only what the plays need. Stale handles stay stale.
    void shrink() {
        std::size_t used = plays_.size();
        while (used > 0 && !plays_[used - 1]) --used;
        PlayTable shrunk;
        shrunk.reserve(used);
        shrunk.history_.forgotten = history_.forgotten;
        for (std::size_t i = 0; i < plays_.size(); ++i) {
            if (i < used)
                shrunk.history_.generations.push_back(history_.generations[i]);
            else
                shrunk.history_.forgotten = most(shrunk.history_.forgotten, history_.generations[i]);
        }
        for (const std::uint32_t index : history_.free)
            if (index < used) shrunk.history_.free.push_back(index);
        shrunk.plays_.resize(used);
        for (const Play* play : playing_) shrunk.add_as_named(std::move(plays_[play->handle.index]));
        *this = std::move(shrunk);
    }

private:
    HandleHistory history_;
    std::vector<std::unique_ptr<Play>> plays_; ///< By a handle's index.
    std::vector<Play*> playing_;
    std::vector<std::vector<Play*>>
        outgrown_; ///< Earlier memory of `playing_`, which someone may be walking.
};

} // namespace wick::detail
