#include "twins.hpp"

#include "../../property/modules.hpp"

namespace gpu_test {
namespace {

wick::GpuSettings settings_of(const wick::GlDriver& driver, wick::GpuSettings wishes) {
    wishes.glsl = driver.settings().glsl;
    wishes.max_uniform_bytes = driver.settings().max_uniform_bytes;
    return wishes;
}

} // namespace

Machine::Machine(wick::Glsl language, wick::GpuSettings wishes)
    : glsl{language},
      context{glsl == wick::Glsl::es_300 || glsl == wick::Glsl::es_310 ? example::OffscreenContext::Api::es
                                                                       : example::OffscreenContext::Api::gl},
      bench{glsl == wick::Glsl::gl_430 || glsl == wick::Glsl::es_310},
      gpu{settings_of(bench.driver, wishes)} {
    REQUIRE(bench.driver.settings().glsl == glsl);
}

std::string Machine::warnings() const {
    std::string text;
    for (const wick::Warning& warning : gpu.warnings()) text += warning.message + '\n';
    return text;
}

wick::View distant_view() {
    return {glm::lookAt(glm::vec3{30, 40, 90}, glm::vec3{0, 0, 0}, glm::vec3{0, 1, 0}),
            glm::perspective(2.5f, 1.0f, 0.1f, 5000.0f)};
}

Twins::Twins(Machine& machine, const wick::WorldSettings& settings)
    : cpu{settings}, gpu{settings}, machine_{machine} {
    gpu.set_gpu(&machine.gpu);
}

void Twins::play(const Effect& effect, const wick::PlayOptions& options) {
    INFO(effect.error().value_or(wick::Error{}).message);
    REQUIRE(!effect.error());
    gpu.reserve(effect, 1);
    handle = cpu.play(effect, options);
    REQUIRE(gpu.play(effect, options) == handle);
}

void Twins::both(const std::function<void(World&, Handle)>& make) {
    make(cpu, handle);
    make(gpu, handle);
}

void Twins::run(double seconds) {
    both([&](World& world, Handle) { world_test::run(world, seconds, 0); });
}

std::size_t Twins::check(const wick::View& view, float moment) {
    const Picture expected = machine_.bench.draw(cpu, nullptr, view, moment);
    const Picture found = machine_.bench.draw(gpu, &machine_.gpu, view, moment);
    INFO(machine_.warnings());
    // Even `precise` leaves a formula its rounding, since the CPU has a shortcut for forces that all share.
    const std::string differs =
        difference(expected, found, machine_.is_exact() ? 1e-5f : 2e-4f, machine_.is_exact() ? 0 : strays);
    INFO(differs);
    CHECK(differs.empty());
    return found.on_gpu;
}

std::optional<wick::Error> Ledger::make_shader(const wick::GpuShader& shader) {
    shaders.emplace_back(shader.kind, shader.source);
    return std::nullopt;
}

bool Ledger::make_buffer(std::uint32_t id, std::size_t bytes) {
    if (bytes > most_bytes) return false;
    REQUIRE(buffers.emplace(id, bytes).second);
    return true;
}

void Ledger::free_buffer(std::uint32_t id) { REQUIRE(buffers.erase(id) == 1); }

void Ledger::upload(std::uint32_t buffer, std::size_t offset, std::span<const std::byte> bytes) {
    if (offset + bytes.size() > buffers.at(buffer)) FAIL("an upload runs past its buffer");
    uploaded += bytes.size();
}

void Ledger::run(const wick::GpuPass& pass) {
    if (!buffers.contains(pass.from) || !buffers.contains(pass.to)) FAIL("a pass has no buffer");
    ++passes;
}

wick::EffectDescription effect_around(std::string_view module, std::uint64_t seed) {
    property::Dice dice{seed};
    const wick::Registry& registry = property::file_options().registry;
    wick::ModuleDescription own = property::random_module(property::kind_of(registry.make(module)), dice);
    const property::Role role = property::kind_of(own).role;
    if (own.get("kill")) property::set_field(own, "kill", false);
    if (own.get("channel")) property::set_field(own, "channel", 0);

    const std::string source =
        role == property::Role::cycle ? R"({"timeline": {"per_second": 300}})" : R"({"rate": 300})";
    const Effect base = effect_with(
        source + R"(, {"lifespan": [0.4, 1.1]}, {"sphere": 0.3}, {"velocity": {"speed": [1, 7], "spread": 3}},
        {"constant_force": [0, -4, 0]})",
        R"("material": {"blend": "additive", "atlas": {"columns": 3, "rows": 2}})");
    wick::EffectDescription effect = wick::description_of(base);
    std::vector<wick::ModuleDescription>& modules = effect.layers[0].modules;
    if (role == property::Role::beam) modules = {modules[1]};
    modules.insert(role == property::Role::beam ? modules.begin() : modules.end(), own);
    return effect;
}

} // namespace gpu_test
