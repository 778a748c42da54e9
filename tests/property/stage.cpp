#include "stage.hpp"

#include "../support/allocations.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <sstream>

namespace property {
namespace {

/// A step shorter than this would turn the rounding of a position into a speed, so it joins its neighbour.
constexpr double sliver = 0.002;

/// Room for a drawing in any format. All is made at the first, so that a later one allocates only in wick.
struct Canvas {
    static constexpr std::size_t room = 30'000;

    std::vector<wick::Billboard> billboards = std::vector<wick::Billboard>(room);
    std::vector<wick::Sprite> sprites = std::vector<wick::Sprite>(room);
    std::vector<wick::Vertex> quads = std::vector<wick::Vertex>(room * wick::vertices_per_quad);
    std::vector<wick::HdrVertex> hdr_quads = std::vector<wick::HdrVertex>(room * wick::vertices_per_quad);
    std::vector<wick::Run> runs = std::vector<wick::Run>(room);
};

} // namespace

std::string to_text(const glm::vec3& v) {
    std::ostringstream text;
    text << '(' << v.x << ", " << v.y << ", " << v.z << ')';
    return text.str();
}

wick::View view_from(const glm::vec3& eye) {
    return {glm::lookAt(eye, {0, 0, 0}, {0, 1, 0}), glm::perspective(1.2f, 1.0f, 0.5f, 5 * glm::length(eye))};
}

Stage::Stage(const Case& played, int frames_per_second, const Frame& place)
    : script{played}, hertz{frames_per_second}, frame{place} {
    reset();
    for (const wick::EffectDescription& described : script.effects) {
        built_.push_back(wick::build_effect(declared(described), file_options()));
        bound_.push_back(bound_fields(described));
    }
    for (const wick::EffectDescription& described : script.effects)
        built_.push_back(bound_in_code(described));
    for (const wick::Effect& built : built_)
        if (const auto& error = built.error()) throw std::logic_error{error->message};
}

void Stage::reset() {
    world = wick::World{script.settings};
    snapshot = {};
    spare = {};
    cast = {.steps = Dice{script.choices + (script.settings.seed >> 32)}};
    events.clear();
}

const wick::Effect& Stage::effect(std::size_t pick) const {
    return built_[cast.versions[pick % script.effects.size()]];
}

glm::vec3 Stage::place(const glm::dvec3& own) const {
    return frame.turn * (own * glm::dvec3{frame.mirror}) + frame.drift * cast.time + cast.origin;
}

glm::vec3 Stage::own_place(const glm::vec3& point, double time) const {
    return frame.own_vector(glm::dvec3{point} - frame.drift * time - cast.origin);
}

void Stage::play(std::size_t pick, Actor newcomer, wick::PlayOptions options) {
    if (cast.count == cast.actors.size()) return;
    options.position = place(newcomer.position);
    options.rotation = frame.rotation(newcomer.rotation);
    options.axis_scale = frame.mirror * glm::vec3{options.axis_scale};
    newcomer.effect = pick % script.effects.size();
    const std::span<const wick::Parameter> given = presets[newcomer.effect];
    const std::size_t at_once = std::min<std::size_t>(given.size(), 3);
    for (const auto& [name, value] : given.first(at_once)) options.parameters.add({name, value});
    newcomer.handle = world.play(effect(pick), options);
    for (const auto& [name, value] : given.subspan(at_once))
        world[newcomer.handle].set_parameter(name, value);
    cast.actors[cast.count++] = newcomer;
}

void Stage::put_in_place(const Actor& one) {
    instance(one).rotate_to(frame.rotation(one.rotation));
    instance(one).teleport(place(one.position));
}

void Stage::replace(std::size_t old, std::size_t fresh) {
    const std::size_t count = script.effects.size();
    std::size_t& version = cast.versions[old % count];
    const std::size_t next = fresh % count + (version < count ? count : 0);
    world.replace(built_[version], built_[next]);
    version = next;
}

void Stage::scale_time(float scale) {
    world.set_time_scale(scale);
    cast.time_scale = scale;
}

/// Frames keep to their grid after a short one, so that round times go on falling on their edges.
double Stage::next_step() {
    if (hertz == uneven) return cast.steps.real(0.001f, 0.04f);
    const double to_edge = (std::floor((cast.time + sliver) * hertz) + 1) / hertz - cast.time;
    return std::abs(to_edge * hertz - 1) < 0.001 ? 1.0 / hertz : to_edge;
}

void Stage::move(Actor& one, double dt) {
    const wick::Instance carried = world[one.handle];
    one.position += one.velocity * dt;
    if (one.velocity != glm::dvec3{} || frame.drift != glm::dvec3{}) carried.move_to(place(one.position));
    if (one.spin == glm::dvec3{}) return;
    one.rotation = glm::angleAxis(glm::length(one.spin) * dt, glm::normalize(one.spin)) * one.rotation;
    carried.rotate_to(frame.rotation(one.rotation));
}

void Stage::run(double seconds) {
    const double end = cast.time + seconds;
    while (end - cast.time > 1e-7) {
        const double step = next_step();
        const auto dt = static_cast<float>(end - cast.time < step + sliver ? end - cast.time : step);
        cast.time += dt;
        for (Actor& one : actors()) move(one, dt);
        for (Prop& prop : cast.props)
            world.move_to(prop.handle, place(prop.position += prop.velocity * double{dt}));
        update(dt);
        for (wick::WorldEvent event : world.events()) {
            event.time = cast.time - (world.time() - event.time) / cast.time_scale;
            event.position = own_place(event.position, event.time);
            event.velocity = frame.own_vector(glm::dvec3{event.velocity} - frame.drift);
            event.normal = frame.own_vector(event.normal);
            for (std::uint32_t i = 0; i < cast.count; ++i)
                if (cast.actors[i].handle == event.instance) event.instance = {i, 0};
            events.push_back(event);
        }
    }
}

void Stage::update(float dt) {
    const std::size_t before = wick_test::allocations();
    world.update(dt);
    if (wick_test::allocations() != before && !may_allocate) throw Mismatch{"an update allocated"};
    if (world.size() > script.settings.budget && dt > 0) throw Mismatch{"an update went over the budget"};
}

std::string_view Stage::draw(bool in_3d, Format format, float moment) {
    const wick::View view = in_3d ? view_from({3, 4, 9}) : wick::View{};
    static Canvas canvas;
    const auto into = [&]<class Record>(std::vector<Record>& records) {
        const std::size_t count = world.write(records, canvas.runs, view, moment).count;
        return std::string_view{reinterpret_cast<const char*>(records.data()),
                                count * (records.size() / Canvas::room) * sizeof(Record)};
    };
    if (format == Format::billboards) return into(canvas.billboards);
    if (format == Format::sprites) return into(canvas.sprites);
    return format == Format::quads ? into(canvas.quads) : into(canvas.hdr_quads);
}

} // namespace property
