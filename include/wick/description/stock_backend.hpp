#pragma once

// The kernels of every stock module, and the loops that run lists of them. They are the slowest part of wick
// to compile, so all here are templates, and cost a source file nothing until it calls one.

#include "../modules/colliders.hpp"
#include "../modules/emission.hpp"
#include "../modules/forces.hpp"
#include "../modules/guidance.hpp"
#include "../modules/looks.hpp"
#include "../modules/regions.hpp"
#include "../modules/shapes.hpp"
#include "../modules/steering.hpp"
#include "../modules/surroundings.hpp"
#include "../modules/timeline.hpp"
#include "../modules/variety.hpp"
#include "../modules/velocity.hpp"
#include "catalog.hpp"
#include "runtime_program.hpp"

namespace wick::detail {

/// It runs only modules that bring their own kernels.
template <std::same_as<Isa> I>
Backend bare_backend() {
    return {isa_name, &link_modules<>};
}

template <std::same_as<Isa> I, Policy Module>
constexpr StockModule stock(std::string_view name) {
    return {name, type_key<Module>, [] { return runnable(Module()); }};
}

/// The modules are in an order that works in a layer, which an editor keeps to.
template <std::same_as<Isa> I>
Backend stock_backend() {
    static constexpr std::array modules{
        stock<I, Rate>("rate"),
        stock<I, Burst>("burst"),
        stock<I, Population>("population"),
        stock<I, MinimumCount>("minimum_count"),
        stock<I, RateOverDistance>("rate_over_distance"),
        stock<I, Lifespan>("lifespan"),
        stock<I, Timeline>("timeline"),

        stock<I, Line>("line"),
        stock<I, Circle>("circle"),
        stock<I, Sphere>("sphere"),
        stock<I, Box>("box"),
        stock<I, Cone>("cone"),
        stock<I, Point>("point"),
        stock<I, OnPath>("on_path"),
        stock<I, MeshSurface>("mesh_surface"),

        stock<I, Velocity>("velocity"),
        stock<I, Velocity2D>("velocity_2d"),
        stock<I, BoxVelocity>("box_velocity"),
        stock<I, NormalVelocity>("normal_velocity"),
        stock<I, InheritVelocity>("inherit_velocity"),
        stock<I, OverCycle>("over_cycle"),

        stock<I, ConstantForce>("constant_force"),
        stock<I, Drag>("drag"),
        stock<I, Wind>("wind"),
        stock<I, Attractor>("attractor"),
        stock<I, Vortex>("vortex"),
        stock<I, Thrust>("thrust"),
        stock<I, CurlNoise>("curl_noise"),
        stock<I, SpeedLimit>("speed_limit"),

        stock<I, SpeedOverLife>("speed_over_life"),
        stock<I, DirectionOverLife>("direction_over_life"),
        stock<I, VelocityOverLife>("velocity_over_life"),
        stock<I, ForceOverLife>("force_over_life"),
        stock<I, Orbit>("orbit"),
        stock<I, FollowPath>("follow_path"),

        stock<I, PlaneCollider>("plane_collider"),
        stock<I, SphereCollider>("sphere_collider"),
        stock<I, BoxCollider>("box_collider"),

        stock<I, KillBox>("kill_box"),
        stock<I, KillSphere>("kill_sphere"),
        stock<I, Wrap>("wrap"),
        stock<I, WorldForces>("world_forces"),
        stock<I, WorldColliders>("world_colliders"),
        stock<I, Homing>("homing"),
        stock<I, Beam>("beam"),

        stock<I, Size>("size"),
        stock<I, Color>("color"),
        stock<I, RandomColor>("random_color"),
        stock<I, Spin>("spin"),
        stock<I, Tumble>("tumble"),
        stock<I, SpinStopsAtRest>("spin_stops_at_rest"),
        stock<I, Frame>("frame"),
        stock<I, Flipbook>("flipbook"),
        stock<I, SizeOverLife>("size_over_life"),
        stock<I, AlphaOverLife>("alpha_over_life"),
        stock<I, ColorOverLife>("color_over_life"),
        stock<I, SizeBySpeed>("size_by_speed"),
        stock<I, ColorBySpeed>("color_by_speed"),

        stock<I, SizeBetween>("size_between"),
        stock<I, ColorBetween>("color_between"),
        stock<I, RandomHue>("random_hue"),
        stock<I, RotationOverLife>("rotation_over_life"),
        stock<I, RotationFromHeading>("rotation_from_heading"),
        stock<I, FrameList>("frame_list"),
    };
    return {isa_name, &link_modules<>, modules};
}

} // namespace wick::detail
