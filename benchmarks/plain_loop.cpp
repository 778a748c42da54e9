// The rival that matters: the loop that a good programmer would write by hand.

#include "contender.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace bench {
namespace {

/// Laid out so that the compiler moves and ages a particle with one four-wide operation.
struct PlainParticle {
    std::array<float, 4> at;    ///< x, y, z, and life from 0 to 1, so that output needs no division.
    std::array<float, 4> speed; ///< Their rates.
};

/// A billboard with its colour as one word. It is quicker to fill than four bytes.
struct Record {
    float x, y, z, rotation, width, height;
    std::uint32_t color, frame;
};

static_assert(sizeof(PlainParticle) == 32 && sizeof(Record) == 32);

class PlainEmitter {
public:
    PlainEmitter(const Load& load, std::uint32_t seed)
        : rate_{load.rate()}, random_{(seed + 1) * 2654435761U | 1U} {
        particles_.reserve(load.capacity());
    }

    template <bool Swirl>
    void update(float dt) {
        const float decay = std::exp(-fountain::drag * dt);
        PlainParticle* p = particles_.data();
        PlainParticle* end = p + particles_.size();
        while (p != end) {
            if constexpr (Swirl)
                move_in_swirl(*p, dt, decay);
            else
                move(*p, dt, decay);
            if (p->at[3] >= 1)
                *p = *--end;
            else
                ++p;
        }
        particles_.resize(static_cast<std::size_t>(end - particles_.data()));
        for (owed_ += rate_ * dt; owed_ >= 1; owed_ -= 1) spawn();
    }

    std::size_t write(Record* out) const {
        for (const PlainParticle& p : particles_) {
            const float left = 1 - p.at[3];
            const float size = fountain::size * left;
            *out++ = {p.at[0],
                      p.at[1],
                      p.at[2],
                      0,
                      size,
                      size,
                      0xffffffU | static_cast<std::uint32_t>(static_cast<int>(left * 255)) << 24,
                      0};
        }
        return particles_.size();
    }

    [[nodiscard]] std::size_t size() const { return particles_.size(); }

private:
    static void move(PlainParticle& p, float dt, float decay) {
        const std::array<float, 4> kept{decay, decay, decay, 1};
        const std::array<float, 4> gained{0, fountain::gravity * dt, 0, 0};
        for (std::size_t i = 0; i < 4; ++i) {
            p.speed[i] = p.speed[i] * kept[i] + gained[i];
            p.at[i] += p.speed[i] * dt;
        }
    }

    static void move_in_swirl(PlainParticle& p, float dt, float decay) {
        const float dx = swirl::attractor_x - p.at[0];
        const float dy = swirl::attractor_y - p.at[1];
        const float pull = swirl::strength * dt / std::sqrt(dx * dx + dy * dy + p.at[2] * p.at[2] + 1e-12f);
        p.speed[0] = p.speed[0] * decay + dx * pull;
        p.speed[1] = p.speed[1] * decay + dy * pull + fountain::gravity * dt;
        p.speed[2] = p.speed[2] * decay - p.at[2] * pull;
        for (std::size_t i = 0; i < 4; ++i) p.at[i] += p.speed[i] * dt;
        if (p.at[1] < 0) {
            p.at[1] *= -swirl::restitution;
            p.speed[1] *= -swirl::restitution;
        }
    }

    float random(float low, float high) {
        random_ ^= random_ << 13;
        random_ ^= random_ >> 17;
        random_ ^= random_ << 5;
        return low + static_cast<float>(random_ >> 8) * 0x1p-24f * (high - low);
    }

    void spawn() {
        const float up = random(std::cos(fountain::spread), 1);
        const float angle = random(0, 6.2831853f);
        const float speed = random(fountain::slowest, fountain::fastest);
        const float out = std::sqrt(1 - up * up) * speed;
        particles_.push_back({{},
                              {out * std::cos(angle), up * speed, out * std::sin(angle),
                               1 / random(fountain::shortest_life, fountain::longest_life)}});
    }

    std::vector<PlainParticle> particles_;
    float rate_;
    float owed_ = 0;
    std::uint32_t random_;
};

class PlainLoop final : public Contender {
public:
    explicit PlainLoop(const Load& load) : load_{load}, out_(2 * load.capacity() * load.emitters) {
        for (std::uint32_t i = 0; i < load.emitters; ++i) emitters_.emplace_back(load, i);
    }

    void frame() override {
        live_ = 0;
        for (PlainEmitter& emitter : emitters_) {
            if (load_.scene == Scene::swirl)
                emitter.update<true>(step);
            else
                emitter.update<false>(step);
            live_ += load_.drawn ? emitter.write(out_.data() + live_) : emitter.size();
        }
    }

    [[nodiscard]] std::size_t live() const override { return live_; }

private:
    Load load_;
    std::vector<PlainEmitter> emitters_;
    std::vector<Record> out_;
    std::size_t live_ = 0;
};

} // namespace

ContenderPointer make_plain_loop(const Load& load) { return std::make_unique<PlainLoop>(load); }

} // namespace bench
