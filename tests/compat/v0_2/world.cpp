#include "expect.hpp"

#include <wick/json.hpp>

namespace v0_2 {
namespace {

wick::Effect sparks() {
    return wick::parse_effect(R"({"version": 1, "parameters": {"size": 1}, "layers": [
        {"name": "sparks", "capacity": 4, "events": {"capacity": 4, "deaths": true}, "material": {"order": 1, "data": {"soft": 2, "shader": "glow"}},
         "modules": [{"burst": 2}, {"lifespan": 9}, {"size": "$size"}, {"world_forces": 1}, {"world_colliders": {}}]}]})");
}

void use_values() {
    const std::array<float, 2> two{1, 2};
    expect(wick::ParameterValue{wick::Range{1, 2}} == wick::ParameterValue{two} &&
               wick::ParameterValue{glm::vec2{1, 2}} == wick::ParameterValue{1, 2} &&
               wick::ParameterValue{wick::Vec3{1, 2, 3}} == wick::ParameterValue{glm::vec3{1, 2, 3}} &&
               wick::ParameterValue{wick::Rgba{}}.numbers().size() == 4,
           "parameter values");
    wick::PlayParameters parameters{{"a", 1}};
    parameters.add(wick::PlayParameters::Entry{"b", {1, 2}});
    expect(parameters.entries().size() == 2 && !parameters.has_overflowed(), "play parameters");
    expect(wick::LayerNames{"a", "b"}.names().size() == 2 && wick::LayerName{"a"} == "a", "names");
    static_assert(wick::PlayParameters::capacity >= 8 && wick::LayerNames::max_in_braces >= 8);

    const std::vector<wick::MaterialValue> values{{"soft", 1.0f}, {"glow", {1, 2}}, {"shader", "fire"}};
    const wick::Material material{.blend = wick::Blend::premultiplied,
                                  .facing = wick::Facing::ribbon,
                                  .align = wick::Align::emitter,
                                  .pivot = {0, 0.5f},
                                  .order = 1,
                                  .newest_behind = true,
                                  .only_by_name = true,
                                  .texture_length = 1,
                                  .texture_scroll = 1,
                                  .data = wick::MaterialData{values}};
    expect(material.repeats() && material.data.numbers("glow").size() == 2 && material.data.hash() != 0,
           "material");
    expect(material.data.values()[0].name == "soft" && values[1].numbers[1] == 2 && values[2].text == "fire",
           "its data");
    static_assert(wick::Blend::multiply != wick::Blend::screen &&
                  wick::Material{}.align == wick::Align::world);

    const wick::Error error{.message = "no", .path = "layers", .line = 1};
    expect(wick::Warning{error}.line == 1, "warning");
    const wick::View reversed{glm::mat4{1}, glm::mat4{1}, wick::Depth::reversed};
    expect(!reversed.is_2d() && wick::Depth{} == wick::Depth::standard, "depth");
}

void use_layers() {
    wick::Layer bound = sparks().layers()[0];
    bound.settings = {.name = "sparks",
                      .sub_emitters = {{.layer = "rest", .inherit_burst = true}},
                      .trails = {{.layer = "rest", .inherit_burst = true}},
                      .draw_at_least_once = true,
                      .keep_quality = true,
                      .material_data = {{"soft", 1.0f}},
                      .drop_on_purpose = true,
                      .gpu = true};
    bound.bindings.clear();
    wick::Layer rest = bound;
    rest.settings = {.name = "rest"};
    const wick::Effect effect{{bound.bind("material.stretch", "long"), rest}, "", 2};
    expect(!effect.error() && effect.warnings().empty() && effect.prewarm() == 2, "effect");
    expect(effect.parameters()[0] == wick::Parameter{.name = "long", .value = 0}, "its parameters");
    expect(effect.layers()[0].bindings[0] == wick::Binding{.field = "material.stretch", .parameter = "long"},
           "its bindings");
}

void use_controls(wick::World& world, wick::Handle handle) {
    expect(world[handle].set_parameter("size", 3) &&
               world[handle].parameter("size") == wick::ParameterValue{3},
           "a named parameter");
    expect(world[handle].transform().scale.x == -1 && world[handle].overflowed() == 0, "instance");
    const wick::InstanceLayer layer = world[handle].layer("sparks");
    layer.set_tint({1, 0, 0});
    layer.set_rate_scale(2);
    layer.set_enabled(true);
    layer.burst(1, {.value = 7}, [](wick::Newborn& born) {
        born = {.position = {0, 1, 0},
                .velocity = {},
                .lifespan = 0.01f,
                .tint = born.tint,
                .scale = 1,
                .value = born.value + 1,
                .index = born.index,
                .id = born.id};
    });
    layer.burst(2);
    const wick::ConstInstanceLayer seen = std::as_const(world)[handle].layer(0);
    const wick::LayerControls controls = seen.controls();
    expect(seen && seen.index() == 0 && seen.size() == 4 && seen.dropped() == 1 && !seen.on_gpu(), "layer");
    expect(controls.tint.g == 0 && controls.rate_scale == 2 && controls.enabled, "its controls");
    std::array<wick::Sprite, 4> sprites;
    expect(seen.write(sprites, 1) == 4, "its sprites");
    world.update(0.1f);
    expect(world.events().size() == 1 && world.events()[0].value == 8, "a burst's value");
    expect(std::string_view{world.stats().dropped.layer.c_str()} == "sparks", "the layer that dropped");
}

void use_output(wick::World& world) {
    std::vector<wick::Sprite> sprites(world.size());
    std::vector<wick::HdrVertex> quads(4 * world.size());
    std::vector<float> ages(4 * world.size());
    std::vector<wick::Billboard> billboards(world.size());
    std::array<wick::Run, 4> runs;
    const wick::View view;
    const wick::WriteOptions options{
        .moment = 1, .first_order = 1, .last_order = 1, .layers = {"sparks"}, .only_by_name = false};
    const auto age_of = [](const wick::HdrVertex& vertex) { return vertex.age; };
    for (const wick::Written written :
         {world.write(sprites, runs, view), world.write(quads, runs, view, 1.0f),
          world.write(billboards, runs, view, options), world.write(ages, runs, view, age_of, options)})
        expect(written.count == 3 && written.runs == 1, "a write");
    expect(runs[0].material.data.number("soft") == 2 && runs[0].material.data.text("shader") == "glow" &&
               runs[0].gpu == nullptr,
           "a run");
    world.sleep_outside({view, view});
    world.sleep_outside(std::array{view});
}

void use_influences(wick::World& world, wick::Handle handle) {
    const wick::InfluenceHandle gust =
        world.add(wick::ConstantForce{}, wick::InfluenceOptions{.position = {}, .channel = 0, .duration = 9});
    world.set(gust, wick::ConstantForce{{0, -8}});
    world.move_to(gust, {1, 0});
    world.teleport(gust, {});
    const wick::TileSettings tiles{.size = 1, .restitution = 0, .friction = 0, .kill = true, .tag = 1};
    const wick::InfluenceHandle floor =
        world.add(wick::TileMapCollider{[](int, int row) { return row < -1; }, tiles});
    world.add(wick::RayCastCollider{[](glm::vec3, glm::vec3) { return std::optional<wick::Contact>{}; }});
    world.update(1);
    expect(world[handle].size() == 0 && floor != gust && floor.number != wick::InfluenceHandle{}.number,
           "influences");
    world.remove(floor);
}

void use_records(wick::World& world, const wick::Effect& effect) {
    const wick::InstanceRecord was = world.instances().at(0);
    const wick::InstanceRecord record{.effect = effect,
                                      .handle = was.handle,
                                      .time = 2,
                                      .stopped_at = {},
                                      .seed = 1,
                                      .transform = {},
                                      .tint = {},
                                      .rate_scale = 1,
                                      .time_scale = 1,
                                      .priority = 0,
                                      .keep = true,
                                      .reach = wick::forever,
                                      .asleep = false,
                                      .numbered_parameters = {},
                                      .parameters = was.parameters,
                                      .layers = {{.name = "sparks", .controls = {}}},
                                      .user_data = {}};
    const wick::Handle again = world.resume(record);
    expect(near_to(world[again].time(), 2) && world[again].parameter("size") == wick::ParameterValue{3},
           "a saved game");
}

} // namespace

void use_world() {
    use_values();
    use_layers();
    const wick::Effect effect = sparks();
    wick::World world{{.shift_places = true, .wake_steps = 100, .user_data = {}}};
    world.set_quality(1);
    const wick::Handle handle = world.play(
        effect, {.keep = true, .axis_scale = {-1, 1, 1}, .parameters = {{"size", 2}}, .user_data = {}});
    world.update(0.1f);
    expect(world.stats().ignored_parameters == 0, "the play's parameters");
    use_controls(world, handle);
    use_output(world);
    use_influences(world, handle);
    use_records(world, effect);
}

} // namespace v0_2
