// expect: the hook must be `void spawn(wick::Particle<Data...>&, wick::Context&) const`
#include <wick/core/emitter.hpp>
#include <wick/modules/emission.hpp>

struct Mistake : wick::Modules<wick::Rate> {
    void spawn(wick::Particle<>&, wick::Context&) {}
};

int main() {
    wick::Emitter<Mistake> emitter;
    emitter.update(1);
}
