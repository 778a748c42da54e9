#pragma once

#include "../model/starters.hpp"
#include "../picture/scene.hpp"
#include "gui.hpp"

namespace editor {

/// A card with a picture for each starter effect. The one under the mouse plays.
class Gallery {
public:
    explicit Gallery(const Path& assets) : starters{read_starters(assets)}, cards_(starters.size()) {}

    const std::vector<Starter> starters;

    /// Returns the starter that was clicked, or null. In a hurry, it makes only one new picture a frame.
    const Starter* show(Scene& scene, bool is_hurried);

private:
    struct Card {
        Take take;
        Camera camera;
        Scenery scenery;
        double best_time = 0;
        Canvas canvas;
    };

    void paint(Scene& scene, Card& card, Playing& playing, glm::ivec2 pixels);
    void update_picture(Scene& scene, std::size_t i, glm::ivec2 pixels, bool is_hovered);

    std::vector<std::unique_ptr<Card>> cards_;
    Textures textures_;
    Transport transport_;
    std::optional<std::size_t> hovered_;
    bool may_paint_ = true;
    bool is_hurried_ = true;
};

} // namespace editor
