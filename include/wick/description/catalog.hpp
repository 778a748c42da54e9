#pragma once

#include "any_module.hpp"

#include <span>
#include <vector>

namespace wick::detail {

class Program;

struct StockModule {
    std::string_view name; ///< In files.
    TypeKey type;
    AnyModule (*make)(); ///< With its defaults and its kernels.
};

/// The same for any module that has been given a name.
struct NamedModule {
    std::string name;
    TypeKey type;
    AnyModule (*make)();
};

/// The code that runs lists of modules with one instruction set.
struct Backend {
    std::string_view isa;
    /// The program for modules that all have kernels of that instruction set.
    std::shared_ptr<const Program> (*link)(std::vector<AnyModule> modules) = nullptr;
    std::span<const StockModule> stock{}; ///< Empty if they were not compiled.
};

/// What a `Registry` holds. All of it is reached through pointers, so the source files that load, edit and
/// build effects compile no kernels, and do not know how a list is run.
struct Catalog {
    std::vector<Backend> backends; ///< The fastest first. Only wick::compiled gives several.
    std::vector<NamedModule> modules{};

    void name_stock_modules() {
        for (const StockModule& stock : backends.front().stock)
            modules.push_back({std::string{stock.name}, stock.type, stock.make});
    }

    /// The entry for a type of module, or null. Where a type has several names, `name` is preferred.
    [[nodiscard]] const NamedModule* find(TypeKey type, std::string_view name) const {
        const NamedModule* found = nullptr;
        for (const NamedModule& known : modules)
            if (known.type == type && (found == nullptr || known.name == name)) found = &known;
        return found;
    }

    [[nodiscard]] std::vector<std::string_view> names() const {
        std::vector<std::string_view> names;
        names.reserve(modules.size());
        for (const NamedModule& known : modules) names.emplace_back(known.name);
        return names;
    }
};

} // namespace wick::detail
