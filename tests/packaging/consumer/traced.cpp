#include <wick/gpu/trace.hpp>

#include <cstdio>

namespace {

struct Swell {
    void shade(const wick::Batch<>& b, wick::BatchSprite& s, wick::BatchContext& /*c*/) const {
        s.size *= b.age;
    }
};

} // namespace

int main() {
    wick::Gpu gpu;
    std::printf("%zu shaders", gpu.add<Swell>().stats().shaders);
}
