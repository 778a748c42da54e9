#pragma once

// Two policies and a file that between them use every stock module, for comparing one build with another.
// Only `Beam` needs a layer of its own, which scene.cpp gives it.

#include <wick/wick.hpp>

#include <array>
#include <string_view>

namespace bits {

inline wick::Mesh tetrahedron() {
    const std::array<glm::vec3, 4> vertices{{{0, 0, 0}, {0.3f, 0, 0}, {0, 0.7f, 0}, {0, 0.1f, 0.4f}}};
    const std::array<std::uint32_t, 12> indices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    return wick::Mesh{vertices, indices};
}

/// Modules that leave motion with a formula.
inline auto solved() {
    return wick::Modules{
        wick::Rate{.per_second = 333,
                   .delay = 0.05f,
                   .duration = 7,
                   .curve = {0.3f, 1.7f, wick::Ease::in_out_cubic}},
        wick::Burst{.count = 23, .delay = 0.11f, .interval = 0.37f},
        wick::RateOverDistance{7.3f},
        wick::Lifespan{0.3f, 1.1f},
        wick::Point{{0.1f, 0.3f, -0.1f}},
        wick::Line{.from = {-0.3f, 0.1f, 0.2f}, .to = {0.7f, 0.3f, 0}},
        wick::Circle{.radius = 0.7f, .inner_radius = 0.3f, .arc = {0.3f, 5}, .axis = {1, 2, -3}},
        wick::Sphere{.radius = 0.3f, .inner_radius = 0.1f},
        wick::Box{.size = {0.3f, 0.7f, 0.1f}, .surface = true},
        wick::Cone{.base_radius = 0.1f, .top_radius = 0.3f, .height = 0.7f},
        wick::MeshSurface{tetrahedron()},
        wick::Velocity{.direction = {1, 3, 0.5f}, .speed = {1.1f, 3.3f}, .spread = 0.7f},
        wick::Velocity2D{.direction = {3, 1}, .speed = {0.1f, 0.7f}, .spread = 1.3f},
        wick::BoxVelocity{{-0.3f, 0.3f}, {0.1f, 0.7f}, {-0.7f, 0.1f}},
        wick::NormalVelocity{{0.3f, 0.9f}},
        wick::InheritVelocity{{0.1f, 0.3f}},
        wick::ConstantForce{{0.1f, -9.8f, 0.3f}, {0.9f, 1.1f}},
        wick::Drag{{0.1f, 2.3f}},
        wick::Wind{{1.3f, 0.1f, -0.7f}, {0.1f, 0.3f}},
        wick::Size{{0.1f, 0.3f}, 1.3f},
        wick::Color{{0.9f, 0.7f, 0.8f, 0.9f}},
        wick::RandomColor{{wick::rgb(0x80c0ff), wick::rgb(0xffa030)}, true},
        wick::Spin{{0, 3}, {-1.3f, 1.7f}},
        wick::Tumble{.speed = {-2.3f, 3.1f}, .axis = {1, 3, 2}, .spread = 0.7f, .x = {0, 1.3f}, .z = 0.3f},
        wick::Frame{1, 3},
        wick::Flipbook{.count = 5, .per_second = 7, .loop = true, .random_start = true},
        wick::SizeOverLife{{{0, 0.3f}, {0.3f, 1.1f}, {1, 0.1f}}, wick::Ease::out_back},
        wick::AlphaOverLife{0.9f, 0.1f},
        wick::ColorOverLife{wick::rgb(0xffffff), wick::rgb(0x9070b0, 0.7f)},
        wick::SizeBySpeed{{0.3f, 7}, {0.7f, 1.3f}},
        wick::ColorBySpeed{{0.1f, 5}, {wick::rgb(0xc0d0e0), wick::rgb(0xffffff)}},
    };
}

/// Modules that must be stepped.
inline auto stepped() {
    return wick::Modules{
        wick::Population{203},
        wick::Lifespan{0.7f, 1.9f},
        wick::Velocity{.speed = {1, 7}, .spread = 3},
        wick::ConstantForce{{0, -9.8f, 0}},
        wick::Drag{0.3f},
        wick::Attractor{.center = {1.1f, 0.7f, 0.3f}, .strength = 3.3f, .radius = 7},
        wick::Vortex{.axis = {0.1f, 1, 0.3f}, .strength = 2.3f, .pull = 0.7f, .attached = true},
        wick::CurlNoise{.strength = 3.1f, .size = 0.7f},
        wick::PlaneCollider{.point = {0, -0.7f, 0},
                            .normal = {0.1f, 1, 0.2f},
                            .restitution = {0.1f, 0.7f},
                            .friction = 0.3f,
                            .particle_radius = 0.03f},
        wick::SphereCollider{.center = {0.9f, -0.3f, 0}, .radius = 0.7f, .tag = 1, .particle_radius = 0.07f},
        wick::BoxCollider{.center = {-1.1f, -0.5f, 0.1f},
                          .size = {0.7f, 1.1f, 1.3f},
                          .friction = 0.1f,
                          .tag = 2,
                          .particle_radius = 0.01f},
        wick::WorldForces{{0.3f, 1.1f}},
        wick::WorldColliders{0.03f},
        wick::Homing{.target = {0.3f, 1.1f, -0.1f}, .delay = 1.3f, .tag = 3, .attached = true},
        wick::Spin{0, {1.1f, 2.3f}},
        wick::SpinStopsAtRest{1.7f},
        wick::SpeedLimit{6.3f},
        wick::KillBox{.center = {0, 2.3f, 0}},
        wick::KillSphere{.radius = 4.7f, .outside = true},
        wick::Wrap{.size = {5.3f, 0, 0}},
    };
}

/// The other modules, and the fields that few effects set. A file's modules are compiled already, so these
/// add nothing to a build.
inline constexpr std::string_view other_modules = R"({"version": 1, "prewarm": 0.7,
 "parameters": {"radius": 0.3, "aim": [0.7, 1.9, 0.3]}, "layers": [
  {"name": "first", "capacity": 1500, "trails": [{"layer": "trail", "per_second": 1.3}], "modules": [
    {"timeline": {"duration": [0.3, 0.7], "delay": [0.03, 0.11], "per_second": [710, 930], "base": [130, 170],
                  "curve": [0.1, 1.3, "in_out_cubic"]}},
    {"minimum_count": {"count": 530, "delay": 0.13}},
    {"lifespan": {"seconds": [0.9, 1.7], "chance": 0.9}},
    {"line": {"from": [0.1, 0.3], "to": [0.7, -0.1], "steps": 7}},
    {"circle": {"radius": 0.7, "inner_radius": 0.1, "aspect": 0.3, "even_radius": true, "steps": 11}},
    {"on_path": {"path": [[0.1, 0.3], [0.7, 0.1], [0.3, 0.9]], "points_only": true}},
    {"on_path": [[[0.1, 0.3, 0.7], [0.9, 0.1], [1.3, 1.1]], [[-0.3, 0.1], [-0.7, 0.9]]]},
    {"velocity_2d": {"speed": [1.1, 2.3], "spread": 0.7, "steps": 5, "from_normal": true}},
    {"over_cycle": {"scales": "lifespan", "from": [0.7, 0.9], "to": [0.9, 1.3]}},
    {"over_cycle": {"scales": "speed", "from": [0.3, 0.7], "to": 1.1, "per_particle": true}},
    {"over_cycle": {"scales": "size", "from": 0.7, "to": [1.1, 1.3]}},
    {"speed_over_life": {"from": [1.1, 1.3], "to": [0.1, 0.3], "curve": [0.1, 0.9, "in_out_quad"], "variation": 0.1}},
    {"follow_path": {"path": [[0.1, 0], [0.3, 0.7, 0.1], [0.9, 0.3]], "loop": true, "along_velocity": true}},
    {"velocity_over_life": {"from": [-0.3, 0.7], "to": 1.3, "relative": true, "direction": [1, 3, 2]}},
    {"force_over_life": {"from": -1.3, "to": [0.7, 2.3], "direction": "$aim", "curve": [[0, 0.1], [0.11, 0.7],
      [0.23, 0.3], [0.31, 0.9], [0.43, 0.1], [0.53, 1.3], [0.61, 0.7], [0.73, 0.3], [0.83, 1.1], [0.97, 0.1]]}},
    {"orbit": {"from": "$radius", "to": [0.1, 0.9], "speed": [1.3, 3.1], "axis": [1, 2, 3]}},
    {"drag": [0.3, 1.3]},
    {"size_between": {"from": [0.1, 0.3], "to": [0.3, 0.7], "side": "width"}},
    {"color_between": {"from": [0.9, 0.7, 0.1, 0.9], "to": [0.1, 0.3, 0.9, 0.3], "from_variation": [0.3, 0.1, 0.3, 0.1]}},
    {"random_hue": [-1.3, 0.7]},
    {"rotation_over_life": {"from": [0.1, 0.3], "to": [1.3, 2.3], "curve": [[0, 0.3], [0.13, 0.7], [0.23, 0.1],
      [0.37, 0.9], [0.41, 0.3], [0.53, 1.1], [0.67, 0.7], [0.71, 0.1], [0.89, 1.3], [0.93, 0.3]]}},
    {"rotation_from_heading": 0.3},
    {"spin": {"speed": [0.3, 1.3], "acceleration": 0.7}},
    {"frame_list": {"frames": [3, 1, 4, 1, 5, 2], "per_second": 7.3, "loop": true, "clips": 2}}]},
  {"name": "trail", "capacity": 1500, "events": {"capacity": 16}, "modules": [
    {"lifespan": [0.7, 1.3]},
    {"velocity": {"speed": [1.3, 3.7], "spread": 2.3}},
    {"direction_over_life": {"to": [-2.3, 3.1], "axis": [1, 2, 7], "turn_sprite": true}},
    {"attractor": {"strength": 1.3, "scale": [0.3, 1.7]}},
    {"vortex": {"strength": 0.7, "scale": [-0.3, 1.1]}},
    {"thrust": {"acceleration": [-1.3, 0.7], "curve": [0.3, 1.1]}},
    {"plane_collider": {"point": [0, -0.3], "normal": [0.1, 1, 0.3], "friction": 0.3}}]},
  {"name": "splash", "space": "local", "modules": [
    {"rate": 70}, {"velocity": {"speed": [1.3, 3.7], "spread": 2.3}}, {"drag": 0.7},
    {"follow_path": {"path": [[0.1, 0], [0.3, -0.7, 0.1], [0.9, -0.3]], "spacing": 0.3}},
    {"plane_collider": {"point": [0, -0.3]}}]}
]})";

/// FNV-1a, over the bytes of values that have no padding.
struct Hash {
    std::uint64_t value = 0xcbf29ce484222325U;

    template <class T>
    void add(const T* values, std::size_t count) {
        for (const std::byte byte : std::as_bytes(std::span{values, count}))
            value = (value ^ static_cast<std::uint64_t>(byte)) * 0x100000001b3U;
    }

    void add(const wick::Event& e) {
        const std::array<float, 13> floats{
            e.position.x, e.position.y, e.position.z, e.velocity.x, e.velocity.y, e.velocity.z, e.normal.x,
            e.normal.y,   e.normal.z,   e.color.x,    e.color.y,    e.color.z,    e.color.w};
        const std::array<std::uint32_t, 4> words{static_cast<std::uint32_t>(e.type), e.tag, e.id, e.value};
        add(floats.data(), floats.size());
        add(words.data(), words.size());
        add(&e.time, 1);
    }

    /// By its parts, since GLM's vectors may be padded.
    void add(const wick::Sprite& s) {
        for (const glm::vec3& v : {s.position, s.velocity, s.heading, s.mirror})
            for (const float part : {v.x, v.y, v.z}) add(&part, 1);
        for (const float part :
             {s.size.x, s.size.y, s.color.x, s.color.y, s.color.z, s.color.w, s.rotation, s.age})
            add(&part, 1);
        add(&s.orientation, 1);
        add(&s.frame, 1);
        add(&s.id, 1);
    }
};

/// An uneven step for each frame. Inputs are made by division, which no compiler fuses.
inline float step_of(int frame) { return static_cast<float>(7 + frame * 37 % 23) / 900; }
inline wick::Vec3 place_at(int frame) {
    return {static_cast<float>(frame % 40) / 31, static_cast<float>(frame % 7) / 53, 0.1f};
}

} // namespace bits
