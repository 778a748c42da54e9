#pragma once

// The first stage of drawing: how old a sheet's particles are at the moment that is shown, and where forces
// that they all share have taken them.

#include "painter.hpp"

#include "../hide_macros.hpp"

namespace wick::detail {

/// The moment that is shown.
struct ShownTime {
    float now;               ///< The end of the step, as birth times are counted.
    float lag = 0;           ///< How many seconds before that it is.
    float youngest = 0;      ///< The least age, at the end of the step, of a particle that is shown.
    float longest = forever; ///< The longest that any particle's formula has run.
};

/// How much of the formula a layer needs.
enum class Flight : std::uint8_t {
    cut,    ///< It starts at an anchor, or ends before the step does.
    whole,  ///< It runs from each birth to the end of the step.
    falling ///< The same, with forces only along y.
};

inline namespace WICK_ISA {

/// The steady forces of a layer, if all its particles share them. Plays of one effect are often drawn in
/// turn, and then they are found once.
struct CommonForces {
    const Painter* found_for = nullptr; ///< Null if another play of that policy might have other forces.
    bool exist = false;
    bool only_y = false;
    Forces forces{};
    CommonMotion::Series series{};

    WICK_INLINE void find(const Painter& painter, const LayerView& layer) {
        if (found_for != &painter) find_anew(painter, layer);
    }

private:
    WICK_COLD void find_anew(const Painter& painter, const LayerView& layer) {
        const Traits& traits = layer.state.traits;
        found_for = traits.pushes_alike ? &painter : nullptr;
        exist = traits.closed_form && painter.find_common_forces(layer, forces) &&
                forces.drag < CommonMotion::most_drag;
        if (!exist) return;
        only_y = forces.acceleration.x == 0 && forces.acceleration.z == 0;
        series = CommonMotion::series_for(forces.drag);
    }
};

/// Stores the ages of the batch at `i`, and which of it are shown. Returns the ages, and 0 where there is
/// nothing to show.
WICK_INLINE Floats store_ages(Sheet& sheet, const Rows& rows, std::size_t i, const ShownTime& time,
                              bool lags) {
    Floats age = time.now - Floats::load(rows.birth + i);
    Mask shown = age < Floats::load(rows.lifespan + i);
    if (lags) {
        shown = shown & (age >= time.youngest);
        age = maximum(age - time.lag, 0.0f);
    }
    age.store(sheet.row(Sheet::age) + i);
    bits_of(shown).store(sheet.row(Sheet::shown) + i);
    return keep(shown, age);
}

/// Meanwhile it fetches the particles `ahead`.
WICK_INLINE void find_ages(Sheet& sheet, VectorRows ahead, ShownTime time) {
    DrawFetcher fetcher{ahead.x, ahead.stride};
    Rows rows = sheet.rows; // A copy, which the stores cannot change.
    for (std::size_t i = 0; i < rows.count; i += lane_count) {
        fetcher.keep_pace<lane_count>(i);
        store_ages(sheet, rows, i, time, may_hold(time.lag > 0));
    }
}

/// Moves again the particles that have flown for too long for `CommonMotion`.
WICK_COLD WICK_KERNEL inline void fly_far(Sheet& sheet, const Forces& forces, float longest,
                                          bool with_velocity) {
    Rows rows = sheet.rows;
    Vec3s acceleration{Vec3{forces.acceleration}};
    const float drag = forces.drag;
    for (std::size_t i = 0; i < rows.count; i += lane_count) {
        const Floats time =
            keep(shown_at(sheet, i), minimum(Floats::load(sheet.row(Sheet::age) + i), longest));
        const Mask is_far = CommonMotion::is_far(drag, time);
        if (!any(is_far)) continue;
        Motion motion{drag, time};
        Vec3s velocity = load3(rows.own_velocity, i);
        const auto mend = [&](Sheet::Row row, const Vec3s& value) WICK_LAMBDA {
            store3(sheet, row, i, select(is_far, value, load3(sheet.vectors(row), i)));
        };
        mend(Sheet::own_position, motion.position(load3(rows.own_position, i), velocity, acceleration));
        if (with_velocity) mend(Sheet::own_velocity, motion.velocity(velocity, acceleration));
    }
}

/// As `find_ages`, and puts the positions, and perhaps the velocities, in the sheet's own memory. Only at a
/// moment before the anchor do they come from there too, and then none flies far. Returns whether some may.
template <Flight Kind, bool WithVelocity>
WICK_COLD WICK_KERNEL bool fly_near(Sheet& sheet, VectorRows ahead, const CommonForces& found,
                                    ShownTime shown) {
    constexpr bool is_cut = Kind == Flight::cut;
    constexpr bool only_y = Kind == Flight::falling;
    DrawFetcher fetcher{ahead.x, ahead.stride};
    const Forces& forces = found.forces;
    CommonMotion common{forces, found.series};
    Rows rows = sheet.rows;
    const auto time_at = [&](std::size_t i) WICK_LAMBDA {
        const Floats age = store_ages(sheet, rows, i, shown, is_cut && shown.lag > 0);
        return is_cut ? minimum(age, shown.longest) : age;
    };
    // The motion is a long chain of operations, so its start is taken a batch early.
    Floats time = time_at(0);
    Floats longest = 0.0f;
    std::size_t i = 0;
    do {
        fetcher.keep_pace<lane_count>(i);
        longest = maximum(longest, time);
        Motion motion = common.over(time);
        time = time_at(i + lane_count);
        Vec3s velocity = load3(rows.own_velocity, i);
        store3(sheet, Sheet::own_position, i,
               common.position<only_y>(load3(rows.own_position, i), velocity, motion));
        if constexpr (WithVelocity) store3(sheet, Sheet::own_velocity, i, common.velocity(velocity, motion));
        i += lane_count;
    } while (i < rows.count);
    return any(CommonMotion::is_far(forces.drag, longest));
}

/// Has the rows point to the motion in the sheet's own memory.
WICK_INLINE void use_own_motion(Sheet& sheet, bool with_velocity) {
    sheet.rows.set_positions(sheet.vectors(Sheet::own_position));
    if (with_velocity) sheet.rows.set_velocities(sheet.vectors(Sheet::own_velocity));
}

template <Flight Kind>
WICK_INLINE void fly(Sheet& sheet, VectorRows ahead, const CommonForces& found, ShownTime shown,
                     bool with_velocity) {
    const auto run = [&]<bool WithVelocity>() WICK_LAMBDA {
        const bool is_far = fly_near<Kind, WithVelocity>(sheet, ahead, found, shown);
        if (WICK_UNLIKELY(is_far)) fly_far(sheet, found.forces, shown.longest, WithVelocity);
        use_own_motion(sheet, WithVelocity);
    };
    with_velocity ? run.template operator()<true>() : run.template operator()<false>();
}

} // namespace WICK_ISA
} // namespace wick::detail

#include "../restore_macros.hpp"
