#pragma once

#include "../modules/colliders.hpp"
#include "../modules/emission.hpp"
#include "../modules/forces.hpp"
#include "../modules/looks.hpp"
#include "../modules/regions.hpp"
#include "../modules/shapes.hpp"
#include "../modules/velocity.hpp"
#include "module_description.hpp"
#include "runtime_program.hpp"

namespace wick {

class Registry;

namespace detail {

struct NamedModule {
    std::string name; ///< In files.
    TypeKey type;
    AnyModule (*make)(); ///< With its defaults and its kernels.
};

/// What a `Registry` holds: names for modules, and the function that turns a list of modules into a program.
/// All of it is reached through pointers, so the source files that load, edit and build effects compile no
/// kernels, and do not know how a list is run.
struct Catalog {
    std::vector<NamedModule> modules;
    std::string_view isa; ///< The instruction set of `link`, which can run only modules of the same one.
    std::shared_ptr<const Program> (*link)(std::vector<AnyModule> modules) = nullptr;

    /// A catalog with no modules.
    template <std::same_as<Isa> I>
    static Catalog empty() {
        return {{}, isa_name, &link_modules<>};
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

inline const Catalog& catalog_of(const Registry& registry);

} // namespace detail

/// The modules that files and tools can name. Nothing that is made with a registry depends on its lifetime.
class Registry {
public:
    /// Holds the stock modules. A source file that calls this compiles all of them, which takes seconds.
    template <std::same_as<detail::Isa> Isa = detail::Isa>
    Registry() : catalog_{detail::Catalog::empty<Isa>()} {
        add<Rate>("rate").add<Burst>("burst").add<Population>("population");
        add<RateOverDistance>("rate_over_distance").add<Lifespan>("lifespan");

        add<Line>("line").add<Circle>("circle").add<Sphere>("sphere").add<Box>("box").add<Cone>("cone");
        add<Point>("point").add<MeshSurface>("mesh_surface");

        add<Velocity>("velocity").add<Velocity2D>("velocity_2d").add<BoxVelocity>("box_velocity");
        add<NormalVelocity>("normal_velocity").add<InheritVelocity>("inherit_velocity");

        add<ConstantForce>("constant_force").add<Drag>("drag").add<Wind>("wind").add<Attractor>("attractor");
        add<Vortex>("vortex").add<CurlNoise>("curl_noise").add<SpeedLimit>("speed_limit");

        add<PlaneCollider>("plane_collider").add<SphereCollider>("sphere_collider");
        add<BoxCollider>("box_collider");

        add<KillBox>("kill_box").add<KillSphere>("kill_sphere").add<Wrap>("wrap");

        add<Size>("size").add<Color>("color").add<RandomColor>("random_color").add<Spin>("spin");
        add<Frame>("frame").add<Flipbook>("flipbook").add<SizeOverLife>("size_over_life");
        add<AlphaOverLife>("alpha_over_life").add<ColorOverLife>("color_over_life");
        add<SizeBySpeed>("size_by_speed").add<ColorBySpeed>("color_by_speed");
    }

    /// Lets files use `Module`, in place of any other that has this name. They hold the fields that its
    /// `describe` shows, and take their defaults from `Module()`.
    template <Policy Module, std::same_as<detail::Isa> Isa = detail::Isa>
        requires(std::is_default_constructible_v<Module> && !detail::ModuleList<Module>)
    Registry& add(std::string_view name) {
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
