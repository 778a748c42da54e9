#include "hall.hpp"

#include "common/dice.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>

#include <cmath>

namespace dungeon {
namespace {

constexpr float doorway = 1.5f; ///< Its x.
constexpr glm::vec3 iron{0.07f};

class Mason {
public:
    Hall build() && {
        floor();
        walls();
        arch();
        for (const float x : {-5.9f, sconces[0].x, sconces[1].x}) pillar(x);
        for (const glm::vec3 flame : sconces) sconce(flame);
        steps_to_altar();
        rubble();
        return std::move(hall_);
    }

private:
    /// No two are quite alike.
    void stone(glm::vec3 position, glm::vec3 size, float roll = 0) {
        const glm::vec3 shade = dice_(0.5f, 1) * glm::vec3{0.3f, 0.31f, dice_(0.28f, 0.35f)};
        const glm::vec3 shift{dice_(-1, 1), dice_(-1, 1), dice_(-1, 1)};
        const glm::quat tilt = glm::angleAxis(0.015f, glm::normalize(shift));
        hall_.blocks.push_back(
            {position + 0.015f * shift, size, shade, tilt * glm::angleAxis(roll, glm::vec3{0, 0, 1})});
    }

    void floor() {
        for (int row = -7; row < 6; ++row) {
            const float stagger = row % 2 == 0 ? 0 : 0.5f;
            for (int column = -8; column < 7; ++column)
                stone({static_cast<float>(column) + stagger, -0.22f, row}, {0.99f, 0.4f, 0.99f});
        }
    }

    void walls() {
        for (int course = 0; course < 12; ++course) {
            const float y = 0.25f + 0.5f * static_cast<float>(course);
            const float stagger = course % 2 == 0 ? 0 : 0.5f;
            for (int i = -8; i < 7; ++i) {
                const float along = static_cast<float>(i) + stagger;
                // The arch hides the ragged edge of the gap.
                if (std::abs(along - doorway) > 1.2f || y > 2.6f)
                    stone({along, y, back_wall - 0.3f}, {1, 0.5f, 0.6f});
                if (along > back_wall - 1) stone({right_wall + 0.3f, y, along}, {0.6f, 0.5f, 1});
            }
        }
    }

    void arch() {
        constexpr float radius = 1.25f;
        constexpr float spring = 1.75f;
        for (int i = 0; i < 9; ++i) {
            const float angle = wick::pi * (static_cast<float>(i) + 0.5f) / 9;
            stone({doorway + radius * std::cos(angle), spring + radius * std::sin(angle), back_wall},
                  {0.7f, 0.47f, 0.5f}, angle);
        }
        for (int bar = -3; bar <= 3; ++bar) {
            const float x = doorway + 0.27f * static_cast<float>(bar);
            hall_.blocks.push_back({{x, 2, back_wall - 0.1f}, {0.05f, 1.7f, 0.05f}, iron});
        }
        for (const float y : {1.45f, 2.1f})
            hall_.blocks.push_back({{doorway, y, back_wall - 0.1f}, {2, 0.06f, 0.07f}, iron});
        for (const float side : {-radius, radius})
            for (const float y : {0.29f, 0.87f, 1.45f})
                stone({doorway + side, y, back_wall}, {0.7f, 0.58f, 0.5f});
    }

    void pillar(float x) {
        const float z = back_wall + 0.3f;
        stone({x, 0.2f, z}, {1.1f, 0.4f, 1.1f});
        for (int drum = 0; drum < 9; ++drum) {
            const float width = drum == 5 ? 1 : 0.76f;
            stone({x, 0.7f + 0.6f * static_cast<float>(drum), z}, {width, 0.6f, width});
        }
    }

    void sconce(glm::vec3 flame) {
        hall_.blocks.push_back({flame - glm::vec3{0, 0.14f, 0}, {0.2f, 0.14f, 0.2f}, iron});
        hall_.blocks.push_back({flame - glm::vec3{0, 0.42f, 0.17f},
                                {0.08f, 0.7f, 0.08f},
                                iron,
                                glm::angleAxis(0.55f, glm::vec3{1, 0, 0})});
    }

    void steps_to_altar() {
        stone({altar.x, 0.1f, altar.z}, {1.9f, 0.22f, 1.9f});
        stone({altar.x, 0.3f, altar.z}, {1.3f, 0.22f, 1.3f});
        stone({altar.x, 0.7f, altar.z}, {0.55f, 0.7f, 0.55f});
        stone(altar - glm::vec3{0, 0.09f, 0}, {0.85f, 0.18f, 0.85f});
    }

    void rubble() {
        for (const glm::vec2 heap : {glm::vec2{5.2f, -3.4f}, {-4.8f, -3.6f}, {5.2f, 0.5f}, {-3.9f, 0.6f}}) {
            for (int i = 0; i < 12; ++i) {
                const glm::vec3 offset{dice_(-0.9f, 0.9f), 0.1f, dice_(-0.8f, 0.8f)};
                const float size = dice_(0.3f, 0.7f) / (0.7f + 1.5f * glm::dot(offset, offset));
                hall_.rubble.push_back({glm::vec3{heap.x, 0.25f * size - 0.1f, heap.y} + offset,
                                        glm::vec3{size}, glm::vec3{dice_(0.25f, 0.4f)},
                                        glm::angleAxis(dice_(0, 6), glm::normalize(offset))});
            }
        }
    }

    Hall hall_;
    example::Dice dice_{7};
};

} // namespace

Hall build_hall() { return Mason{}.build(); }

} // namespace dungeon
