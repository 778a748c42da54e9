// A world with three-layer explosions and two-layer torches, whose smoke is sorted.

#include "field.hpp"

#include <vector>

namespace bench {
namespace {

template <class Emission>
auto spray(Emission emission, wick::Range life, wick::Range speed, float spread, float lift) {
    return wick::Modules{
        emission,
        wick::Lifespan{life.min, life.max},
        wick::Sphere{.radius = 0.2f},
        wick::Velocity{.speed = speed, .spread = spread},
        wick::ConstantForce{{0, lift, 0}},
        wick::Drag{0.5f},
        wick::SizeOverLife{0.2f, 1},
        wick::ColorOverLife{wick::rgb(0xffc060), wick::rgb(0x602010, 0)},
    };
}

class GameWorld final : public Contender {
public:
    explicit GameWorld(const Game& game) : game_{game} {
        const wick::Material glow{.id = 1, .blend = wick::Blend::additive};
        const wick::Material spark{.id = 2, .blend = wick::Blend::additive};
        const wick::Material smoke{.id = 3};
        explosion_ = {
            wick::layer(spray(wick::Burst{20}, {0.2f, 0.4f}, {1, 3}, wick::pi, 0), glow, {.capacity = 20}),
            wick::layer(spray(wick::Burst{100}, {0.5f, 1}, {4, 9}, wick::pi, -9.8f), spark,
                        {.capacity = 100}),
            wick::layer(spray(wick::Burst{30}, {1, 2}, {0.5f, 2}, wick::pi, 1), smoke, {.capacity = 30}),
        };
        const wick::Effect torch{
            wick::layer(spray(wick::Rate{120}, {0.3f, 0.7f}, {1, 2}, 0.3f, 2), glow, {.capacity = 128}),
            wick::layer(spray(wick::Rate{20}, {1.5f, 2.5f}, {0.5f, 1}, 0.3f, 0.5f), smoke, {.capacity = 64}),
        };
        for (int i = 0; i < static_cast<int>(200 * game.scale); ++i)
            world_.play(torch, {.position = field_.next_place()});
        for (int i = 0; i < 180 && game.snapshot; ++i) play_frame();
    }

    void frame() override {
        if (!game_.snapshot) {
            play_frame();
            return;
        }
        world_.save(snapshot_);
        world_.restore(snapshot_);
    }

    [[nodiscard]] std::size_t live() const override { return written_; }

private:
    void play_frame() {
        for (owed_ += 300 * game_.scale * step; owed_ >= 1; owed_ -= 1)
            world_.play(explosion_, {.position = field_.next_place()});
        world_.update(step);
        written_ = world_.write(billboards_, runs_, view_).count;
    }

    Game game_;
    wick::World world_;
    wick::Effect explosion_;
    wick::Snapshot snapshot_;
    wick::View view_ = Field::view();
    std::vector<wick::Billboard> billboards_ =
        std::vector<wick::Billboard>(static_cast<std::size_t>(80'000 * game_.scale));
    std::vector<wick::Run> runs_ = std::vector<wick::Run>(16);
    Field field_;
    float owed_ = 0;
    std::size_t written_ = 0;
};

} // namespace

ContenderPointer make_game(const Game& game) { return std::make_unique<GameWorld>(game); }

} // namespace bench
