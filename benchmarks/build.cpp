// Compiled once for each set of flags, with WICK_BENCH_BUILD naming the function to export.

#include "emitters.hpp"

namespace bench {

Build WICK_BENCH_BUILD() {
    const auto make_wick = [](const Load& load) {
        return load.scene == Scene::swirl ? make_emitters(swirl_of(load), load)
                                          : make_emitters(fountain_of(load), load);
    };
    return {wick::detail::isa_name, make_wick, make_plain_loop};
}

} // namespace bench
