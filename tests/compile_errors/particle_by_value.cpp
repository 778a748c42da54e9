// expect: the hook must be `void spawn(wick::Particle<Data...>&, wick::Context&) const`
#include <wick/core/emitter.hpp>

struct Mistake {
    void spawn(wick::Particle<>, wick::Context&) const {}
};

int main() {
    wick::Emitter<Mistake> emitter;
    emitter.update(1);
}
