#pragma once

// The first half of the way out: from the pool, through motion and looks, to sheets in world space.
// output/sinks.hpp is the second.

#include "../output/sinks.hpp"
#include "flight.hpp"

namespace wick::detail {

struct DrawRequest {
    float moment = 1; ///< The share of the last step to show.
    const LayerState* next =
        nullptr; ///< The layer that will be drawn after this one, to be fetched meanwhile.
    bool newest_first = false;
};

/// How many seconds before the end of a step a moment is.
inline float lag_at(const Step& step, float moment) {
    return WICK_UNLIKELY(moment < 1) && is_finite(moment) ? mul(1 - most(moment, 0.0f), step.dt) : 0;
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
                         Needs needs, CommonForces& forces)
        : painter_{painter},
          layer_{layer},
          next_{request.next != nullptr ? *request.next : layer.state},
          forces_{forces},
          moment_{request.moment},
          needs_{needs} {
        forces.find(painter, layer_);
    }

    /// Takes the particles from slot `first` on.
    WICK_COLD void fill(Sheet& sheet, std::size_t first) const {
        const LayerState& state = layer_.state;
        const Pool& pool = state.pool;
        const Shading& shading = state.traits.shading;
        const float* const words = pool.column(0) + first;
        const std::size_t stride = pool.stride();
        const bool is_last = WICK_LIKELY(pool.end() - first <= sheet_slots);
        Rows& rows = sheet.rows;
        sheet.begin(first, is_last ? pool.end() - first : sheet_slots, is_traced ? lane_count : widest_batch);
        rows.birth = words + birth_column * stride;
        rows.lifespan = words + lifespan_column * stride;
        rows.id = words + id_column * stride;
        rows.set_positions({words + position_column * stride, stride});
        rows.set_velocities({words + velocity_column * stride, stride});

        const LayerState& next = is_last ? next_ : state;
        const std::size_t next_first = is_last ? 0 : first + sheet_slots;
        if (is_optimised) fetch_rest(next, next_first, rows.count);
        move(sheet, {next.pool.column(0) + next_first, next.pool.stride()},
             needs_.velocity || shading.reads_velocity);

        if (WICK_LIKELY(needs_.looks) || shading.motion) {
            if (shading.reads_id) mix_ids(sheet, state.seed);
            if (WICK_UNLIKELY(state.traits.rest_word != Traits::absent)) find_spin_times(sheet);
            painter_.shade(layer_, sheet);
        }
        if (WICK_UNLIKELY(pool.has_extras() || is_tinted() || state.space == Space::local)) finish(sheet);
    }

private:
    [[nodiscard]] WICK_INLINE bool is_tinted() const {
        return may_hold(layer_.state.is_tinted || layer_.instance.is_tinted);
    }

    /// The stages after the hooks, which only some layers need.
    WICK_COLD void finish(Sheet& sheet) const {
        const Pool& pool = layer_.pool();
        if (needs_.velocity && pool.shape().has_heading) find_headings(sheet);
        if (needs_.looks) {
            // Multiplying by 1 is exact, so a layer that skips a tint gets the bits of one that does not.
            if (is_tinted()) tint_all(sheet, layer_.tint(), layer_.instance.size_scale());
            if (pool.shape().has_tints) tint_by_burst(sheet, pool);
            if (pool.shape().has_frames) align(sheet);
        }
        if (layer_.state.space == Space::local) carry(sheet);
    }

    /// Fetches what a `DrawFetcher` will leave of the next sheet, in a loop of `done` slots.
    WICK_INLINE void fetch_rest(const LayerState& next, std::size_t first, std::size_t done) const {
        const Pool& pool = next.pool;
        const std::size_t end = least(first + sheet_slots, pool.end());
        const auto fetch_column = [&](std::size_t column) WICK_LAMBDA {
            for (std::size_t i = first; i < end; i += line_words) WICK_PREFETCH(pool.column(column) + i);
        };
        for (std::size_t i = first + (done + line_words - 1) / line_words * line_words;
             WICK_UNLIKELY(i < end); i += line_words)
            prefetch_line(pool.column(0) + i, pool.stride());
        if (next.traits.shading.reads_id) fetch_column(id_column);
        if (WICK_UNLIKELY(pool.shape().has_previous && moment_ < 1))
            for (std::size_t axis = 0; axis < 3; ++axis) fetch_column(pool.shape().previous_column() + axis);
    }

    /// Gives the particles the age, position and, if it is wanted, velocity of the moment that is shown.
    /// Meanwhile it fetches the particles `ahead`.
    WICK_INLINE void move(Sheet& sheet, VectorRows ahead, bool with_velocity) const {
        if (WICK_UNLIKELY(!forces_.exist || moment_ < 1 || layer_.state.progress.has_anchor())) {
            move_to_moment(sheet, ahead, with_velocity);
        } else if (WICK_LIKELY(forces_.only_y)) {
            fly<Flight::falling>(sheet, ahead, forces_, {layer_.now()}, with_velocity);
        } else {
            fly<Flight::whole>(sheet, ahead, forces_, {layer_.now()}, with_velocity);
        }
    }

    WICK_COLD void move_to_moment(Sheet& sheet, VectorRows ahead, bool with_velocity) const {
        const LayerState& state = layer_.state;
        const float now = layer_.now();
        const float lag = sheet.rows.lag = lag_at(layer_.step, moment_);
        const ShownTime time{now, lag, state.holds_newborn ? 0 : lag,
                             most(now - lag - state.progress.anchor, 0.0f)};
        if (may_hold(lag > 0)) go_back(sheet, now, lag);
        if (forces_.exist) {
            fly<Flight::cut>(sheet, ahead, forces_, time, with_velocity);
            return;
        }
        find_ages(sheet, ahead, time);
        if (!state.traits.closed_form) return;
        painter_.solve(layer_, sheet, time.longest);
        use_own_motion(sheet, with_velocity);
    }

    /// Takes stored positions back to a moment within the last step.
    WICK_COLD WICK_KERNEL void go_back(Sheet& sheet, float now, float lag) const {
        const Pool& pool = layer_.pool();
        Rows rows = sheet.rows;
        if (pool.shape().has_previous) {
            const VectorRows previous = vectors_in(pool, pool.shape().previous_column(), rows.first_slot);
            const float dt = most(layer_.step.dt, tiny);
            for (std::size_t i = 0; i < rows.count; i += lane_count) {
                const Floats share = lag / clamp(now - Floats::load(rows.birth + i), most(lag, tiny), dt);
                Vec3s position = load3(rows.own_position, i);
                store3(sheet, Sheet::own_position, i, position + (load3(previous, i) - position) * share);
            }
        } else {
            // The formula for drag cannot run backwards, so before the anchor closed form does this too.
            const LayerState& state = layer_.state;
            const float seconds =
                lag - (state.traits.closed_form ? least(now - state.progress.anchor, lag) : 0);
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
        const float lag = sheet.rows.lag;
        for (std::size_t i = 0, count = sheet.rows.count; i < count; i += lane_count) {
            const Floats rested = Floats::load(seconds + i) - Floats::load(shares + i) * lag;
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
        const Transform place = place_shown(layer_.step, moment_);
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
        const Transform place = place_shown(layer_.step, moment_);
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
    LayerView layer_;
    const LayerState& next_;
    const CommonForces& forces_;
    float moment_;
    Needs needs_;
};

/// Pours a layer into a sink.
template <Sink AnySink>
WICK_INLINE void draw(const Painter& painter, const LayerView& layer, const DrawRequest& request,
                      AnySink& sink, CommonForces& forces) {
    const std::size_t end = layer.pool().end();
    if (WICK_UNLIKELY(end == 0)) return;
    const DrawPass pass{painter, layer, request, sink.needs(), forces};
    Sheet sheet;
    for (std::size_t done = 0; done < end; done += sheet_slots) {
        if (WICK_UNLIKELY(request.newest_first)) {
            pass.fill(sheet, (end - 1 - done) / sheet_slots * sheet_slots);
            reverse(sheet);
        } else {
            pass.fill(sheet, done);
        }
        if (!sink.take(sheet)) return;
    }
}

template <Sink AnySink>
WICK_INLINE void draw(const Painter& painter, const LayerView& layer, const DrawRequest& request,
                      AnySink& sink) {
    CommonForces forces;
    draw(painter, layer, request, sink, forces);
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
