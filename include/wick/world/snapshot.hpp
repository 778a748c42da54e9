#pragma once

#include "slot.hpp"

namespace wick {

class World;

namespace detail {

/// All that a world remembers, apart from its instances.
struct WorldState {
    double clock = 0;
    float time_scale = 1;
    std::uint64_t plays = 0;
    WorldStats totals;                  ///< Without what the instances that are still playing have counted.
    std::vector<std::uint32_t> playing; ///< Slots, in play order.
    std::vector<std::uint32_t> free_slots;
    std::vector<WorldEvent> events;
};

/// Appends to a vector. Unlike `assign`, it leaves room to spare, so that a slowly growing state settles.
template <class T>
void append(std::vector<T>& to, const T* first, std::size_t count) {
    if (to.size() + count > to.capacity()) to.reserve(2 * (to.size() + count));
    to.insert(to.end(), first, first + count);
}

inline void copy_state(const WorldState& from, WorldState& to) {
    const auto make_room = [](auto& list, const auto& source) { list.reserve(source.capacity()); };
    make_room(to.playing, from.playing);
    make_room(to.free_slots, from.free_slots);
    make_room(to.events, from.events);
    to = from;
}

/// The used parts of many layers, one after another.
class SavedLayers {
    struct Header {
        Progress progress;
        Controls controls;
        std::size_t columns, end, alive, events;
        std::uint64_t overflowed;
    };

public:
    void clear() {
        headers_.clear();
        words_.clear();
        states_.clear();
        events_.clear();
    }

    void save(const Simulation& sim) {
        const Pool& pool = sim.pool;
        const Header header{sim.progress,         sim.controls, pool.shape().columns(),
                            pool.end(),           pool.alive,   sim.events.pending().size(),
                            sim.events.overflowed};
        append(headers_, &header, 1);
        for (std::size_t c = 0; c < header.columns && header.end > 0; ++c)
            append(words_, pool.column(c), header.end);
        append(states_, sim.states.data(), sim.states.size());
        append(events_, sim.events.pending().data(), header.events);
    }

    /// Reads the layers back, in the order in which they were saved.
    class Reader {
    public:
        explicit Reader(const SavedLayers& saved)
            : header_{saved.headers_.data()},
              words_{saved.words_.data()},
              states_{saved.states_.data()},
              events_{saved.events_.data()} {}

        void restore(Simulation& sim) {
            const Header& header = *header_++;
            sim.clear();
            sim.progress = header.progress;
            sim.controls = header.controls;
            if (PoolShape shape = sim.pool.shape(); shape.columns() < header.columns) {
                shape.has_looks = true;
                sim.pool.grow(shape);
            }
            sim.pool.assign(words_, header.end, header.columns, header.end);
            sim.pool.alive = header.alive;
            words_ += header.columns * header.end;
            for (StateBlock& block : sim.states) block = *states_++;
            for (std::size_t i = 0; i < header.events; ++i) sim.events.add(*events_++);
            sim.events.overflowed = header.overflowed;
        }

    private:
        const Header* header_;
        const float* words_;
        const StateBlock* states_;
        const Event* events_;
    };

private:
    std::vector<Header> headers_;
    std::vector<float> words_;
    std::vector<StateBlock> states_;
    std::vector<Event> events_;
};

} // namespace detail

/// A world at one moment, for `World::restore`. It is an ordinary value in memory, not a file format, and it
/// keeps the effects that were playing alive. Saving into the same one again reuses its memory.
class Snapshot {
private:
    friend class World;

    std::optional<WorldSettings> settings_; ///< Empty until something is saved.
    detail::WorldState state_;
    std::vector<detail::InstanceState> instances_;
    detail::SavedLayers layers_;
};

} // namespace wick
