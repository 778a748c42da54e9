#pragma once

#include "backends.hpp"
#include "module_description.hpp"

namespace wick {

class Registry;

namespace detail {

inline const Catalog& catalog_of(const Registry& registry);

} // namespace detail

/// The modules that files and tools can name. Nothing that is made with a registry depends on its lifetime.
class Registry {
public:
    /// Holds the stock modules. Without wick::compiled, a source file that calls this compiles all of them,
    /// which takes seconds.
    // It is always inlined, so that the linker cannot swap it for that of a file with other macros.
    template <std::same_as<detail::Isa> Isa = detail::Isa>
    WICK_INLINE Registry() : catalog_{detail::backends<Isa, true>()} {
        catalog_.name_stock_modules();
    }

    /// Lets files use `Module`, in place of any other that has this name. They hold the fields that its
    /// `describe` shows, and take their defaults from `Module()`.
    template <Policy Module, std::same_as<detail::Isa> Isa = detail::Isa>
        requires(std::is_default_constructible_v<Module> && !detail::ModuleList<Module>)
    Registry& add(std::string_view name) {
        detail::add_own_backend<Isa>(catalog_);
        insert({std::string{name}, detail::type_key<Module>, [] { return detail::runnable(Module()); }});
        return *this;
    }

    /// Every name, in the order of adding. The texts last until the registry changes.
    [[nodiscard]] std::vector<std::string_view> names() const { return catalog_.names(); }

    /// The module of that name, with its defaults. If there is none, the result is an unknown module.
    [[nodiscard]] ModuleDescription make(std::string_view name) const {
        for (const detail::NamedModule& known : catalog_.modules)
            if (known.name == name) return detail::ModuleAccess::make(known.name, known.make());
        return ModuleDescription::unknown(std::string{name}, "{}");
    }

private:
    friend const detail::Catalog& detail::catalog_of(const Registry& registry);

    void insert(detail::NamedModule added) {
        std::erase_if(catalog_.modules,
                      [&](const detail::NamedModule& old) { return old.name == added.name; });
        catalog_.modules.push_back(std::move(added));
    }

    detail::Catalog catalog_;
};

inline const detail::Catalog& detail::catalog_of(const Registry& registry) { return registry.catalog_; }

} // namespace wick
