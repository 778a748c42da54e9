#pragma once

#include "../core/emit_context.hpp"
#include "layer_state.hpp"

#include <span>

namespace wick::detail {

/// The most births in one call of the spawn kernel, and the room for them, which ends with a whole batch.
inline constexpr std::size_t block_births = 64;
inline constexpr std::size_t block_room = block_births + widest_batch;

/// Where one child of a sub-emitter or a trail starts, and what it captures.
struct Placement {
    Vec3 position{}; ///< In the space of the child's layer, as is the velocity that is added.
    Vec3 velocity{};
    Rotation turn{}; ///< In the emitter's frame.
    float scale = 1;
    glm::vec4 tint{1, 1, 1, 1};
    std::uint32_t strand = 0;
    std::uint32_t value = 0;
};

/// A `Placement` for each birth of a block, as columns.
class Placements {
public:
    enum Column : std::uint8_t {
        position = 0,
        velocity = 3,
        turn = 6,
        scale = 10,
        tint = 11,
        strand = 15,
        value = 16
    };

    void set(std::size_t i, const Placement& p) {
        const std::array<float, strand> values{p.position.x, p.position.y, p.position.z, p.velocity.x,
                                               p.velocity.y, p.velocity.z, p.turn.x,     p.turn.y,
                                               p.turn.z,     p.turn.w,     p.scale,      p.tint.x,
                                               p.tint.y,     p.tint.z,     p.tint.w};
        for (std::size_t c = 0; c < values.size(); ++c) columns_[c][i] = values[c];
        write(&columns_[strand][i], p.strand);
        write(&columns_[value][i], p.value);
    }

    /// Gives the lanes past the last birth a value.
    void pad(std::size_t count) {
        for (auto& column : columns_) std::fill_n(&column[count], widest_batch, 0.0f);
    }

    [[nodiscard]] WICK_INLINE const float* at(std::size_t column, std::size_t i) const {
        return &columns_[column][i];
    }

private:
    std::array<std::array<float, block_room>, value + 1> columns_; // Not cleared.
};

/// Which share of some births is kept.
struct Thinning {
    float quality = 1; ///< It spares a layer's only sprite.
    float rate = 1;    ///< It spares none.
};

/// Lets the game set up each particle of a burst.
struct SetUp {
    const NewbornEditor& edit;
    std::uint32_t first_id;
};

/// Where a group of newborns start, in the space of the particles, and what they capture.
struct Origin {
    const Step* motion = nullptr; ///< How it moves and is turned. Null if it does neither.
    Vec3 position{};              ///< At the end of the step.
    Vec3 scale{1, 1, 1};
    Vec3 added_velocity{};
    glm::vec4 tint{1, 1, 1, 1};
    Rotation burst_turn{}; ///< These two are already part of `motion` and `scale`.
    float burst_scale = 1;
    std::uint32_t strand = 0;
    std::uint32_t value = 0;
    Thinning thinning{};
    const SetUp* set_up = nullptr;

    /// If not null, each birth has its own, and only the emitter's turn, scale and velocity are used.
    const Placements* placements = nullptr;

    [[nodiscard]] bool is_thinned() const { return !same_bits(thinning, {}); }
    [[nodiscard]] bool is_sifted() const { return is_thinned() || set_up != nullptr; }
};

struct SpawnRequest {
    std::span<const float> times; ///< Of the births. A whole batch must be readable from each.
    const Origin& origin;
    std::size_t first_slot;
    std::uint32_t first_id;
};

/// Which particles to take through a step: those from `first_slot` up to the pool's end.
struct AdvanceRequest {
    std::size_t first_slot = 0;
    bool newborn = false;       ///< They run from their births, and not from the start of the step.
    const Pool* next = nullptr; ///< The pool that will be stepped after this one, to be fetched meanwhile.
};

/// The kernels of one policy. Behind it, the logic of a step is compiled once for all policies and
/// instruction sets, and sees no lanes and no hooks. Each call covers many particles, so that being virtual
/// costs nothing. No kernel changes the pool's occupancy but `compact`.
class Stepper {
public:
    virtual void ask_for_births(const LayerRef& layer, Schedule& schedule) const = 0;

    /// Runs `spawn` for one particle at each birth time, and stores them. Returns how many would still be
    /// alive at the end of the step.
    virtual std::size_t spawn(const LayerRef& layer, const SpawnRequest& request) const = 0;

    /// Makes drafts from the layer's next id on. Only for a policy that spawns by id.
    virtual void draft(const LayerRef& layer) const = 0;

    /// Takes particles through the step, and reports the dead. Returns how many of them are alive.
    virtual std::size_t advance(const LayerRef& layer, const AdvanceRequest& request) const = 0;

    /// Closes the gaps left by the dead.
    virtual void compact(const LayerRef& layer) const = 0;

    /// The colour of the particle that is in `slot`, were its state `particle`, without the instance's tint.
    [[nodiscard]] virtual glm::vec4 color(const LayerView& layer, std::size_t slot,
                                          const Particle<>& particle) const = 0;

    virtual ~Stepper() = default;
};

/// Another stepper's kernels, for a class that changes only how particles advance.
class StepperWrapper : public Stepper {
public:
    explicit StepperWrapper(const Stepper& wrapped) : wrapped_{wrapped} {}

    void ask_for_births(const LayerRef& layer, Schedule& schedule) const final {
        wrapped_.ask_for_births(layer, schedule);
    }
    std::size_t spawn(const LayerRef& layer, const SpawnRequest& request) const final {
        return wrapped_.spawn(layer, request);
    }
    void draft(const LayerRef& layer) const final { wrapped_.draft(layer); }
    void compact(const LayerRef& layer) const final { wrapped_.compact(layer); }
    [[nodiscard]] glm::vec4 color(const LayerView& layer, std::size_t slot,
                                  const Particle<>& particle) const final {
        return wrapped_.color(layer, slot, particle);
    }

private:
    const Stepper& wrapped_;
};

} // namespace wick::detail
