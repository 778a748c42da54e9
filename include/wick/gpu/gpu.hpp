#pragma once

#include "../core/modules.hpp"
#include "../world/api/effect.hpp"
#include "../world/api/gpu_calls.hpp"
#include "../world/api/world.hpp"
#include "driver.hpp"

namespace wick {
namespace detail {

class Device;
struct TracedModule;

/// gpu/trace.hpp defines it.
template <class Module, class Isa>
struct Tracing;

} // namespace detail

/// The counters run from the `Gpu`'s construction.
struct GpuStats {
    std::size_t shaders = 0;
    std::size_t shaders_in_play = 0; ///< Of those, the ones that `World::reserve` had not made ahead.
    std::uint64_t bytes_sent = 0;    ///< Newborns and uniform values.
};

/// Turns the hooks of layers into shaders, and lists what the GPU must do. Give it to worlds with
/// `World::set_gpu`. It makes no graphics call but through the driver in `run`. One thread at a time may use
/// it and its worlds.
class Gpu {
public:
    explicit Gpu(const GpuSettings& settings = {});

    /// Lets a game's own module run there. Only a source file that starts with <wick/gpu/trace.hpp> can call
    /// it.
    template <Policy Module, std::same_as<detail::Isa> Isa = detail::Isa>
        requires(!detail::ModuleList<Module>)
    Gpu& add() {
        static_assert(detail::is_traced || sizeof(Isa) == 0,
                      "wick: call Gpu::add in a source file whose first include is <wick/gpu/trace.hpp>");
        add(detail::Tracing<Module, Isa>::module());
        return *this;
    }

    /// Has `driver` do all that its worlds have asked for since the last call. Call it in every frame, before
    /// a run is drawn. If a shader or a buffer cannot be made, its layers go back to the CPU; if the driver
    /// is lost, this is a `reset`. It returns the first such error.
    std::optional<Error> run(GpuDriver& driver);

    /// For a new driver, after a graphics context has been lost. The particles that were on the GPU are gone,
    /// and their emitters go on.
    void reset();

    /// Why a layer would stay on the CPU if it asked for the GPU, or nothing if it would not.
    [[nodiscard]] std::optional<Warning> why_not(const Effect& effect, std::size_t layer) const;

    /// Each layer that has stayed on the CPU or gone back to it, or that plays differently here, once.
    [[nodiscard]] std::span<const Warning> warnings() const;

    [[nodiscard]] GpuStats stats() const;

private:
    friend class World;

    void add(const detail::TracedModule& module);
    [[nodiscard]] detail::Device& device() const;

    std::shared_ptr<detail::GpuCalls> calls_; ///< Worlds share it, so either may go first.
    std::shared_ptr<detail::Device> owner_;   ///< When the last copy goes, its layers return to the CPU.
};

inline void World::set_gpu(const Gpu* gpu) { core().set_gpu(gpu != nullptr ? gpu->calls_ : nullptr); }

} // namespace wick
