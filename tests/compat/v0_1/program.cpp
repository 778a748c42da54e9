// Uses every public name of release 0.1. It is never edited: if it stops building or passing, a user's
// program has too. Designators fix the order of fields, and positional braces their meaning.

#include <wick/json.hpp>

#include <cstdio>

static_assert(WICK_VERSION_MAJOR * 10000 + WICK_VERSION_MINOR * 100 + WICK_VERSION_PATCH >= 100);
static_assert(sizeof(wick::Billboard) == 32 && sizeof(wick::Vertex) == 24 && wick::lane_count >= 1);
static_assert(wick::max_capacity >= 1 << 24 && wick::parameter_count >= 4 && wick::Curve::max_keys >= 8);
static_assert(wick::vertices_per_quad == 4 && wick::indices_per_quad == 6 && wick::vertices_per_line == 2);
static_assert(wick::Policy<wick::Rate> && wick::ParallelFor<wick::Serial> && wick::Attributes<wick::Range>);

namespace {

int failures = 0;

void expect(bool holds, const char* what) {
    if (!holds) failures += std::printf("failed: %s\n", what) > 0 ? 1 : 2;
}

bool close(double found, double wanted) { return std::abs(found - wanted) < 1e-3; }

auto every_module() {
    using namespace wick;
    const std::array<glm::vec3, 3> corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    const Vec3 away{0, -100, 0};
    return Modules{
        Rate{.per_second = 10, .delay = 0, .duration = forever, .curve = {1, 1}},
        Burst{.count = 5, .delay = 0, .interval = 1, .times = 1},
        Population{.count = 0},
        RateOverDistance{.per_unit = 0},
        Lifespan{2, 3},
        Point{.offset = {1, 0}},
        Line{.from = {0, 0}, .to = glm::vec2{1, 0}},
        Circle{.radius = 1, .inner_radius = 0, .arc = {0, pi}, .axis = glm::vec3{0, 0, 1}, .center = {}},
        Sphere{.radius = 1, .inner_radius = 0, .hemisphere = true, .center = {}},
        Box{.size = {1, 1, 1}, .surface = true, .center = {}},
        Cone{.base_radius = 0, .top_radius = 1, .height = 1, .surface = true, .center = {}},
        MeshSurface{.mesh = Mesh{corners}},
        Velocity{.direction = {0, 1, 0}, .speed = {1, 2}, .spread = 1},
        Velocity2D{.direction = {0, 1}, .speed = 1, .spread = 1},
        BoxVelocity{.x = 1, .y = 1, .z = 1},
        NormalVelocity{.speed = 1},
        InheritVelocity{.share = 1},
        ConstantForce{.acceleration = {0, -1, 0}, .scale = 1},
        Drag{.per_second = 1},
        Wind{.velocity = {1, 0}, .drag = 1},
        Attractor{.center = {}, .strength = 1, .radius = 1, .attached = true},
        Vortex{.center = {}, .axis = {0, 1, 0}, .strength = 1, .pull = 1, .radius = 1, .attached = true},
        CurlNoise{.strength = 1, .size = 1, .speed = 1, .planar = true},
        SpeedLimit{.speed = 9},
        PlaneCollider{.point = away,
                      .normal = {0, 1},
                      .restitution = 1,
                      .friction = 1,
                      .kill = true,
                      .tag = 1,
                      .attached = true},
        SphereCollider{.center = away,
                       .radius = 1,
                       .restitution = 1,
                       .friction = 1,
                       .kill = true,
                       .tag = 1,
                       .attached = true},
        BoxCollider{.center = away,
                    .size = {1, 1},
                    .restitution = 1,
                    .friction = 1,
                    .kill = true,
                    .tag = 1,
                    .attached = true},
        KillBox{.center = away, .size = {1, 1}, .outside = false, .attached = true},
        KillSphere{.center = away, .radius = 1, .outside = false, .attached = true},
        Wrap{.center = {}, .size = {50, 50}, .attached = true},
        Size{{1, 2}, 3},
        Color{.color = {1, 0, 0}},
        RandomColor{.gradient = {rgb(0xff0000), rgb(0x00ff00, 0.5f)}, .per_channel = true},
        Spin{.angle = 1, .speed = 1},
        Frame{.first = 1, .count = 2},
        Flipbook{.count = 2, .per_second = 1, .loop = true, .random_start = true},
        SizeOverLife{1, 0, Ease::in_quad},
        AlphaOverLife{{0, 0}, {0.5f, 1}, {1, 0}},
        ColorOverLife{Gradient{rgb(0xffffff)}},
        SizeBySpeed{.speed = {0, 1}, .curve = {1, 2}},
        ColorBySpeed{.speed = {0, 1}, .gradient = {}},
    };
}

struct Plain {
    struct Data {
        float heat = 1;
    };
    struct State {
        bool done = false;
    };

    static constexpr bool steady = false;
    static constexpr bool replaces_dead = false;
    float power = 2;
    glm::vec3 up{0, 1, 0};

    void describe(wick::Fields& f) {
        f(power, {.name = "power",
                  .unit = "W",
                  .min = 0,
                  .max = 9,
                  .max_from = "",
                  .is_direction = false,
                  .is_main = true,
                  .about = "Power."});
        f(up, wick::Field{.name = "up"});
    }

    void emit(State& state, wick::EmitContext& c) const {
        if (!std::exchange(state.done, true) && c.size() == 0 && c.end() > c.begin() && c.dt() > c.distance())
            c.spawn(2);
        c.spawn(0, c.time(), c.random() * c.rate_scale(), 1);
        c.keep_alive(0);
        c.ends_at(0);
    }

    void spawn(wick::Particle<Data>& p, wick::Context& c) const {
        p.data.heat = c.random(power, power) + c.parameter(0) + c.random(wick::Range{0});
        c.launch = wick::Launch{.normal = up, .speed = 1, .inherit = 0};
    }

    void accelerate(const wick::Particle<>& p, wick::Forces& f, wick::Context& c) const {
        f.acceleration += wick::Vec3{c.emitter_position() - c.transform().position} * p.life();
        f.drag += 0;
    }

    void collide(const wick::Particle<>& /*p*/, wick::Sweep& sweep, wick::Context& /*c*/) const {
        const wick::Contact floor{.fraction = 0,
                                  .point = {0, -9},
                                  .normal = up,
                                  .restitution = 0,
                                  .friction = 0,
                                  .kill = false,
                                  .tag = 1};
        sweep.hit_plane(floor);
        if (sweep.to.y < sweep.from.y - 9) sweep.hit(floor);
    }

    void update(wick::Particle<Data>& p, wick::Context& c) const {
        if (p.id == 0 && p.position != c.start_position && p.velocity == c.start_velocity) c.raise(7);
        if (p.get<Data>().heat < c.dt() || p.age > p.lifespan) p.kill();
    }

    void shade(const wick::Particle<Data>& p, wick::Sprite& s, wick::Context& /*c*/) const {
        s.size *= p.data.heat;
    }
};

struct Batched {
    using Data = Plain::Data;

    void spawn(wick::Batch<Data>& b, wick::BatchContext& c) const {
        b.set(&Data::heat, b.get(&Data::heat) + c.random(0, 0));
        const wick::BatchLaunch& launch = c.launch;
        b.velocity += launch.normal * (launch.speed * launch.inherit);
    }

    void accelerate(const wick::Batch<>& b, wick::BatchForces& f, wick::BatchContext& c) const {
        const wick::SinCos turn = wick::sin_cos(wick::exp(wick::floor(wick::abs(b.life()))));
        const wick::Floats some =
            wick::lerp(wick::clamp(turn.sin, 0.0f, 1.0f), wick::sqrt(wick::maximum(turn.cos, 0.0f)), c.dt());
        f.acceleration -= wick::normalize(wick::cross(b.position, b.position)) * some;
        f.drag += wick::minimum(wick::length(b.velocity), 0.0f);
    }

    void collide(const wick::Batch<>& /*b*/, wick::BatchSweep& sweep, wick::BatchContext& /*c*/) const {
        const wick::Mask below = (sweep.to.y < -9.0f) & ~sweep.touches({0, 1, 0}) &
                                 (wick::dot(sweep.lead, sweep.bend) <= sweep.from.y);
        if (wick::any(below))
            sweep.hit(below,
                      wick::BatchContact{0.0f, sweep.at(0.0f), wick::Vec3{0, 1, 0}, 0.0f, 0.0f, false, 1});
    }

    void update(wick::Batch<>& b, wick::BatchContext& c) const {
        const wick::Mask never =
            (b.age > b.lifespan) | (wick::dot(c.start_position, c.start_velocity) >= 1e9f);
        if (!wick::all(never)) c.raise(never, 8);
        b.kill(never);
    }

    void shade(const wick::Batch<>& b, wick::BatchSprite& s, wick::BatchContext& /*c*/) const {
        const wick::Uints odd = wick::truncate(wick::to_floats(b.id & 1U));
        s.frame = s.frame + odd;
        s.rotation += wick::select(odd == wick::Uints{0}, 0.0f, 1.0f);
        s.color *= wick::Colors{1.0f, 1.0f, 1.0f, 0.5f};
        s.size = wick::Vec2s{s.size.x, s.size.y};
        s.position += wick::Vec3s{s.velocity} * 0.0f;
    }
};

struct FieldCounter final : wick::Fields {
    int count = 0;

    void operator()(bool& /*value*/, const wick::Field& /*field*/) override { ++count; }
    void operator()(int& /*value*/, const wick::Field& /*field*/) override { ++count; }
    void operator()(float& /*value*/, const wick::Field& /*field*/) override { ++count; }
    void operator()(wick::Range& /*value*/, const wick::Field& /*field*/) override { ++count; }
    void operator()(wick::Vec3& /*value*/, const wick::Field& /*field*/) override { ++count; }
    void operator()(glm::vec4& /*value*/, const wick::Field& /*field*/) override { ++count; }
    void operator()(wick::Curve& /*value*/, const wick::Field& /*field*/) override { ++count; }
    void operator()(wick::Gradient& /*value*/, const wick::Field& /*field*/) override { ++count; }
    void operator()(wick::Mesh& /*value*/, const wick::Field& /*field*/) override { ++count; }
};

void use_values() {
    using wick::Ease;
    for (const Ease ease :
         {Ease::linear, Ease::in_quad, Ease::out_quad, Ease::in_out_quad, Ease::in_cubic, Ease::out_cubic,
          Ease::in_out_cubic, Ease::in_back, Ease::out_back, Ease::smoothstep}) {
        const wick::BasicCurve<float> curve{1, 3, ease};
        const wick::Curve::Key last = curve.keys().back();
        expect(close(curve(1.0f), 3) && curve.ease() == ease && last.t == 1 && last.value == 3, "curves");
    }
    wick::Vec3 v = -(2.0f * wick::Vec3{1, 2, 3} / 2.0f) + glm::vec3{2, 4, 6};
    ((v += {1, 1}) -= {1, 1}) *= 1.0f;
    expect(v == wick::Vec3{1, 2, 3} && glm::vec3{v}.z == v.z && wick::Rgba{glm::vec3{v}}.a == 1, "vectors");
    const wick::Rotation turn = wick::Rotation::toward({-1, 0});
    expect(close(turn.z, wick::Rotation{wick::pi / 2}.z) && turn.x == 0 && turn.y == 0 && turn.w > 0,
           "rotations");
    expect(*wick::Optional<wick::Vec3>{1, 2, 3} == v && !wick::Optional<wick::Vec3>{}, "options");

    auto modules = every_module();
    const wick::Mesh& mesh = modules.get<wick::MeshSurface>().mesh;
    const wick::Mesh::Triangle triangle = mesh.pick(0);
    expect(mesh.area() == 0.5 && mesh.vertices().size() == 3 && mesh.indices().empty() &&
               triangle.b - triangle.a != triangle.c,
           "meshes");
    expect(modules.get<wick::Lifespan>().seconds.min == 2 && wick::Lifespan{2}.seconds.max == 2 &&
               wick::Size{1, 2}.size.max == 2 && modules.get<wick::Size>().aspect == 3,
           "constructors");
    expect(modules.get<wick::SizeOverLife>().curve(0.0f) == 1 &&
               modules.get<wick::AlphaOverLife>().curve(0.5f) == 1 &&
               modules.get<wick::ColorOverLife>().gradient(0.0f).r == 1,
           "curves over life");

    FieldCounter counter;
    modules.get<wick::Rate>().describe(counter);
    const std::optional<wick::Error> error = wick::check(wick::Drag{-1}, {});
    expect(counter.count >= 4 && error && !error->message.empty() && !wick::check(modules), "fields");
}

void use_output(std::span<wick::Sprite> sprites) {
    const wick::View view{glm::mat4{1}, glm::mat4{1}};
    const wick::View screen{glm::vec2{-9, -9}, glm::vec2{9, 9}};
    expect(screen.is_2d() && !view.is_2d() && screen.up().y == -1 && view.right().x == 1 &&
               screen.sees({0, 0}, 1) && view.depth({}) == 0,
           "views");
    std::array<wick::Vertex, 8> vertices{};
    std::array<wick::Billboard, 2> billboards{};
    std::array<float, 8> xs{};
    std::array<std::uint16_t, 12> indices{};
    const auto x_of = [](const wick::Vertex& v) {
        return v.x + v.y + v.z + v.u + v.v + static_cast<float>(v.r + v.g + v.b + v.a);
    };
    static_assert(wick::VertexMaker<decltype(x_of)>);
    for (const auto facing : {wick::Facing::camera, wick::Facing::velocity, wick::Facing::axis,
                              wick::Facing::plane, wick::Facing::ribbon}) {
        const wick::Material material{.id = 1,
                                      .blend = wick::Blend::alpha,
                                      .atlas = wick::Atlas{.columns = 2, .rows = 2, .inset = 0},
                                      .facing = facing,
                                      .axis = {0, 1},
                                      .stretch = 0};
        expect(wick::write_quads(sprites, xs, material, view, x_of) == 2 &&
                   wick::write_billboards(sprites, billboards, material, view) == 2,
               "facings");
    }
    expect(wick::write_quads(sprites, vertices) == 2 && wick::write_lines(sprites, vertices, 1) == 2 &&
               wick::write_lines(sprites, xs, 1, x_of) == 2 && wick::write_quad_indices(indices) == 2,
           "writers");
    wick::DepthSorter sorter{2};
    sorter.sort(sprites, view);
    sorter.sort(billboards, wick::View{});
}

void use_emitter() {
    const wick::Modules policy{Plain{}, Batched{}};
    const wick::EventSettings events{.capacity = 8, .births = true, .deaths = true, .collisions = true};
    wick::Emitter<decltype(policy)> e{policy, wick::EmitterSettings{.capacity = 4,
                                                                    .seed = 1,
                                                                    .space = wick::Space::world,
                                                                    .events = events,
                                                                    .tinted_bursts = true,
                                                                    .interpolate = true}};
    e.teleport({0, 0});
    e.move_to(glm::vec3{0, 0, 0});
    e.rotate_to(glm::quat{1, 0, 0, 0});
    e.set_scale(1);
    e.set_scale({1, 1, 1});
    e.set_tint({1, 1, 1});
    e.set_rate_scale(1);
    e.set_parameter(0, 1);
    e.shift_origin({0, 0});
    e.update(0.5f);

    const wick::Event event = e.events().back();
    expect(e.events().front().type == wick::EventType::birth && event.type == wick::EventType::custom &&
               event.tag == 7 && event.id == 0 && event.time == 0.5 && event.age == 0.5f &&
               event.position.y == 0.5f && event.velocity.y == 1 && event.normal.y == 0 &&
               event.color.a == 0.5f,
           "events");
    std::array<wick::Billboard, 2> billboards{};
    std::array<wick::Sprite, 2> sprites{};
    expect(e.write(billboards, 0.5f) == 2 && e.write(sprites) == 2, "writing");
    const wick::Billboard b = billboards[1];
    expect(b.x == 0 && close(b.y, 0.25) && b.z == 0 && b.rotation == 1 && b.width == 3 && b.height == 3 &&
               b.r + b.g + b.b == 765 && b.a == 128 && b.frame == 1,
           "billboards");
    const wick::Sprite s = sprites[1];
    expect(s.position.y == 0.5f && s.velocity.y == 1 && s.size.x == 3 && s.color.a == 0.5f &&
               s.rotation == 1 && s.frame == 1 && s.age == 0.5f && s.id == 1,
           "sprites");
    use_output(sprites);
    wick::Bounds bounds;
    bounds.add(e.bounds(0));
    expect(!bounds.empty() && bounds.min.y < bounds.max.y && wick::View{}.sees(bounds), "bounds");

    e.burst(1, wick::BurstOptions{.position = {1, 1},
                                  .direction = {0, 1},
                                  .rotation = 0.0f,
                                  .velocity = {},
                                  .tint = {1, 1, 1, 1},
                                  .scale = 1});
    e.burst(2, {}, [](wick::Particle<>& p) { p.lifespan = 9; });
    e.edit_particles([](wick::Particle<Plain::Data>& p) { p.data.heat = 5; });
    e.edit_policy([](Plain& plain) { plain.power = 3; });
    for (const wick::Particle<Plain::Data>& p : e.particles()) expect(p.data.heat == 5, "particles");
    const wick::Transform place = e.transform();
    expect(e.size() == 4 && e.particles().size() == 4 && !e.particles().empty() && e.dropped() == 1 &&
               e.overflowed() == 0 && e.time() == 0.5 && e.policy().get<Plain>().power == 3 &&
               place.scale.x == 1 && place.rotation == wick::Rotation{},
           "queries");
    e.reserve(9);
    e.restart();
    e.prewarm(0.2f, 0.1f);
    e.stop();
    e.clear();
    expect(e.finished() && e.capacity() == 9, "controls");
}

void use_instance(const wick::Instance& instance) {
    instance.teleport({0, 0});
    instance.move_to({0, 0});
    instance.rotate_to(0.0f);
    instance.set_scale(1);
    instance.set_scale({1, 1, 1});
    instance.set_tint(glm::vec3{1});
    instance.set_rate_scale(1);
    instance.set_parameter(0, 1);
    instance.set_time_scale(1);
    instance.stop();
    instance.restart();
    instance.prewarm(0.1f, 0.1f);
    instance.sleep();
    instance.seek(0.25f);
    instance.wake();
    instance.clear();
    instance.burst(1);
    instance.burst("all", 1, {});
    const wick::ConstInstance& seen = instance;
    std::array<wick::Sprite, 9> sprites{};
    expect(seen && !seen.finished() && !seen.asleep() && close(seen.time(), 0.25) &&
               seen.transform().scale.x == 1 && seen.size() == 2 && seen.dropped() == 0 &&
               seen.overflowed() == 0 && !seen.bounds().empty() && seen.write(0, sprites, 1) == 2,
           "instances");
}

void use_world(const wick::Effect& effect) {
    wick::World world{wick::WorldSettings{
        .seed = 1, .max_instances = 9, .budget = 99, .max_events = 99, .interpolate = true}};
    world.reserve(effect, 1);
    const wick::Handle handle = world.play(effect, wick::PlayOptions{.position = {0, 0},
                                                                     .direction = {0, 1},
                                                                     .rotation = 0.0f,
                                                                     .tint = {1, 1, 1},
                                                                     .scale = 1,
                                                                     .priority = 1,
                                                                     .keep = true,
                                                                     .reach = 9,
                                                                     .seed = 1});
    use_instance(world[handle]);
    world[handle].restart();
    world.set_time_scale(1);
    world.shift_origin({0, 0});
    world.sleep_outside({});
    const auto parallel_for = [](std::size_t count, const wick::Task& task) { wick::Serial{}(count, task); };
    world.update(0.05f, parallel_for);
    const wick::WorldEvent event = world.events().front();
    expect(event.instance == wick::Handle{handle.index, handle.generation} && event.layer == 0 &&
               event.type == wick::EventType::birth,
           "world events");

    wick::Snapshot snapshot;
    world.save(snapshot);
    world.clear();
    world.shrink_to_fit();
    world.restore(snapshot);
    world.replace(effect, effect);
    std::array<wick::Billboard, 99> billboards{};
    std::array<wick::Vertex, 396> vertices{};
    std::array<float, 396> xs{};
    std::array<wick::Run, 9> runs{};
    const wick::Written written = world.write(billboards, runs, {}, 1, parallel_for);
    expect(written.count >= 6 && written.runs >= 1 && runs[0].material.id == 3 && runs[0].first == 0 &&
               runs[0].count == 6,
           "runs");
    expect(world.write(vertices, runs, {}).count == written.count &&
               world.write(
                        xs, runs, {}, [](const wick::Vertex& v) { return v.x; }, 1, parallel_for)
                       .count == written.count,
           "quads");
    const wick::WorldStats stats = world.stats();
    expect(stats.instances == 1 && stats.asleep == 0 && stats.particles == world.size() &&
               close(world.time(), 0.05) && std::as_const(world)[handle] &&
               stats.dropped.capacity + stats.dropped.budget + stats.overflowed.capacity +
                       stats.overflowed.max_events + stats.refused.max_instances + stats.refused.error ==
                   0,
           "statistics");
}

void use_files(const wick::Effect& effect) {
    wick::FileOptions options{
        .registry = wick::Registry{},
        .material_id = [](const std::string& /*texture*/) { return std::optional{3U}; }};
    options.registry.add<Plain>("plain");
    std::string text;
    expect(!wick::format_effect(effect, text, options) && !wick::save_effect(effect, "v0_1.json", options),
           "saving");
    use_world(wick::parse_effect(text, options));
    const wick::Effect loaded = wick::load_effect("v0_1.json", options);
    const wick::Layer& first = loaded.layers().front();
    expect(!loaded.error() && loaded.metadata().empty() && first.settings.texture == "a.png" &&
               first.material.blend == wick::Blend::additive,
           "loading");

    wick::World world;
    wick::EffectFile file{"v0_1.json", options};
    const wick::Reload reload = file.poll(world);
    expect(reload == wick::Reload::unchanged && reload != wick::Reload::reloaded &&
               reload != wick::Reload::failed && !file.error() && file.effect() != loaded &&
               file.path() == "v0_1.json",
           "watching");
}

} // namespace

int main() {
    use_values();
    use_emitter();
    const wick::SubEmitter link{.layer = "child",
                                .on = wick::EventType::death,
                                .count = 1,
                                .inherit_velocity = 1,
                                .inherit_color = true,
                                .tag = -1};
    const wick::Trail trail{.layer = "child", .per_second = 1, .inherit_color = true};
    const wick::LayerSettings settings{
        .name = "all",
        .capacity = 99,
        .space = wick::Space::local,
        .events = {.capacity = 99, .births = true},
        .sub_emitters = {link, {.layer = "child", .on = wick::EventType::collision}},
        .trails = {trail},
        .texture = "a.png",
        .tinted_bursts = true};
    const std::vector layers{wick::layer(every_module(), {.id = 3, .blend = wick::Blend::additive}, settings),
                             wick::layer(every_module(), {}, {.name = "child"})};
    use_world(wick::Effect{layers[0], layers[1]});
    use_files(wick::Effect{layers, ""});
    expect(wick::Effect{}.error() && wick::Effect{wick::Error{"none"}}.error(), "faulty effects");
    return failures == 0 ? 0 : 1;
}
