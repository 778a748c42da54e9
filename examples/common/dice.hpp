#pragma once

#include <cstdint>
#include <random>

namespace example {

/// Random numbers for a scene's layout. Unlike the standard distributions, they are the same everywhere.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    /// Uniform from `low` up to `high`.
    float operator()(float low, float high) {
        return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24f;
    }

private:
    std::mt19937 engine_;
};

} // namespace example
