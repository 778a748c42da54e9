#pragma once

// Generated from the comments of the stock modules: build the target effect_reference to update it.

#include <array>
#include <string_view>

namespace wick::detail {

struct ModuleHelp {
    std::string_view name, family, about;
};

// clang-format off
inline constexpr std::array stock_help{
    ModuleHelp{"rate", "emission", "A steady stream: birth k is at delay + k / per_second, from k = 0."},
    ModuleHelp{"burst", "emission", "Many births at one moment: once, or again and again."},
    ModuleHelp{"population", "emission", "A fixed number of particles, each reborn at the moment it dies. It starts in its steady state. Given a higher count it grows at once; given a lower one it shrinks as its members die."},
    ModuleHelp{"minimum_count", "emission", "Gives birth whenever fewer than a count are alive: at the start, and then at the moment of each death."},
    ModuleHelp{"rate_over_distance", "emission", "Births evenly spaced along the emitter's path."},
    ModuleHelp{"lifespan", "emission", "How long each particle lives."},
    ModuleHelp{"timeline", "timeline", "Emits in cycles, each a delay and then a duration. What is a range here is drawn once for each cycle."},
    ModuleHelp{"line", "shapes", "A segment. Its normal lies in the xy plane, a quarter turn from it: +y for a line along +x."},
    ModuleHelp{"circle", "shapes", "A disc, a ring or a part of one. By default it lies in the xy plane, as 2D needs. Its normal is radial."},
    ModuleHelp{"sphere", "shapes", "A ball, a shell or half of one."},
    ModuleHelp{"box", "shapes", "A box or its faces. Its normal is that of the face, or +y inside. With a glm::vec2 size it is a rectangle, whose surface is its outline."},
    ModuleHelp{"cone", "shapes", "A cone, frustum or cylinder that stands on the xz plane. Its normal is that of the side."},
    ModuleHelp{"point", "shapes", "One place, offset from the emitter. It has no normal, so it also serves to move another shape."},
    ModuleHelp{"on_path", "shapes", "The lines of a path by their length, or only its points. Its normal is as that of a Line."},
    ModuleHelp{"mesh_surface", "shapes", "The triangles of a mesh, by area."},
    ModuleHelp{"velocity", "velocity", "Uniform over the directions of a cone."},
    ModuleHelp{"velocity_2d", "velocity", "Uniform over a fan in the xy plane. The direction's z is not used."},
    ModuleHelp{"box_velocity", "velocity", "Drawn for each axis on its own."},
    ModuleHelp{"normal_velocity", "velocity", "Along the normal of the last shape in the list, or +y if there is none."},
    ModuleHelp{"inherit_velocity", "velocity", "The emitter's own velocity at the place of birth, from move_to and rotate_to. It does nothing in local space."},
    ModuleHelp{"over_cycle", "timeline", "Multiplies a starting value by one that follows the cycle of a Timeline. List it after that, and after the modules that give the value."},
    ModuleHelp{"constant_force", "forces", "Gravity, or any other constant acceleration."},
    ModuleHelp{"drag", "forces", "Slows particles: with no other force, speed falls as e^(-per_second t)."},
    ModuleHelp{"wind", "forces", "Drag toward the velocity of moving air."},
    ModuleHelp{"attractor", "forces", "Pulls toward a point."},
    ModuleHelp{"vortex", "forces", "Pushes around a line. In 2D, give it the axis +z."},
    ModuleHelp{"thrust", "forces", "Pushes along a particle's own velocity. A negative push is linear damping: it stops a particle, and never turns it back."},
    ModuleHelp{"curl_noise", "forces", "Turbulence: a smooth, changing field of eddies that neither gathers particles nor scatters them."},
    ModuleHelp{"speed_limit", "forces", "Holds speed, and the distance covered in a step, under a limit."},
    ModuleHelp{"speed_over_life", "steering", "Multiplies the starting velocity over a particle's life."},
    ModuleHelp{"direction_over_life", "steering", "Turns the starting velocity over a particle's life."},
    ModuleHelp{"velocity_over_life", "steering", "A velocity that is added over a particle's life. Like a force, it does not turn with the emitter."},
    ModuleHelp{"force_over_life", "steering", "An acceleration that changes over a particle's life."},
    ModuleHelp{"orbit", "steering", "Circles the place of its birth, at a radius that changes over its life."},
    ModuleHelp{"follow_path", "steering", "Goes along a path from the place of its birth, at its starting speed. A SpeedOverLife before it counts."},
    ModuleHelp{"plane_collider", "colliders", "Everything behind a plane."},
    ModuleHelp{"sphere_collider", "colliders", "A ball, or in 2D a disc. Whether a step's path meets it is judged by the straight line between its ends."},
    ModuleHelp{"box_collider", "colliders", "An axis-aligned box, or in 2D a rectangle. A width or height of 0 makes a thin wall. It has a skin of about a millionth of its coordinates, so that no crack is left where it touches another collider."},
    ModuleHelp{"kill_box", "regions", "Kills particles inside an axis-aligned box, or outside it."},
    ModuleHelp{"kill_sphere", "regions", "Kills particles inside a sphere, or outside it."},
    ModuleHelp{"wrap", "regions", "Brings a particle that leaves a box back in on the opposite side."},
    ModuleHelp{"world_forces", "surroundings", "Feels the forces of the world, such as wind and blasts."},
    ModuleHelp{"world_colliders", "surroundings", "Meets the colliders of the world, such as a tile map. The layer must be in world space."},
    ModuleHelp{"homing", "guidance", "Steers each particle to a target, however that moves. It arrives just at the end of its life, and raises a custom event there."},
    ModuleHelp{"beam", "guidance", "The points of a ray or a bolt of lightning, for a layer whose facing is ribbon. It needs no other emission. Without a Lifespan after it, it lasts while the layer is on and the instance has not been stopped."},
    ModuleHelp{"size", "looks", "A size for each particle."},
    ModuleHelp{"color", "looks", "One colour for all particles."},
    ModuleHelp{"random_color", "looks", "A colour for each particle, from a random place on a gradient."},
    ModuleHelp{"spin", "looks", "A starting angle and a turn."},
    ModuleHelp{"tumble", "looks", "A starting turn about three axes and a steady spin, for meshes, and for quads that face a plane."},
    ModuleHelp{"spin_stops_at_rest", "looks", "Slows Spin and Tumble as a particle slows, so that what has landed lies still."},
    ModuleHelp{"frame", "looks", "One of count atlas cells for each particle."},
    ModuleHelp{"flipbook", "looks", "Plays atlas cells in order: once over each particle's life, or at a frame rate."},
    ModuleHelp{"size_over_life", "looks", "Multiplies the size by a curve, from birth to death."},
    ModuleHelp{"alpha_over_life", "looks", "Fades a particle by a curve, from birth to death."},
    ModuleHelp{"color_over_life", "looks", "Multiplies the colour by a gradient, from birth to death."},
    ModuleHelp{"size_by_speed", "looks", "A size that follows a particle's speed."},
    ModuleHelp{"color_by_speed", "looks", "A colour that follows a particle's speed."},
    ModuleHelp{"size_between", "variety", "A size that goes from one random value to another. List it twice for a width and a height of their own."},
    ModuleHelp{"color_between", "variety", "A colour that goes from one random value to another, with each channel drawn on its own."},
    ModuleHelp{"random_hue", "variety", "Turns the hue of the colour that the modules before it gave, and keeps the sum of its channels."},
    ModuleHelp{"rotation_over_life", "variety", "A rotation that goes from one random angle to another."},
    ModuleHelp{"rotation_from_heading", "variety", "Turns a sprite so that its right side leads, in the xy plane. At rest, it points as it set out."},
    ModuleHelp{"frame_list", "variety", "Plays atlas cells in any order. With several clips, each particle has one of them."},
};
// clang-format on

} // namespace wick::detail
