#include "expect.hpp"

#include <wick/wick.hpp>

namespace v0_2 {
namespace {

using wick::Vec3;

void use_stock_modules() {
    using namespace wick;
    const RandomCurve varied{
        .from = {1, 2}, .to = 3, .curve = {0, 1}, .variation = Curve{0}, .relative = true};
    const Polyline path{{0, 0}, {1, 0}};
    Lifespan rare{1};
    rare.chance = 0.5f;
    const auto is_sound = [](const auto&... modules) { return (!check(modules) && ...); };
    expect(
        is_sound(
            rare, MinimumCount{.count = 1, .delay = 0, .duration = 1},
            Timeline{.duration = {1, 2}, .delay = 0, .times = 1, .per_second = 5, .curve = {0, 1}, .base = 1},
            OverCycle{.scales = OverCycle::Scales::speed, .factor = varied, .per_particle = true},
            Line{.steps = 2}, Circle{.aspect = 2, .even_radius = true, .steps = 3},
            OnPath{.path = path, .steps = 2, .points_only = true},
            Velocity2D{.steps = 2, .from_normal = true}, Attractor{.scale = {1, 2}}, Vortex{.scale = {1, 2}},
            Thrust{.acceleration = {1, 2}, .curve = {1, 0}}, SpeedOverLife{.factor = varied},
            DirectionOverLife{.angle = varied, .axis = {0, 0, 1}, .turn_sprite = true},
            VelocityOverLife{.speed = varied, .direction = {1, 0}},
            ForceOverLife{.acceleration = varied, .direction = {1, 0}},
            Orbit{.radius = varied, .speed = {1, 2}, .angle = {0, 1}, .axis = {0, 0, 1}},
            FollowPath{.path = path, .loop = true, .along_velocity = true, .spacing = 1},
            PlaneCollider{.particle_radius = 1}, SphereCollider{.particle_radius = 1},
            BoxCollider{.particle_radius = 1}, WorldForces{.scale = {1, 2}, .channel = 1},
            WorldColliders{.particle_radius = 1, .channel = 1},
            Homing{.target = {1, 0}, .delay = 1, .tag = 1, .attached = true},
            Beam{.to = {1, 0},
                 .from = {},
                 .points = 4,
                 .to_attached = false,
                 .from_attached = false,
                 .jitter = 1,
                 .jitter_rate = 1,
                 .planar = true,
                 .once = true},
            Spin{.acceleration = {1, 2}},
            Tumble{.speed = {1, 2}, .axis = {1, 0}, .spread = 1, .x = {0, 1}, .y = {0, 1}, .z = {0, 1}},
            SpinStopsAtRest{.speed = 1}, SizeBetween{.size = varied, .side = SizeBetween::Side::width},
            ColorBetween{.from = {},
                         .to = {},
                         .from_variation = {},
                         .to_variation = {},
                         .curve = {0, 1},
                         .clamp_ends = false},
            RandomHue{.angle = {0, 1}}, RotationOverLife{.angle = varied},
            RotationFromHeading{.offset = 1, .at_start = true},
            FrameList{.frames = {1, 2}, .per_second = 1, .loop = true, .clips = 2, .in_turn = true}),
        "the stock modules take their values");

    using Scales = OverCycle::Scales;
    [[maybe_unused]] const std::array scales{Scales::lifespan, Scales::shape, Scales::shape_x,
                                             Scales::shape_y,  Scales::size,  Scales::alpha};
    [[maybe_unused]] const std::array sides{SizeBetween::Side::both, SizeBetween::Side::height};
}

void use_math() {
    using wick::Floats;
    const std::array<wick::Polyline::Strip, 2> strips{{{{0, 0}, {3, 0}}, {{3, 1}, {3, 5}}}};
    const wick::Polyline path{strips};
    expect(path.strips().size() == 2 && path.points().size() == 4 && path.segment_count() == 2, "polyline");
    expect(near_to(path.length(), 7) && near_to(wick::Polyline{}.length(), 1), "its length");
    const wick::PathPlaces place = path.at_distance(1.0f);
    expect(
        wick::all((place.position.x == Floats{1}) & (place.slope.x == Floats{1}) & (place.left == Floats{2})),
        "a place on it");
    expect(wick::all(path.at_segment(0.5f).position.x == Floats{1.5f}), "a place on a segment");

    const wick::Rotation quarter{wick::pi / 2};
    expect(near_to(quarter.angle(), wick::pi / 2) && near_to(quarter.turn({1, 0}).y, 1) &&
               near_to(quarter.quat().w, std::sqrt(0.5)),
           "rotation");
    const wick::Rotations half =
        wick::Rotations::about(Vec3{0, 0, 1}, wick::pi / 2) * wick::Rotations{quarter};
    const wick::Rotations same{half.axis, half.w};
    expect(wick::all(same(Vec3{1, 0}).x < -0.999f), "rotations");
    static_assert(wick::Curve::max_keys >= 64);
}

struct Weather {
    float height = 0;
};

/// Has each hook call and each type of field that is new.
struct Own {
    enum class Mood : std::uint8_t { calm, wild };
    static constexpr std::array<std::string_view, 2> moods{"calm", "wild"};

    Mood mood = Mood::calm;
    std::string motto{};
    wick::Polyline path{};
    std::vector<int> list{};
    wick::RandomCurve size{.from = 2, .to = 2};

    void describe(wick::Fields& f) {
        f(mood, {.name = "mood", .choices = moods});
        f(motto, {.name = "motto"});
        f(path, {.name = "path"});
        f(list, {.name = "list"});
        size.describe(f, "units");
    }
    void spawn(wick::Particle<>& p, wick::Context& c) const {
        p.position = c.origin() + c.emitter_velocity() + glm::vec3{0, c.user_data<Weather>()->height, 0};
    }
    void collide(const wick::Particle<>& /*p*/, wick::Sweep& sweep, wick::Context& c) const {
        sweep.move_with({c.particle_radius(), 0});
    }
    void shade(const wick::Batch<>& b, wick::BatchSprite& s, wick::BatchContext& c) const {
        s.size.x = wick::DrawnCurve{size, c, 0}(b.life());
        s.orientation = wick::Rotations{wick::Rotation{1.0f}};
    }
#include <wick/hide_macros.hpp>
    void emit(wick::EmitContext& c) const {
        c.flows(c.begin(), c.end());
        c.spawn(1, c.begin());
    }
#include <wick/restore_macros.hpp>
};

struct NewFields final : wick::Fields {
    int count = 0;

    void operator()(bool& /*value*/, const wick::Field& /*field*/) override {}
    void operator()(int& /*value*/, const wick::Field& /*field*/) override {}
    void operator()(float& /*value*/, const wick::Field& /*field*/) override {}
    void operator()(wick::Range& /*value*/, const wick::Field& /*field*/) override {}
    void operator()(Vec3& /*value*/, const wick::Field& /*field*/) override {}
    void operator()(glm::vec4& /*value*/, const wick::Field& /*field*/) override {}
    void operator()(wick::Curve& /*value*/, const wick::Field& /*field*/) override {}
    void operator()(wick::Gradient& /*value*/, const wick::Field& /*field*/) override {}
    void operator()(wick::Mesh& /*value*/, const wick::Field& /*field*/) override {}
    void visit_text(std::string& /*value*/, const wick::Field& /*field*/) override { ++count; }
    void visit_choice(int& /*index*/, const wick::Field& /*field*/) override { ++count; }
    void visit_polyline(wick::Polyline& /*value*/, const wick::Field& /*field*/) override { ++count; }
    void visit_list(std::vector<int>& /*value*/, const wick::Field& /*field*/) override { ++count; }
};

void use_emitter() {
    Own own;
    NewFields fields;
    own.describe(fields);
    expect(fields.count == 4, "the new types of field");

    Weather weather{.height = 5};
    expect(wick::UserData{&weather}.as<Weather>() == &weather && wick::UserData{}.as<int>() == nullptr,
           "user data");
    wick::Emitter emitter{
        own,
        {.keep_heading = true, .shift_places = true, .keep_orientation = true, .draw_at_least_once = true}};
    emitter.set_user_data(&weather);
    emitter.set_quality(1);
    emitter.update(0.1f);
    std::array<wick::Sprite, 1> sprites;
    expect(emitter.write(sprites) == 1 && near_to(sprites[0].position.y, 5) && near_to(sprites[0].size.x, 2),
           "own hooks");
    expect(near_to(sprites[0].orientation.angle(), 1) && sprites[0].mirror.x == 1 &&
               sprites[0].heading.x == 0,
           "sprite");
    expect(emitter.bounds(wick::Material{}).max.y > 5, "bounds");

    std::array<wick::HdrVertex, 4> quad{};
    wick::write_hdr_quads(sprites, quad, {}, {});
    const wick::HdrVertex& v = quad[0];
    expect(near_to(v.r * v.g * v.b * v.a, 1) && near_to(v.age, 0.1) && v.id == sprites[0].id &&
               v.frame == 0 && std::isfinite(v.x + v.y + v.z + v.u + v.v),
           "HDR vertex");
    static_assert(sizeof(wick::HdrVertex) == 48 && wick::QuadVertexMaker<float (*)(const wick::HdrVertex&)>);
}

} // namespace

void use_modules() {
    use_stock_modules();
    use_math();
    use_emitter();
}

} // namespace v0_2
