// expect: the hook must be `void update(wick::Particle<Data...>&, wick::Context&) const`
#include <wick/core/emitter.hpp>

struct Mistake {
    void update(wick::Particle<>&, wick::Context&) const {}
    void update(wick::Batch<>&, wick::BatchContext&) const {}
};

int main() {
    wick::Emitter<Mistake> emitter;
    emitter.update(1);
}
