#include "bench.hpp"

#include <common/render/gl_loader.hpp>

#include <wick/output/vertex.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <sstream>

namespace gpu_test {
namespace {

// Each particle paints 16 pixels, of which 11 count. A row has 64 particles.
constexpr int sheet_side = 1024;
constexpr std::size_t particle_words = 64;
constexpr std::size_t sprite_numbers = 22;
constexpr std::size_t quad_numbers = 20;

const wick::GlShaders painting{.vertex = R"(
flat out uvec4 words[11];
void main() {
    WickSprite s = wick_sprite();
    words[0] = floatBitsToUint(vec4(s.position, s.velocity.x));
    words[1] = floatBitsToUint(vec4(s.velocity.yz, s.size));
    words[2] = floatBitsToUint(s.color);
    words[3] = floatBitsToUint(vec4(s.rotation, float(s.frame), s.age, s.orientation.x));
    words[4] = floatBitsToUint(vec4(s.orientation.yzw, s.mirror.x));
    words[5] = uvec4(floatBitsToUint(s.mirror.yz), s.id, s.shown ? 1u : 0u);
    WickCorner a = wick_corner(s, 0), b = wick_corner(s, 1), c = wick_corner(s, 3), d = wick_corner(s, 2);
    words[6] = floatBitsToUint(vec4(a.position, a.uv.x));
    words[7] = floatBitsToUint(vec4(a.uv.y, b.position));
    words[8] = floatBitsToUint(vec4(b.uv, c.position.xy));
    words[9] = floatBitsToUint(vec4(c.position.z, c.uv, d.position.x));
    words[10] = floatBitsToUint(vec4(d.position.yz, d.uv));
    ivec2 place = ivec2(gl_InstanceID % 64 + gl_VertexID % 2, gl_InstanceID / 64 + gl_VertexID / 2);
    gl_Position = vec4(vec2(place) / vec2(32.0, 512.0) - 1.0, 0.0, 1.0);
})",
                               .fragment = R"(
flat in uvec4 words[11];
out uvec4 color;
void main() {
    color = uvec4(0u);
    for (int i = 0; i < 11; ++i)
        if (int(gl_FragCoord.x) % 16 == i) color = words[i];
})"};

Shown shown_of(const wick::Sprite& s) {
    const wick::Rotation& q = s.orientation;
    return {s.id, {s.position.x, s.position.y,
                   s.position.z, s.velocity.x,
                   s.velocity.y, s.velocity.z,
                   s.size.x,     s.size.y,
                   s.color.x,    s.color.y,
                   s.color.z,    s.color.w,
                   s.rotation,   static_cast<float>(s.frame),
                   s.age,        q.x,
                   q.y,          q.z,
                   q.w,          s.mirror.x,
                   s.mirror.y,   s.mirror.z}};
}

Shown shown_of(std::span<const wick::HdrVertex> corners) {
    Shown quad{corners[0].id, {}};
    for (const wick::HdrVertex& v : corners)
        quad.numbers.insert(quad.numbers.end(), {v.x, v.y, v.z, v.u, v.v});
    return quad;
}

/// The greatest difference between their numbers, as a share of one more than the largest.
float gap_between(const Shown& a, const Shown& b) {
    float gap = 0;
    float largest = 0;
    for (std::size_t i = 0; i < a.numbers.size(); ++i) {
        const float one = std::abs(a.numbers[i] - b.numbers[i]);
        gap = std::isnan(one) ? INFINITY : std::max(gap, one);
        largest = std::max(largest, std::abs(a.numbers[i]));
    }
    return gap / (1 + largest);
}

std::string to_text(const Shown& one) {
    std::ostringstream text;
    text.precision(9);
    for (const float number : one.numbers) text << ' ' << number;
    return text.str();
}

/// Several layers and plays can have one id, so each takes the nearest that is left.
std::string difference(const std::string& kind, const std::vector<Shown>& expected,
                       const std::vector<Shown>& found, float tolerance, double strays) {
    auto allowed = static_cast<std::size_t>(strays * static_cast<double>(expected.size()));
    std::multimap<std::uint32_t, const Shown*> left;
    for (const Shown& one : found) left.emplace(one.id, &one);
    for (const Shown& one : expected) {
        const auto [first, end] = left.equal_range(one.id);
        const auto nearest = std::min_element(first, end, [&](const auto& a, const auto& b) {
            return gap_between(one, *a.second) < gap_between(one, *b.second);
        });
        const bool is_near = nearest != end && gap_between(one, *nearest->second) <= tolerance;
        if (!is_near && allowed-- == 0)
            return kind + " " + std::to_string(one.id) + " is on the CPU\n" + to_text(one) +
                   "\nand on the GPU\n" + (nearest != end ? to_text(*nearest->second) : " missing");
        if (nearest != end) left.erase(nearest);
    }
    if (left.size() <= allowed) return {};
    return kind + " " + std::to_string(left.begin()->first) +
           " is only on the GPU:" + to_text(*left.begin()->second);
}

} // namespace

Bench::Bench(bool compute) : driver{example::find_gl_function, painting, compute} {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glBindRenderbuffer(GL_RENDERBUFFER, storage_.id());
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32UI, sheet_side, sheet_side);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage_.id());
    glViewport(0, 0, sheet_side, sheet_side);
}

void Bench::read(const wick::GpuDraw& draw, Picture& picture) {
    driver.use(draw);
    for (const wick::GpuRange& range : draw.ranges) {
        const std::size_t rows = (range.count * particle_words / 4 + sheet_side - 1) / sheet_side;
        if (rows == 0) continue;
        driver.draw({draw.shader, draw.values, draw.buffer, {range}});
        std::vector<std::uint32_t> words(rows * sheet_side * 4);
        glReadPixels(0, 0, sheet_side, static_cast<int>(rows), GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                     words.data());
        for (std::size_t i = 0; i < range.count; ++i) {
            const std::uint32_t* own = &words[i * particle_words];
            if (own[sprite_numbers + 1] == 0) continue;
            const auto numbers = [&](std::size_t first, std::size_t count) {
                Shown shown{own[sprite_numbers], std::vector<float>(count)};
                std::memcpy(shown.numbers.data(), own + first, count * sizeof(float));
                return shown;
            };
            picture.sprites.push_back(numbers(0, sprite_numbers));
            picture.quads.push_back(numbers(sprite_numbers + 2, quad_numbers));
            ++picture.on_gpu;
        }
    }
}

Picture Bench::draw(wick::World& world, wick::Gpu* gpu, const wick::View& view, float moment) {
    Picture picture;
    std::vector<wick::Run> runs(world.size());
    std::vector<wick::HdrVertex> vertices((world.size() - world.stats().gpu.particles) *
                                          wick::vertices_per_quad);
    for (std::size_t i = 0, quads = world.write(vertices, runs, view, moment).count; i < quads; ++i)
        picture.quads.push_back(
            shown_of(std::span{vertices}.subspan(i * wick::vertices_per_quad, wick::vertices_per_quad)));

    std::vector<wick::Sprite> sprites(vertices.size() / wick::vertices_per_quad);
    runs.resize(world.write(sprites, runs, view, moment).runs);
    if (const std::optional<wick::Error> error = gpu != nullptr ? gpu->run(driver) : std::nullopt)
        throw std::runtime_error{error->message};
    for (const wick::Run& run : runs) {
        if (run.gpu != nullptr) read(*run.gpu, picture);
        for (const wick::Sprite& one : std::span{sprites}.subspan(run.first, run.count))
            picture.sprites.push_back(shown_of(one));
    }
    if (const GLenum error = glGetError(); error != GL_NO_ERROR)
        throw std::runtime_error{"OpenGL error " + std::to_string(error)};
    return picture;
}

std::string difference(const Picture& expected, const Picture& found, float tolerance, double strays) {
    const std::string sprites = difference("sprite", expected.sprites, found.sprites, tolerance, strays);
    return sprites.empty() ? difference("quad", expected.quads, found.quads, tolerance, strays) : sprites;
}

} // namespace gpu_test
