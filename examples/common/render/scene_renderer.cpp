#include "scene_renderer.hpp"

namespace example {

void SceneRenderer::draw(wick::World& world, const View& view, const Stage& stage) {
    const wick::WorldStats::OnGpu gpu = world.stats().gpu;
    const std::size_t records = world.size() - gpu.particles;
    if (runs_.size() < records + gpu.layers) runs_.resize(records + gpu.layers);
    if (sprites_.size() < records) {
        sprites_.resize(records);
        vertices_.resize(records * wick::vertices_per_quad);
    }
    const auto solids = [&] { draw_solids(world, view, stage); };
    const auto quads = [&](GLuint solid_depth) { draw_quads(world, view, solid_depth); };
    if (stage.hdr) {
        frame_.draw(*stage.hdr, solids, quads);
    } else {
        solids();
        quads(0);
    }
}

void SceneRenderer::draw_solids(wick::World& world, const View& view, const Stage& stage) {
    if (stage.behind) stage.behind();
    lighting_.sky = stage.sky;
    lighting_.lights.clear();
    const wick::Written written = world.write(sprites_, runs_, view, {.only_by_name = true});
    const std::span<const wick::Run> runs = std::span{runs_}.first(written.runs);
    for (const wick::Run& run : runs) {
        const float strength = run.material.data.number("light");
        if (strength == 0) continue;
        for (const wick::Sprite& s : std::span{sprites_}.subspan(run.first, run.count))
            lighting_.lights.push_back({s.position, glm::vec3{s.color} * s.color.w * strength});
    }

    mesh_renderer_.draw(Mesh::block, stage.blocks, lighting_, view);
    mesh_renderer_.draw(Mesh::rock, stage.rocks, lighting_, view);

    for (const wick::Run& run : runs) {
        const std::string_view mesh = run.material.data.text("mesh");
        if (mesh.empty()) continue;
        solids_.clear();
        for (const wick::Sprite& s : std::span{sprites_}.subspan(run.first, run.count))
            solids_.push_back({s.position, s.mirror * glm::vec3{s.size, s.size.x}, s.color, s.orientation});
        mesh_renderer_.draw(mesh == "rock" ? Mesh::rock : Mesh::block, solids_, lighting_, view);
    }
}

void SceneRenderer::draw_quads(wick::World& world, const View& view, GLuint solid_depth) {
    constexpr std::size_t corners = wick::vertices_per_quad;
    const wick::Written written = world.write(vertices_, runs_, view);
    for (const wick::Run& run : std::span{runs_}.first(written.runs)) {
        const auto found = textures.find(run.material.id);
        const Texture* const texture = found != textures.end() ? &found->second : nullptr;
        const Material material{texture, run.material.atlas, run.material.blend, Depth::test};
        const Softness softness{run.material.data.number("softness"), solid_depth};
        if (run.gpu != nullptr && draw_gpu_run) draw_gpu_run(*run.gpu, material, view, softness);
        quad_renderer_.draw(std::span{vertices_}.subspan(corners * run.first, corners * run.count), material,
                            view, softness);
    }
}

} // namespace example
