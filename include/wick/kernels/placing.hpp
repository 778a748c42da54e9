#pragma once

// Puts drafts into a pool, at their origin. It runs no hook, and so is compiled once for all policies.

#include "../core/course.hpp"
#include "../simulation/reporter.hpp"
#include "columns.hpp"

#include "../hide_macros.hpp"

namespace wick::detail::inline WICK_ISA {

/// What the births of a request start from: an origin that stands still or one that moves, or their own
/// placements.
enum class Start : std::uint8_t { still, moving, placed };

/// One batch of births, whose drafts have been made. Either all share their origin, or each has a
/// placement.
class BirthBatch {
public:
    /// The one that starts with birth `first` of a request.
    WICK_INLINE BirthBatch(LayerState& state, const SpawnRequest& request, std::size_t first)
        : state_{state},
          origin_{request.origin},
          first_{first},
          count_{least(request.times.size() - first, lane_count)},
          slot_{request.first_slot + first},
          id_{request.first_id + static_cast<std::uint32_t>(first)},
          times_{load_times(request.times.data() + first, count_)} {}

    /// As many of a layer's next births as are drafted and fit at the end of its pool, for `lay`.
    WICK_INLINE BirthBatch(const LayerRef& layer, const Origin& origin)
        : state_{layer.state},
          origin_{origin},
          first_{0},
          count_{least(least(state_.drafts.left_from(state_.progress.next_id), lane_count),
                       state_.pool.shape().slot_count() - state_.pool.end())},
          slot_{state_.pool.end()},
          id_{state_.progress.next_id},
          times_{layer.now()} {}

    /// Takes them from the emitter's frame to where the emitter, or their parent, was at their birth, and
    /// stores them. `now` and `dt` are the step's. Returns how many outlast it.
    template <Start From>
    WICK_INLINE std::size_t place(float now, float dt) const {
        constexpr bool is_own = From == Start::placed;
        const Floats age = now - times_;
        Vec3s position =
            (is_own ? placed(Drafts::position) : draft3(Drafts::position)) * Vec3s{origin_.scale};
        Vec3s velocity =
            (is_own ? placed(Drafts::velocity) : draft3(Drafts::velocity)) * Vec3s{origin_.scale};
        if (From == Start::still || origin_.motion == nullptr)
            position += is_own ? own3(Placements::position) : origin_.position;
        else
            follow_emitter(position, velocity, share_of_step(age, dt));
        velocity += is_own ? own3(Placements::velocity) : origin_.added_velocity;

        const Floats lifespan =
            select(~first_lanes(count_) | is_broken(position, velocity), vacant, draft(Drafts::lifespan));
        float* column = state_.pool.column(position_column) + slot_;
        const auto store = [&column, stride = state_.pool.stride()](auto... values)
                               WICK_LAMBDA { ((values.store(column), column += stride), ...); };
        store(position.x, position.y, position.z, velocity.x, velocity.y, velocity.z, times_, lifespan,
              lane_index() + id_);
        return count_lanes(lane_bits(age + death_allowance(dt) < lifespan));
    }

    /// Places them ahead of their births. See `LaidBirths`.
    WICK_INLINE void lay() const {
        LaidBirths& laid = state_.laid;
        place<Start::still>(0, 0);
        Floats::load(state_.pool.column(lifespan_column) + slot_).store(laid.lifespans.data());
        laid.first_id = id_;
        laid.end_id = id_ + static_cast<std::uint32_t>(count_);
        state_.pool.note_laid(count_);
    }

    /// Fills the columns that only some pools have.
    WICK_INLINE void store_extras(const LayerView& layer) const {
        const Pass pass{layer};
        const PoolShape& shape = state_.pool.shape();
        if (shape.has_previous)
            store3(pass, shape.previous_column(), slot_, load3(pass, position_column, slot_));
        if (shape.has_heading)
            store3(pass, shape.heading_column(), slot_, load3(pass, velocity_column, slot_));
        if (shape.has_strands)
            (is_placed() ? bits_of(own(Placements::strand)) : Uints{origin_.strand})
                .store(pass.at(shape.strand_column(), slot_));
        if (shape.has_offsets) store3(pass, shape.offset_column(), slot_, placed(Drafts::position));
        if (shape.has_bursts) {
            const Rotation& q = origin_.burst_turn;
            std::size_t k = 0;
            for (const float shared : {q.x, q.y, q.z, q.w, origin_.burst_scale}) {
                own_or(Placements::turn + k, shared).store(pass.at(shape.burst_column() + k, slot_));
                ++k;
            }
        }
        if (shape.has_frames)
            store_frames(pass, shape.frame_column(), share_of_step(layer.now() - times_, layer.step.dt));
        if (shape.has_tints) {
            for (std::size_t k = 0; k < 4; ++k)
                own_or(Placements::tint + k, origin_.tint[static_cast<int>(k)])
                    .store(pass.at(shape.tint_column() + k, slot_));
            abs(own_or(Placements::scale, origin_.burst_scale))
                .store(pass.at(shape.tint_column() + 4, slot_));
            (is_placed() ? bits_of(own(Placements::value)) : Uints{origin_.value})
                .store(pass.at(shape.value_column(), slot_));
        }
    }

    /// Fills the `Data` that tell modules how each set out.
    WICK_INLINE void store_start(const LayerView& layer) const {
        const Pass pass{layer};
        const Traits& traits = state_.traits;
        const Rotations turn = turn_at(share_of_step(layer.now() - times_, layer.step.dt));
        const auto store = [&](std::size_t word, const Vec3s& vector) {
            store3(pass, data_column + word, slot_, turn(vector * Vec3s{origin_.scale}));
        };
        if (traits.launch_word != Traits::absent) store(traits.launch_word, placed(Drafts::velocity));
        if (traits.frame_word == Traits::absent) return;
        store(traits.frame_word + offsetof(BirthFrame, x) / sizeof(float), placed(Vec3{1, 0, 0}));
        store(traits.frame_word + offsetof(BirthFrame, y) / sizeof(float), placed(Vec3{0, 1, 0}));
        store(traits.frame_word + offsetof(BirthFrame, z) / sizeof(float), placed(Vec3{0, 0, 1}));
    }

    WICK_COLD void report(const Reporter& reporter) const {
        Work work;
        load_work(work, Pass{reporter.layer}, slot_, 0.0f);
        work.particle.age = 0.0f;
        raise(reporter, work.particle.lifespan > 0.0f, EventType::birth, slot_, work.particle, 0U, Vec3{});
    }

private:
    /// They have only just been stored, one at a time. A wide load would have to wait until they reach the
    /// cache.
    [[nodiscard]] WICK_INLINE static Floats load_times(const float* times, std::size_t count) {
        if (count > 2 || lane_count == 1) return Floats::load(times);
        return select(first_lanes(1), times[0], times[1]);
    }

    /// How far through the step each is born.
    WICK_INLINE static Floats share_of_step(Floats age, float dt) {
        return maximum(1.0f - age * (1 / most(dt, tiny)), 0.0f);
    }

    [[nodiscard]] WICK_INLINE Rotations turn_at(Floats share) const {
        if (origin_.motion == nullptr) return Rotations{Rotation{}};
        const Step& motion = *origin_.motion;
        Rotations from{motion.from.rotation};
        if (same_bits(motion.from.rotation, motion.to.rotation)) return from;
        return between(from, Rotations{motion.to.rotation}, share);
    }

    /// The turn and mirroring that take each from the emitter's frame to its own space.
    WICK_INLINE void store_frames(const Pass& pass, std::size_t column, Floats share) const {
        Vec3s mirror = signs_of(origin_.scale);
        Rotations turn = turn_at(share);
        if (is_placed()) {
            turn = turn * mirrored(Rotations{own3(Placements::turn), own(Placements::turn + 3)}, mirror);
            mirror = mirror * select(own(Placements::scale) < 0.0f, -1.0f, 1.0f);
        }
        store3(pass, column, slot_, turn.axis);
        turn.w.store(pass.at(column + 3, slot_));
        store3(pass, column + 4, slot_, mirror);
    }

    /// For an emitter that is turned, or moves.
    WICK_INLINE void follow_emitter(Vec3s& position, Vec3s& velocity, Floats share) const {
        const Step& motion = *origin_.motion;
        if (!same_bits(motion.from.rotation, Rotation{}) || !same_bits(motion.to.rotation, Rotation{})) {
            Rotations turn = turn_at(share);
            position = turn(position);
            velocity = turn(velocity);
        }
        velocity += (motion.velocity + wick::cross(motion.spin, position)) * draft(Drafts::inherit);
        const Vec3 to = origin_.position;
        position +=
            is_placed() ? own3(Placements::position) : to - (to - motion.from.position) * (1.0f - share);
    }

    [[nodiscard]] WICK_INLINE Floats draft(std::size_t row) const {
        return Floats::load(state_.drafts.at(row, id_));
    }

    [[nodiscard]] WICK_INLINE Vec3s draft3(std::size_t row) const {
        return {draft(row), draft(row + 1), draft(row + 2)};
    }

    /// A vector of the drafts, with the turn and scale of each one's placement.
    [[nodiscard]] WICK_INLINE Vec3s placed(std::size_t row) const { return placed(draft3(row)); }
    [[nodiscard]] WICK_INLINE Vec3s placed(Vec3s vector) const {
        if (!is_placed()) return vector;
        return Rotations{own3(Placements::turn), own(Placements::turn + 3)}(vector * own(Placements::scale));
    }

    [[nodiscard]] WICK_INLINE bool is_placed() const { return origin_.placements != nullptr; }
    [[nodiscard]] WICK_INLINE Floats own(std::size_t column) const {
        return Floats::load(origin_.placements->at(column, first_));
    }
    [[nodiscard]] WICK_INLINE Vec3s own3(std::size_t column) const {
        return {own(column), own(column + 1), own(column + 2)};
    }
    [[nodiscard]] WICK_INLINE Floats own_or(std::size_t column, float shared) const {
        return is_placed() ? own(column) : shared;
    }

    LayerState& state_;
    const Origin& origin_;
    std::size_t first_, count_, slot_;
    std::uint32_t id_;
    Floats times_;
};

/// Out of line, so that nothing is worked out ahead for a loop that mostly runs once.
template <Start From>
WICK_COLD WICK_KERNEL std::size_t place_from(const LayerRef& layer, const SpawnRequest& request,
                                             std::size_t first) {
    return BirthBatch{layer.state, request, first}.place<From>(layer.now(), layer.step.dt);
}

WICK_INLINE std::size_t place_births(const LayerRef& layer, const SpawnRequest& request, std::size_t first) {
    if (request.origin.placements != nullptr) return place_from<Start::placed>(layer, request, first);
    return request.origin.motion == nullptr ? place_from<Start::still>(layer, request, first)
                                            : place_from<Start::moving>(layer, request, first);
}

WICK_COLD WICK_KERNEL inline void store_extras(const LayerRef& layer, const SpawnRequest& request,
                                               std::size_t first) {
    const BirthBatch batch{layer.state, request, first};
    if (layer.pool().has_extras()) batch.store_extras(layer);
    if (layer.state.traits.sets_out()) batch.store_start(layer);
}

} // namespace wick::detail::inline WICK_ISA

#include "../restore_macros.hpp"
