#pragma once

#include "../description/runtime_program.hpp"
#include "../wick.hpp"

namespace wick {

class Registry;

namespace detail {

struct NamedModule {
    std::string name; ///< In files.
    std::shared_ptr<const ModuleType> type;
    TypeKey isa;

    [[nodiscard]] AnyModule make(const void* original = nullptr) const {
        return {type, type->make(original)};
    }
};

/// What a `Registry` holds.
struct Catalog {
    std::vector<NamedModule> modules;
    TypeKey isa = nullptr; ///< The instruction set of `link`, which can run only modules of the same one.
    std::shared_ptr<const Program> (*link)(std::vector<AnyModule> modules) = nullptr;
};

inline const Catalog& catalog_of(const Registry& registry);

} // namespace detail

/// The modules that effect files can name. A loaded effect does not depend on the registry's lifetime.
class Registry {
public:
    /// Holds the stock modules. A source file that calls this compiles all of them, which takes seconds.
    template <std::same_as<detail::Isa> Isa = detail::Isa>
    Registry() {
        catalog_.isa = detail::type_key<Isa>;
        catalog_.link = [](std::vector<detail::AnyModule> modules) -> std::shared_ptr<const detail::Program> {
            return std::make_shared<const detail::RuntimeProgram<>>(std::move(modules));
        };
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
        insert(name, detail::module_type<Module>(), detail::type_key<Isa>);
        return *this;
    }

private:
    friend const detail::Catalog& detail::catalog_of(const Registry& registry);

    void insert(std::string_view name, detail::ModuleType type, detail::TypeKey isa) {
        std::erase_if(catalog_.modules, [&](const detail::NamedModule& old) { return old.name == name; });
        catalog_.modules.push_back(
            {std::string{name}, std::make_shared<const detail::ModuleType>(std::move(type)), isa});
    }

    detail::Catalog catalog_;
};

inline const detail::Catalog& detail::catalog_of(const Registry& registry) { return registry.catalog_; }

} // namespace wick
