#pragma once

#include "../output/material.hpp"
#include "program.hpp"

#include <memory>
#include <string>
#include <vector>

namespace wick {
namespace detail {

inline constexpr std::array<std::string_view, 4> event_names{"birth", "collision", "custom", "death"};

inline constexpr Field prewarm_field{.name = "prewarm",
                                     .unit = "s",
                                     .min = 0,
                                     .max = 3600,
                                     .about = "Each play starts as if it had already run for so long."};

inline void describe_inherit_burst(Fields& f, bool& inherit_burst) {
    f(inherit_burst,
      {.name = "inherit_burst",
       .about = "Children take the scale, direction and value of the burst that their parent is from."});
}

} // namespace detail

/// Gives birth in another layer of the effect, at the exact time and place of each event of one type.
/// At a collision, that layer's +y axis points along the surface's normal.
struct SubEmitter {
    std::string layer{}; ///< The name of the layer that is born.
    EventType on = EventType::death;
    int count = 1;
    float inherit_velocity = 0;
    bool inherit_color = false;
    int tag = -1;
    bool inherit_burst = false;

    void describe(Fields& f) {
        f(layer, {.name = "layer", .about = "The name of the layer that is born."});
        f(on, {.name = "on", .about = "The type of event that gives birth.", .choices = detail::event_names});
        f(count, {.name = "count", .min = 0, .about = "Births for each event."});
        f(inherit_velocity, {.name = "inherit_velocity",
                             .min = -1000,
                             .max = 1000,
                             .about = "The share of the parent's velocity that is added."});
        f(inherit_color,
          {.name = "inherit_color", .about = "Tints the children with the parent's red, green and blue."});
        f(tag, {.name = "tag", .min = -1, .about = "Only events with this tag count. With -1, all do."});
        detail::describe_inherit_burst(f, inherit_burst);
    }
};

/// Each particle leaves particles of another layer behind it, from its birth to its death. If that layer's
/// facing is `ribbon`, they are joined into a strip whose head is at the particle.
struct Trail {
    std::string layer{}; ///< The name of the layer that is left behind.
    float per_second = 30;
    bool inherit_color = false;
    bool inherit_burst = false;

    void describe(Fields& f) {
        f(layer, {.name = "layer", .about = "The name of the layer that is left behind."});
        f(per_second, {.name = "per_second",
                       .unit = "1/s",
                       .min = 0.001f,
                       .max = 1000,
                       .about = "How many each particle leaves."});
        f(inherit_color,
          {.name = "inherit_color", .about = "Tints each with the parent's colour and alpha at that time."});
        detail::describe_inherit_burst(f, inherit_burst);
    }
};

struct LayerSettings {
    std::string name{};          ///< For sub-emitters, trails and messages.
    std::size_t capacity = 1000; ///< The most particles alive in this layer of one instance.
    Space space = Space::world;
    EventSettings events{}; ///< What `World::events` reports, besides the events that sub-emitters act on.
    std::vector<SubEmitter> sub_emitters{};
    std::vector<Trail> trails{};
    std::string texture{}; ///< A path that effect files carry for the game. wick never opens it.
    /// As `EmitterSettings::tinted_bursts`. Without it, each pool allocates once more, at its first such
    /// burst.
    bool tinted_bursts = false;
    bool draw_at_least_once = false;            ///< As in `EmitterSettings`.
    bool keep_quality = false;                  ///< `World::set_quality` does not thin it.
    std::vector<MaterialValue> material_data{}; ///< For the game's renderer. It arrives as `Material::data`.
    /// Its capacity is part of its design, so births that find no room are not in the world's counts.
    bool drop_on_purpose = false;
    bool gpu = false; ///< It runs on the GPU if it can, in a world that has been given one.
};

/// Makes a field take its value from one of the effect's parameters, in place of its own.
struct Binding {
    std::string field{}; ///< Its path within the module or the layer that holds the binding.
    std::string parameter{};

    friend bool operator==(const Binding&, const Binding&) = default;
};

/// One emitter of an effect. `layer` makes it.
struct Layer {
    Material material;
    LayerSettings settings;
    std::shared_ptr<const detail::Program> program;
    std::vector<Binding> bindings{};

    /// A copy whose `field` follows a named parameter. That is a path such as `sphere.radius` (of the first
    /// such module), `modules[2].radius`, `material.stretch` or `trails[0].per_second`. The parameter starts
    /// with the value of the first field that is bound to it.
    [[nodiscard]] Layer bind(std::string field, std::string parameter) const {
        Layer bound = *this;
        bound.bindings.push_back({std::move(field), std::move(parameter)});
        return bound;
    }
};

/// A layer that runs `policy`, which may be any that an `Emitter` takes. Its hooks may be called from several
/// threads at once.
template <Policy P, std::same_as<detail::Isa> Isa = detail::Isa>
[[nodiscard]] Layer layer(P policy, const Material& material = {}, LayerSettings settings = {}) {
    return {material, std::move(settings),
            std::make_shared<const detail::CompiledProgram<P>>(std::move(policy))};
}

} // namespace wick
