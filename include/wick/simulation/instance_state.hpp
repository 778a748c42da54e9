#pragma once

#include "../core/host.hpp"
#include "../core/settings.hpp"

#include <array>
#include <utility>

namespace wick::detail {

inline bool is_step(float dt) { return is_finite(dt) && dt > 0; }

/// Scales are kept within a million, so that their products with the largest settings still fit a float.
inline float limit_scale(float scale) { return limit(scale, -1e6f, 1e6f); }

/// Calls a function of the game's with a `Newborn`. It refers to that function.
class NewbornEditor {
public:
    template <std::invocable<Newborn&> Edit>
        requires(!std::same_as<Edit, NewbornEditor>)
    explicit NewbornEditor(Edit& edit)
        : edit_{&edit}, call_{[](void* it, Newborn& p) { (*static_cast<Edit*>(it))(p); }} {}

    void operator()(Newborn& p) const { call_(edit_, p); }

private:
    void* edit_;
    void (*call_)(void*, Newborn&);
};

/// A stretch of an instance's time, and the way that it went meanwhile. A layer is always run and read as of
/// some step. Usually that is the instance's last, but a population that starts in its steady state makes
/// up steps in the past, and leaves the real clock alone.
struct Step {
    double begin = 0;
    double end = 0;
    float dt = 0;
    std::uint32_t number = 0; ///< Counts from 1. It keys the random numbers that are fresh each step.
    Transform from{};
    Transform to{};
    Vec3 velocity{};
    Vec3 spin{}; ///< The axis that it turned about, as long as the radians a second.
    /// If so, `from` is `to`, it has no velocity or spin, and its instance has been given no move or turn
    /// since.
    bool is_at_rest = false;

    /// A step of no length at this one's start or end, for an instance that stands there.
    [[nodiscard]] Step start_at_rest() const { return {begin, begin, 0, number - 1, from, from}; }
    [[nodiscard]] Step end_at_rest() const { return {end, end, 0, number, to, to}; }

    /// How fast a point moves that the instance carries, `offset` from its position.
    [[nodiscard]] Vec3 carried_velocity(Vec3 offset) const { return velocity + cross(spin, offset); }

    /// Where the instance was at a time within the step.
    [[nodiscard]] Transform place_at(double time) const {
        const auto left = static_cast<float>(end - time);
        const float share = left < dt ? 1 - left / dt : 0;
        return between(from, to, left > 0 ? share : 1);
    }
};

/// What belongs to an emitter, or to one play of an effect, as a whole: its clock, its place, and what the
/// game has set. All of its layers read this one copy. Each control ignores a value that is not finite.
struct InstanceState {
    Step step{};        ///< The last. It ends at the present time and place.
    Transform target{}; ///< Where the next will end. See `aim_at`.
    glm::vec4 tint{1, 1, 1, 1};
    float rate_scale = 1;
    float quality = 1;
    std::array<float, parameter_count> parameters{};
    Vec3 origin{};           ///< Where the places in its modules count from.
    std::uint32_t jumps = 0; ///< Counts moves that took no time. Each breaks a ribbon.
    std::uint32_t moves = 0; ///< The same in two steps only if it has not moved, turned or been scaled.
    bool is_tinted = false;  ///< What `changes_sprites` last gave.
    bool stopped = false;
    bool placed = false; ///< Whether there is a position for a move to sweep from.
    bool turned = false; ///< The same for rotation.
    Host host{};

    [[nodiscard]] double time() const { return step.end; }

    /// What the scale does to sizes. Depth is left out, so that 2D and 3D agree.
    [[nodiscard]] float size_scale() const {
        return (std::abs(target.scale.x) + std::abs(target.scale.y)) / 2;
    }

    [[nodiscard]] bool changes_sprites() const { return size_scale() != 1 || !same_bits(tint, {1, 1, 1, 1}); }

    /// Moves the clock and the place on. Each layer must then be taken through the new step.
    WICK_INLINE void begin_step(float dt) {
        dt = least(dt, largest);
        begin_step(dt, step.end + static_cast<double>(dt));
    }

    /// The same up to a time, which a float may be too coarse to reach.
    WICK_INLINE void begin_step(float dt, double end) {
        step.begin = std::exchange(step.end, end);
        step.dt = dt;
        ++step.number;
        if (!step.is_at_rest) move_on();
    }

    /// Completes any pending move and turn at once, for an instance whose time stands still.
    void settle() {
        if (target.position != step.to.position || target.rotation != step.to.rotation) jump();
    }

    /// The way to set a target that the last step did not end at.
    void aim_at(const Transform& place) {
        target = place;
        step.is_at_rest = false;
    }

    void move_to(Vec3 position) {
        if (!placed)
            teleport(position);
        else if (is_usable(position))
            aim_at({position, target.rotation, target.scale});
    }

    void teleport(Vec3 position) {
        if (!is_usable(position)) return;
        target.position = position;
        placed = true;
        jump();
    }

    void rotate_to(const Rotation& rotation) {
        if (!is_usable(rotation)) return;
        aim_at({target.position, nearest(rotation, step.to.rotation), target.scale});
        if (!turned) step.from.rotation = step.to.rotation = target.rotation;
        turned = true;
    }

    void set_scale(Vec3 scale) {
        if (!is_usable(scale)) return;
        const auto flips = [](float old, float fresh) { return (old < 0) != (fresh < 0); };
        if (flips(target.scale.x, scale.x) || flips(target.scale.y, scale.y) ||
            flips(target.scale.z, scale.z))
            ++jumps;
        ++moves;
        step.from.scale = step.to.scale = target.scale =
            glm::vec3{limit_scale(scale.x), limit_scale(scale.y), limit_scale(scale.z)};
        note_tint();
    }

    void set_tint(const glm::vec4& color) {
        if (is_usable(color)) tint = color;
        note_tint();
    }

    void set_rate_scale(float scale) {
        if (is_usable(scale)) rate_scale = most(scale, 0.0f);
    }

    void set_quality(float share) {
        if (is_usable(share)) quality = limit(share, 0.0f, 1.0f);
    }

    void set_parameter(std::size_t index, float value) {
        if (index < parameter_count && is_usable(value)) parameters[index] = value;
    }

    void shift_origin(Vec3 offset) {
        for (Transform* t : {&step.from, &step.to, &target}) t->position = offset + t->position;
        ++moves;
    }

    /// Goes back to time 0 where it now is, and keeps what the controls have set.
    void rewind() {
        step = {.from = target, .to = target};
        jumps = 0;
        stopped = false;
    }

    /// The same, and the next move and turn are immediate, as the first ones are.
    void restart() {
        rewind();
        placed = turned = false;
    }

private:
    /// Takes the step from where the last one ended to the target.
    WICK_COLD void move_on() {
        constexpr float shortest = 1e-9f; // Keeps the velocity finite.
        step.is_at_rest = same_bits(Vec3{step.to.position}, Vec3{target.position}) &&
                          same_bits(step.to.rotation, target.rotation);
        step.from = step.to;
        step.to = target;
        ++moves;
        const float per_second = 1 / most(step.dt, shortest);
        step.velocity = (Vec3{step.to.position} - step.from.position) * per_second;
        const bool turns = !same_bits(step.from.rotation, step.to.rotation);
        step.spin = turns ? turn_between(step.from.rotation, step.to.rotation) * per_second : Vec3{};
    }

    void note_tint() { is_tinted = changes_sprites(); }

    void jump() {
        step.from = step.to = target;
        step.velocity = step.spin = {};
        ++jumps;
        ++moves;
    }
};

} // namespace wick::detail
