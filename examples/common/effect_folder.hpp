#pragma once

#include "image.hpp"

#include <wick/controls.hpp>

#include <string>
#include <utility>
#include <vector>

namespace example {

/// Loads a game's effect files, and the images that they name.
class EffectFolder {
public:
    explicit EffectFolder(std::string path) : path_{std::move(path)} {}

    /// Loads NAME.json and prints its warnings. A faulty file ends the program.
    wick::Effect load(const std::string& name);

    /// Those of the effects so far. Each one's place in the list is its material id.
    [[nodiscard]] const std::vector<Image>& images() const { return images_; }

private:
    std::string path_;
    std::vector<std::string> textures_;
    std::vector<Image> images_;
};

} // namespace example
