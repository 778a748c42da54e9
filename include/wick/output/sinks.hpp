#pragma once

// The second half of the way out. The draw pass, or a list of sprites, pours sheets into a sink, and each
// sink makes one kind of record from them. Sinks know nothing of pools or policies.

#include "../math/bounds.hpp"
#include "record_writers.hpp"

#include <new>

#include "../hide_macros.hpp"

namespace wick::detail {

/// What a sink reads of a sheet, besides positions. The rest may be left at its defaults.
struct Needs {
    bool looks = true;
    bool velocity = false; ///< And the heading.
};

/// `take` may change the sheet, and returns whether the sink wants more.
template <class T>
concept Sink = requires(T& sink, Sheet& sheet) {
    { sink.needs() } -> std::same_as<Needs>;
    { sink.take(sheet) } -> std::same_as<bool>;
};

/// Empties a buffer of quads whenever that is nearly full, so that a small one serves for any number.
class QuadDrain {
public:
    virtual void take(const void* vertices, std::size_t quads) = 0;

    virtual ~QuadDrain() = default;
};

/// The quads that a buffer with a drain must have room for: a sheet, and the one that is scribbled on.
inline constexpr std::size_t drained_quads = sheet_slots + 1;

/// What a sink of billboards, quads or sprites is to fill.
struct SinkTarget {
    void* out;
    std::size_t room; ///< In particles.
    const Material& material;
    const View& view;
    float* depths = nullptr;    ///< If not null, it receives the depth of each record's centre.
    QuadDrain* drain = nullptr; ///< Only for quads.
};

/// The particles of a ribbon layer, by slot, with only what a strip needs of each.
struct PointTarget {
    enum Column : std::uint8_t { position = 0, width = 3, color = 4, age = 8, frame = 9, columns = 10 };

    float* words;
    std::size_t stride;   ///< At least the pool's end, and a multiple of the widest batch.
    std::uint32_t* shown; ///< Receives the slots of the particles that are shown. It has room for `stride`.
    const float* ids;     ///< The pool's own column.

    [[nodiscard]] WICK_INLINE float* at(std::size_t column, std::size_t slot) const {
        return words + column * stride + slot;
    }
};

inline namespace WICK_ISA {

/// The sprite that looks most like a patch.
WICK_INLINE BatchSprite sprite_like(const Patches& patches, const Sight& sight, Mask wanted) {
    const std::array<Vec3s, 4>& c = patches.corners;
    HalfAxes half{((c[1] - c[0]) + (c[2] - c[3])) * 0.25f, ((c[0] - c[3]) + (c[1] - c[2])) * 0.25f};
    Lookalike like{sight, patches.center, half, wanted};
    return {patches.center,
            Vec3{},
            {abs(like.size.x), like.size.y},
            lerp(patches.top_color, patches.bottom_color, 0.5f),
            rotation_on_screen(like.up, sight.turn),
            patches.frame};
}

/// Billboards of sprites that face the camera.
class CameraBillboardSink {
public:
    WICK_INLINE explicit CameraBillboardSink(std::span<Billboard> out) : writer_{out.data(), out.size()} {}

    [[nodiscard]] static Needs needs() { return {}; }
    [[nodiscard]] std::size_t written() const { return writer_.written(); }

    WICK_COLD WICK_KERNEL bool take(const Sheet& sheet) {
        Rows rows = sheet.rows; // A copy, which the stores cannot change.
        const auto put = [&](const auto& packed_at) WICK_LAMBDA {
            writer_.put(sheet, [&](std::size_t i) WICK_LAMBDA {
                return billboard_words(load3(rows.position, i), Floats::load(rows.rotation + i),
                                       size_at(rows, i), packed_at(i), Uints::load(rows.frame + i));
            });
        };
        if (is_optimised && rows.rgb == rows_of_ones.data())
            put([&](std::size_t i) WICK_LAMBDA { return packed_white(Floats::load(rows.alpha + i)); });
        else
            put([&](std::size_t i) WICK_LAMBDA { return packed(color_at(rows, i)); });
        return writer_.room() > 0;
    }

protected:
    BillboardWriter writer_;
};

/// The billboards that look most like the quads of any facing.
class BillboardSink : CameraBillboardSink {
public:
    static constexpr bool shows_identity = false; ///< Whether its records have an age and an id.

    WICK_INLINE explicit BillboardSink(const SinkTarget& target)
        : CameraBillboardSink{{static_cast<Billboard*>(target.out), target.room}},
          depths_{target.depths, target.room, target.view},
          material_{target.material},
          view_{target.view} {}

    [[nodiscard]] Needs needs() const { return {.velocity = material_.facing == Facing::velocity}; }
    using CameraBillboardSink::written;

    WICK_INLINE bool take(Sheet& sheet) {
        if (!is_plain(material_)) turn_to_screen(sheet);
        depths_.put(sheet);
        return CameraBillboardSink::take(sheet);
    }

    WICK_INLINE void put(Mask wanted, const Patches& patches, const Sight& sight) {
        BatchSprite s = sprite_like(patches, sight, wanted);
        depths_.put(wanted, s.position, sight);
        writer_.put(wanted, billboard_words(s.position, s.rotation, s.size, packed(s.color), s.frame));
    }

private:
    WICK_COLD void turn_to_screen(Sheet& sheet) const {
        const Camera camera{view_};
        const bool is_aligned = material_.align == Align::emitter;
        find_half_axes(sheet, material_, camera);
        if (is_aligned || !faces_camera(material_)) flatten_to_screen(sheet, camera, is_aligned);
    }

    DepthWriter depths_;
    const Material& material_;
    const View& view_;
};

template <class AnyVertex>
class QuadSink {
public:
    static constexpr bool shows_identity = std::same_as<AnyVertex, HdrVertex>;

    explicit QuadSink(const SinkTarget& target)
        : target_{target},
          writer_{target.out, target.room},
          depths_{target.depths, target.room, target.view},
          cells_{target.material.atlas} {}

    [[nodiscard]] Needs needs() const { return {.velocity = target_.material.facing == Facing::velocity}; }

    /// Those that are in the buffer, and have not gone to a drain.
    [[nodiscard]] std::size_t written() const { return writer_.written(); }

    WICK_COLD WICK_KERNEL bool take(Sheet& sheet) {
        find_half_axes(sheet, target_.material, Camera{target_.view});
        make_room(sheet.rows.count);
        depths_.put(sheet);
        Rows rows = sheet.rows; // Copies, which the stores cannot change.
        AtlasCells cells = cells_;
        writer_.put(sheet, [&](std::size_t i) WICK_LAMBDA {
            const Uints frame = Uints::load(rows.frame + i);
            ImageRect uv = cells.locate({}, frame);
            HalfAxes half = half_axes_at(sheet, i);
            Vec3s top = load3(rows.position, i) + half.up;
            Vec3s bottom = load3(rows.position, i) - half.up;
            const Floats age = Floats::load(sheet.row(Sheet::age) + i);
            return quad_words<AnyVertex>(
                {{top - half.right, top + half.right, bottom + half.right, bottom - half.right},
                 Vec3{},
                 color_at(rows, i),
                 color_at(rows, i),
                 0.0f,
                 1.0f,
                 age,
                 age,
                 Uints::load(rows.id + i),
                 frame},
                uv);
        });
        return writer_.room() > 0;
    }

    WICK_INLINE void put(Mask wanted, const Patches& patches, const Sight& sight) {
        make_room(lane_count);
        depths_.put(wanted, patches.center, sight);
        writer_.put(wanted, quad_words<AnyVertex>(
                                patches, cells_.locate({.top = patches.top_v, .bottom = patches.bottom_v},
                                                       patches.frame)));
    }

private:
    WICK_INLINE void make_room(std::size_t count) {
        if (target_.drain == nullptr || writer_.room() > count) return;
        target_.drain->take(target_.out, written());
        writer_.start_again();
    }

    SinkTarget target_;
    QuadWriter<AnyVertex> writer_;
    DepthWriter depths_;
    AtlasCells cells_;
};

/// Sprites as they are.
class PlainSpriteSink {
public:
    explicit PlainSpriteSink(std::span<Sprite> out) : out_{out} {}

    [[nodiscard]] static Needs needs() { return {.velocity = true}; }
    [[nodiscard]] std::size_t written() const { return written_; }

    WICK_COLD bool take(const Sheet& sheet) {
        const Rows rows = sheet.rows;
        sheet.for_each_shown([&](std::size_t i) {
            Rotation orientation;
            orientation.x = rows.orientation.at(i).x;
            orientation.y = rows.orientation.at(i).y;
            orientation.z = rows.orientation.at(i).z;
            orientation.w = rows.orientation_w[i];
            add({rows.position.at(i),
                 rows.velocity.at(i),
                 {rows.size[i], rows.size[row_stride + i]},
                 {rows.rgb[i], rows.rgb[row_stride + i], rows.rgb[2 * row_stride + i], rows.alpha[i]},
                 rows.rotation[i],
                 read<std::uint32_t>(rows.frame + i),
                 sheet.row(Sheet::age)[i],
                 sheet.id_at(i),
                 rows.heading.at(i),
                 orientation,
                 rows.mirror.at(i)});
        });
        return written_ < out_.size();
    }

protected:
    WICK_INLINE void add(const Sprite& sprite) {
        if (written_ < out_.size()) ::new (static_cast<void*>(&out_[written_++])) Sprite{sprite};
    }

private:
    std::span<Sprite> out_;
    std::size_t written_ = 0;
};

/// The same with their depths, and a ribbon's segments as the sprites that look most like them.
class SpriteSink : PlainSpriteSink {
public:
    static constexpr bool shows_identity = true;

    explicit SpriteSink(const SinkTarget& target)
        : PlainSpriteSink{{static_cast<Sprite*>(target.out), target.room}},
          depths_{target.depths, target.room, target.view} {}

    using PlainSpriteSink::needs;
    using PlainSpriteSink::written;

    bool take(const Sheet& sheet) {
        depths_.put(sheet);
        return PlainSpriteSink::take(sheet);
    }

    WICK_COLD void put(Mask wanted, const Patches& patches, const Sight& sight) {
        const BatchSprite like = sprite_like(patches, sight, wanted);
        const Floats age = (patches.top_age + patches.bottom_age) * 0.5f;
        depths_.put(wanted, patches.center, sight);
        for_each_lane(wanted, [&](std::size_t i) { add(lane(like, i, lane(age, i), lane(patches.id, i))); });
    }

private:
    DepthWriter depths_;
};

class PointSink {
public:
    explicit PointSink(const PointTarget& target) : target_{target} {}

    [[nodiscard]] static Needs needs() { return {}; }
    [[nodiscard]] std::size_t written() const { return written_; }

    WICK_KERNEL bool take(Sheet& sheet) {
        const PointTarget target = target_;
        std::size_t written = written_;
        edit_sprites(sheet, {}, [&](const BatchSprite& s, const Rows& rows, std::size_t i) WICK_LAMBDA {
            const std::size_t slot = rows.first_slot + i;
            const unsigned shown = lane_bits(shown_at(sheet, i));
            const auto store = [&](auto... columns) WICK_LAMBDA {
                std::size_t column = 0;
                (columns.store(target.at(column++, slot)), ...);
            };
            store(s.position.x, s.position.y, s.position.z, s.size.x, s.color.r, s.color.g, s.color.b,
                  s.color.a, Floats::load(sheet.row(Sheet::age) + i), s.frame);
            Packer{shown}.store(lane_index() + slot, target.shown + written);
            written += count_lanes(shown);
        });
        written_ = written;
        return true;
    }

private:
    PointTarget target_;
    std::size_t written_ = 0;
};

class BoundsSink {
public:
    explicit BoundsSink(const Material& material)
        : stretch_{material.facing == Facing::velocity && is_usable(material.stretch) ? material.stretch : 0},
          share_{half + (is_usable(material.pivot)
                             ? most(std::abs(material.pivot.x), std::abs(material.pivot.y))
                             : 0)} {}

    [[nodiscard]] Needs needs() const { return {.velocity = stretch_ > 0}; }

    WICK_KERNEL bool take(Sheet& sheet) {

        edit_sprites(sheet, {}, [&](const BatchSprite& s, const Rows& /*rows*/, std::size_t i) WICK_LAMBDA {
            const Mask shown = shown_at(sheet, i);
            // Half the diagonal holds a quad however it is turned.
            const Floats height = stretch_ > 0 ? abs(s.size.y) + length(s.velocity) * stretch_ : s.size.y;
            const Floats reach =
                select(shown, sqrt(s.size.x * s.size.x + height * height) * share_, -forever);
            Vec3s at = select(shown, s.position, Vec3{});
            low_ = {minimum(at.x - reach, low_.x), minimum(at.y - reach, low_.y),
                    minimum(at.z - reach, low_.z)};
            high_ = {maximum(at.x + reach, high_.x), maximum(at.y + reach, high_.y),
                     maximum(at.z + reach, high_.z)};
        });
        return true;
    }

    [[nodiscard]] Bounds bounds() const {
        Bounds box;
        for (std::size_t i = 0; i < lane_count; ++i) box.add({lane(low_, i), lane(high_, i)});
        return box;
    }

private:
    static constexpr float half = 0.500001f; ///< Rounded up, so that no corner is left just outside.

    float stretch_;
    float share_; ///< Of the diagonal, that a corner can be from the pivot.
    Vec3s low_{Vec3{forever, forever, forever}};
    Vec3s high_{Vec3{-forever, -forever, -forever}};
};

/// Pours sprites that have already been written back into a sink.
template <Sink AnySink>
void pour_sprites(std::span<const Sprite> sprites, AnySink& sink) {
    Sheet sheet;
    for (std::size_t first = 0; first < sprites.size(); first += sheet_slots) {
        const std::size_t count = least(sprites.size() - first, sheet_slots);
        sheet.begin(first, count);
        Rows& rows = sheet.rows;
        rows.position = rows.velocity = rows.heading; // Zeros, until they are set below.
        edit_sprites(sheet, shading_of<void>, [&](BatchSprite& lanes, const Rows& /*rows*/, std::size_t i) {
            Vec3s heading;
            Vec3s mirror;
            for (std::size_t k = 0; k < lane_count; ++k) {
                const Sprite& sprite = sprites[first + least(i + k, count - 1)];
                set_lane(lanes, k, sprite);
                set_lane(heading, k, sprite.heading);
                set_lane(mirror, k, signs_of(sprite.mirror));
                sheet.row(Sheet::age)[i + k] = sprite.age;
                write(sheet.row(Sheet::mixed_id) + i + k, sprite.id);
            }
            store3(sheet, Sheet::heading, i, heading);
            store3(sheet, Sheet::mirror, i, mirror);
            bits_of(first_lanes(count - least(i, count))).store(sheet.row(Sheet::shown) + i);
        });
        rows.heading = sheet.vectors(Sheet::heading);
        rows.mirror = sheet.vectors(Sheet::mirror);
        rows.id = sheet.row(Sheet::mixed_id);
        sink.take(sheet);
    }
}

} // namespace WICK_ISA
} // namespace wick::detail

#include "../restore_macros.hpp"
