#include "knight.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>

#include <cmath>

namespace dungeon {

Knight::Joint Knight::Joint::child(glm::vec3 offset, float pitch, float yaw) const {
    return {position + turn * offset,
            turn * glm::angleAxis(yaw, glm::vec3{0, 1, 0}) * glm::angleAxis(pitch, glm::vec3{1, 0, 0})};
}

Knight::Knight(float time) : stride_{0.45f * std::sin(4.5f * time)} {
    const Joint circle{{-1.2f, 0.76f - 0.12f * std::abs(stride_), 0.3f}, {1, 0, 0, 0}};
    hips_ = circle.child({}, 0, 0.5f * time - 0.85f).child({-1.1f, 0, 0});
    const float lift = 1.75f + 0.3f * std::sin(2.2f * time);
    torch_arm_ = hips_.child({0.33f, 0.56f, 0}, -lift, 0.35f + 0.5f * std::sin(1.7f * time));
    torch_ = torch_arm_.child({0, -0.55f, 0}, lift + 0.25f);
}

glm::vec3 Knight::flame() const { return torch_.child({0, 0.5f, 0}).position; }

void Knight::add_body(std::vector<example::Solid>& blocks) const {
    constexpr glm::vec3 steel{0.62f, 0.68f, 0.8f};
    constexpr glm::vec3 cloth{0.6f, 0.04f, 0.04f};
    constexpr glm::vec3 gold{0.9f, 0.6f, 0.12f};
    constexpr glm::vec3 leather{0.14f, 0.07f, 0.03f};
    const auto part = [&](const Joint& joint, glm::vec3 offset, glm::vec3 size, glm::vec3 color) {
        blocks.push_back({joint.child(offset).position, size, color, joint.turn});
    };
    const auto arm = [&](const Joint& shoulder) {
        part(shoulder, {}, glm::vec3{0.24f}, steel);
        part(shoulder, {0, -0.27f, 0}, {0.14f, 0.46f, 0.14f}, 0.5f * steel);
        part(shoulder, {0, -0.54f, 0}, glm::vec3{0.16f}, leather);
    };

    for (const float side : {-1.0f, 1.0f}) {
        const Joint leg = hips_.child({0.12f * side, 0, 0}, side * stride_);
        part(leg, {0, -0.32f, 0}, {0.18f, 0.62f, 0.2f}, 0.6f * steel);
        part(leg, {0, -0.66f, 0.05f}, {0.2f, 0.16f, 0.32f}, leather);
    }
    part(hips_, {0, 0.38f, 0}, {0.5f, 0.54f, 0.32f}, steel);
    part(hips_, {0, 0.2f, 0}, {0.3f, 0.8f, 0.35f}, cloth);
    part(hips_, {0, 0.08f, 0}, {0.5f, 0.1f, 0.37f}, leather);
    part(hips_.child({0, 0.62f, -0.18f}, 0.25f), {0, -0.52f, 0}, {0.56f, 1.05f, 0.05f}, cloth);

    const Joint head = hips_.child({0, 0.85f, 0});
    part(head, {}, {0.34f, 0.38f, 0.35f}, steel);
    part(head, {0, 0.03f, 0.16f}, {0.28f, 0.05f, 0.05f}, glm::vec3{0});
    part(head, {0, -0.06f, 0.16f}, {0.05f, 0.2f, 0.05f}, glm::vec3{0});
    part(head, {0, 0.23f, -0.05f}, {0.07f, 0.16f, 0.38f}, cloth);

    const Joint shield_arm = hips_.child({-0.33f, 0.56f, 0}, 0.5f * stride_ - 0.2f);
    arm(shield_arm);
    part(shield_arm, {-0.13f, -0.4f, 0}, {0.06f, 0.66f, 0.5f}, gold);
    part(shield_arm, {-0.15f, -0.4f, 0}, {0.06f, 0.56f, 0.4f}, cloth);

    arm(torch_arm_);
    part(torch_, {0, 0.12f, 0}, {0.06f, 0.56f, 0.06f}, leather);
    part(torch_, {0, 0.38f, 0}, {0.12f, 0.14f, 0.12f}, 0.3f * leather);
}

} // namespace dungeon
