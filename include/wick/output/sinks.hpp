#pragma once

// The second half of the way out. The draw pass, or a list of sprites, pours batches into a sink, and each
// sink makes one kind of record from them. Sinks know nothing of pools or policies.

#include "../math/bounds.hpp"
#include "facing.hpp"
#include "record_writers.hpp"

#include "../hide_macros.hpp"

namespace wick::detail {

// What a sink is to fill. These hold no lanes, so code for any instruction set can pass them.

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

struct QuadTarget {
    std::span<Vertex> out;
    const Material& material;
    const View& view;
    float* depths = nullptr;    ///< If not null, it receives the depth of each quad's centre.
    QuadDrain* drain = nullptr; ///< If not null, `out` must have room for more than two batches.
};

struct SpriteTarget {
    std::span<Sprite> out;
    std::uint32_t* in_slot = nullptr; ///< If not null, it receives the slot that each particle is in.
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

/// A batch as it is drawn: in world space, with its looks and tints.
struct DrawnBatch {
    const BatchSprite& sprite;
    Mask active;
    Floats age;
    Uints id;
    std::size_t slot;
    const Vec3s* heading; ///< Null if it is zero in every lane.
};

/// Four-cornered pieces that need not be parallelograms, such as a ribbon's.
struct Patches {
    std::array<Vec3s, 4> corners; ///< In the order of a quad's vertices.
    Vec3s center; ///< Exact, as the corners' mean is not: rounding must not break a tie in depth.
    Colors top_color, bottom_color;
    Floats top_v, bottom_v;
    Uints frame;
};

class Sink {
public:
    /// Returns whether it wants more.
    virtual bool take(const DrawnBatch& batch) = 0;
    virtual ~Sink() = default;
};

/// Billboards of sprites that face the camera. Packing is all that they need, so this sink is not virtual: it
/// is compiled into the draw pass, and a batch goes from the pool to the buffer in registers.
struct CameraBillboardSink {
    BillboardWriter writer;

    WICK_INLINE bool take(const DrawnBatch& batch) {
        const BatchSprite& s = batch.sprite;
        return writer.put(batch.active, billboard_words(s.position, s.rotation, s.size, s.color, s.frame));
    }
};

/// The billboards that look most like the quads of any facing.
class BillboardSink final : public Sink {
public:
    explicit BillboardSink(const BillboardTarget& target)
        : plain_{{target.out.data(), target.out.size()}},
          facer_{target.material, target.view},
          faces_camera_{faces_camera(target.material)} {}

    WICK_KERNEL bool take(const DrawnBatch& batch) override {
        if (faces_camera_) return plain_.take(batch);
        const BatchSprite& s = batch.sprite;
        return put_like(batch.active, s.position, facer_.half_axes(s, batch.heading, batch.active), s.color,
                        s.frame);
    }

    WICK_KERNEL bool put(Mask active, const Patches& patches) {
        const std::array<Vec3s, 4>& c = patches.corners;
        const HalfAxes half{((c[1] - c[0]) + (c[2] - c[3])) * 0.25f, ((c[0] - c[3]) + (c[1] - c[2])) * 0.25f};
        return put_like(active, patches.center, half, lerp(patches.top_color, patches.bottom_color, 0.5f),
                        patches.frame);
    }

    [[nodiscard]] std::size_t written() const { return plain_.writer.written(); }

private:
    WICK_INLINE bool put_like(Mask active, const Vec3s& center, const HalfAxes& half, const Colors& color,
                              Uints frame) {
        const Projection on_screen{facer_.sight, center};
        const Vec2s up = on_screen(half.up + half.up);
        const Vec2s right = on_screen(half.right + half.right);
        const Floats height = sqrt(up.x * up.x + up.y * up.y);
        Floats width = abs(right.x * up.y - right.y * up.x) / height;
        if (const Mask has_height = height > 0.0f; any(active & ~has_height)) [[unlikely]]
            width = select(has_height, width, sqrt(right.x * right.x + right.y * right.y));
        const Floats rotation = angle_of(up.y, -up.x) * facer_.sight.turn;
        return plain_.writer.put(active, billboard_words(center, rotation, {width, height}, color, frame));
    }

    CameraBillboardSink plain_;
    Facer facer_;
    bool faces_camera_;
};

class QuadSink final : public Sink {
public:
    explicit QuadSink(const QuadTarget& target)
        : room_{target.out.size() / vertices_per_quad},
          writer_{target.out.data(), room_},
          facer_{target.material, target.view},
          cells_{target.material.atlas},
          depths_{target.depths},
          out_{target.out},
          drain_{target.drain} {}

    WICK_KERNEL bool take(const DrawnBatch& batch) override {
        const BatchSprite& s = batch.sprite;
        const HalfAxes half = facer_.half_axes(s, batch.heading, batch.active);
        const Vec3s top = s.position + half.up;
        const Vec3s bottom = s.position - half.up;
        const Floats color = packed(s.color);
        return write(
            batch.active, s.position,
            quad_words({top - half.right, top + half.right, bottom + half.right, bottom - half.right},
                       cells_.locate({}, s.frame), color, color));
    }

    WICK_KERNEL bool put(Mask active, const Patches& patches) {
        const ImageRect uv = cells_.locate({.top = patches.top_v, .bottom = patches.bottom_v}, patches.frame);
        return write(
            active, patches.center,
            quad_words(patches.corners, uv, packed(patches.top_color), packed(patches.bottom_color)));
    }

    /// Those that are in the buffer, and have not gone to a drain.
    [[nodiscard]] std::size_t written() const { return writer_.written(); }

private:
    WICK_INLINE bool write(Mask active, const Vec3s& center, const QuadWriter::Words& words) {
        const std::size_t first = written();
        const bool has_room = writer_.put(active, words);
        if (drain_ != nullptr && first + 2 * lane_count >= room_) {
            drain_->take(out_.first(vertices_per_quad * written()));
            writer_.start_again();
            return true;
        }
        if (depths_ == nullptr) return has_room;
        const Floats depth = wick::dot(center - facer_.sight.eye, facer_.sight.forward);
        if (first + lane_count <= room_) [[likely]] {
            Packer{lane_bits(active)}.store(bits_of(depth), depths_ + first);
            return has_room;
        }
        std::size_t next = first;
        for_each_lane(active, [&](std::size_t i) {
            if (next < room_) depths_[next++] = lane(depth, i);
        });
        return has_room;
    }

    std::size_t room_;
    QuadWriter writer_;
    Facer facer_;
    AtlasCells cells_;
    float* depths_;
    std::span<Vertex> out_;
    QuadDrain* drain_;
};

class SpriteSink final : public Sink {
public:
    explicit SpriteSink(const SpriteTarget& target) : target_{target} {}

    WICK_KERNEL bool take(const DrawnBatch& batch) override {
        for_each_lane(batch.active, [&](std::size_t i) {
            if (written_ == target_.out.size()) return;
            if (target_.in_slot != nullptr)
                target_.in_slot[written_] = static_cast<std::uint32_t>(batch.slot + i);
            Sprite& sprite = target_.out[written_++] =
                lane(batch.sprite, i, lane(batch.age, i), lane(batch.id, i));
            if (batch.heading != nullptr) sprite.heading = lane(*batch.heading, i);
        });
        return written_ < target_.out.size();
    }

    [[nodiscard]] std::size_t written() const { return written_; }

private:
    SpriteTarget target_;
    std::size_t written_ = 0;
};

class PointSink final : public Sink {
public:
    explicit PointSink(const PointTarget& target) : target_{target} {}

    WICK_KERNEL bool take(const DrawnBatch& batch) override {
        const BatchSprite& s = batch.sprite;
        const PointTarget target = target_;
        const auto store = [&](auto... columns) WICK_LAMBDA {
            std::size_t column = 0;
            (columns.store(target.at(column++, batch.slot)), ...);
        };
        store(s.position.x, s.position.y, s.position.z, s.size.x, s.color.r, s.color.g, s.color.b, s.color.a,
              batch.age, s.frame);
        Packer{lane_bits(batch.active)}.store(lane_index() + batch.slot, target.shown + written_);
        written_ += count_lanes(lane_bits(batch.active));
        return true;
    }

    [[nodiscard]] std::size_t written() const { return written_; }

private:
    PointTarget target_;
    std::size_t written_ = 0;
};

class BoundsSink final : public Sink {
public:
    /// `stretch` is the material's, for the facing `velocity`.
    explicit BoundsSink(float stretch) : stretch_{is_usable(stretch) ? stretch : 0} {}

    bool take(const DrawnBatch& batch) override {
        constexpr float half = 0.500001f; // Rounded up, so that no corner is left just outside.
        const BatchSprite& s = batch.sprite;
        // Half the diagonal holds a quad however it is turned.
        const Floats height = stretch_ > 0 ? abs(s.size.y) + length(s.velocity) * stretch_ : s.size.y;
        const Floats reach =
            select(batch.active, sqrt(s.size.x * s.size.x + height * height) * half, -forever);
        const Vec3s at = select(batch.active, s.position, Vec3{});
        low_ = {minimum(at.x - reach, low_.x), minimum(at.y - reach, low_.y), minimum(at.z - reach, low_.z)};
        high_ = {maximum(at.x + reach, high_.x), maximum(at.y + reach, high_.y),
                 maximum(at.z + reach, high_.z)};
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
inline void pour_sprites(std::span<const Sprite> sprites, Sink& sink) {
    for (std::size_t first = 0; first < sprites.size(); first += lane_count) {
        BatchSprite lanes;
        Vec3s heading;
        for (std::size_t i = 0; i < lane_count; ++i) {
            const Sprite& sprite = sprites[least(first + i, sprites.size() - 1)];
            set_lane(lanes, i, sprite);
            set_lane(heading, i, sprite.heading);
        }
        sink.take({lanes, first_lanes(least(sprites.size() - first, lane_count)), 0.0f, 0U, first, &heading});
    }
}

} // namespace WICK_ISA
} // namespace wick::detail

#include "../restore_macros.hpp"
