// The file whose compile time is reported.

#include <wick/wick.hpp>

int main() {
    wick::Emitter emitter{wick::Modules{
        wick::Rate{200},
        wick::Lifespan{1, 2},
        wick::Sphere{.radius = 0.1f},
        wick::Velocity{.direction = {0, 1, 0}, .speed = {4, 6}, .spread = 0.4f},
        wick::ConstantForce{{0, -9.8f, 0}},
        wick::Drag{0.5f},
        wick::SizeOverLife{0.2f, 0},
        wick::AlphaOverLife{1, 0},
    }};
    emitter.update(1.0f / 60);
    std::array<wick::Billboard, 16> out{};
    return emitter.write(out) > 0 ? 0 : 1;
}
