// The fountain in Irrlicht, on its null driver. It has no drag, and writes its own vertices.

#include "contender.hpp"

#include <irrlicht/irrlicht.h>

#include <vector>

namespace bench {
namespace {

class Irrlicht final : public Contender {
public:
    explicit Irrlicht(const Load& load) {
        irr::SIrrlichtCreationParameters parameters;
        parameters.DriverType = irr::video::EDT_NULL;
        parameters.LoggingLevel = irr::ELL_NONE;
        device_ = irr::createDeviceEx(parameters);
        device_->getTimer()->stop();
        device_->getSceneManager()->addCameraSceneNode(nullptr, {0, 0, -20}, {0, 0, 0});
        // A node holds at most 16,250 particles.
        const std::size_t nodes = (load.particles + 14'999) / 15'000;
        for (std::size_t i = 0; i < nodes; ++i)
            add_node(static_cast<irr::u32>(load.rate() / static_cast<float>(nodes)));
    }

    Irrlicht(const Irrlicht&) = delete;
    Irrlicht& operator=(const Irrlicht&) = delete;
    ~Irrlicht() override { device_->drop(); }

    void frame() override {
        device_->getTimer()->setTime(1 + ++frames_ * 1000 / 60);
        device_->getVideoDriver()->beginScene();
        device_->getSceneManager()->drawAll();
        device_->getVideoDriver()->endScene();
    }

    [[nodiscard]] std::size_t live() const override {
        return device_->getVideoDriver()->getPrimitiveCountDrawn() / 2;
    }

private:
    void add_node(irr::u32 rate) {
        irr::scene::IParticleSystemSceneNode* node =
            device_->getSceneManager()->addParticleSystemSceneNode(false);
        node->setAutomaticCulling(irr::scene::EAC_OFF);
        // Its units are milliseconds.
        const irr::video::SColor white{255, 255, 255, 255};
        const irr::core::dimension2df size{fountain::size, fountain::size};
        irr::scene::IParticleEmitter* emitter =
            node->createBoxEmitter({-1e-3f, -1e-3f, -1e-3f, 1e-3f, 1e-3f, 1e-3f}, {0, 0.005f, 0}, rate, rate,
                                   white, white, 1000, 2000, 25, size, size);
        node->setEmitter(emitter);
        emitter->drop();
        const auto add = [node](irr::scene::IParticleAffector* affector) {
            node->addAffector(affector);
            affector->drop();
        };
        add(node->createGravityAffector({0, -0.0098f, 0}, 1500));
        add(node->createFadeOutParticleAffector({0, 255, 255, 255}, 1500));
        add(node->createScaleParticleAffector({-fountain::size, -fountain::size}));
    }

    irr::IrrlichtDevice* device_;
    irr::u32 frames_ = 0;
};

} // namespace

ContenderPointer make_irrlicht(const Load& load) { return std::make_unique<Irrlicht>(load); }

} // namespace bench
