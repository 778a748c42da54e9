#pragma once

#include "common/render/solid.hpp"

#include <vector>

namespace dungeon {

/// The pose of a knight who walks in a circle and waves a torch.
class Knight {
public:
    explicit Knight(float time);

    /// The top of the torch.
    [[nodiscard]] glm::vec3 flame() const;

    void add_body(std::vector<example::Solid>& blocks) const;

private:
    /// A place and a turn. The knight faces his own +z.
    struct Joint {
        glm::vec3 position;
        glm::quat turn;

        [[nodiscard]] Joint child(glm::vec3 offset, float pitch = 0, float yaw = 0) const;
    };

    float stride_;
    Joint hips_{};
    Joint torch_arm_{};
    Joint torch_{};
};

} // namespace dungeon
