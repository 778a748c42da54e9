#include "guides.hpp"

#include "metadata.hpp"

#include <wick/editing/bindings.hpp>

#include <glm/geometric.hpp>

namespace editor {
namespace {

using glm::vec3;
using Module = wick::ModuleDescription;

constexpr float full_turn = 2 * wick::pi;
constexpr std::array<vec3, 3> unit_axes{vec3{1, 0, 0}, vec3{0, 1, 0}, vec3{0, 0, 1}};

/// An arrow is as long as the way that a particle would go in this time.
constexpr float arrow_seconds = 0.5f;

vec3 unit_or_up(vec3 way) { return glm::length(way) > 1e-12f ? glm::normalize(way) : unit_axes[1]; }

float snapped(float value, float grain) {
    return static_cast<float>(
        tidy(static_cast<double>(grain > 0 ? std::round(value / grain) * grain : value), 4));
}

vec3 snapped(vec3 value, float grain) {
    return {snapped(value.x, grain), snapped(value.y, grain), snapped(value.z, grain)};
}

void put(Module& module, const std::string& field, const wick::FieldValue& value) {
    static_cast<void>(module.set(field, value));
}

/// Draws one module. It goes by the names of fields, which the stock modules share.
class Sketch {
public:
    Sketch(Guides& out, const Module& module, std::size_t place, const GuideSetting& setting, bool is_local)
        : out_{out},
          module_{module},
          fields_{module.fields()},
          place_{place},
          setting_{setting},
          origin_{is_local || get("attached", true) ? setting.emitter : vec3{0}} {}

    void draw() {
        kind_ = GuideKind::shape;
        draw_shapes();
        kind_ = GuideKind::velocity;
        if (is<wick::Velocity, wick::Velocity2D>()) spray();
        kind_ = GuideKind::force;
        draw_forces();
        kind_ = GuideKind::solid;
        if (is<wick::SphereCollider, wick::KillSphere>()) ball(point("center"), "radius");
        if (is<wick::BoxCollider, wick::KillBox, wick::Wrap>()) box(point("center"));
        if (is<wick::PlaneCollider>()) plane();
    }

private:
    template <class... Modules>
    [[nodiscard]] bool is() const {
        return ((module_.as<Modules>() != nullptr) || ...);
    }

    template <class T>
    [[nodiscard]] T get(std::string_view field, const T& otherwise = {}) const {
        return wick::detail::value_at(fields_, field).as<T>().value_or(otherwise);
    }

    [[nodiscard]] vec3 vector(std::string_view field) const { return get<wick::Vec3>(field); }

    void draw_shapes() {
        if (is<wick::Point>()) line({origin_, point("offset")});
        if (is<wick::Line>()) line({point("from"), point("to")});
        if (is<wick::Sphere>()) ball(point("center"), "radius");
        if (is<wick::Box>()) box(point("center"));
        if (is<wick::Circle>()) disc();
        if (is<wick::Cone>()) cone();
        if (is<wick::OnPath, wick::FollowPath>()) path();
        if (const auto* surface = module_.as<wick::MeshSurface>()) mesh(surface->mesh);
        if (is<wick::Beam>()) {
            const auto end = [&](const std::string& field) {
                origin_ = get(field + "_attached", true) ? setting_.emitter : vec3{0};
                return point(field);
            };
            line({end("from"), end("to")});
        }
    }

    void draw_forces() {
        if (is<wick::ConstantForce>()) push("acceleration", arrow_seconds * arrow_seconds / 2);
        if (is<wick::Wind>()) push("velocity", arrow_seconds);
        if (is<wick::Homing>()) ring(point("target"), unit_axes[2], setting_.reach / 16);
        if (is<wick::Attractor>()) ball(point("center"), "radius");
        if (!is<wick::Vortex>()) return;
        const vec3 centre = point("center");
        const vec3 axis = direction("axis", centre);
        const float radius = get("radius", 0.0f);
        ring(centre, axis, radius < wick::forever ? radius : setting_.reach / 4);
        if (radius < wick::forever) extent("radius", centre, wick::detail::Basis{axis}.u);
    }

    void line(std::vector<vec3> points) { out_.outlines.push_back({kind_, std::move(points)}); }

    void handle(const std::string& field, vec3 position, std::function<void(Module&, vec3)> move,
                const std::string& part = {}) {
        if (wick::detail::find_binding(module_.bindings, field) != nullptr) return;
        std::string name = module_.name() + ' ' + field + part;
        std::replace(name.begin(), name.end(), '_', ' ');
        out_.handles.push_back({kind_, std::move(name), place_, position, std::move(move)});
    }

    vec3 point(const std::string& field) {
        handle(field, origin_ + vector(field),
               [field, origin = origin_, grain = setting_.grain](Module& m, vec3 to) {
                   put(m, field, snapped(to - origin, grain));
               });
        return origin_ + vector(field);
    }

    /// A number that is a distance along an axis.
    void extent(const std::string& field, vec3 from, vec3 axis) {
        const float least = field == "radius" ? std::max(get("inner_radius", 0.0f), setting_.grain) : 0;
        handle(field, from + axis * get(field, 0.0f), [=, grain = setting_.grain](Module& m, vec3 to) {
            put(m, field, std::max(snapped(glm::dot(to - from, axis), grain), least));
        });
    }

    vec3 direction(const std::string& field, vec3 from) {
        const vec3 way = unit_or_up(vector(field));
        if (setting_.is_flat && std::abs(way.z) > 0.99f) return way;
        arrow(from, from + way * setting_.reach / 3.0f);
        handle(field, from + way * setting_.reach / 3.0f,
               [=](Module& m, vec3 to) { put(m, field, snapped(unit_or_up(to - from), 0.05f)); });
        return way;
    }

    void arrow(vec3 from, vec3 to) {
        const vec3 way = unit_or_up(to - from);
        const float head = std::min(glm::length(to - from) / 3, setting_.reach / 14);
        const vec3 side = std::abs(way.z) > 0.9f ? unit_axes[0] : unit_or_up({-way.y, way.x, 0});
        line({from, to});
        line({to + (side / 2.0f - way) * head, to, to - (side / 2.0f + way) * head});
    }

    void push(const std::string& field, float scale) {
        const vec3 tip = setting_.emitter + vector(field) * scale;
        arrow(setting_.emitter, tip);
        handle(field, tip, [=, from = setting_.emitter, grain = setting_.grain](Module& m, vec3 to) {
            put(m, field, snapped((to - from) / scale, 10 * grain));
        });
    }

    void arc(vec3 centre, vec3 u, vec3 v, float from, float to) {
        constexpr int pieces = 48;
        std::vector<vec3> points;
        for (int i = 0; i <= pieces; ++i) {
            const float angle = std::lerp(from, to, static_cast<float>(i) / pieces);
            points.push_back(centre + u * std::cos(angle) + v * std::sin(angle));
        }
        line(std::move(points));
    }

    void ring(vec3 centre, vec3 axis, float radius) {
        const wick::detail::Basis basis{axis};
        arc(centre, basis.u * radius, basis.v * radius, 0, full_turn);
    }

    void ball(vec3 centre, const std::string& field) {
        const float outer = get(field, 0.0f);
        const float turn = get("hemisphere", false) ? wick::pi : full_turn;
        if (outer < wick::forever) extent(field, centre, unit_axes[0]);
        for (const float r :
             {outer < wick::forever ? outer : setting_.reach / 16, get("inner_radius", 0.0f)}) {
            if (r > 0) arc(centre, unit_axes[0] * r, unit_axes[1] * r, 0, turn);
            if (r == 0 || setting_.is_flat) continue;
            arc(centre, unit_axes[2] * r, unit_axes[1] * r, 0, turn);
            ring(centre, unit_axes[1], r);
        }
    }

    void disc() {
        const vec3 centre = point("center");
        const wick::detail::Basis basis{unit_or_up(vector("axis"))};
        const auto angles = get<wick::Range>("arc");
        for (const float r : {get("radius", 0.0f), get("inner_radius", 0.0f)})
            if (r > 0) arc(centre, basis.u * r, basis.v * r * get("aspect", 1.0f), angles.min, angles.max);
        extent("radius", centre, basis.u);
    }

    void cone() {
        const vec3 base = point("center");
        const vec3 top = base + unit_axes[1] * get("height", 0.0f);
        const float low = get("base_radius", 0.0f);
        const float high = get("top_radius", 0.0f);
        ring(base, unit_axes[1], low);
        ring(top, unit_axes[1], high);
        for (const vec3 side : {unit_axes[0], -unit_axes[0], unit_axes[2], -unit_axes[2]})
            line({base + side * low, top + side * high});
        extent("height", base, unit_axes[1]);
        extent("base_radius", base, unit_axes[0]);
        extent("top_radius", top, unit_axes[0]);
    }

    void box(vec3 centre) {
        const vec3 size = vector("size");
        for (std::size_t i = 0; i < 3; ++i) {
            const vec3 along = unit_axes[i] * size / 2.0f;
            const vec3 a = unit_axes[(i + 1) % 3] * size / 2.0f;
            const vec3 b = unit_axes[(i + 2) % 3] * size / 2.0f;
            for (const vec3 edge : {a + b, a - b, b - a, -a - b})
                line({centre + edge - along, centre + edge + along});
            if (i == 2 && setting_.is_flat) continue;
            const auto resize = [=, axis = static_cast<int>(i), grain = setting_.grain](Module& m, vec3 to) {
                vec3 changed = size;
                changed[axis] = std::max(snapped(2 * (to - centre)[axis], grain), 0.0f);
                put(m, "size", changed);
            };
            handle("size", centre + along, resize, {' ', "xyz"[i]});
        }
    }

    void plane() {
        const vec3 centre = point("point");
        const wick::detail::Basis basis{direction("normal", centre)};
        const vec3 u = basis.u * setting_.reach;
        const vec3 v = basis.v * setting_.reach;
        line({centre + u + v, centre + u - v, centre - u - v, centre - u + v, centre + u + v});
    }

    void path() {
        constexpr std::size_t most_handles = 64;
        const auto whole = get<wick::Polyline>("path");
        const std::vector<wick::Polyline::Strip> strips{whole.strips().begin(), whole.strips().end()};
        for (std::size_t s = 0; s < strips.size(); ++s) {
            std::vector<vec3> points;
            for (std::size_t i = 0; i < strips[s].size(); ++i) {
                points.push_back(origin_ + vec3{strips[s][i]});
                if (whole.points().size() > most_handles) continue;
                const auto move = [=, origin = origin_, grain = setting_.grain](Module& m, vec3 to) {
                    std::vector<wick::Polyline::Strip> changed = strips;
                    changed[s][i] = snapped(to - origin, grain);
                    put(m, "path", wick::Polyline(changed));
                };
                handle("path", points.back(), move, ' ' + std::to_string(i + 1));
            }
            line(std::move(points));
        }
    }

    void mesh(const wick::Mesh& surface) {
        constexpr std::size_t most_corners = 3000;
        const std::size_t corners =
            surface.indices().empty() ? surface.vertices().size() : surface.indices().size();
        const auto corner = [&](std::size_t i) {
            const std::size_t index = surface.indices().empty() ? i : surface.indices()[i];
            return origin_ + (index < surface.vertices().size() ? surface.vertices()[index] : vec3{0});
        };
        for (std::size_t i = 0; i + 2 < std::min(corners, most_corners); i += 3)
            line({corner(i), corner(i + 1), corner(i + 2), corner(i)});
    }

    /// The arrow sets the direction and the speed, and a handle on the cone's edge the spread.
    void spray() {
        const bool is_fan = is<wick::Velocity2D>();
        const vec3 way = unit_or_up(vector("direction") * vec3{1, 1, is_fan ? 0 : 1});
        const auto speed = get<wick::Range>("speed");
        const float spread = get("spread", 0.0f);
        const float length = speed.max * arrow_seconds;
        if (!(length > 0) || get("from_normal", false)) return;
        const vec3 side = std::abs(way.z) > 0.9f ? unit_axes[0] : unit_or_up({way.y, -way.x, 0});
        const auto edge = [&](float angle) {
            return origin_ + (way * std::cos(angle) + side * std::sin(angle)) * length;
        };
        arrow(origin_, edge(0));
        line({edge(-spread), origin_, edge(spread)});
        arc(origin_, way * length, side * length, -spread, spread);
        if (!is_fan && !setting_.is_flat)
            ring(origin_ + way * length * std::cos(spread), way, length * std::sin(spread));

        const bool sets_speed = wick::detail::find_binding(module_.bindings, "speed") == nullptr;
        handle("direction", edge(0), [=, from = origin_, grain = setting_.grain](Module& m, vec3 to) {
            const float factor = std::max(glm::length(to - from), 2 * grain) / length;
            put(m, "direction", snapped(unit_or_up(to - from), 0.01f));
            if (sets_speed)
                put(m, "speed",
                    wick::Range{snapped(speed.min * factor, grain), snapped(speed.max * factor, grain)});
        });
        handle("spread", edge(spread), [=, from = origin_](Module& m, vec3 to) {
            const float angle = std::acos(std::clamp(glm::dot(unit_or_up(to - from), way), -1.0f, 1.0f));
            put(m, "spread", std::min(std::round(angle * 180 / wick::pi) * (wick::pi / 180), wick::pi));
        });
    }

    Guides& out_;
    const Module& module_;
    std::vector<wick::NamedField> fields_;
    std::size_t place_;
    const GuideSetting& setting_;
    vec3 origin_;
    GuideKind kind_ = GuideKind::shape;
};

} // namespace

Guides guides_of(const wick::EffectDescription& effect, std::size_t layer, const GuideSetting& setting) {
    Guides guides;
    if (layer >= effect.layers.size()) return guides;
    wick::EffectDescription settled{.layers = {effect.layers[layer]}, .parameters = effect.parameters};
    wick::detail::settle_bound_fields(settled);
    const wick::LayerDescription& drawn = settled.layers[0];
    for (std::size_t i = 0; i < drawn.modules.size(); ++i)
        if (drawn.modules[i].enabled)
            Sketch{guides, drawn.modules[i], i, setting, drawn.settings.space == wick::Space::local}.draw();
    return guides;
}

} // namespace editor
