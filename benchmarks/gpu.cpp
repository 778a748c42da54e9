// One play of an effect whose layer is on the GPU.

#include "effects.hpp"

#include <wick/gpu.hpp>

#ifdef WICK_HAS_EGL
#include <common/offscreen.hpp>
#include <common/render/gl_loader.hpp>
#include <common/render/gpu_timer.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#endif

#include <stdexcept>

namespace bench {
namespace {

class GpuPlay {
public:
    GpuPlay(const Load& load, const wick::GpuSettings& settings) : gpu{settings} {
        const wick::Effect effect = effect_of(load);
        world.set_gpu(&gpu);
        world.reserve(effect, 1);
        world.play(effect);
    }

    /// Returns what there is to draw.
    const wick::GpuDraw& frame(wick::GpuDriver& driver, const wick::View& view) {
        world.update(step);
        const std::size_t runs = world.write(std::span<wick::Billboard>{}, runs_, view).runs;
        if (const std::optional<wick::Error> error = gpu.run(driver))
            throw std::runtime_error{error->message};
        if (runs != 1 || runs_[0].gpu == nullptr) throw std::runtime_error{"The layer is not on the GPU."};
        return *runs_[0].gpu;
    }

    wick::Gpu gpu;
    wick::World world;

private:
    std::array<wick::Run, 1> runs_;
};

struct NullDriver final : wick::GpuDriver {
    std::optional<wick::Error> make_shader(const wick::GpuShader& /*shader*/) override {
        return std::nullopt;
    }
    bool make_buffer(std::uint32_t /*id*/, std::size_t /*bytes*/) override { return true; }
    void free_buffer(std::uint32_t /*id*/) override {}
    void upload(std::uint32_t /*buffer*/, std::size_t /*offset*/,
                std::span<const std::byte> /*bytes*/) override {}
    void run(const wick::GpuPass& /*pass*/) override {}
};

class NullGpu final : public Contender {
public:
    explicit NullGpu(const Load& load) : play_{load, {.max_buffer_bytes = std::size_t{1} << 30U}} {}

    void frame() override {
        play_.frame(driver_, {});
        ++frames_;
    }

    [[nodiscard]] std::size_t live() const override { return play_.world.size(); }

    [[nodiscard]] std::string remark() const override {
        const std::uint64_t bytes = play_.gpu.stats().bytes_sent / frames_;
        return "sends " + std::to_string(bytes) + " bytes a frame, and billboards take " +
               std::to_string(live() * sizeof(wick::Billboard) / bytes) + " times as many";
    }

private:
    NullDriver driver_;
    GpuPlay play_;
    std::uint64_t frames_ = 0;
};

#ifdef WICK_HAS_EGL

/// From so far away that a particle covers a pixel or two, so that what is timed is not the filling of
/// pixels.
class GlGpu final : public Contender {
public:
    explicit GlGpu(const Load& load) : play_{load, driver_.settings()} {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
        glBindRenderbuffer(GL_RENDERBUFFER, pixels_.id());
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, side, side);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels_.id());
        glViewport(0, 0, side, side);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE);
    }

    void frame() override { play_.frame(driver_, {}); }

    std::optional<double> timed_frame() override {
        const glm::mat4 look = glm::lookAt(glm::vec3{0, 0, 100}, glm::vec3{0}, glm::vec3{0, 1, 0});
        const glm::mat4 lens = glm::perspective(1.0f, 1.0f, 1.0f, 1000.0f);
        const glm::mat4 both = lens * look;
        timer_.measure([&] {
            const wick::GpuDraw& draw = play_.frame(driver_, {look, lens});
            glUniformMatrix4fv(glGetUniformLocation(driver_.use(draw), "view_projection"), 1, GL_FALSE,
                               &both[0][0]);
            driver_.draw(draw);
        });
        return timer_.take() * 1e9;
    }

    [[nodiscard]] std::size_t live() const override { return play_.world.size(); }

    [[nodiscard]] std::string remark() const override {
        return std::string{"ran on "} + reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    }

private:
    static constexpr int side = 1024;

    example::OffscreenContext context_;
    example::GlObject framebuffer_{glGenFramebuffers, glDeleteFramebuffers};
    example::GlObject pixels_{glGenRenderbuffers, glDeleteRenderbuffers};
    example::GpuTimer timer_;
    wick::GlDriver driver_{example::find_gl_function};
    GpuPlay play_;
};

#endif

} // namespace

ContenderPointer make_null_gpu(const Load& load) { return std::make_unique<NullGpu>(load); }

ContenderPointer make_gl_gpu([[maybe_unused]] const Load& load) {
#ifdef WICK_HAS_EGL
    if (example::OffscreenContext::has_driver()) return std::make_unique<GlGpu>(load);
#endif
    return nullptr;
}

} // namespace bench
