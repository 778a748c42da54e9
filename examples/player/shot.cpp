#include "shot.hpp"

#include <wick/world/world.hpp>

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace player {
namespace {

struct Survey {
    wick::Bounds bounds;
    bool flat = true; ///< Every particle has a z of 0.
};

Survey survey(const wick::Effect& effect) {
    constexpr int steps = 80;
    constexpr float step = 0.05f;
    Survey found;
    wick::World world;
    const wick::Handle instance = world.play(effect);
    std::vector<wick::Sprite> sprites;
    for (int i = 0; i < steps; ++i) {
        world.update(step);
        sprites.resize(world.size());
        for (std::size_t layer = 0; layer < effect.layers().size(); ++layer) {
            for (const wick::Sprite& sprite :
                 std::span{sprites}.first(world[instance].write(layer, sprites))) {
                const float reach = std::max(sprite.size.x, sprite.size.y) / 2;
                found.bounds.add({sprite.position - reach, sprite.position + reach});
                found.flat = found.flat && sprite.position.z == 0;
            }
        }
    }
    if (found.bounds.empty()) found.bounds = {glm::vec3{-1}, glm::vec3{1}};
    return found;
}

Preview fitted(const wick::Effect& effect, Preview preview) {
    constexpr float fewest_pixels = 40;
    constexpr float margin = 1.15f;
    const auto [bounds, flat] = survey(effect);
    const glm::vec3 extent = bounds.max - bounds.min + 2.0f * glm::abs(preview.sway);
    preview.target = preview.target.value_or((bounds.min + bounds.max) / 2.0f);
    const bool is_in_pixels = std::max(extent.x, extent.y) >= fewest_pixels;
    if (preview.flat || (flat && is_in_pixels)) {
        const glm::vec2 usual{800, 600};
        const float scale = margin * std::max(extent.x / usual.x, extent.y / usual.y);
        preview.size = glm::round(usual * std::clamp(scale, is_in_pixels ? 1.0f : 0.005f, 1e3f));
    } else {
        const float radius = margin * std::max({extent.x, extent.y, extent.z}) / 2;
        preview.distance =
            std::clamp(radius / std::sin(example::OrbitCamera{}.field_of_view / 2), 0.1f, 1e4f);
    }
    return preview;
}

} // namespace

example::View Shot::moved(const example::View& view) const {
    const auto* const flat = std::get_if<example::PixelCamera>(&camera);
    if (flat == nullptr) return view;
    return {wick::View{corner, corner + glm::vec2{flat->size}},
            glm::translate(view.view, glm::vec3{-corner, 0}), view.projection};
}

Shot frame(const wick::Effect& effect, const Preview& preview) {
    const Preview full = preview.size || preview.distance ? preview : fitted(effect, preview);
    const glm::vec3 target = full.target.value_or(glm::vec3{0});
    if (full.size)
        return {example::PixelCamera{*full.size}, glm::vec2{target} - glm::vec2{*full.size} / 2.0f};
    return {example::OrbitCamera{target, full.distance.value_or(1), full.yaw, full.pitch}};
}

} // namespace player
