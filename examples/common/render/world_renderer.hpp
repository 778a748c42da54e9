#pragma once

#include "../options.hpp"
#include "billboard_renderer.hpp"
#include "vertex_renderer.hpp"

#include <wick/controls.hpp>

#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace example {

/// Draws a `wick::World` with one draw call for each run. Needs a current OpenGL 3.3 context.
class WorldRenderer {
public:
    WorldRenderer() = default;
    /// Loads files from the textures folder. Each one's place in the list is its material id.
    WorldRenderer(const Options& options, std::span<const char* const> texture_files);

    /// As quads, which show ribbons and every facing exactly. Returns the number of draw calls.
    std::size_t draw_quads(wick::World& world, const View& view, Depth depth = Depth::ignore);

    /// As billboards, which are a third of the bytes. Returns the number of draw calls.
    std::size_t draw_billboards(wick::World& world, const View& view, Depth depth = Depth::ignore);

    std::map<std::uint32_t, Texture> textures; ///< By `wick::Material::id`. Any other id is plain white.

private:
    [[nodiscard]] Material material_of(const wick::Run& run, Depth depth) const;

    BillboardRenderer billboard_renderer_;
    VertexRenderer vertex_renderer_;
    std::vector<wick::Billboard> billboards_;
    std::vector<wick::Vertex> vertices_;
    std::vector<wick::Run> runs_;
};

} // namespace example
