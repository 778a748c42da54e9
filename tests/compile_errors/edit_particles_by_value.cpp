// expect: a function that edits particles must take them by reference
#include <wick/core/emitter.hpp>
#include <wick/modules/emission.hpp>

int main() {
    wick::Emitter emitter{wick::Rate{10}};
    emitter.edit_particles([](wick::Particle<> p) { p.kill(); });
}
