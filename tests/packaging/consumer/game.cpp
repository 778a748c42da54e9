#include <wick/version.hpp>
#include <wick/wick.hpp>

#include <cstdio>
#include <vector>

int main() {
    wick::Emitter emitter{wick::Modules{wick::Rate{100}, wick::Lifespan{1}}, {.capacity = 64}};
    emitter.update(0.255f);

    std::vector<wick::Billboard> billboards(emitter.capacity());
    std::printf("wick %d.%d.%d drew %zu particles\n", WICK_VERSION_MAJOR, WICK_VERSION_MINOR,
                WICK_VERSION_PATCH, emitter.write(billboards));
}
