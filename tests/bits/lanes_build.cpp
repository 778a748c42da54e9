// Compiled once for each instruction set, with WICK_TEST_FRAME naming the function.

#include "lanes_build.hpp"

#include <vector>

namespace bits {

const char* WICK_TEST_FRAME(Emitters& emitters, int frame, Hash& hash) {
    const auto run = [&](auto& emitter) {
        emitter.move_to(place_at(frame));
        emitter.update(step_of(frame));
        std::vector<wick::Billboard> out(emitter.size());
        hash.add(out.data(), emitter.write(out));
        for (const wick::Event& event : emitter.events()) hash.add(event);
    };
    run(emitters.closed_form);
    run(emitters.fused);
    return wick::detail::isa_name;
}

} // namespace bits
