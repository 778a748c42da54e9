#pragma once

// The second half of the way out. The draw pass, or a list of sprites, pours sheets into a sink, and each
// sink makes one kind of record from them. Sinks know nothing of pools or policies.

#include "../math/bounds.hpp"
#include "facing.hpp"
#include "record_writers.hpp"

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

struct BillboardTarget {
    std::span<Billboard> out;
    const Material& material;
    const View& view;
};

/// Empties a buffer of quads whenever that is nearly full, so that a small one serves for any number.
class QuadDrain {
public:
    virtual void take(std::span<const Vertex> vertices) = 0;

    virtual ~QuadDrain() = default;
};

/// The quads that a buffer with a drain must have room for: a sheet, and the one that is scribbled on.
inline constexpr std::size_t drained_quads = sheet_slots + 1;

struct QuadTarget {
    std::span<Vertex> out;
    const Material& material;
    const View& view;
    float* depths = nullptr; ///< If not null, it receives the depth of each quad's centre.
    QuadDrain* drain = nullptr;
};

/// The particles of a ribbon layer, by slot, with only what a strip needs of each.
struct PointTarget {
    enum Column : std::uint8_t { position = 0, width = 3, color = 4, age = 8, frame = 9, columns = 10 };

    float* words;
    std::size_t stride;   ///< At least the pool's end, and a multiple of the widest batch.
    std::uint32_t* shown; ///< Receives the slots of the particles that are shown. It has room for `stride`.

    [[nodiscard]] WICK_INLINE float* at(std::size_t column, std::size_t slot) const {
        return words + column * stride + slot;
    }
};

inline namespace WICK_ISA {

/// Four-cornered pieces that need not be parallelograms, such as a ribbon's.
struct Patches {
    std::array<Vec3s, 4> corners; ///< In the order of a quad's vertices.
    Vec3s center; ///< Exact, as the corners' mean is not: rounding must not break a tie in depth.
    Colors top_color, bottom_color;
    Floats top_v, bottom_v;
    Uints frame;
};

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
    WICK_INLINE explicit BillboardSink(const BillboardTarget& target)
        : CameraBillboardSink{target.out}, material_{target.material}, view_{target.view} {}

    [[nodiscard]] Needs needs() const { return {.velocity = material_.facing == Facing::velocity}; }
    using CameraBillboardSink::written;

    WICK_INLINE bool take(Sheet& sheet) {
        if (!faces_camera(material_)) turn_to_screen(sheet);
        return CameraBillboardSink::take(sheet);
    }

    WICK_INLINE void put(Mask wanted, const Patches& patches, const Sight& sight) {
        const std::array<Vec3s, 4>& c = patches.corners;
        HalfAxes half{((c[1] - c[0]) + (c[2] - c[3])) * 0.25f, ((c[0] - c[3]) + (c[1] - c[2])) * 0.25f};
        Lookalike like{sight, patches.center, half, wanted};
        writer_.put(wanted, billboard_words(
                                patches.center, rotation_on_screen(like.up, sight.turn), like.size,
                                packed(lerp(patches.top_color, patches.bottom_color, 0.5f)), patches.frame));
    }

private:
    WICK_COLD void turn_to_screen(Sheet& sheet) const {
        const Camera camera{view_};
        find_half_axes(sheet, material_, camera);
        flatten_to_screen(sheet, camera);
    }

    const Material& material_;
    const View& view_;
};

class QuadSink {
public:
    explicit QuadSink(const QuadTarget& target)
        : target_{target},
          writer_{target.out.data(), target.out.size() / vertices_per_quad},
          cells_{target.material.atlas},
          camera_{target.view} {}

    [[nodiscard]] Needs needs() const { return {.velocity = target_.material.facing == Facing::velocity}; }

    /// Those that are in the buffer, and have not gone to a drain.
    [[nodiscard]] std::size_t written() const { return writer_.written(); }

    WICK_COLD WICK_KERNEL bool take(Sheet& sheet) {
        find_half_axes(sheet, target_.material, camera_);
        make_room(sheet.rows.count);
        Rows rows = sheet.rows; // Copies, which the stores cannot change.
        AtlasCells cells = cells_;
        if (target_.depths != nullptr) {
            Sight sight{camera_};
            for (std::size_t i = 0, next = written(); i < rows.count; i += lane_count)
                next = put_depths(next, shown_at(sheet, i), load3(rows.position, i), sight);
        }
        writer_.put(sheet, [&](std::size_t i) WICK_LAMBDA {
            HalfAxes half = half_axes_at(sheet, i);
            Vec3s center = load3(rows.position, i);
            Vec3s top = center + half.up;
            Vec3s bottom = center - half.up;
            const Floats color = packed(color_at(rows, i));
            return quad_words({top - half.right, top + half.right, bottom + half.right, bottom - half.right},
                              cells.locate({}, Uints::load(rows.frame + i)), color, color);
        });
        return writer_.room() > 0;
    }

    WICK_INLINE void put(Mask wanted, const Patches& patches, const Sight& sight) {
        make_room(lane_count);
        if (target_.depths != nullptr) put_depths(written(), wanted, patches.center, sight);
        ImageRect uv = cells_.locate({.top = patches.top_v, .bottom = patches.bottom_v}, patches.frame);
        writer_.put(wanted,
                    quad_words(patches.corners, uv, packed(patches.top_color), packed(patches.bottom_color)));
    }

private:
    WICK_INLINE void make_room(std::size_t count) {
        if (target_.drain == nullptr || writer_.room() > count) return;
        target_.drain->take(target_.out.first(vertices_per_quad * written()));
        writer_.start_again();
    }

    /// Returns the place after the last.
    WICK_INLINE std::size_t put_depths(std::size_t next, Mask wanted, const Vec3s& center,
                                       const Sight& sight) const {
        const std::size_t room = target_.out.size() / vertices_per_quad;
        const Floats depth = wick::dot(center - sight.eye, sight.forward);
        if (next + lane_count <= room) [[likely]] {
            Packer{lane_bits(wanted)}.store(bits_of(depth), target_.depths + next);
            return next + count_lanes(lane_bits(wanted));
        }
        const Floats copy = depth;
        for_each_lane(wanted, [&](std::size_t i) {
            if (next < room) target_.depths[next++] = lane(copy, i);
        });
        return next;
    }

    QuadTarget target_;
    QuadWriter writer_;
    AtlasCells cells_;
    Camera camera_;
};

class SpriteSink {
public:
    explicit SpriteSink(std::span<Sprite> out) : out_{out} {}

    [[nodiscard]] static Needs needs() { return {.velocity = true}; }
    [[nodiscard]] std::size_t written() const { return written_; }

    bool take(const Sheet& sheet) {
        const Rows rows = sheet.rows;
        sheet.for_each_shown([&](std::size_t i) {
            if (written_ == out_.size()) return;
            out_[written_++] = {
                rows.position.at(i),
                rows.velocity.at(i),
                {rows.size[i], rows.size[row_stride + i]},
                {rows.rgb[i], rows.rgb[row_stride + i], rows.rgb[2 * row_stride + i], rows.alpha[i]},
                rows.rotation[i],
                read<std::uint32_t>(rows.frame + i),
                sheet.row(Sheet::age)[i],
                sheet.id_at(i),
                rows.heading.at(i)};
        });
        return written_ < out_.size();
    }

private:
    std::span<Sprite> out_;
    std::size_t written_ = 0;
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
    /// `stretch` is the material's, for the facing `velocity`.
    explicit BoundsSink(float stretch) : stretch_{is_usable(stretch) ? stretch : 0} {}

    [[nodiscard]] Needs needs() const { return {.velocity = stretch_ > 0}; }

    WICK_KERNEL bool take(Sheet& sheet) {
        constexpr float half = 0.500001f; // Rounded up, so that no corner is left just outside.
        edit_sprites(sheet, {}, [&](const BatchSprite& s, const Rows& /*rows*/, std::size_t i) WICK_LAMBDA {
            const Mask shown = shown_at(sheet, i);
            // Half the diagonal holds a quad however it is turned.
            const Floats height = stretch_ > 0 ? abs(s.size.y) + length(s.velocity) * stretch_ : s.size.y;
            const Floats reach = select(shown, sqrt(s.size.x * s.size.x + height * height) * half, -forever);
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
    float stretch_;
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
        sheet.rows.position = sheet.rows.velocity = sheet.rows.heading; // Zeros, until they are set below.
        sheet.rows.heading = sheet.vectors(Sheet::heading);
        edit_sprites(sheet, shading_of<void>, [&](BatchSprite& lanes, const Rows& /*rows*/, std::size_t i) {
            Vec3s heading;
            for (std::size_t k = 0; k < lane_count; ++k) {
                const Sprite& sprite = sprites[first + least(i + k, count - 1)];
                set_lane(lanes, k, sprite);
                set_lane(heading, k, sprite.heading);
            }
            store3(sheet, Sheet::heading, i, heading);
            bits_of(first_lanes(count - least(i, count))).store(sheet.row(Sheet::shown) + i);
        });
        sink.take(sheet);
    }
}

} // namespace WICK_ISA
} // namespace wick::detail

#include "../restore_macros.hpp"
