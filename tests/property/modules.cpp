#include "modules.hpp"

#include <harness/harness.hpp>

namespace property {
namespace {

/// No stock module raises custom events.
struct Chime {
    float age = 0;
    int tag = 0;

    void describe(wick::Fields& f) {
        f(age, {.name = "age", .unit = "s", .min = 0});
        f(tag, {.name = "tag", .min = 0});
    }

    void update(wick::Batch<>& b, wick::BatchContext& c) const {
        c.raise((b.age >= age) & (b.age - c.dt() < age), static_cast<std::uint32_t>(tag));
    }
};

/// Round numbers put births and deaths on the edges of steps, and at the same moment as each other.
float some_time(Dice& dice, float low, float high) {
    const float any = dice.real(low, high);
    return dice.chance(0.5f) ? any : std::ceil(any * 10) / 10;
}

/// Gives each field a value that suits a scene a few units wide and a few seconds long.
class RandomFields final : public wick::Fields {
public:
    explicit RandomFields(Dice& dice) : dice_{dice} {}

    void operator()(bool& value, const wick::Field& /*field*/) override { value = dice_.chance(0.35f); }

    void operator()(int& value, const wick::Field& field) override {
        value = std::max(dice_.whole(0, field.name == "tag" ? 1 : 6), static_cast<int>(field.min));
        if (field.name == "channel") value /= 6;
    }

    void operator()(float& value, const wick::Field& field) override {
        if (field.is_main || dice_.chance(0.7f)) value = number(field);
        value = std::clamp(value, field.min, field.max);
    }

    void operator()(wick::Range& value, const wick::Field& field) override {
        const float one = number(field);
        const float other = dice_.chance(0.6f) ? number(field) : one;
        value = {std::min(one, other), std::max(one, other)};
    }

    void operator()(wick::Vec3& value, const wick::Field& field) override {
        if (field.is_direction && dice_.chance(0.3f)) return;
        const glm::vec3 any = dice_.vector(field.unit == "units" ? 0.3f : 5);
        value = field.min < 0 ? any : glm::abs(any) + 0.1f;
    }

    void operator()(glm::vec4& value, const wick::Field& /*field*/) override { value = color(); }

    void operator()(wick::Curve& value, const wick::Field& /*field*/) override {
        if (dice_.chance(0.7f)) value = {{0, dice_.real(0, 1)}, {0.4f, 1}, {1, dice_.real(0, 1)}};
        if (dice_.chance(0.1f)) value = long_curve<float>([this] { return dice_.real(0.3f, 0.7f); });
    }

    void operator()(wick::Gradient& value, const wick::Field& /*field*/) override {
        value = wick::Gradient{color(), color(), wick::Ease::smoothstep};
        if (dice_.chance(0.1f)) value = long_curve<glm::vec4>([this] { return color(); });
    }

    void operator()(wick::Mesh& value, const wick::Field& /*field*/) override {
        std::array<glm::vec3, 6> corners{};
        for (glm::vec3& corner : corners) corner = dice_.vector(0.4f);
        value = wick::Mesh{corners};
    }

    void visit_choice(int& index, const wick::Field& field) override {
        index = static_cast<int>(dice_.below(field.choices.size()));
    }

    void visit_polyline(wick::Polyline& value, const wick::Field& /*field*/) override {
        std::vector<wick::Polyline::Strip> strips(dice_.one_of<std::size_t>({1, 1, 2}));
        for (wick::Polyline::Strip& strip : strips)
            for (int i = dice_.whole(2, 4); i > 0; --i) strip.emplace_back(dice_.vector(0.4f));
        value = wick::Polyline{strips};
    }

    void visit_list(std::vector<int>& value, const wick::Field& /*field*/) override {
        value.resize(1 + dice_.below(8));
        for (int& one : value) one = dice_.whole(0, 6);
    }

private:
    /// It has more keys than a curve keeps ready.
    template <class T, class Draw>
    wick::BasicCurve<T> long_curve(const Draw& draw) {
        std::vector<typename wick::BasicCurve<T>::Key> keys(dice_.one_of<std::size_t>({9, 9, 13, 13, 64}));
        for (std::size_t i = 0; i < keys.size(); ++i)
            keys[i] = {static_cast<float>(i) / static_cast<float>(keys.size() - 1), draw()};
        return wick::BasicCurve<T>{keys, dice_.one_of({wick::Ease::linear, wick::Ease::in_out_cubic})};
    }

    glm::vec4 color() { return {dice_.vector(0.4f) + 0.6f, dice_.real(0.3f, 1)}; }

    float number(const wick::Field& field) {
        if (field.unit == "s") return some_time(dice_, 0.05f, 0.5f);
        float most = 1;
        if (field.unit == "units") most = field.max == wick::forever ? 20 : 0.4f;
        if (field.unit == "1/s" || field.unit.starts_with("rad")) most = 3;
        if (field.unit == "units/s" || field.unit == "units/s^2") most = 6;
        return std::clamp(dice_.real(field.min < 0 ? -most : 0.1f, most), field.min, field.max);
    }

    Dice& dice_;
};

void tune_rate(wick::ModuleDescription& module, Dice& dice) {
    wick::Rate& rate = *module.as<wick::Rate>();
    rate.per_second = dice.chance(0.5f) ? dice.one_of({10.0f, 20.0f, 30.0f}) : dice.real(4, 30);
    rate.duration = dice.chance(0.6f) ? wick::forever : some_time(dice, 0.3f, 3);
    if (rate.duration == wick::forever) rate.curve = {};
}

void tune_burst(wick::ModuleDescription& module, Dice& dice) {
    wick::Burst& burst = *module.as<wick::Burst>();
    burst.count = dice.whole(1, 6);
    if (burst.interval > 0) burst.interval = some_time(dice, 0.2f, 0.7f);
}

void tune_population(wick::ModuleDescription& module, Dice& dice) {
    set_field(module, "count", dice.whole(1, 14));
}

void tune_minimum(wick::ModuleDescription& module, Dice& dice) {
    tune_population(module, dice);
    set_field(module, "duration", dice.chance(0.6f) ? wick::forever : some_time(dice, 0.3f, 3));
}

void tune_timeline(wick::ModuleDescription& module, Dice& dice) {
    wick::Timeline& timeline = *module.as<wick::Timeline>();
    const float rate = dice.chance(0.5f) ? dice.one_of({10.0f, 20.0f, 30.0f}) : dice.real(4, 30);
    timeline.per_second = {rate, rate + dice.one_of({0.0f, 9.0f})};
    // With a curve, a step gives exact times to the births of only three cycles. A seek's steps are 0.25 s.
    timeline.duration = {timeline.duration.min + 0.1f, timeline.duration.max + 0.1f};
    if (dice.chance(0.4f)) timeline.delay = 0;
    if (dice.chance(0.5f)) timeline.times = 0;
}

void tune_over_cycle(wick::ModuleDescription& module, Dice& dice) {
    wick::RandomCurve& factor = module.as<wick::OverCycle>()->factor;
    factor.from = {0.7f, dice.real(0.7f, 1)};
    factor.to = {0.7f, dice.real(0.7f, 1)};
}

void tune_follow_path(wick::ModuleDescription& module, Dice& dice) {
    wick::FollowPath& follow = *module.as<wick::FollowPath>();
    follow.path = wick::Polyline{follow.path.strips().first(1)};
    follow.spacing = dice.one_of({0.0f, 0.4f});
}

void tune_distance(wick::ModuleDescription& module, Dice& dice) {
    set_field(module, "per_unit", dice.real(3, 12));
}

void tune_lifespan(wick::ModuleDescription& module, Dice& dice) {
    const float least = some_time(dice, 0.1f, 0.7f);
    set_field(module, "seconds", wick::Range{least, least + (dice.chance(0.6f) ? dice.real(0, 0.6f) : 0)});
    set_field(module, "chance", dice.chance(0.8f) ? 1 : dice.real(0.4f, 1));
}

void tune_noise(wick::ModuleDescription& module, Dice& dice) { set_field(module, "size", dice.real(1, 3)); }

void tune_chime(wick::ModuleDescription& module, Dice& dice) {
    set_field(module, "age", dice.real(0.02f, 0.3f));
}

/// A delay as long as a life would leave a dash of a frame or two, far faster than all else in the scene.
void tune_homing(wick::ModuleDescription& module, Dice& /*dice*/) { module.as<wick::Homing>()->delay /= 10; }

void tune_plane(wick::ModuleDescription& module, Dice& dice) {
    wick::PlaneCollider& plane = *module.as<wick::PlaneCollider>();
    plane.point = glm::normalize(glm::vec3{plane.normal}) * -dice.real(0.3f, 1.5f);
}

/// A solid or a region that some particles meet, and some do not.
void tune_volume(wick::ModuleDescription& module, Dice& dice) {
    const bool encloses = module.name() == "wrap" || module.get("outside") == wick::FieldValue{true};
    const float size = encloses ? dice.real(3, 6) : dice.real(1, 2);
    if (module.get("size"))
        set_field(module, "size", dice.vector(0.3f) + size);
    else
        set_field(module, "radius", size / 2);
    if (!encloses) set_field(module, "center", glm::normalize(dice.vector(1)) * size);
}

std::vector<ModuleKind> classify(const wick::Registry& registry) {
    using namespace trait;
    const std::vector<ModuleKind> known{
        {"rate", Role::source, 0, tune_rate},
        {"burst", Role::source, 0, tune_burst},
        {"population", Role::source, starts_at_rest, tune_population},
        {"minimum_count", Role::source, 0, tune_minimum},
        {"timeline", Role::source, 0, tune_timeline},
        {"rate_over_distance", Role::source, measures_distance, tune_distance},
        {"lifespan", Role::lifespan, 0, tune_lifespan},
        {"over_cycle", Role::cycle, 0, tune_over_cycle},

        {"line", Role::start},
        {"circle", Role::start},
        {"sphere", Role::start},
        {"box", Role::start},
        {"cone", Role::start},
        {"point", Role::start},
        {"on_path", Role::start},
        {"mesh_surface", Role::start},
        {"velocity", Role::start},
        {"velocity_2d", Role::start},
        {"box_velocity", Role::start},
        {"normal_velocity", Role::start},
        {"inherit_velocity", Role::start},

        {"speed_over_life", Role::course, steers},
        {"direction_over_life", Role::course, steers | varying_force},
        {"orbit", Role::course, steers},
        {"follow_path", Role::course, steers, tune_follow_path},

        {"velocity_over_life", Role::motion, steers},
        {"force_over_life", Role::motion, steers},
        {"thrust", Role::motion, varying_force | measures_speed},
        {"constant_force", Role::motion},
        {"drag", Role::motion, drags | measures_speed},
        {"wind", Role::motion, drags},
        {"attractor", Role::motion, varying_force},
        {"vortex", Role::motion, varying_force},
        {"curl_noise", Role::motion, varying_force | fixed_field, tune_noise},
        {"speed_limit", Role::motion, acts_at_step_end | measures_speed},
        {"plane_collider", Role::motion, collides, tune_plane},
        {"sphere_collider", Role::motion, collides | sees_straight_path, tune_volume},
        {"box_collider", Role::motion, collides | axis_aligned, tune_volume},
        {"kill_box", Role::motion, acts_at_step_end | axis_aligned, tune_volume},
        {"kill_sphere", Role::motion, acts_at_step_end, tune_volume},
        {"wrap", Role::motion, acts_at_step_end | axis_aligned, tune_volume},
        {"chime", Role::motion, acts_at_step_end, tune_chime},
        {"homing", Role::motion, acts_at_step_end | measures_speed, tune_homing},
        {"world_forces", Role::motion, feels_world},
        {"world_colliders", Role::motion, collides | sees_straight_path},
        {"beam", Role::beam, acts_at_step_end | starts_at_rest},

        {"size", Role::look},
        {"color", Role::look},
        {"random_color", Role::look},
        {"spin", Role::look},
        {"tumble", Role::look},
        {"spin_stops_at_rest", Role::look, acts_at_step_end | measures_speed},
        {"frame", Role::look},
        {"flipbook", Role::look},
        {"size_over_life", Role::look},
        {"alpha_over_life", Role::look},
        {"color_over_life", Role::look},
        {"size_by_speed", Role::look, measures_speed},
        {"color_by_speed", Role::look, measures_speed},
        {"size_between", Role::look},
        {"color_between", Role::look},
        {"random_hue", Role::look},
        {"rotation_over_life", Role::look},
        {"rotation_from_heading", Role::look, measures_speed | fixed_field},
        {"frame_list", Role::look},
    };
    std::vector<ModuleKind> kinds;
    for (const std::string_view name : registry.names()) {
        const auto found = std::find_if(known.begin(), known.end(),
                                        [&](const ModuleKind& kind) { return kind.name == name; });
        if (found == known.end())
            throw std::logic_error{"classify " + std::string{name} + " in tests/property/modules.cpp"};
        kinds.push_back(*found);
    }
    return kinds;
}

} // namespace

const wick::FileOptions& file_options() {
    static const wick::FileOptions options = [] {
        wick::FileOptions extended = harness::stock();
        extended.registry.add<Chime>("chime");
        return extended;
    }();
    return options;
}

const std::vector<ModuleKind>& module_kinds() {
    static const std::vector<ModuleKind> kinds = classify(file_options().registry);
    return kinds;
}

const ModuleKind& kind_of(const wick::ModuleDescription& module) {
    for (const ModuleKind& kind : module_kinds())
        if (kind.name == module.name()) return kind;
    throw std::logic_error{"there is no module " + module.name()};
}

bool has_module(const wick::LayerDescription& layer, std::string_view name) {
    return std::any_of(layer.modules.begin(), layer.modules.end(),
                       [&](const auto& module) { return module.name() == name; });
}

Traits traits_of(const wick::LayerDescription& layer) {
    Traits traits = layer.settings.draw_at_least_once ? trait::holds_newborn : 0;
    const bool has_population = has_module(layer, "population") || has_module(layer, "minimum_count");
    bool kills = false;
    for (const wick::ModuleDescription& module : layer.modules) {
        traits |= kind_of(module).traits;
        kills = kills || module.get("kill") == wick::FieldValue{true};
    }
    return traits | (has_population && kills ? trait::retries_births : 0);
}

wick::ModuleDescription random_module(const ModuleKind& kind, Dice& dice) {
    wick::ModuleDescription module = file_options().registry.make(kind.name);
    RandomFields fields{dice};
    module.describe(fields);
    if (kind.tune != nullptr) kind.tune(module, dice);
    return module;
}

void set_field(wick::ModuleDescription& module, std::string_view field, const wick::FieldValue& value) {
    std::vector<wick::Binding> bindings = module.bindings;
    if (const auto error = module.set(field, value)) throw std::logic_error{error->message};
    module.bindings = std::move(bindings);
}

} // namespace property
