// expect: the hook must be `void update(wick::Particle<Data...>&, wick::Context&) const`
#include <wick/core/emitter.hpp>

struct Mistake {
    void update(auto&, wick::Context&) const {}
};

int main() {
    wick::Emitter<Mistake> emitter;
    emitter.update(1);
}
