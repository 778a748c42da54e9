// expect: the hook must be `void shade(const wick::Particle<Data...>&, wick::Sprite&,
#include <wick/core/emitter.hpp>

struct Mistake {
    void shade(const wick::Particle<>&, wick::Sprite&, wick::BatchContext&) const {}
};

int main() {
    wick::Emitter<Mistake> emitter;
    emitter.update(1);
}
