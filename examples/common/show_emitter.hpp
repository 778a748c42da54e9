#pragma once

#include "app.hpp"
#include "render/billboard_renderer.hpp"

#include <wick/core/emitter.hpp>

#include <vector>

namespace example {

/// Runs one emitter as candle.cpp does, with one draw call a frame, and gives the exit status. `scene` may
/// bring a `control` of its own.
template <wick::Policy P>
int show_emitter(App& app, wick::Emitter<P>& emitter, const Material& material, Scene scene = {}) {
    BillboardRenderer renderer;
    std::vector<wick::Billboard> billboards(emitter.capacity());
    scene.restart = [&] { emitter.restart(); };
    scene.update = [&](float dt) { emitter.update(dt); };
    scene.draw = [&](const View& view) {
        renderer.draw({billboards.data(), emitter.write(billboards)}, material, view);
    };
    scene.live = [&] { return emitter.size(); };
    return app.run(scene);
}

} // namespace example
