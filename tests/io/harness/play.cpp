// Plays an effect, and checks what a renderer would get from it.

#include "harness.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace harness {
namespace {

void require(bool holds, const char* what) {
    if (!holds) throw std::runtime_error{std::string{"not true of what was drawn: "} + what};
}

bool all_finite(std::initializer_list<float> numbers) {
    return std::all_of(numbers.begin(), numbers.end(), [](float number) { return std::isfinite(number); });
}

/// What a billboard and a quad of one particle have in common, or the sum of that over many.
struct Shape {
    glm::dvec3 center{0};
    glm::dvec2 size{0};
    glm::dvec4 color{0};
    double magnitude = 0; ///< Of the coordinates, by which rounding errors grow.
    double count = 1;

    explicit Shape(const wick::Billboard& b)
        : center{b.x, b.y, b.z}, size{std::abs(b.width), std::abs(b.height)}, color{b.r, b.g, b.b, b.a} {
        require(all_finite({b.x, b.y, b.z, b.rotation, b.width, b.height}), "billboards are finite");
    }

    explicit Shape(const wick::Vertex* quad) {
        const auto corner = [&](std::size_t i) { return glm::dvec3{quad[i].x, quad[i].y, quad[i].z}; };
        for (std::size_t i = 0; i < wick::vertices_per_quad; ++i) {
            const wick::Vertex& v = quad[i];
            require(all_finite({v.x, v.y, v.z, v.u, v.v}), "vertices are finite");
            center += corner(i) / 4.0;
            color += glm::dvec4{v.r, v.g, v.b, v.a} / 4.0;
            magnitude = std::max(magnitude, glm::length(corner(i)));
        }
        size = {glm::distance(corner(0), corner(1)), glm::distance(corner(0), corner(3))};
    }

    void add(const Shape& other) {
        center += other.center;
        size += other.size;
        color += other.color;
        magnitude += other.magnitude;
        count += other.count;
    }
};

class Inspector {
public:
    explicit Inspector(const wick::Effect& effect) : layers_{effect.layers()} {
        for (const wick::Layer& layer : layers_) {
            has_ribbons_ = has_ribbons_ || layer.material.facing == wick::Facing::ribbon;
            all_face_camera_ = all_face_camera_ && layer.material.facing == wick::Facing::camera;
        }
    }

    /// Draws the world in both forms, and returns how many particles that showed.
    std::size_t draw(wick::World& world, const wick::View& view, float moment) {
        billboards_.resize(world.size());
        vertices_.resize(wick::vertices_per_quad * world.size());
        runs_.resize(world.size());
        const wick::Written as_billboards = world.write(billboards_, runs_, view, moment);
        check_runs(as_billboards, world.size());
        const wick::Written as_quads = world.write(vertices_, runs_, view, moment);
        check_runs(as_quads, world.size());
        require(as_billboards.count == as_quads.count, "there are as many billboards as quads");
        if (as_quads.count > 0) compare_forms(as_quads.count, view.is_2d());
        return as_quads.count;
    }

    void check_counts(wick::World& world, wick::Handle handle) {
        sprites_.resize(world.size() + 1);
        std::size_t total = 0;
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            const std::size_t count = world[handle].write(i, sprites_);
            require(count <= layers_[i].settings.capacity, "a layer keeps within its capacity");
            total += count;
        }
        require(total == world.size(), "the layers' sprites add up to the world's size");
        // A ribbon has a quad between each two particles, not one for each.
        const std::size_t drawn = draw(world, wick::View{}, 1);
        require(has_ribbons_ || drawn == total, "a view of everything shows every particle");
    }

private:
    void check_runs(wick::Written written, std::size_t alive) const {
        require(written.count <= alive && written.runs <= written.count, "no more is drawn than is alive");
        std::size_t next = 0;
        for (const wick::Run& run : std::span{runs_}.first(written.runs)) {
            require(run.first == next && run.count > 0, "each run starts where the last one ended");
            next += run.count;
            require(std::any_of(layers_.begin(), layers_.end(),
                                [&](const wick::Layer& layer) {
                                    return layer.material.id == run.material.id &&
                                           layer.material.blend == run.material.blend;
                                }),
                    "a run has the material of a layer");
        }
        require(next == written.count, "the runs cover the output");
    }

    /// Sorting by depth may order near ties differently in the two forms, so then their sums are compared.
    void compare_forms(std::size_t count, bool same_order) const {
        Shape billboard_sum{billboards_[0]};
        Shape quad_sum{vertices_.data()};
        for (std::size_t i = 0; i < count; ++i) {
            const Shape billboard{billboards_[i]};
            const Shape quad{&vertices_[wick::vertices_per_quad * i]};
            if (same_order) compare(billboard, quad);
            if (i == 0) continue;
            billboard_sum.add(billboard);
            quad_sum.add(quad);
        }
        compare(billboard_sum, quad_sum);
    }

    void compare(const Shape& billboard, const Shape& quad) const {
        if (has_ribbons_) return; // A billboard only resembles a piece of a strip.
        // A float has seven digits, and the sine and cosine that turn a quad have five.
        const double tolerance = 1e-4 * quad.magnitude + 1e-6 * quad.count;
        require(glm::distance(billboard.center, quad.center) <= tolerance,
                "a quad lies where its billboard does");
        require(!all_face_camera_ || glm::distance(billboard.size, quad.size) <= 2 * tolerance,
                "a quad is as large as its billboard");
        // Each of four channels may round the other way.
        require(glm::distance(billboard.color, quad.color) <= 2 * quad.count,
                "a quad has its billboard's colour");
    }

    std::span<const wick::Layer> layers_;
    bool has_ribbons_ = false;
    bool all_face_camera_ = true;
    std::vector<wick::Sprite> sprites_;
    std::vector<wick::Billboard> billboards_;
    std::vector<wick::Vertex> vertices_;
    std::vector<wick::Run> runs_;
};

} // namespace

std::size_t play(const wick::Effect& effect, int frames, float dt) {
    const wick::View screen{glm::vec2{-400, -300}, glm::vec2{400, 300}};
    const wick::View camera{glm::lookAt(glm::vec3{6, 4, 12}, glm::vec3{0, 1, 0}, glm::vec3{0, 1, 0}),
                            glm::perspective(1.0f, 1.5f, 0.1f, 2000.0f)};
    wick::World world;
    const wick::Handle handle = world.play(effect, {.keep = true});
    require(static_cast<bool>(world[handle]), "the effect plays");
    Inspector inspector{effect};
    std::size_t most_alive = 0;
    for (int frame = 0; frame < frames; ++frame) {
        world[handle].move_to({0.1f * static_cast<float>(frame), 0});
        world.update(dt);
        most_alive = std::max(most_alive, world.size());
        inspector.check_counts(world, handle);
        inspector.draw(world, frame % 2 == 0 ? camera : screen, 0.5f);
    }
    return most_alive;
}

} // namespace harness
