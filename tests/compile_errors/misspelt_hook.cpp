// expect: a policy needs a `Data` struct, or a hook named emit, spawn,
#include <wick/core/emitter.hpp>

struct Mistake {
    void on_update(wick::Particle<>&, wick::Context&) const {}
};

int main() {
    wick::Emitter emitter{wick::Modules{Mistake{}}};
    emitter.update(1);
}
