#pragma once

// The outlines of a layer's shapes, forces and colliders, and the handles that change them.

#include <wick/description.hpp>

#include <functional>

namespace editor {

enum class GuideKind : std::uint8_t { shape, velocity, force, solid };

struct Outline {
    GuideKind kind;
    std::vector<glm::vec3> points; ///< Joined in order.
};

struct Handle {
    GuideKind kind;
    std::string name; ///< Such as "sphere radius".
    std::size_t module;
    glm::vec3 position;
    /// Changes the module so that the handle comes as near to a point as it can.
    std::function<void(wick::ModuleDescription&, glm::vec3)> move;
};

struct Guides {
    std::vector<Outline> outlines;
    std::vector<Handle> handles; ///< A field that is bound to a parameter has none.
};

struct GuideSetting {
    glm::vec3 emitter{0};
    float reach = 1; ///< The length of what has none of its own, such as a plane.
    float grain = 0; ///< Lengths that a handle sets are multiples of it.
    bool is_flat = false;
};

Guides guides_of(const wick::EffectDescription& effect, std::size_t layer, const GuideSetting& setting);

} // namespace editor
