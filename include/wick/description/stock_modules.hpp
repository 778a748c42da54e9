#pragma once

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

namespace wick::detail {

/// An array of what `Entry::of<Module>(name)` gives for each stock module, and its name in files. They are in
/// an order that works in a layer, which an editor keeps to.
template <class Entry>
constexpr auto stock_modules() {
    return std::array{
        Entry::template of<Rate>("rate"),
        Entry::template of<Burst>("burst"),
        Entry::template of<Population>("population"),
        Entry::template of<MinimumCount>("minimum_count"),
        Entry::template of<RateOverDistance>("rate_over_distance"),
        Entry::template of<Lifespan>("lifespan"),
        Entry::template of<Timeline>("timeline"),

        Entry::template of<Line>("line"),
        Entry::template of<Circle>("circle"),
        Entry::template of<Sphere>("sphere"),
        Entry::template of<Box>("box"),
        Entry::template of<Cone>("cone"),
        Entry::template of<Point>("point"),
        Entry::template of<OnPath>("on_path"),
        Entry::template of<MeshSurface>("mesh_surface"),

        Entry::template of<Velocity>("velocity"),
        Entry::template of<Velocity2D>("velocity_2d"),
        Entry::template of<BoxVelocity>("box_velocity"),
        Entry::template of<NormalVelocity>("normal_velocity"),
        Entry::template of<InheritVelocity>("inherit_velocity"),
        Entry::template of<OverCycle>("over_cycle"),

        Entry::template of<ConstantForce>("constant_force"),
        Entry::template of<Drag>("drag"),
        Entry::template of<Wind>("wind"),
        Entry::template of<Attractor>("attractor"),
        Entry::template of<Vortex>("vortex"),
        Entry::template of<Thrust>("thrust"),
        Entry::template of<CurlNoise>("curl_noise"),
        Entry::template of<SpeedLimit>("speed_limit"),

        Entry::template of<SpeedOverLife>("speed_over_life"),
        Entry::template of<DirectionOverLife>("direction_over_life"),
        Entry::template of<VelocityOverLife>("velocity_over_life"),
        Entry::template of<ForceOverLife>("force_over_life"),
        Entry::template of<Orbit>("orbit"),
        Entry::template of<FollowPath>("follow_path"),

        Entry::template of<PlaneCollider>("plane_collider"),
        Entry::template of<SphereCollider>("sphere_collider"),
        Entry::template of<BoxCollider>("box_collider"),

        Entry::template of<KillBox>("kill_box"),
        Entry::template of<KillSphere>("kill_sphere"),
        Entry::template of<Wrap>("wrap"),
        Entry::template of<WorldForces>("world_forces"),
        Entry::template of<WorldColliders>("world_colliders"),
        Entry::template of<Homing>("homing"),
        Entry::template of<Beam>("beam"),

        Entry::template of<Size>("size"),
        Entry::template of<Color>("color"),
        Entry::template of<RandomColor>("random_color"),
        Entry::template of<Spin>("spin"),
        Entry::template of<Tumble>("tumble"),
        Entry::template of<SpinStopsAtRest>("spin_stops_at_rest"),
        Entry::template of<Frame>("frame"),
        Entry::template of<Flipbook>("flipbook"),
        Entry::template of<SizeOverLife>("size_over_life"),
        Entry::template of<AlphaOverLife>("alpha_over_life"),
        Entry::template of<ColorOverLife>("color_over_life"),
        Entry::template of<SizeBySpeed>("size_by_speed"),
        Entry::template of<ColorBySpeed>("color_by_speed"),

        Entry::template of<SizeBetween>("size_between"),
        Entry::template of<ColorBetween>("color_between"),
        Entry::template of<RandomHue>("random_hue"),
        Entry::template of<RotationOverLife>("rotation_over_life"),
        Entry::template of<RotationFromHeading>("rotation_from_heading"),
        Entry::template of<FrameList>("frame_list"),
    };
}

} // namespace wick::detail
