#pragma once

#include "effect_description.hpp"
#include "wording.hpp"

namespace wick::detail {

/// The effect, a layer or a module of a description, as messages name it. Paths within it start with no dot.
struct Place {
    const EffectDescription* description;
    const std::vector<SourceLine>* lines = &description->lines;
    std::string path{};

    [[nodiscard]] Place layer(std::size_t i) const {
        return {description, &description->layers[i].lines, indexed("layers", i)};
    }

    /// The entry of a list of modules, which holds the module's name.
    [[nodiscard]] Place entry(std::size_t in_layer, std::size_t i) const {
        return {description, &description->layers[in_layer].modules[i].lines,
                indexed("layers", in_layer) + indexed(".modules", i)};
    }

    [[nodiscard]] Place module(std::size_t in_layer, std::size_t i) const {
        Place place = entry(in_layer, i);
        place.path.append(".").append(description->layers[in_layer].modules[i].name());
        return place;
    }

    /// An error or a warning about `field`, or about the place itself if that is empty. `complaint` follows
    /// the path directly.
    [[nodiscard]] Error report(std::string_view field, const std::string& complaint) const {
        std::string whole = path;
        whole.append(path.empty() || field.empty() ? "" : ".").append(field);
        return located({whole + complaint, whole, line_of(*lines, field)}, description->file);
    }
};

} // namespace wick::detail
