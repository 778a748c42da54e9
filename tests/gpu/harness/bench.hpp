#pragma once

// Reads back all that a GPU would draw, and compares it with what the CPU gives. It needs no test framework,
// so that a browser can run it too.

#include <common/render/gl_object.hpp>

#include <wick/controls.hpp>
#include <wick/gpu.hpp>

#include <vector>

namespace gpu_test {

/// One particle: its id, and the numbers of its sprite or of its quad's corners.
struct Shown {
    std::uint32_t id;
    std::vector<float> numbers;
};

struct Picture {
    std::vector<Shown> sprites; ///< In the order of drawing.
    std::vector<Shown> quads;
    std::size_t on_gpu = 0;
};

/// A driver whose shaders paint each particle's numbers, in the current context.
class Bench {
public:
    explicit Bench(bool compute);

    /// Runs the commands of `gpu`, which may be null, and draws. It throws if they fail.
    Picture draw(wick::World& world, wick::Gpu* gpu, const wick::View& view, float moment);

    wick::GlDriver driver;

private:
    void read(const wick::GpuDraw& draw, Picture& picture);

    example::GlObject framebuffer_{glGenFramebuffers, glDeleteFramebuffers};
    example::GlObject storage_{glGenRenderbuffers, glDeleteRenderbuffers};
};

/// What is wrong with the first particle that differs, or nothing. A number may be off by `tolerance` times
/// one more than the largest of its particle's, and the share `strays` of the particles by any amount.
std::string difference(const Picture& expected, const Picture& found, float tolerance, double strays = 0);

} // namespace gpu_test
