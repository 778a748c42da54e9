#pragma once

// Particles on their way out. Drawing takes a sheet of them through one short loop for each thing that must
// be done. The processor overlaps the batches of a short loop far better than those of a long one, a stage
// that a layer does not need costs it nothing, and a call through a pointer is paid for once a sheet.

#include "../core/batch.hpp"
#include "../core/shading.hpp"

#include <utility>

namespace wick::detail {

/// The most particles on a sheet: few enough to stay in the nearest cache.
inline constexpr std::size_t sheet_slots = 128;

/// From one row of a sheet to the next. A loop may look one batch past the last particle.
inline constexpr std::size_t row_stride = sheet_slots + 2 * widest_batch;

/// The rows of the parts that nothing has changed.
alignas(line_bytes) inline constexpr std::array<float, 3 * row_stride> rows_of_ones = [] {
    std::array<float, 3 * row_stride> ones{};
    ones.fill(1);
    return ones;
}();
alignas(line_bytes) inline constexpr std::array<float, row_stride> row_of_zeros{};

/// The x, y and z of some vectors.
struct VectorRows {
    const float* x;
    std::size_t stride; ///< 0 only for a constant row.

    [[nodiscard]] bool is_constant() const { return stride == 0; }
    [[nodiscard]] Vec3 at(std::size_t i) const { return {x[i], x[stride + i], x[2 * stride + i]}; }
};

/// The parts of some sprites that all start alike.
struct LookRows {
    const float* size; ///< Two rows.
    const float* rgb;  ///< Three.
    const float *alpha, *rotation, *frame;
    VectorRows heading;
    VectorRows orientation; ///< The axes of its quaternions.
    const float* orientation_w;
    VectorRows mirror;
};

inline constexpr LookRows unchanged_looks{.size = rows_of_ones.data(),
                                          .rgb = rows_of_ones.data(),
                                          .alpha = rows_of_ones.data(),
                                          .rotation = row_of_zeros.data(),
                                          .frame = row_of_zeros.data(),
                                          .heading = {row_of_zeros.data(), 0},
                                          .orientation = {row_of_zeros.data(), 0},
                                          .orientation_w = rows_of_ones.data(),
                                          .mirror = {rows_of_ones.data(), 0}};

/// Where each part of a sheet's particles now is: in their pool, in a constant row, or in the sheet's own
/// memory. So no part is copied until it changes.
struct Rows : LookRows {
    std::size_t first_slot;
    std::size_t count; ///< Whole batches, some of whose lanes may not be shown.

    // The particles, as hooks see them.
    const float *birth, *lifespan, *id;
    const float* spin_time; ///< As in `Work`.
    float lag;              ///< How many seconds before the end of the step they are shown.
    VectorRows own_position, own_velocity;

    VectorRows position, velocity; ///< Of their sprites.

    /// A sprite starts where its particle is. Copying one field to the other would wait for the first store.
    WICK_INLINE void set_positions(VectorRows rows) {
        own_position = rows;
        position = rows;
    }
    WICK_INLINE void set_velocities(VectorRows rows) {
        own_velocity = rows;
        velocity = rows;
    }
};

/// It holds no lanes, so code for any instruction set can fill or read it.
struct Sheet {
    /// The first three are always here. `shown` is a mask, and has a value for a batch past the count.
    enum Row : std::uint8_t {
        shown = 0,
        age = 1,
        mixed_id = 2,
        own_position = 3,
        size = 6,
        alpha = 8,
        rgb = 9,
        rotation = 12,
        frame = 13,
        own_velocity = 14,
        position = 17,
        velocity = 20,
        heading = 23,
        half_right = 26,
        half_up = 29,
        orientation = 32,
        orientation_w = 35,
        mirror = 36,
        spin_time = 39,
        row_count = 40
    };

    Rows rows;
    alignas(line_bytes) std::array<float, row_count * row_stride> memory; // Not cleared.

    Sheet() {} // NOLINT(modernize-use-equals-default): keeps `Sheet{}` from clearing the memory
    Sheet(const Sheet&) = delete;
    Sheet& operator=(const Sheet&) = delete;

    /// Starts on other particles, with looks that nothing has changed. The caller says where the rest of them
    /// is.
    WICK_INLINE void begin(std::size_t first_slot, std::size_t count, std::size_t batch = widest_batch) {
        rows.first_slot = first_slot;
        rows.count = (count + batch - 1) / batch * batch;
        rows.spin_time = row(age);
        rows.lag = 0;
        const LookRows* looks = &unchanged_looks;
        WICK_OPAQUE(looks); // A few wide moves copy it, where the optimiser would set each part.
        static_cast<LookRows&>(rows) = *looks;
        std::memset(row(shown) + rows.count, 0, widest_batch * sizeof(float));
    }

    [[nodiscard]] WICK_INLINE float* row(std::size_t index) {
        return reinterpret_cast<float*>(&memory) + index * row_stride;
    }
    [[nodiscard]] WICK_INLINE const float* row(std::size_t index) const {
        return reinterpret_cast<const float*>(&memory) + index * row_stride;
    }
    [[nodiscard]] WICK_INLINE VectorRows vectors(Row first) const { return {row(first), row_stride}; }

    [[nodiscard]] std::uint32_t id_at(std::size_t i) const { return read<std::uint32_t>(rows.id + i); }

    /// Calls `visit` with the place on the sheet of each particle that is shown.
    template <std::invocable<std::size_t> Visit>
    void for_each_shown(const Visit& visit) const {
        for (std::size_t i = 0; i < rows.count; ++i)
            if (read<std::uint32_t>(row(shown) + i) != 0) visit(i);
    }
};

inline namespace WICK_ISA {

WICK_INLINE Vec3s load3(VectorRows rows, std::size_t i) {
    return {Floats::load(rows.x + i), Floats::load(rows.x + rows.stride + i),
            Floats::load(rows.x + 2 * rows.stride + i)};
}

WICK_INLINE void store3(Sheet& sheet, Sheet::Row first, std::size_t i, const Vec3s& value) {
    float* x = sheet.row(first) + i;
    value.x.store(x);
    value.y.store(x + row_stride);
    value.z.store(x + 2 * row_stride);
}

WICK_INLINE Mask shown_at(const Sheet& sheet, std::size_t i) {
    return mask_of(Uints::load(sheet.row(Sheet::shown) + i));
}

WICK_INLINE Vec2s size_at(const Rows& rows, std::size_t i) {
    return {Floats::load(rows.size + i), Floats::load(rows.size + row_stride + i)};
}

WICK_INLINE Colors color_at(const Rows& rows, std::size_t i) {
    return {Floats::load(rows.rgb + i), Floats::load(rows.rgb + row_stride + i),
            Floats::load(rows.rgb + 2 * row_stride + i), Floats::load(rows.alpha + i)};
}

WICK_INLINE Rotations orientation_at(const Rows& rows, std::size_t i) {
    return {load3(rows.orientation, i), Floats::load(rows.orientation_w + i)};
}

/// The compiler drops the loads of the parts that are not used.
WICK_INLINE BatchSprite sprite_at(const Rows& rows, std::size_t i) {
    return {load3(rows.position, i), load3(rows.velocity, i),         size_at(rows, i),
            color_at(rows, i),       Floats::load(rows.rotation + i), Uints::load(rows.frame + i),
            orientation_at(rows, i)};
}

WICK_INLINE void store_sprite(Sheet& sheet, std::size_t i, const BatchSprite& s, Shading changed) {
    if (changed.size) {
        s.size.x.store(sheet.row(Sheet::size) + i);
        s.size.y.store(sheet.row(Sheet::size + 1) + i);
    }
    if (changed.rgb) store3(sheet, Sheet::rgb, i, {s.color.r, s.color.g, s.color.b});
    if (changed.alpha) s.color.a.store(sheet.row(Sheet::alpha) + i);
    if (changed.rotation) s.rotation.store(sheet.row(Sheet::rotation) + i);
    if (changed.frame) s.frame.store(sheet.row(Sheet::frame) + i);
    if (changed.orientation) {
        store3(sheet, Sheet::orientation, i, s.orientation.axis);
        s.orientation.w.store(sheet.row(Sheet::orientation_w) + i);
    }
    if (changed.motion) {
        store3(sheet, Sheet::position, i, s.position);
        store3(sheet, Sheet::velocity, i, s.velocity);
    }
}

/// Calls `edit(sprite, rows, i)` for each batch of a sheet, and keeps the parts that it has `changed`.
template <std::invocable<BatchSprite&, const Rows&, std::size_t> Edit>
WICK_INLINE void edit_sprites(Sheet& sheet, Shading changed, const Edit& edit) {
    Rows rows = sheet.rows; // A copy, which the stores cannot change.
    for (std::size_t i = 0; i < rows.count; i += lane_count) {
        BatchSprite sprite = sprite_at(rows, i);
        edit(sprite, rows, i);
        store_sprite(sheet, i, sprite, changed);
    }
    if (changed.size) sheet.rows.size = sheet.row(Sheet::size);
    if (changed.rgb) sheet.rows.rgb = sheet.row(Sheet::rgb);
    if (changed.alpha) sheet.rows.alpha = sheet.row(Sheet::alpha);
    if (changed.rotation) sheet.rows.rotation = sheet.row(Sheet::rotation);
    if (changed.frame) sheet.rows.frame = sheet.row(Sheet::frame);
    if (changed.orientation) {
        sheet.rows.orientation = sheet.vectors(Sheet::orientation);
        sheet.rows.orientation_w = sheet.row(Sheet::orientation_w);
    }
    if (changed.motion) {
        sheet.rows.position = sheet.vectors(Sheet::position);
        sheet.rows.velocity = sheet.vectors(Sheet::velocity);
    }
}

/// Puts the sprites in the opposite order. Their slots are no longer known.
WICK_COLD WICK_KERNEL inline void reverse(Sheet& sheet) {
    Rows& rows = sheet.rows;
    const auto reverse_rows = [&](const float* from, std::size_t stride, Sheet::Row first,
                                  std::size_t count) {
        for (std::size_t k = 0; k < count; ++k, from += stride)
            for (std::size_t i = 0; 2 * i < rows.count; i += lane_count) {
                const std::size_t twin = rows.count - lane_count - i;
                const Floats front = Floats::load(from + i);
                reversed(Floats::load(from + twin)).store(sheet.row(first + k) + i);
                reversed(front).store(sheet.row(first + k) + twin);
            }
    };
    const auto numbers = [&](const float*& from, Sheet::Row first, std::size_t count) {
        if (from == rows_of_ones.data() || from == row_of_zeros.data()) return;
        reverse_rows(std::exchange(from, sheet.row(first)), row_stride, first, count);
    };
    const auto vectors = [&](VectorRows& from, Sheet::Row first) {
        if (from.is_constant()) return;
        reverse_rows(from.x, from.stride, first, 3);
        from = sheet.vectors(first);
    };
    reverse_rows(sheet.row(Sheet::shown), row_stride, Sheet::shown, 2);
    numbers(rows.id, Sheet::mixed_id, 1);
    numbers(rows.size, Sheet::size, 2);
    numbers(rows.rgb, Sheet::rgb, 3);
    numbers(rows.alpha, Sheet::alpha, 1);
    numbers(rows.rotation, Sheet::rotation, 1);
    numbers(rows.frame, Sheet::frame, 1);
    numbers(rows.orientation_w, Sheet::orientation_w, 1);
    vectors(rows.position, Sheet::position);
    vectors(rows.velocity, Sheet::velocity);
    vectors(rows.heading, Sheet::heading);
    vectors(rows.orientation, Sheet::orientation);
    vectors(rows.mirror, Sheet::mirror);
}

} // namespace WICK_ISA
} // namespace wick::detail
