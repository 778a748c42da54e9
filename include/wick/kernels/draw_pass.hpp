#pragma once

// The first half of the way out: from the pool, through motion and looks, to sheets in world space.
// output/sinks.hpp is the second.

#include "../output/sinks.hpp"
#include "painter.hpp"

namespace wick::detail {

struct DrawRequest {
    float moment = 1; ///< The share of the last step to show.
    const LayerState* next =
        nullptr; ///< The layer that will be drawn after this one, to be fetched meanwhile.
    bool newest_first = false;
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

WICK_INLINE VectorRows vectors_in(const Pool& pool, std::size_t column, std::size_t slot) {
    return {pool.column(column) + slot, pool.stride()};
}

/// Applies the tint and scale of each particle's burst.
WICK_COLD WICK_KERNEL inline void tint_by_burst(Sheet& sheet, const Pool& pool) {
    const float* first = pool.column(pool.shape().tint_column()) + sheet.rows.first_slot;
    const std::size_t stride = pool.stride();
    edit_sprites(sheet, {.size = true, .rgb = true, .alpha = true},
                 [&](BatchSprite& s, const Rows& /*rows*/, std::size_t i) WICK_LAMBDA {
                     const auto own = [&](std::size_t k)
                                          WICK_LAMBDA { return Floats::load(first + k * stride + i); };
                     s.color *= {own(0), own(1), own(2), own(3)};
                     s.size *= own(4);
                 });
}

/// The looks of one batch outside the draw pass: in its own space, and without the instance's tint.
WICK_COLD inline BatchSprite shade_alone(const Painter& painter, const LayerView& layer, const Work& work) {
    const Batch<>& p = work.particle;
    // A killed particle's lifespan is its age, which may be 0.
    const Floats lifespan = maximum(p.lifespan, tiny);
    Sheet sheet;
    Rows& rows = sheet.rows;
    sheet.begin(work.slot, lane_count);
    rows.count = lane_count;
    rows.lifespan = reinterpret_cast<const float*>(&lifespan);
    rows.id = reinterpret_cast<const float*>(&p.id);
    rows.set_positions(sheet.vectors(Sheet::own_position));
    rows.set_velocities(sheet.vectors(Sheet::own_velocity));
    store3(sheet, Sheet::own_position, 0, p.position);
    store3(sheet, Sheet::own_velocity, 0, p.velocity);
    p.age.store(sheet.row(Sheet::age));
    bits_of(work.active).store(sheet.row(Sheet::shown));
    mix_ids(sheet, layer.state.seed);
    painter.shade(layer, sheet);
    if (layer.pool().shape().has_tints) tint_by_burst(sheet, layer.pool());
    return sprite_at(rows, 0);
}

/// Fills sheets with a layer's particles as they are drawn. Every output comes through here, so billboards,
/// quads, sprites and bounds all show the same bits.
class DrawPass {
public:
    WICK_INLINE DrawPass(const Painter& painter, const LayerView& layer, const DrawRequest& request,
                         Needs needs)
        : painter_{painter},
          layer_{layer},
          request_{request},
          needs_{needs},
          now_{layer.now()},
          lag_{lag_at(layer.step, request.moment)} {
        const Traits& traits = layer.state.traits;
        is_common_ = traits.closed_form && painter.find_common_forces(layer, forces_) &&
                     forces_.drag < CommonMotion::most_drag;
    }

    /// Takes the particles from slot `first` on.
    WICK_COLD void fill(Sheet& sheet, std::size_t first) const {
        const LayerState& state = layer_.state;
        const Pool& pool = state.pool;
        const Shading& shading = state.traits.shading;
        const std::size_t end = least(first + sheet_slots, pool.end());
        const bool is_last = end == pool.end() && request_.next != nullptr;
        const LayerState& next = is_last ? *request_.next : state;
        const std::size_t next_first = is_last ? 0 : end;
        const float* const words = pool.column(0) + first;
        const std::size_t stride = pool.stride();
        Rows& rows = sheet.rows;
        sheet.begin(first, end - first, is_traced ? lane_count : widest_batch);
        rows.lag = lag_;
        rows.lifespan = words + lifespan_column * stride;
        rows.id = words + id_column * stride;
        rows.set_positions({words + position_column * stride, stride});
        rows.set_velocities({words + velocity_column * stride, stride});

        if (may_hold(lag_ > 0)) go_back(sheet);
        move(sheet, {next.pool.column(0) + next_first, next.pool.stride()},
             needs_.velocity || shading.reads_velocity);
        if (is_optimised) fetch_rest(next, next_first, rows.count);

        if (needs_.looks || shading.motion) {
            if (shading.reads_id) mix_ids(sheet, state.seed);
            if (state.traits.rest_word != Traits::absent) find_spin_times(sheet);
            painter_.shade(layer_, sheet);
        }
        if (needs_.velocity && pool.shape().has_heading) find_headings(sheet);
        if (needs_.looks) {
            tint(sheet);
            if (pool.shape().has_frames) align(sheet);
        }
        if (state.space == Space::local) carry(sheet);
    }

private:
    /// Fetches what a `DrawFetcher` has left of the next sheet, in a loop of `done` slots.
    WICK_INLINE void fetch_rest(const LayerState& next, std::size_t first, std::size_t done) const {
        const Pool& pool = next.pool;
        const std::size_t end = least(first + sheet_slots, pool.end());
        for (std::size_t i = first + (done + line_words - 1) / line_words * line_words; i < end;
             i += line_words)
            prefetch_line(pool.column(0) + i, pool.stride());
        const auto fetch_column = [&](std::size_t column) WICK_LAMBDA {
            for (std::size_t i = first; i < end; i += line_words) WICK_PREFETCH(pool.column(column) + i);
        };
        if (next.traits.shading.reads_id) fetch_column(id_column);
        for (std::size_t axis = 0; pool.shape().has_previous && lag_ > 0 && axis < 3; ++axis)
            fetch_column(pool.shape().previous_column() + axis);
    }

    /// The part of a pass that finds each particle's age at the moment, and whether it is shown then.
    struct Lives {
        const float *births, *lifespans;
        float now, lag;
        float youngest; ///< The least age, at the end of the step, of one that is shown.

        /// Returns the ages, and 0 where there is nothing to show.
        WICK_INLINE Floats store(Sheet& sheet, std::size_t i, bool lags) const {
            Floats age = now - Floats::load(births + i);
            Mask shown = age < Floats::load(lifespans + i);
            if (lags) {
                shown = shown & (age >= youngest);
                age = maximum(age - lag, 0.0f);
            }
            age.store(sheet.row(Sheet::age) + i);
            bits_of(shown).store(sheet.row(Sheet::shown) + i);
            return keep(shown, age);
        }
    };

    [[nodiscard]] WICK_INLINE Lives lives_of(const Sheet& sheet) const {
        return {layer_.pool().column(birth_column) + sheet.rows.first_slot, sheet.rows.lifespan, now_, lag_,
                layer_.state.holds_newborn ? 0 : lag_};
    }

    /// The longest that any particle's formula has run at the moment.
    [[nodiscard]] WICK_INLINE float since_anchor() const {
        return most(now_ - lag_ - layer_.state.progress.anchor, 0.0f);
    }

    /// Gives the particles the age, position and, if it is wanted, velocity of the moment that is shown.
    /// Meanwhile it fetches the particles `ahead`.
    WICK_INLINE void move(Sheet& sheet, VectorRows ahead, bool with_velocity) const {
        if (!is_common_) {
            find_ages(sheet, ahead);
            if (!layer_.state.traits.closed_form) return;
            painter_.solve(layer_, sheet, since_anchor());
        } else if (lag_ > 0 || layer_.state.progress.has_anchor()) {
            solve_in_common<Flight::cut>(sheet, ahead, with_velocity);
        } else if (forces_.acceleration.x != 0 || forces_.acceleration.z != 0) {
            solve_in_common<Flight::whole>(sheet, ahead, with_velocity);
        } else {
            solve_in_common<Flight::falling>(sheet, ahead, with_velocity);
        }
        sheet.rows.set_positions(sheet.vectors(Sheet::own_position));
        if (with_velocity) sheet.rows.set_velocities(sheet.vectors(Sheet::own_velocity));
    }

    WICK_INLINE void find_ages(Sheet& sheet, VectorRows ahead) const {
        DrawFetcher fetcher{ahead.x, ahead.stride};
        const Lives lives = lives_of(sheet);
        for (std::size_t i = 0, count = sheet.rows.count; i < count; i += lane_count) {
            fetcher.keep_pace<lane_count>(i);
            lives.store(sheet, i, may_hold(lives.lag > 0));
        }
    }

    /// How much of the formula a layer needs.
    enum class Flight : std::uint8_t {
        cut,    ///< It starts at an anchor, or ends before the step does.
        whole,  ///< It runs from each birth to the end of the step.
        falling ///< The same, with forces only along y.
    };

    template <Flight Kind>
    WICK_INLINE void solve_in_common(Sheet& sheet, VectorRows ahead, bool with_velocity) const {
        with_velocity ? solve_batches<Kind, true>(sheet, ahead) : solve_batches<Kind, false>(sheet, ahead);
    }

    template <Flight Kind, bool WithVelocity>
    WICK_COLD WICK_KERNEL void solve_batches(Sheet& sheet, VectorRows ahead) const {
        constexpr bool is_cut = Kind == Flight::cut;
        DrawFetcher fetcher{ahead.x, ahead.stride};
        const Lives lives = lives_of(sheet);
        CommonMotion common{forces_};
        const Floats longest = since_anchor();
        const VectorRows positions = sheet.rows.own_position;
        const VectorRows velocities = sheet.rows.own_velocity;
        const auto time_at = [&](std::size_t i) WICK_LAMBDA {
            const Floats age = lives.store(sheet, i, is_cut && lives.lag > 0);
            return is_cut ? minimum(age, longest) : age;
        };
        // The motion is a long chain of operations, so its start is taken a batch early.
        Floats next_time = time_at(0);
        for (std::size_t i = 0, count = sheet.rows.count; i < count; i += lane_count) {
            fetcher.keep_pace<lane_count>(i);
            const Floats time = next_time;
            next_time = time_at(i + lane_count);
            Motion motion = common.over(time);
            Vec3s velocity = load3(velocities, i);
            store3(sheet, Sheet::own_position, i,
                   common.position < Kind == Flight::falling > (load3(positions, i), velocity, motion));
            if constexpr (WithVelocity)
                store3(sheet, Sheet::own_velocity, i, common.velocity(velocity, motion));
        }
    }

    /// Takes stored positions back to a moment within the last step.
    WICK_COLD WICK_KERNEL void go_back(Sheet& sheet) const {
        const Pool& pool = layer_.pool();
        const Lives lives = lives_of(sheet);
        Rows rows = sheet.rows;
        if (pool.shape().has_previous) {
            const VectorRows previous = vectors_in(pool, pool.shape().previous_column(), rows.first_slot);
            const float dt = most(layer_.step.dt, tiny);
            for (std::size_t i = 0; i < rows.count; i += lane_count) {
                const Floats share =
                    lives.lag / clamp(lives.now - Floats::load(lives.births + i), most(lives.lag, tiny), dt);
                Vec3s position = load3(rows.own_position, i);
                store3(sheet, Sheet::own_position, i, position + (load3(previous, i) - position) * share);
            }
        } else {
            // The formula for drag cannot run backwards, so before the anchor closed form does this too.
            const LayerState& state = layer_.state;
            const float seconds =
                lag_ - (state.traits.closed_form ? least(now_ - state.progress.anchor, lag_) : 0);
            if (!may_hold(seconds != 0)) return;
            for (std::size_t i = 0; i < rows.count; i += lane_count)
                store3(sheet, Sheet::own_position, i,
                       load3(rows.own_position, i) - load3(rows.own_velocity, i) * seconds);
        }
        sheet.rows.set_positions(sheet.vectors(Sheet::own_position));
    }

    WICK_COLD WICK_KERNEL void find_spin_times(Sheet& sheet) const {
        const Pool& pool = layer_.pool();
        const float* seconds =
            pool.column(data_column + layer_.state.traits.rest_word) + sheet.rows.first_slot;
        const float* shares = seconds + pool.stride();
        for (std::size_t i = 0, count = sheet.rows.count; i < count; i += lane_count) {
            const Floats rested = Floats::load(seconds + i) - Floats::load(shares + i) * lag_;
            (Floats::load(sheet.row(Sheet::age) + i) - rested).store(sheet.row(Sheet::spin_time) + i);
        }
        sheet.rows.spin_time = sheet.row(Sheet::spin_time);
    }

    /// Leaves the headings at zero unless some particle is slow enough to need one.
    WICK_COLD WICK_KERNEL void find_headings(Sheet& sheet) const {
        Rows rows = sheet.rows;
        const auto is_slow = [&](std::size_t i)
                                 WICK_LAMBDA { return longest_part(load3(rows.velocity, i)) <= slow_speed; };
        Mask some = uniform_mask(false);
        for (std::size_t i = 0; i < rows.count; i += lane_count)
            some = some | (is_slow(i) & shown_at(sheet, i));
        if (!any(some)) return;
        const VectorRows stored =
            vectors_in(layer_.pool(), layer_.pool().shape().heading_column(), rows.first_slot);
        for (std::size_t i = 0; i < rows.count; i += lane_count)
            store3(sheet, Sheet::heading, i, select(is_slow(i), load3(stored, i), Vec3{}));
        sheet.rows.heading = sheet.vectors(Sheet::heading);
    }

    /// Multiplying by 1 is exact, so a layer that skips a tint gets the bits of one that does not.
    WICK_INLINE void tint(Sheet& sheet) const {
        const InstanceState& instance = layer_.instance;
        if (may_hold(layer_.state.is_tinted || instance.is_tinted))
            tint_all(sheet, layer_.tint(), instance.size_scale());
        if (layer_.pool().shape().has_tints) tint_by_burst(sheet, layer_.pool());
    }

    WICK_COLD WICK_KERNEL static void tint_all(Sheet& sheet, const glm::vec4& color, float size) {
        Colors tint{color};
        edit_sprites(sheet, {.size = true, .rgb = true, .alpha = true},
                     [&](BatchSprite& s, const Rows& /*rows*/, std::size_t /*i*/) WICK_LAMBDA {
                         s.color *= tint;
                         s.size *= size;
                     });
    }

    /// Gives sprites the turn and mirroring of their emitter: at their birth, and now too if it carries them.
    WICK_COLD WICK_KERNEL void align(Sheet& sheet) const {
        const Pool& pool = layer_.pool();
        const std::size_t column = pool.shape().frame_column();
        const VectorRows axes = vectors_in(pool, column, sheet.rows.first_slot);
        const VectorRows mirrors = vectors_in(pool, column + 4, sheet.rows.first_slot);
        const bool is_carried = layer_.state.space == Space::local;
        const Transform place = place_shown(layer_.step, request_.moment);
        edit_sprites(sheet, {.orientation = true},
                     [&](BatchSprite& s, const Rows& /*rows*/, std::size_t i) WICK_LAMBDA {
                         Vec3s mirror = load3(mirrors, i);
                         s.orientation =
                             Rotations{load3(axes, i), Floats::load(axes.x + 3 * axes.stride + i)} *
                             mirrored(s.orientation, mirror);
                         if (is_carried) {
                             s.orientation =
                                 Rotations{place.rotation} * mirrored(s.orientation, signs_of(place.scale));
                             mirror = mirror * Vec3s{signs_of(place.scale)};
                         }
                         store3(sheet, Sheet::mirror, i, mirror);
                     });
        sheet.rows.mirror = sheet.vectors(Sheet::mirror);
    }

    /// Takes sprites to world space from that of an instance that carries them.
    WICK_COLD WICK_KERNEL void carry(Sheet& sheet) const {
        const Transform place = place_shown(layer_.step, request_.moment);
        Vec3s x = to_world_vector(place, {1, 0, 0});
        Vec3s y = to_world_vector(place, {0, 1, 0});
        Vec3s z = to_world_vector(place, {0, 0, 1});
        const auto take = [&](VectorRows& rows, Sheet::Row to, Vec3 offset) WICK_LAMBDA {
            const VectorRows from = rows;
            for (std::size_t i = 0, count = sheet.rows.count; i < count; i += lane_count) {
                Vec3s v = load3(from, i);
                store3(sheet, to, i, (x * v.x + y * v.y + z * v.z) + offset);
            }
            rows = sheet.vectors(to);
        };
        take(sheet.rows.position, Sheet::position, place.position);
        if (needs_.velocity) take(sheet.rows.velocity, Sheet::velocity, {});
        if (!sheet.rows.heading.is_constant()) take(sheet.rows.heading, Sheet::heading, {});
    }

    const Painter& painter_;
    const LayerView& layer_;
    const DrawRequest& request_;
    Needs needs_;
    bool is_common_; ///< It is in closed form, and all its particles feel these forces.
    Forces forces_;
    float now_, lag_;
};

/// Pours a layer into a sink.
template <Sink AnySink>
WICK_INLINE void draw(const Painter& painter, const LayerView& layer, const DrawRequest& request,
                      AnySink& sink) {
    if (layer.pool().end() == 0) return;
    const DrawPass pass{painter, layer, request, sink.needs()};
    Sheet sheet;
    const std::size_t last = (layer.pool().end() - 1) / sheet_slots * sheet_slots;
    for (std::size_t first = 0; first <= last; first += sheet_slots) {
        pass.fill(sheet, request.newest_first ? last - first : first);
        if (request.newest_first) reverse(sheet);
        if (!sink.take(sheet)) return;
    }
}

/// Returns how many records it wrote.
template <Sink AnySink>
WICK_COLD std::size_t write_layer(const Painter& painter, const LayerView& layer, const DrawRequest& request,
                                  AnySink sink) {
    draw(painter, layer, request, sink);
    return sink.written();
}

inline Bounds find_bounds(const Painter& painter, const LayerView& layer, const DrawRequest& request,
                          const Material& material) {
    BoundsSink sink{material};
    draw(painter, layer, request, sink);
    return sink.bounds();
}

/// How many particles are shown at a moment: those that are alive, and were already born then.
inline std::size_t count_shown(const LayerView& layer, float moment) {
    const float lag = lag_at(layer.step, moment);
    if (!(lag > 0) || layer.state.holds_newborn) return layer.pool().alive();
    const Pass pass{layer};
    const Floats now = layer.now();
    std::size_t count = 0;
    for (std::size_t slot = 0; slot < layer.pool().end(); slot += lane_count)
        count +=
            count_lanes(lane_bits(alive_at(pass, slot, now) & (now - load(pass, birth_column, slot) >= lag)));
    return count;
}

} // namespace WICK_ISA
} // namespace wick::detail
