// expect: the function given to edit_policy must take one of the policy's modules by reference
#include <wick/core/emitter.hpp>
#include <wick/modules/emission.hpp>

int main() {
    wick::Emitter emitter{wick::Modules{wick::Rate{10}, wick::Lifespan{2}}};
    emitter.edit_policy([](wick::Rate rate) { rate.per_second = 5; });
}
