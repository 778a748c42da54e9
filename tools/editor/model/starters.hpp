#pragma once

// The effects and textures that come with the editor.

#include "files.hpp"

namespace editor {

struct Starter {
    std::string name;
    wick::EffectDescription description; ///< Its textures have their whole paths.
    bool is_flat = false;
};

/// A blank 3D effect, a blank 2D one, and then those in `assets`/effects that can be read.
std::vector<Starter> read_starters(const Path& assets);

/// For each texture that a starter uses, the first layer that does.
std::vector<wick::LayerDescription> stock_textures(const std::vector<Starter>& starters);

/// Gives a layer the texture of another, with the atlas and the modules that play its frames.
void take_texture(wick::LayerDescription& layer, const wick::LayerDescription& from);

} // namespace editor
