#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <initializer_list>

namespace property {

/// SplitMix64, so that a seed means the same case with every standard library. Draw once a statement, or in
/// braces: the order of a function's arguments differs between compilers.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_{seed} {}

    std::uint64_t bits() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15U;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
        z = (z ^ z >> 27) * 0x94d049bb133111ebU;
        return z ^ z >> 31;
    }

    std::size_t below(std::size_t count) { return bits() % count; }
    int whole(int low, int high) { return low + static_cast<int>(bits() >> 40) % (high - low + 1); }
    float real(float low, float high) {
        return low + (high - low) * static_cast<float>(bits() >> 40) * 0x1p-24f;
    }
    bool chance(float share) { return real(0, 1) < share; }
    glm::vec3 vector(float reach) { return {real(-reach, reach), real(-reach, reach), real(-reach, reach)}; }

    template <class T>
    T one_of(std::initializer_list<T> values) {
        return values.begin()[below(values.size())];
    }

private:
    std::uint64_t state_;
};

} // namespace property
