// expect: `Data` must be a struct of plain values that owns nothing
#include <wick/core/emitter.hpp>

#include <string>

struct Mistake {
    struct Data {
        std::string name;
    };
    void spawn(wick::Particle<Data>& p, wick::Context&) const { p.data.name = "spark"; }
};

int main() {
    wick::Emitter<Mistake> emitter;
    emitter.update(1);
}
