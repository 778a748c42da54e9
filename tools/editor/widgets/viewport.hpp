#pragma once

#include "../model/guides.hpp"
#include "workbench.hpp"

namespace editor {

/// The picture of the effect, with its tools and handles.
class Viewport {
public:
    /// Fills the window that is open.
    void show(Workbench& bench, Scene& scene);

    /// Call it when another effect is opened.
    void forget() {
        shown_ = {};
        held_.reset();
    }

    bool shows_guides = true;
    std::optional<float> frame_aspect;   ///< Of an export, whose edges are then marked.
    std::function<void()> pick_backdrop; ///< For its button.

private:
    /// A handle, or else the emitter.
    struct Grip {
        std::optional<Handle> handle;
        glm::vec3 position;
        glm::vec2 pixel; ///< In window units from the picture's corner.
    };

    /// All that the picture depends on. It is not drawn again while that stays the same.
    struct Shown {
        std::uint64_t replays = 0;
        double time = 0;
        glm::ivec2 pixels{0};
        glm::mat4 camera{1};
        Scenery scenery{};
        std::vector<std::shared_ptr<const example::Image>> images{};

        bool operator==(const Shown&) const = default;
    };

    void draw_picture(Workbench& bench, Scene& scene);
    void show_tools(Workbench& bench);
    [[nodiscard]] std::optional<glm::vec2> on_screen(const Workbench& bench, glm::vec3 point) const;
    [[nodiscard]] std::vector<Grip> grips_of(const Workbench& bench, const Guides& guides,
                                             glm::vec3 emitter) const;
    void steer(Workbench& bench, const Grip* hovered);
    void drag(Workbench& bench, const Grip& grip) const;
    void draw_guides(const Workbench& bench, const Guides& guides, std::span<const Grip> grips,
                     const Grip* hovered) const;
    void draw_notes(const Workbench& bench) const;

    Canvas canvas_;
    Shown shown_;
    glm::vec2 corner_{0};
    glm::vec2 size_{1};
    std::optional<Grip> held_;
    glm::vec3 middle_at_press_{0};
};

} // namespace editor
