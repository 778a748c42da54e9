#pragma once

// A world, and the game that plays a case in it.

#include "case.hpp"

#include <glm/gtc/quaternion.hpp>

namespace property {

/// What a relation throws when it does not hold.
struct Mismatch : std::runtime_error {
    using std::runtime_error::runtime_error;
};

std::string to_text(const glm::vec3& v);

/// How a case's own coordinates lie in a world: mirrored, then turned, then moving.
struct Frame {
    glm::vec3 mirror{1, 1, 1};
    glm::dquat turn{1, 0, 0, 0};
    glm::dvec3 drift{};

    [[nodiscard]] glm::vec3 vector(const glm::dvec3& v) const { return turn * (v * glm::dvec3{mirror}); }
    [[nodiscard]] glm::vec3 own_vector(const glm::dvec3& v) const {
        return glm::vec3{glm::conjugate(turn) * v} * mirror;
    }
    [[nodiscard]] float handedness() const { return mirror.x * mirror.y * mirror.z; }
    [[nodiscard]] wick::Rotation rotation(const glm::dquat& q) const {
        const glm::dvec3 axis = glm::dvec3{q.x, q.y, q.z} * glm::dvec3{mirror * handedness()};
        return glm::quat{turn * glm::dquat{q.w, axis}};
    }
};

/// What carries one instance, in the case's own coordinates.
struct Actor {
    glm::dvec3 position{};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 velocity{};
    glm::dvec3 spin{};
    wick::Handle handle{};
    std::size_t effect = 0;
    bool is_dismissed = false; ///< Calls no longer reach it.
};

/// What carries one of the world's forces or colliders, in the case's own coordinates.
struct Prop {
    glm::dvec3 position{};
    glm::dvec3 velocity{};
    wick::InfluenceHandle handle{};
};

/// The game's own state, which it rolls back with the world. Copying it allocates nothing.
struct Cast {
    std::array<Actor, 5> actors{};
    std::size_t count = 0;
    std::array<Prop, 3> props{};               ///< Two forces and a collider.
    std::array<std::size_t, 2> versions{0, 1}; ///< Which built effect stands for each of the case's.
    double time = 0;
    float time_scale = 1;
    glm::dvec3 origin{};
    Dice steps{0};
};

/// For `Stage::hertz`: steps of 1 to 40 ms.
inline constexpr int uneven = 0;

enum class Format : std::uint8_t { billboards, sprites, quads, hdr_quads };

/// A camera that looks at the origin.
wick::View view_from(const glm::vec3& eye);

class Stage {
public:
    explicit Stage(const Case& played, int frames_per_second = 30, const Frame& place = {});

    /// Starts again with a new world and no snapshots.
    void reset();

    void make(const Call& call) { call.kind->make(*this, call); }
    void make(std::span<const Call> calls) {
        for (const Call& call : calls) make(call);
    }

    [[nodiscard]] std::span<Actor> actors() { return {cast.actors.data(), cast.count}; }
    [[nodiscard]] Actor& actor(const Call& call) {
        return cast.actors[call.pick % std::max<std::size_t>(cast.count, 1)];
    }
    [[nodiscard]] wick::Instance instance(const Actor& one) {
        return world[one.is_dismissed ? wick::Handle{} : one.handle];
    }
    [[nodiscard]] wick::Instance instance(const Call& call) { return instance(actor(call)); }
    [[nodiscard]] const wick::Effect& effect(std::size_t pick) const;
    [[nodiscard]] std::span<const BoundField> bound(std::size_t pick) const {
        return bound_[pick % bound_.size()];
    }

    /// From the case's coordinates to the world's, and back as of a time.
    [[nodiscard]] glm::vec3 place(const glm::dvec3& own) const;
    [[nodiscard]] glm::vec3 own_place(const glm::vec3& point, double time) const;

    void play(std::size_t pick, Actor newcomer, wick::PlayOptions options);
    void put_in_place(const Actor& one);
    /// Replaces one effect by a separate build of another, or of the same.
    void replace(std::size_t old, std::size_t fresh);
    void scale_time(float scale);
    /// Runs frames, moves the actors and props, and notes the events.
    void run(double seconds);
    /// One update, which must not allocate.
    void update(float dt);
    /// Returns the bytes of the records. They last until the next drawing of any stage.
    std::string_view draw(bool in_3d, Format format, float moment = 1);

    const Case& script;
    int hertz;
    Frame frame;
    wick::World world;
    wick::Snapshot snapshot;
    wick::Snapshot spare;
    Cast cast;
    /// Since someone last cleared it, with the case's coordinates and clock, and an actor's place for a
    /// handle.
    std::vector<wick::WorldEvent> events;
    /// What every play of each effect is given: the first few in its options, and the rest right after.
    std::array<std::vector<wick::Parameter>, 2> presets;
    bool may_allocate = false; ///< In an update, as a GPU's list of commands does.

private:
    double next_step();
    void move(Actor& one, double dt);

    std::vector<wick::Effect> built_; ///< Each of the case's effects, and then each again with `Layer::bind`.
    std::vector<std::vector<BoundField>> bound_;
};

} // namespace property
