#pragma once

// The first half of the way out: from the pool, through motion and looks, to batches in world space.
// output/sinks.hpp is the second.

#include "../output/sinks.hpp"
#include "closed_form.hpp"

namespace wick::detail {

/// Which of a layer's particles to draw, and when.
struct DrawRequest {
    float moment = 1;                ///< The share of the last step to show.
    std::size_t first_slot = 0;      ///< A multiple of `widest_batch`.
    std::size_t end_slot = SIZE_MAX; ///< The same, or anything past the pool's end.
    const Pool* next = nullptr;      ///< The pool that will be drawn after this one, to be fetched meanwhile.
};

/// How many seconds before the end of a step a moment is.
inline float lag_at(const Step& step, float moment) {
    return is_finite(moment) && moment < 1 ? mul(1 - most(moment, 0.0f), step.dt) : 0;
}

/// Where an instance is shown at a moment of a step.
inline Transform place_shown(const Step& step, float moment) {
    return lag_at(step, moment) > 0 ? between(step.from, step.to, most(moment, 0.0f)) : step.to;
}

inline namespace WICK_ISA {

WICK_INLINE BatchSprite plain_sprite(const Batch<>& p) {
    return {copy_of(p.position), copy_of(p.velocity), {1.0f, 1.0f}, {1.0f, 1.0f, 1.0f, 1.0f}, 0.0f, 0U};
}

/// The tints and scales of an instance and of each particle's burst. Multiplying by 1 is exact, so a layer
/// that skips them gets the bits of one that does not.
class Tints {
public:
    WICK_INLINE explicit Tints(const LayerView& layer)
        : tint_{layer.instance.tint},
          size_{layer.instance.size_scale()},
          column_{layer.pool().shape().has_tints ? layer.pool().shape().tint_column() : 0},
          any_{column_ != 0 || size_ != 1 || !same_bits(tint_, {1, 1, 1, 1})} {}

    [[nodiscard]] WICK_INLINE bool any() const { return any_; }

    WICK_INLINE void apply(BatchSprite& sprite, const Pass& pass, std::size_t slot) const {
        sprite.color *= tint_;
        sprite.size *= size_;
        apply_own(sprite, pass, slot);
    }

    WICK_INLINE void apply_own(BatchSprite& sprite, const Pass& pass, std::size_t slot) const {
        if (column_ == 0) return;
        const Vec3s own = load3(pass, column_, slot);
        sprite.color *= {own.x, own.y, own.z, load(pass, column_ + 3, slot)};
        sprite.size *= load(pass, column_ + 4, slot);
    }

private:
    glm::vec4 tint_;
    float size_;
    std::size_t column_; ///< 0 if particles have none of their own.
    bool any_;
};

/// The steady forces of a layer in closed form, if they are the same for all its particles.
struct CommonForces {
    BatchForces forces;
    bool exist;

    template <class Hooks>
    WICK_INLINE CommonForces(const Hooks& hooks, const LayerView& layer)
        : forces{Vec3{}, 0.0f},
          exist{is_closed_form<Hooks>(layer) && find_common_forces(hooks, Pass{layer}, forces) &&
                all(forces.drag < CommonMotion::most_drag)} {}
};

/// What a draw pass is compiled for. Where a whole batch stays in registers, even a branch that is not taken
/// costs some of them, so the same loop is also compiled without what the usual layers do not need.
enum class DrawScope : std::uint8_t {
    any,
    plain_stepped, ///< See `is_plain`.
    plain_solved,
};

/// Whether a layer is drawn just as its hooks see it at the end of the step, and needs no forces but common
/// ones.
WICK_INLINE bool is_plain(const LayerView& layer, const DrawRequest& request, const CommonForces& common) {
    return (common.exist || !layer.state.traits.closed_form) && !(lag_at(layer.step, request.moment) > 0) &&
           !Tints{layer}.any() && layer.state.space == Space::world;
}

/// The looks of one batch outside the draw pass: in its own space, and without the instance's tint.
template <class Hooks>
WICK_COLD WICK_KERNEL BatchSprite shade_alone(const Hooks& hooks, const LayerView& layer, Work work) {
    const Pass pass{layer};
    // A killed particle's lifespan is its age, which may be 0.
    work.particle.lifespan = maximum(work.particle.lifespan, tiny);
    begin_work(work, work.slot);
    BatchSprite sprite = plain_sprite(work.particle);
    typename Hooks::Cold{hooks}.template run<Hook::shade>(pass, work, sprite);
    Tints{layer}.apply_own(sprite, pass, work.slot);
    return sprite;
}

/// Makes each batch of a layer as it is drawn, and pours it into a sink. Every output comes through here, so
/// billboards, quads, sprites and bounds all show the same bits.
template <DrawScope Scope, class Hooks>
class DrawPass {
    static constexpr bool plain = Scope != DrawScope::any;

public:
    WICK_INLINE DrawPass(const Hooks& hooks, const LayerView& layer, const DrawRequest& request,
                         const CommonForces& common)
        : hooks_{hooks},
          layer_{layer},
          pass_{layer},
          tints_{layer},
          fetch_ahead_{layer.pool(), request.next},
          common_motion_{common.forces},
          first_{request.first_slot},
          end_{least(request.end_slot, layer.pool().end())},
          heading_column_{layer.pool().shape().has_heading ? layer.pool().shape().heading_column() : 0},
          now_{layer.now()},
          lag_{plain ? 0 : lag_at(layer.step, request.moment)},
          since_anchor_{most(now_ - lag_ - layer.state.progress.anchor, 0.0f)},
          solved_{plain ? Scope == DrawScope::plain_solved : is_closed_form<Hooks>(layer)},
          common_{solved_ && (plain || common.exist)},
          local_{!plain && layer.state.space == Space::local},
          place_{local_ ? place_shown(layer.step, request.moment) : Transform{}} {
        WICK_ASSERT(first_ % widest_batch == 0);
    }

    template <class AnySink>
    WICK_INLINE void run(AnySink& sink) const {
        if (first_ >= end_) return;
        const bool adjusted = !plain && (tints_.any() || local_);
        // All else would wait for this long chain of operations, so it is started a batch early.
        Motion next_motion = common_motion_at(first_);
        for (std::size_t slot = first_; slot < end_; slot += lane_count) {
            fetch_ahead_(slot);
            Motion motion{next_motion.decay, next_motion.f1, next_motion.f2};
            if (common_) next_motion = common_motion_at(slot + lane_count);

            Work work;
            load_shown(work, slot);
            Batch<>& p = work.particle;
            if constexpr (Hooks::shades_by_motion)
                move(work, motion);
            else
                p.position = p.velocity = Vec3{};
            BatchSprite sprite = plain_sprite(p);
            hooks_.template run<Hook::shade>(pass_, work, sprite);
            if constexpr (!Hooks::shades_by_motion) {
                move(work, motion);
                sprite.position = copy_of(p.position);
                sprite.velocity = copy_of(p.velocity);
            }

            const Mask slow = longest_part(sprite.velocity) <= slow_speed;
            const bool has_heading =
                std::is_abstract_v<AnySink> && heading_column_ != 0 && any(slow & work.active);
            Vec3s heading;
            if (has_heading) heading = select(slow, heading_at(slot), Vec3{});
            if (adjusted) adjust(sprite, slot);
            if (!sink.take({sprite, work.active, p.age, p.id, slot, has_heading ? &heading : nullptr}))
                return;
        }
    }

private:
    /// Loads all but the motion, as of the moment that is shown.
    WICK_INLINE void load_shown(Work& work, std::size_t slot) const {
        load_lives(work, pass_, slot, now_);
        if (!(lag_ > 0)) return;
        work.active = work.active & (work.particle.age >= lag_);
        work.particle.age -= lag_;
    }

    [[nodiscard]] WICK_INLINE Motion common_motion_at(std::size_t slot) const {
        if (!common_) return {1.0f, 0.0f, 0.0f};
        ThreeColumns at = pass_.three_at(birth_column, slot);
        const Floats age = now_ - Floats::load(at.first);
        return common_motion_.over(minimum(lag_ > 0 ? age - lag_ : age, since_anchor_),
                                   age < Floats::load(at.second));
    }

    /// Gives a batch the position and velocity of the moment that is shown.
    WICK_INLINE void move(Work& work, const Motion& common_motion) const {
        load_motion(work, pass_);
        if (lag_ > 0) go_back(work);
        if (common_) {
            common_motion_.move(work.particle, common_motion);
        } else if (solved_) {
            work.dt = keep(work.active, minimum(work.particle.age, since_anchor_));
            solve(hooks_, pass_, work);
        }
    }

    /// Takes stored positions back to a moment within the last step.
    WICK_INLINE void go_back(Work& work) const {
        Batch<>& p = work.particle;
        const PoolShape& shape = layer_.pool().shape();
        if (shape.has_previous) {
            const Floats share =
                lag_ / clamp(now_ - load(pass_, birth_column, work.slot), lag_, layer_.step.dt);
            p.position += (load3(pass_, shape.previous_column(), work.slot) - p.position) * share;
        } else {
            // The formula for drag cannot run backwards, so before the anchor closed form does this too.
            const float solved = solved_ ? least(now_ - layer_.state.progress.anchor, lag_) : 0;
            p.position -= p.velocity * (lag_ - solved);
        }
    }

    /// Applies what hooks do not see: the tints, and the place of an instance that carries its particles.
    WICK_INLINE void adjust(BatchSprite& sprite, std::size_t slot) const {
        tints_.apply(sprite, pass_, slot);
        if (!local_) return;
        const Rotations turn{place_.rotation};
        const Vec3s scale{Vec3{place_.scale}};
        sprite.position = turn(sprite.position * scale) + Vec3{place_.position};
        sprite.velocity = turn(sprite.velocity * scale);
    }

    [[nodiscard]] WICK_INLINE Vec3s heading_at(std::size_t slot) const {
        const Vec3s heading = load3(pass_, heading_column_, slot);
        return local_ ? Rotations{place_.rotation}(heading * Vec3s{Vec3{place_.scale}}) : heading;
    }

    Hooks hooks_;
    const LayerView& layer_;
    Pass pass_;
    Tints tints_;
    FetchAhead fetch_ahead_;
    CommonMotion common_motion_;
    std::size_t first_, end_;
    std::size_t heading_column_; ///< 0 if there is none.
    float now_, lag_, since_anchor_;
    bool solved_, common_, local_;
    Transform place_; ///< For local space.
};

} // namespace WICK_ISA
} // namespace wick::detail
