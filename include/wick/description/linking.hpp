#pragma once

// Finds the code that runs a layer's list of modules.

#include "place.hpp"
#include "registry.hpp"

namespace wick::detail {

/// A layer's modules that are switched on, by their places in its list.
inline std::vector<std::size_t> enabled_modules(const LayerDescription& layer) {
    std::vector<std::size_t> enabled;
    for (std::size_t i = 0; i < layer.modules.size(); ++i)
        if (layer.modules[i].enabled) enabled.push_back(i);
    return enabled;
}

inline std::string has_unregistered(const ModuleDescription& module) {
    return " has the module " + std::string{ModuleAccess::module_of(module).ref().name} +
           ", which is not in the registry; give it a name with Registry::add";
}

/// If the modules are still those of a policy from `wick::layer`, in the same order: a program of that policy
/// with their present values. It needs no registry, and is as fast as the original. Otherwise null.
inline std::shared_ptr<const Program> recompiled(const LayerDescription& layer,
                                                 std::span<const std::size_t> enabled) {
    struct Overwriter final : ModuleVisitor {
        std::vector<const ModuleRef*> values;
        std::size_t seen = 0;
        bool matches = true;

        void operator()(const ModuleRef& module) override {
            matches = matches && seen < values.size() && values[seen]->type == module.type;
            if (matches) module.overwrite(module.value, values[seen]->value);
            ++seen;
        }
    } overwriter;
    const Program* original = nullptr;
    for (const std::size_t i : enabled) {
        overwriter.values.push_back(&ModuleAccess::module_of(layer.modules[i]).ref());
        if (original == nullptr) original = ModuleAccess::compiled_in(layer.modules[i]);
    }
    if (original == nullptr) return nullptr;
    std::shared_ptr<const Program> program = original->edited(overwriter);
    return overwriter.matches && overwriter.seen == enabled.size() ? program : nullptr;
}

/// The kernels that the catalog has for a module's type, or null.
inline const ModuleType* registered_kernels(const ModuleDescription& module, const Catalog& catalog) {
    const NamedModule* known = catalog.find(ModuleAccess::module_of(module).ref().type, module.name());
    return known != nullptr ? known->make().ref().kernels : nullptr;
}

/// The kernels with which a backend can run a module, or null. Its own come first, since they are optimised.
inline const ModuleType* kernels_for(const ModuleDescription& module, const Backend& backend,
                                     const Catalog& catalog) {
    const ModuleRef& ref = ModuleAccess::module_of(module).ref();
    for (const StockModule& stock : backend.stock)
        if (stock.type == ref.type) return stock.make().ref().kernels;
    if (ref.kernels != nullptr && ref.kernels->isa == backend.isa) return ref.kernels;
    const ModuleType* registered = registered_kernels(module, catalog);
    return registered != nullptr && registered->isa == backend.isa ? registered : nullptr;
}

/// Sets `program` to one that runs the enabled modules of layer number `index`, or says why there is none.
inline std::optional<Error> link_program(const Place& effect, std::size_t index, const Catalog& catalog,
                                         std::shared_ptr<const Program>& program) {
    const LayerDescription& layer = effect.description->layers[index];
    const std::vector<std::size_t> enabled = enabled_modules(layer);
    for (const std::size_t i : enabled)
        if (!layer.modules[i].is_known())
            return effect.entry(index, i).report(
                "", ' ' + has_unknown("module", layer.modules[i].name(), catalog.names()));
    program = recompiled(layer, enabled);
    if (program) return std::nullopt;

    for (const std::size_t i : enabled)
        if (ModuleAccess::module_of(layer.modules[i]).ref().kernels == nullptr &&
            registered_kernels(layer.modules[i], catalog) == nullptr)
            return effect.entry(index, i).report("", has_unregistered(layer.modules[i]));

    std::size_t furthest = 0;
    for (const Backend& backend : catalog.backends) {
        std::vector<AnyModule> modules;
        for (const std::size_t i : enabled) {
            const ModuleType* kernels = kernels_for(layer.modules[i], backend, catalog);
            if (kernels == nullptr) break;
            modules.emplace_back(ModuleAccess::module_of(layer.modules[i])).set_kernels(kernels);
        }
        furthest = most(furthest, modules.size());
        if (modules.size() < enabled.size()) continue;
        program = backend.link(std::move(modules));
        return std::nullopt;
    }

    return effect.module(index, enabled[furthest])
        .report("", " was added to the registry by code built for another instruction set than the code that "
                    "made the registry; both must be built for the same one");
}

} // namespace wick::detail
