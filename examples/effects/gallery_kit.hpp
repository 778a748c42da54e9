#pragma once

#include "textures.hpp"

#include <wick/description.hpp>
#include <wick/wick.hpp>

#include <algorithm>
#include <stdexcept>

namespace effects {

/// A list of stock modules that is put together at run time. Each type of policy takes seconds to compile,
/// and the gallery would need one for each page.
class Kit {
public:
    /// Each module takes the place of the one of its type, or else goes last.
    template <wick::Policy... Module>
    [[nodiscard]] Kit with(const Module&... modules) const {
        Kit changed = *this;
        (changed.put(modules), ...);
        return changed;
    }

    [[nodiscard]] wick::Layer layer(const wick::Material& material = {.id = textures::glow,
                                                                      .blend = wick::Blend::additive}) const {
        const wick::Effect effect =
            wick::build_effect({.layers = {{{.capacity = 5000}, material, modules_}}});
        if (const auto& error = effect.error()) throw std::invalid_argument{error->message};
        return effect.layers().front();
    }

private:
    using List = std::vector<wick::ModuleDescription>;

    static const List& stock_modules() {
        static const List all = [] {
            const wick::Registry registry;
            List made;
            for (const std::string_view name : registry.names()) made.push_back(registry.make(name));
            return made;
        }();
        return all;
    }

    template <wick::Policy Module>
    void put(const Module& module) {
        const auto is_same = [](const wick::ModuleDescription& one) { return one.as<Module>() != nullptr; };
        auto place = std::ranges::find_if(modules_, is_same);
        if (place == modules_.end())
            place = modules_.insert(place, *std::ranges::find_if(stock_modules(), is_same));
        *place->template as<Module>() = module;
    }

    List modules_;
};

} // namespace effects
