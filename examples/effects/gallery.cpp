#include "gallery.hpp"

#include "gallery_kit.hpp"

#include <array>
#include <cmath>

namespace effects {
namespace {

using namespace wick;
using Pages = std::vector<Page>;

constexpr Material streaks{
    .id = textures::glow, .blend = Blend::additive, .facing = Facing::velocity, .stretch = 0.07f};
constexpr Material shapes{.id = textures::confetti, .atlas = {3, 1}};
constexpr Vec3 floor_level{0, -3, 0};
constexpr Vec3 gravity{0, -6, 0};

const ColorOverLife warm{{0, rgb(0xffe8b0)}, {0.4f, rgb(0xff9040)}, {1, rgb(0xe03080)}};
const ColorOverLife cool{{0, rgb(0x90ffe0)}, {0.4f, rgb(0x40a0ff)}, {1, rgb(0x9050ff)}};
const AlphaOverLife fade{{0, 0}, {0.04f, 1}, {0.75f, 1}, {1, 0}};
const Gradient rainbow{{0, rgb(0xff4050)},
                       {0.25f, rgb(0xffd040)},
                       {0.5f, rgb(0x40e080)},
                       {0.75f, rgb(0x40a0ff)},
                       {1, rgb(0xc060ff)}};

const Kit dots = Kit{}.with(Lifespan{2}, Size{0.2f, 0.3f}, warm, fade);
const Kit cloud = dots.with(Rate{1800}, Size{0.14f, 0.2f}, cool);
const Kit fountain =
    dots.with(Rate{400}, Sphere{.radius = 0.05f, .center = floor_level},
              Velocity{.speed = {7.5f, 8.6f}, .spread = 0.22f}, ConstantForce{gravity}, Lifespan{2.7f});
const Kit shower =
    dots.with(Rate{700}, Line{{-3.5f, 3.5f}, {3.5f, 3.5f}}, ConstantForce{gravity}, Lifespan{1.6f});
/// Particles that cross the picture from left to right, so that their whole lives are laid out.
const Kit parade = Kit{}.with(Rate{3}, Lifespan{3}, Point{{-4.5f, 0}}, BoxVelocity{.x = 3}, Size{0.9f},
                              Color{rgb(0xffc060)});
const Kit drift =
    Kit{}.with(Rate{25}, Lifespan{3}, Box{.size = {9, 5, 0}}, Size{0.6f}, cool, fade, BoxVelocity{.y = 0.3f});

/// Outlines a collider, a region or a path in grey.
template <Policy Shape>
Layer outline(const Shape& shape) {
    return Kit{}.with(Burst{3000}, Lifespan{forever}, shape, Size{0.1f}, Color{rgb(0x8090b0, 0.6f)}).layer();
}

Mesh pyramid() {
    const std::array<glm::vec3, 5> corners{
        {{0, 3, 0}, {-3.5f, -2, 1}, {1, -2, 3.5f}, {3.5f, -2, -1}, {-1, -2, -3.5f}}};
    const std::array<std::uint32_t, 12> faces{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1};
    return Mesh{corners, faces};
}

Polyline star() {
    Polyline::Strip corners;
    for (int i = 0; i <= 10; ++i) {
        const float angle = static_cast<float>(i % 10) * pi / 5;
        corners.push_back(Vec3{std::sin(angle), std::cos(angle)} * (i % 2 == 0 ? 3.6f : 1.5f));
    }
    return Polyline{std::span{&corners, 1}};
}

Pages emission_pages() {
    constexpr Material sparkles{.id = textures::sparkle, .blend = Blend::additive};
    const Kit stars = Kit{}.with(Lifespan{1, 3}, Circle{.radius = 3.5f}, Size{1.8f}, warm,
                                 SizeOverLife{{0, 0}, {0.15f, 1}, {1, 0}});
    // It carries its births to the right, and so draws a chart of the last three seconds.
    const Kit belt = dots.with(Lifespan{3}, Line{{-4.5f, -2}, {-4.5f, 2}}, BoxVelocity{.x = 3});
    return {
        {"Rate", "a steady stream", {fountain.layer()}},
        {"Burst",
         "400 at once, every 0.8 s",
         {dots.with(Burst{.count = 400, .interval = 0.8f}, Velocity2D{.speed = {1.8f, 2}, .spread = pi})
              .layer()}},
        {"Population", "always 24, each reborn as it dies", {stars.with(Population{24}).layer(sparkles)}},
        {"MinimumCount",
         "60 every 4 s, and never fewer than 6 between",
         {stars.with(Burst{.count = 60, .interval = 4}, MinimumCount{6}, Lifespan{1, 1.5f}, cool)
              .layer(sparkles)}},
        {"Timeline",
         "a pause and then a swell, again and again",
         {belt.with(Timeline{.duration = {0.5f, 0.9f}, .delay = 0.3f, .per_second = 1500, .curve = {0, 1}})
              .layer()}},
        {"OverCycle",
         "the shape widens through each cycle",
         {belt.with(Timeline{.per_second = 700},
                    OverCycle{.scales = OverCycle::Scales::shape_y, .factor = {.to = 1.3f}})
              .layer()}},
        {"RateOverDistance",
         "evenly spaced at any speed",
         {dots.with(RateOverDistance{3}, Size{0.6f}, Lifespan{3}).layer()},
         true},
        {"Lifespan",
         "short lives above, long lives below",
         {dots.with(Rate{200}, Line{{-4.5f, 0.5f}, {-4.5f, 2.5f}}, BoxVelocity{.x = 3}, Lifespan{0.8f, 1.2f})
              .layer(),
          dots.with(Rate{200}, Line{{-4.5f, -0.5f}, {-4.5f, -2.5f}}, BoxVelocity{.x = 3}, Lifespan{2.5f, 3})
              .layer()}},
    };
}

Pages shape_pages() {
    return {
        {"Point",
         "a fountain to the left of its emitter",
         {dots.with(Rate{300}, Point{{-2.5f, -2}}, Velocity{.speed = {5, 7}, .spread = 0.2f},
                    ConstantForce{gravity})
              .layer()}},
        {"Line",
         "a curtain from a segment",
         {cloud.with(Line{{-4, -2}, {4, 1}}, BoxVelocity{.y = {0, 1}}).layer()}},
        {"Circle",
         "three quarters of a ring",
         {cloud.with(Circle{.radius = 3.3f, .inner_radius = 2.4f, .arc = {0, 1.5f * pi}}).layer()}},
        {"Sphere", "its surface", {cloud.with(Sphere{.radius = 3.2f, .inner_radius = 3.2f}).layer()}},
        {"Box", "its faces", {cloud.with(Box{.size = {3.8f, 3, 3.8f}, .surface = true}).layer()}},
        {"Cone",
         "its side",
         {cloud.with(Cone{.top_radius = 3.3f, .height = 3.8f, .surface = true, .center = floor_level})
              .layer()}},
        {"OnPath", "the outline of a star", {cloud.with(OnPath{star()}, NormalVelocity{{0, 0.2f}}).layer()}},
        {"MeshSurface", "a pyramid, by area", {cloud.with(Rate{2400}, MeshSurface{pyramid()}).layer()}},
    };
}

Pages velocity_pages() {
    const Kit spray = dots.with(Rate{600}, Size{0.15f}, Point{floor_level});
    return {
        {"Velocity", "a cone", {spray.with(Velocity{.speed = 3, .spread = 0.45f}).layer(streaks)}},
        {"Velocity2D", "a flat fan", {spray.with(Velocity2D{.speed = 2.8f, .spread = 1.1f}).layer(streaks)}},
        {"BoxVelocity",
         "each axis on its own",
         {dots.with(Burst{.count = 1200, .interval = 1.2f},
                    BoxVelocity{.x = {-2.2f, 2.2f}, .y = {-1.4f, 1.4f}})
              .layer()}},
        {"NormalVelocity",
         "out of a dome",
         {spray.with(Rate{1200}, Sphere{2.5f, 2.5f, true, {0, 1}}, NormalVelocity{2.5f}, Lifespan{0.8f})
              .layer(streaks)}},
        {"InheritVelocity",
         "flung on from a moving emitter",
         {dots.with(Rate{500}, Sphere{.radius = 0.15f}, InheritVelocity{{0, 1}}, Drag{2}).layer(streaks)},
         true},
    };
}

Pages force_pages() {
    const Kit jet = dots.with(Rate{400}, Sphere{.radius = 0.1f, .center = {-4.5f, -2}}, Lifespan{2.2f});
    const Kit plume = cloud.with(Rate{1200}, Lifespan{3.5f}, Sphere{.radius = 0.25f, .center = floor_level});
    return {
        {"ConstantForce",
         "gravity",
         {jet.with(Velocity{{0.55f, 1}, {8, 8.8f}, 0.05f}, ConstantForce{gravity}).layer()}},
        {"Drag",
         "a blast that comes to rest",
         {dots.with(Rate{600}, Size{0.18f}, Velocity2D{.speed = 11, .spread = pi}, Drag{3.2f})
              .layer(streaks)}},
        {"Wind",
         "a jet that is blown aside",
         {jet.with(Velocity{.speed = {5, 8}, .spread = 0.1f}, Wind{.velocity = {6, 0}, .drag = {1, 2}})
              .layer()}},
        {"Attractor",
         "orbits around a point",
         {cloud
              .with(Rate{900}, Lifespan{5}, Sphere{.radius = 0.08f, .center = {-3.5f, 0}},
                    BoxVelocity{.y = {2.2f, 3}}, Attractor{.strength = 6})
              .layer()}},
        {"Vortex",
         "a whirlwind",
         {plume
              .with(Rate{500}, Sphere{.radius = 0.3f, .center = floor_level},
                    Vortex{.strength = 9, .pull = 12}, Wind{{0, 1.9f}, 1.3f}, BoxVelocity{.y = 1.8f})
              .layer(streaks)}},
        {"Thrust",
         "rings that spread ever faster",
         {dots.with(Burst{.count = 90, .interval = 0.25f}, Size{0.16f},
                    Velocity2D{.speed = 0.2f, .spread = pi, .steps = 90}, Thrust{2})
              .layer(streaks)}},
        {"CurlNoise",
         "turbulence",
         {plume.with(Rate{900}, Wind{{0, 2}, 3}, CurlNoise{.strength = 3.5f, .size = 2}).layer()}},
        {"SpeedLimit",
         "free fall on the left, held back on the right",
         {shower.with(Rate{200}, Line{{-3.5f, 3.5f}, {-0.5f, 3.5f}}).layer(streaks),
          shower.with(Rate{200}, Line{{0.5f, 3.5f}, {3.5f, 3.5f}}, SpeedLimit{2}).layer(streaks)}},
    };
}

Pages steering_pages() {
    const Kit stream =
        dots.with(Rate{500}, Lifespan{3}, Sphere{.radius = 0.12f, .center = {-4.5f, 0}}, BoxVelocity{.x = 3});
    const Curve wave{{{0, 1}, {0.25f, 0}, {0.5f, 1}, {0.75f, 0}, {1, 1}}, Ease::smoothstep};
    const Curve halt{{0, 1}, {0.25f, 0.03f}, {0.65f, 0.03f}, {1, 1}};
    return {
        {"SpeedOverLife",
         "flies out, lingers in a ring, and flies on",
         {dots.with(Rate{900}, Size{0.15f}, Velocity2D{.speed = {7, 7.5f}, .spread = pi},
                    SpeedOverLife{{.curve = halt}})
              .layer(streaks)}},
        {"DirectionOverLife",
         "six jets that curl",
         {cloud
              .with(Rate{900}, Lifespan{2.5f}, Velocity2D{.speed = {2.8f, 3.1f}, .spread = pi, .steps = 6},
                    DirectionOverLife{{.to = 8, .curve = {0, 1, Ease::in_quad}}})
              .layer()}},
        {"VelocityOverLife",
         "up and down, on top of a steady drift",
         {stream.with(VelocityOverLife{{.from = -7, .to = 7, .curve = wave}}).layer()}},
        {"ForceOverLife",
         "pulled down at first, and then lifted",
         {stream.with(ForceOverLife{{.from = -4, .to = {8.5f, 10.5f}}}).layer()}},
        {"Orbit",
         "a spiral that widens as it rises",
         {cloud
              .with(Rate{900}, Lifespan{4}, Point{floor_level}, BoxVelocity{.y = 1.4f},
                    Orbit{.radius = {.to = {2.8f, 3.2f}}, .speed = 6, .angle = {0, 0.3f}, .axis = {0, 1, 0}})
              .layer()}},
        {"FollowPath",
         "comets that go round a star",
         {outline(OnPath{star()}),
          dots.with(Burst{.count = 150, .interval = 0.6f}, Lifespan{3.6f}, Sphere{.radius = 0.12f},
                    BoxVelocity{.x = {6.3f, 7}}, FollowPath{.path = star(), .loop = true})
              .layer()}},
    };
}

Pages collider_and_region_pages() {
    const Kit pour = shower.with(Line{{-1, 3.5f}, {1, 3.5f}}, Lifespan{2.4f}, Size{0.2f});
    const Box block{.size = {4, 1.5f, 2}, .surface = true, .center = {0, -1}};
    const Box pen{.size = {7, 5, 0}, .surface = true};
    return {
        {"PlaneCollider",
         "bounces on a floor",
         {outline(Box{.size = {10, 0, 3}, .center = floor_level}),
          pour.with(Line{{-4.6f, 3}, {-4.4f, 3}}, BoxVelocity{.x = {1.9f, 2.1f}}, Lifespan{4.5f},
                    PlaneCollider{.point = floor_level, .restitution = {0.6f, 0.7f}})
              .layer()}},
        {"SphereCollider",
         "glances off a ball",
         {outline(Sphere{1.6f, 1.6f, false, {0, -1}}),
          pour.with(SphereCollider{.center = {0, -1}, .radius = 1.6f, .restitution = 0.4f}).layer()}},
        {"BoxCollider",
         "bounces and slides off a block",
         {outline(block),
          pour.with(BoxVelocity{.x = {-1.2f, 1.2f}}, Lifespan{3},
                    BoxCollider{.center = block.center, .size = block.size, .restitution = 0.3f})
              .layer()}},
        {"KillBox", "dies inside", {outline(block), shower.with(KillBox{block.center, block.size}).layer()}},
        {"KillSphere",
         "dies outside",
         {outline(Circle{3, 3}), dots.with(Rate{900}, Velocity2D{.speed = {1, 4}, .spread = pi},
                                           KillSphere{.radius = 3, .outside = true})
                                     .layer()}},
        {"Wrap",
         "leaves on one side and comes back on the other",
         {outline(pen),
          dots.with(Rate{400}, Lifespan{4}, Velocity2D{{1, 0.4f}, 6, 0.015f}, Wrap{.size = pen.size})
              .layer()}},
    };
}

bool is_step(int x, int y) { return y < 3 - (x + 8) / 2; }

std::optional<Contact> cast_at_slope(glm::vec3 from, glm::vec3 to) {
    const auto height = [](glm::vec3 p) { return p.y + 0.5f * p.x + 2; };
    if (height(from) < 0 || height(to) >= 0) return std::nullopt;
    const float fraction = height(from) / (height(from) - height(to));
    return Contact{fraction, glm::mix(from, to, fraction), {0.5f, 1, 0}, 0.4f};
}

Pages world_pages() {
    const Kit coins =
        Kit{}.with(Rate{40}, Lifespan{1.6f}, Point{{-3, -2}}, Velocity{.speed = {5, 8}, .spread = 0.9f},
                   Homing{{4, 2}, 0.2f}, Size{0.4f}, warm);
    const Kit bolt = Kit{}.with(Beam{.to = {4, -1}, .from = {-4, 1}, .points = 48, .jitter = 1.2f});
    constexpr Material ribbon{.id = textures::streak, .blend = Blend::additive, .facing = Facing::ribbon};
    const Kit rain = shower.with(WorldColliders{});
    return {
        {"WorldForces",
         "the game's wind blows on it",
         {fountain.with(WorldForces{}).layer()},
         false,
         [](World& world) { return world.add(Wind{{7, 0}, 0.5f}); }},
        {"WorldColliders",
         "the game's ball is in the way",
         {rain.layer()},
         false,
         [](World& world) { return world.add(SphereCollider{.radius = 1.5f}, {.position = {1, 0}}); }},
        {"TileMapCollider",
         "a stair of the game's tiles",
         {rain.with(Lifespan{2.6f}).layer()},
         false,
         [](World& world) { return world.add(TileMapCollider{&is_step}); }},
        {"RayCastCollider",
         "a slope that the game casts rays at",
         {rain.layer()},
         false,
         [](World& world) { return world.add(RayCastCollider{&cast_at_slope}); }},
        {"Homing", "thrown, and then drawn to one point", {coins.layer()}},
        {"Beam", "with jitter", {bolt.with(Size{0.45f}, Color{rgb(0x90c0ff)}).layer(ribbon)}},
    };
}

Pages look_pages() {
    return {
        {"Size", "one for each particle", {drift.with(Size{0.1f, 1.4f}).layer(shapes)}},
        {"Color", "one for all", {drift.with(Color{rgb(0xff5080)}, ColorOverLife{Gradient{}}).layer(shapes)}},
        {"RandomColor",
         "from a gradient",
         {drift.with(RandomColor{rainbow}, ColorOverLife{Gradient{}}).layer(shapes)}},
        {"Spin",
         "an angle and a turn",
         {drift.with(Size{0.9f}, Frame{2}, Spin{{0, pi}, {-4, 4}}).layer(shapes)}},
        {"Tumble",
         "about three axes",
         {drift.with(Size{0.9f}, Frame{2}, Tumble{{2, 5}})
              .layer({.id = textures::confetti, .atlas = {3, 1}, .facing = Facing::plane})}},
        {"SpinStopsAtRest",
         "what has landed lies still",
         {shower
              .with(Rate{12}, Lifespan{4}, Size{0.7f}, Frame{2}, Spin{{0, pi}, {4, 8}}, SpinStopsAtRest{1},
                    PlaneCollider{.point = floor_level, .restitution = 0.3f, .particle_radius = 0.3f})
              .layer(shapes)}},
        {"Frame", "one of three images", {drift.with(Size{0.8f}, Frame{.count = 3}).layer(shapes)}},
        {"Flipbook",
         "16 frames over each life",
         {parade.with(Rate{1.7f}, Size{2.6f}, Color{}, Flipbook{16})
              .layer({.id = textures::explosion, .atlas = {4, 4}})}},
        {"SizeOverLife",
         "swells and shrinks",
         {parade.with(SizeOverLife{Curve{{{0, 0}, {0.4f, 1.3f}, {1, 0}}, Ease::smoothstep}}).layer(shapes)}},
        {"AlphaOverLife", "fades out", {parade.with(AlphaOverLife{1, 0}).layer(shapes)}},
        {"ColorOverLife", "through a gradient", {parade.with(Color{}, ColorOverLife{rainbow}).layer(shapes)}},
        {"SizeBySpeed",
         "large where it is slow",
         {fountain.with(Rate{150}, SizeBySpeed{{0, 7}, {3, 0.4f}}).layer()}},
        {"ColorBySpeed",
         "red when slow, violet when fast",
         {fountain.with(ColorOverLife{Gradient{}}, ColorBySpeed{{1, 8}, rainbow}).layer()}},
    };
}

Pages variety_pages() {
    const Size dart{Range{1.2f}, 0.3f};
    const Kit rows = parade.with(Rate{10}, Line{{0, -2.4f}, {0, 2.4f}, 5}, Size{0.8f});
    return {
        {"SizeBetween",
         "from a small size to a large one of its own",
         {rows.with(SizeBetween{{.from = {0.05f, 0.2f}, .to = {0.4f, 1.8f}}}).layer(shapes)}},
        {"ColorBetween",
         "from some red to some blue",
         {rows.with(Color{}, ColorBetween{.from = {1, 0.2f, 0.05f, 1},
                                          .to = {0.05f, 0.4f, 1, 1},
                                          .from_variation = {0, 0.2f, 0.05f, 0},
                                          .to_variation = {0.05f, 0.4f, 0, 0}})
              .layer(shapes)}},
        {"RandomHue",
         "one orange, turned toward red or yellow",
         {rows.with(Color{rgb(0xff8020)}, RandomHue{{-0.9f, 0.6f}}).layer(shapes)}},
        {"RotationOverLife",
         "from level to upright",
         {rows.with(dart, Frame{2}, RotationOverLife{{.to = pi / 2}}).layer(shapes)}},
        {"RotationFromHeading",
         "each points the way that it goes",
         {dots.with(Rate{12}, Lifespan{2.5f}, dart, Frame{2}, Point{{-4.5f, -3}},
                    Velocity2D{{0.32f, 1}, 8.4f, 0.12f, 2}, ConstantForce{gravity}, RotationFromHeading{})
              .layer(shapes)}},
        {"FrameList",
         "the first, the last, the middle and the last again",
         {rows.with(FrameList{{0, 2, 1, 2}}).layer(shapes)}},
    };
}

} // namespace

std::vector<Page> gallery_pages() {
    Pages all;
    for (const Pages& chapter :
         {emission_pages(), shape_pages(), velocity_pages(), force_pages(), steering_pages(),
          collider_and_region_pages(), world_pages(), look_pages(), variety_pages()})
        all.insert(all.end(), chapter.begin(), chapter.end());
    return all;
}

} // namespace effects
