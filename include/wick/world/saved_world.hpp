#pragma once

#include "api/snapshot.hpp"
#include "gpu_layers.hpp"
#include "play_cache.hpp"
#include "play_table.hpp"
#include "world_state.hpp"

namespace wick::detail {

/// The plays of a world, with only the used parts of their pools, in a few flat lists.
class SavedPlays {
public:
    /// Makes the room that `save` needs, and keeps what it holds.
    void reserve_for(std::span<Play* const> playing) {
        std::size_t layers = 0;
        std::size_t words = 0;
        std::size_t states = 0;
        std::size_t events = 0;
        std::size_t parameters = 0;
        for (const Play* play : playing) parameters += play->effect.parameters().size();
        for (const Play* play : playing)
            for (const LayerState& state : play->effect.layers) {
                ++layers;
                words += state.pool.shape().columns() * state.pool.end();
                states += state.states.size();
                events += state.events.records().size();
            }
        make_room(plays_, playing.size());
        make_room(layers_, layers);
        make_room(words_, words);
        make_room(states_, states);
        make_room(events_, events);
        make_room(parameters_, parameters);
    }

    /// The same, for a copy of `other`.
    void reserve_for(const SavedPlays& other) {
        make_room(plays_, other.plays_.size());
        make_room(layers_, other.layers_.size());
        make_room(words_, other.words_.size());
        make_room(states_, other.states_.size());
        make_room(events_, other.events_.size());
        make_room(parameters_, other.parameters_.size());
    }

    void save(std::span<Play* const> playing) {
        plays_.clear();
        layers_.clear();
        words_.clear();
        states_.clear();
        events_.clear();
        parameters_.clear();
        for (const Play* play : playing) {
            plays_.push_back({*play, play->home->plan, play->effect.instance, play->earlier_drops});
            for (const ParameterState& state : play->effect.parameters()) parameters_.push_back(state);
            for (const LayerState& state : play->effect.layers) save_layer(state);
        }
    }

    /// Makes the plays and the columns that `restore` needs. Those in `playing` will be idle by then.
    void prepare(PlayCache& cache, bool interpolate, std::span<Play* const> playing) const {
        for (const SavedPlay& saved : plays_) cache.memory_for(saved.plan, interpolate).wanted = 0;
        const SavedLayer* layer = layers_.data();
        for (const SavedPlay& saved : plays_) {
            EffectMemory& memory = cache.memory_for(saved.plan, interpolate);
            cache.reserve(memory, ++memory.wanted);
            for (std::size_t i = 0; i < memory.tinted.size(); ++i)
                if (layer++->has_tints && !memory.tinted[i]) add_tints(memory, i, playing);
        }
    }

    void restore(PlayCache& cache, bool interpolate, PlayTable& table, GpuLayers& gpu) const {
        const ParameterState* parameter = parameters_.data();
        Cursor cursor{layers_.data(), words_.data(), states_.data(), events_.data()};
        for (const SavedPlay& saved : plays_) {
            std::unique_ptr<Play> play = PlayCache::take(cache.memory_for(saved.plan, interpolate));
            static_cast<PlayState&>(*play) = saved.state;
            play->effect.instance = saved.instance;
            play->earlier_drops = saved.earlier_drops;
            for (std::size_t i = 0; i < play->effect.parameters().size(); ++i)
                play->effect.put_parameter(i, *parameter++);
            for (std::size_t i = 0; i < play->effect.layers.size(); ++i) {
                gpu.note_restored(play->effect, i, cursor.layer->away);
                restore_layer(cursor, play->effect.layers[i]);
            }
            table.add_as_named(std::move(play));
        }
    }

private:
    struct SavedPlay {
        PlayState state;
        PlanPointer plan;
        InstanceState instance;
        LayerDrops earlier_drops;
    };

    struct SavedLayer {
        Progress progress;
        Seed seed;
        Occupancy occupancy;
        std::size_t columns;
        bool has_tints;
        std::size_t events;
        std::uint64_t overflowed;
        LayerControls controls;
        std::uint32_t away;
    };

    /// Where the next layer starts in each list.
    struct Cursor {
        const SavedLayer* layer;
        const float* words;
        const StateBlock* states;
        const EventRecord* events;
    };

    void save_layer(const LayerState& state) {
        const Pool& pool = state.pool;
        const std::span<const EventRecord> events = state.events.records();
        layers_.push_back({state.progress, state.seed, pool.contents().occupancy, pool.shape().columns(),
                           pool.shape().has_tints, events.size(), state.events.overflowed, state.controls,
                           state.away});
        for (std::size_t c = 0; c < pool.shape().columns() && pool.end() > 0; ++c)
            words_.insert(words_.end(), pool.column(c), pool.column(c) + pool.end());
        states_.insert(states_.end(), state.states.begin(), state.states.end());
        events_.insert(events_.end(), events.begin(), events.end());
    }

    static void restore_layer(Cursor& cursor, LayerState& state) {
        const SavedLayer& saved = *cursor.layer++;
        state.clear();
        state.progress = saved.progress;
        state.seed = saved.seed;
        state.set_controls(saved.controls);
        state.pool.assign({cursor.words, saved.occupancy.end, saved.columns, saved.occupancy});
        cursor.words += saved.columns * saved.occupancy.end;
        for (StateBlock& block : state.states) block = *cursor.states++;
        for (std::size_t i = 0; i < saved.events; ++i) state.events.add(*cursor.events++);
        state.events.overflowed = saved.overflowed;
    }

    /// Any play of the effect may be the one that gets the saved particles.
    static void add_tints(EffectMemory& memory, std::size_t layer, std::span<Play* const> playing) {
        for (const std::unique_ptr<Play>& play : memory.idle) play->effect.layers[layer].pool.add_tints();
        for (Play* play : playing)
            if (play->home == &memory) play->effect.layers[layer].pool.add_tints();
        memory.tinted[layer] = true;
    }

    std::vector<SavedPlay> plays_;
    std::vector<SavedLayer> layers_;
    std::vector<float> words_;
    std::vector<StateBlock> states_;
    std::vector<EventRecord> events_;
    std::vector<ParameterState> parameters_;
};

/// What a `Snapshot` holds.
struct SavedWorld final : SnapshotCalls {
    WorldState state;
    bool is_filled = false; ///< A save has succeeded.
    HandleHistory handles;
    std::vector<WorldEvent> events;
    SavedPlays plays;

    [[nodiscard]] std::unique_ptr<SnapshotCalls> copy() const override {
        return std::make_unique<SavedWorld>(*this);
    }

    void assign(const SnapshotCalls& original) override {
        const auto& other = static_cast<const SavedWorld&>(original);
        handles.reserve(other.handles.generations.size());
        make_room(events, other.events.size());
        make_room(state.surroundings.influences, other.state.surroundings.influences.size());
        plays.reserve_for(other.plays);
        *this = other;
    }
};

} // namespace wick::detail
