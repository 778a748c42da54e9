// The fountain in osgParticle, run by a cull traversal without a window.

#include "contender.hpp"

#include <wick/core/billboard.hpp>

#include <osg/Group>
#include <osgParticle/AccelOperator>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/DampingOperator>
#include <osgParticle/ModularEmitter>
#include <osgParticle/ModularProgram>
#include <osgParticle/ParticleSystemUpdater>

#include <vector>

namespace bench {
namespace {

/// Its stock parts give every particle the same lifetime.
class LifetimePlacer : public osgParticle::PointPlacer {
public:
    void place(osgParticle::Particle* particle) const override {
        PointPlacer::place(particle);
        particle->setLifeTime(
            osgParticle::rangef{fountain::shortest_life, fountain::longest_life}.get_random());
    }
};

class Osg final : public Contender {
public:
    explicit Osg(const Load& load) : out_(2 * load.capacity()) {
        system_->getDefaultParticleTemplate().setSizeRange({fountain::size, 0});
        system_->getDefaultParticleTemplate().setAlphaRange({1, 0});
        system_->setFreezeOnCull(false);

        const osg::ref_ptr<osgParticle::ConstantRateCounter> counter = new osgParticle::ConstantRateCounter;
        counter->setNumberOfParticlesPerSecondToCreate(load.rate());
        const osg::ref_ptr<osgParticle::RadialShooter> shooter = new osgParticle::RadialShooter;
        shooter->setThetaRange(0, fountain::spread);
        shooter->setInitialSpeedRange(fountain::slowest, fountain::fastest);
        const osg::ref_ptr<osgParticle::ModularEmitter> emitter = new osgParticle::ModularEmitter;
        emitter->setParticleSystem(system_);
        emitter->setCounter(counter);
        emitter->setPlacer(new LifetimePlacer);
        emitter->setShooter(shooter);

        const osg::ref_ptr<osgParticle::AccelOperator> gravity = new osgParticle::AccelOperator;
        gravity->setAcceleration({0, 0, fountain::gravity});
        const osg::ref_ptr<osgParticle::DampingOperator> drag = new osgParticle::DampingOperator;
        drag->setDamping(1 - fountain::drag);
        const osg::ref_ptr<osgParticle::ModularProgram> program = new osgParticle::ModularProgram;
        program->setParticleSystem(system_);
        program->addOperator(gravity);
        program->addOperator(drag);

        const osg::ref_ptr<osgParticle::ParticleSystemUpdater> updater =
            new osgParticle::ParticleSystemUpdater;
        updater->addParticleSystem(system_);
        root_->addChild(emitter);
        root_->addChild(program);
        root_->addChild(updater);
        visitor_.setFrameStamp(stamp_);
    }

    void frame() override {
        stamp_->setFrameNumber(stamp_->getFrameNumber() + 1);
        stamp_->setSimulationTime(stamp_->getFrameNumber() / 60.0);
        root_->accept(visitor_);
        live_ = 0;
        for (int i = 0; i < system_->numParticles(); ++i) {
            const osgParticle::Particle& p = *system_->getParticle(i);
            if (!p.isAlive()) continue;
            const osg::Vec3& at = p.getPosition();
            out_[live_++] = {at.x(),
                             at.y(),
                             at.z(),
                             0,
                             p.getCurrentSize(),
                             p.getCurrentSize(),
                             255,
                             255,
                             255,
                             static_cast<std::uint8_t>(p.getCurrentAlpha() * 255),
                             0};
        }
    }

    [[nodiscard]] std::size_t live() const override { return live_; }

private:
    osg::ref_ptr<osgParticle::ParticleSystem> system_ = new osgParticle::ParticleSystem;
    osg::ref_ptr<osg::Group> root_ = new osg::Group;
    osg::ref_ptr<osg::FrameStamp> stamp_ = new osg::FrameStamp;
    osg::NodeVisitor visitor_{osg::NodeVisitor::CULL_VISITOR, osg::NodeVisitor::TRAVERSE_ALL_CHILDREN};
    std::vector<wick::Billboard> out_;
    std::size_t live_ = 0;
};

} // namespace

ContenderPointer make_osg(const Load& load) { return std::make_unique<Osg>(load); }

} // namespace bench
