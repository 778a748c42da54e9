#include "world_renderer.hpp"

namespace example {
namespace {

template <class T>
std::span<T> with_room(std::vector<T>& buffer, std::size_t count) {
    if (buffer.size() < count) buffer.resize(count);
    return buffer;
}

} // namespace

WorldRenderer::WorldRenderer(const Options& options, std::span<const char* const> texture_files) {
    std::uint32_t id = 0;
    for (const char* const file : texture_files) textures.emplace(id++, load_image(options.texture(file)));
}

std::size_t WorldRenderer::draw_quads(wick::World& world, const View& view, Depth depth) {
    constexpr std::size_t corners = wick::vertices_per_quad;
    const std::span vertices = with_room(vertices_, corners * world.size());
    const wick::Written written = world.write(vertices, with_room(runs_, world.size()), view);
    for (const wick::Run& run : std::span{runs_}.first(written.runs)) {
        vertex_renderer_.draw_quads(vertices.subspan(corners * run.first, corners * run.count),
                                    material_of(run, depth), view);
    }
    return written.runs;
}

std::size_t WorldRenderer::draw_billboards(wick::World& world, const View& view, Depth depth) {
    const std::span billboards = with_room(billboards_, world.size());
    const wick::Written written = world.write(billboards, with_room(runs_, world.size()), view);
    for (const wick::Run& run : std::span{runs_}.first(written.runs))
        billboard_renderer_.draw(billboards.subspan(run.first, run.count), material_of(run, depth), view);
    return written.runs;
}

Material WorldRenderer::material_of(const wick::Run& run, Depth depth) const {
    const auto found = textures.find(run.material.id);
    return {found != textures.end() ? &found->second : nullptr, run.material.atlas, run.material.blend,
            depth};
}

} // namespace example
