#pragma once

#include <wick/fwd.hpp>
#include <wick/wick.hpp>

namespace v0_2 {

struct Swell {
    void shade(const wick::Batch<>& b, wick::BatchSprite& s, wick::BatchContext& /*c*/) const {
        s.size *= b.age;
    }
};

void add_swell(wick::Gpu& gpu);

} // namespace v0_2
