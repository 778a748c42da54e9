// The fountain with one thing added, to find what that thing costs.

#include "emitters.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace bench {
namespace {

struct PlainHook {
    void update(wick::Particle<>& p, wick::Context& c) const { p.velocity.x += p.position.y * c.dt(); }
};

struct BatchHook {
    void update(wick::Batch<>& b, wick::BatchContext& c) const { b.velocity.x += b.position.y * c.dt(); }
};

class SortedFountain final : public Emitters<decltype(fountain_of({}))> {
public:
    explicit SortedFountain(const Load& load) : Emitters{fountain_of(load), load}, sorter_{load.capacity()} {}

    void frame() override {
        Emitters::frame();
        sorter_.sort(written(), view_);
    }

private:
    wick::DepthSorter sorter_;
    wick::View view_{glm::lookAt(glm::vec3{3, 2, 10}, glm::vec3{0, 0, 0}, glm::vec3{0, 1, 0}),
                     glm::perspective(1.0f, 1.0f, 0.1f, 100.0f)};
};

} // namespace

ContenderPointer make_variation(const Load& load) {
    switch (load.scene) {
    case Scene::swirl_without_floor:
        return make_emitters(wick::Modules{fountain_of(load), attractor()}, load);
    case Scene::noise:
        return make_emitters(wick::Modules{fountain_of(load), attractor(), wick::CurlNoise{}}, load);
    case Scene::plain_hook: return make_emitters(wick::Modules{fountain_of(load), PlainHook{}}, load);
    case Scene::batch_hook: return make_emitters(wick::Modules{fountain_of(load), BatchHook{}}, load);
    default: return std::make_unique<SortedFountain>(load);
    }
}

} // namespace bench
