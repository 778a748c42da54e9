// expect: the hook must be `void update(wick::Particle<Data...>&, wick::Context&) const`
#include <wick/core/emitter.hpp>

struct Mistake final {
    void spawn(wick::Particle<>&, wick::Context&) const {}
    void update(auto&, auto&) const {}
};

int main() {
    wick::Emitter<Mistake> emitter;
    emitter.update(1);
}
