#pragma once

#include "contender.hpp"

#include <wick/wick.hpp>

#include <vector>

namespace bench {

inline auto fountain_of(const Load& load) {
    return wick::Modules{
        wick::Rate{load.rate()},
        wick::Lifespan{fountain::shortest_life, fountain::longest_life},
        wick::Velocity{.speed = {fountain::slowest, fountain::fastest}, .spread = fountain::spread},
        wick::ConstantForce{{0, fountain::gravity, 0}},
        wick::Drag{fountain::drag},
        wick::SizeOverLife{fountain::size, 0},
        wick::AlphaOverLife{1, 0},
    };
}

inline wick::Attractor attractor() {
    return {.center = {swirl::attractor_x, swirl::attractor_y, 0}, .strength = swirl::strength};
}

inline auto swirl_of(const Load& load) {
    return wick::Modules{fountain_of(load), attractor(),
                         wick::PlaneCollider{.restitution = swirl::restitution}};
}

template <wick::Policy Policy>
class Emitters : public Contender {
public:
    Emitters(const Policy& policy, const Load& load)
        : drawn_{load.drawn}, out_(load.capacity() * load.emitters) {
        emitters_.reserve(load.emitters);
        for (std::size_t i = 0; i < load.emitters; ++i)
            emitters_.emplace_back(policy, wick::EmitterSettings{.capacity = load.capacity(), .seed = i});
    }

    void frame() override {
        live_ = 0;
        for (wick::Emitter<Policy>& emitter : emitters_) {
            emitter.update(step);
            live_ += drawn_ ? emitter.write(std::span{out_}.subspan(live_)) : emitter.size();
        }
    }

    [[nodiscard]] std::size_t live() const override { return live_; }

protected:
    std::span<wick::Billboard> written() { return {out_.data(), live_}; }

private:
    bool drawn_;
    std::vector<wick::Emitter<Policy>> emitters_;
    std::vector<wick::Billboard> out_;
    std::size_t live_ = 0;
};

template <wick::Policy Policy>
ContenderPointer make_emitters(const Policy& policy, const Load& load) {
    return std::make_unique<Emitters<Policy>>(policy, load);
}

} // namespace bench
