#pragma once

// For a game's own headers: `Handle`, and the names of the types that it passes by reference or pointer.

#include <cstdint>

namespace wick {

/// Names one play of an effect. Once that has finished the handle is stale, and using it does nothing.
/// It is a plain value that can be kept in a game's own rollback state.
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0; ///< 0 in a handle that names nothing.

    friend bool operator==(const Handle&, const Handle&) = default;
};

/// Names a force or a collider of a world. Once that has been removed, using it does nothing.
struct InfluenceHandle {
    std::uint64_t number = 0; ///< 0 in a handle that names nothing.

    friend bool operator==(const InfluenceHandle&, const InfluenceHandle&) = default;
};

class ConstInstance;
class Effect;
class Instance;
class Snapshot;
class Task;
class World;
struct BurstOptions;
struct EmitterSettings;
struct Error;
struct Event;
struct Layer;
struct LayerSettings;
struct Parameter;
struct PlayOptions;
struct WorldEvent;
struct WorldSettings;
struct WorldStats;

class DepthSorter;
class View;
struct Atlas;
struct Billboard;
struct HdrVertex;
struct Material;
struct Run;
struct Sprite;
struct Vertex;
struct Written;

class Mesh;
class Polyline;
struct Bounds;
struct Rgba;
struct Rotation;
struct Transform;
struct Vec3;

class Gpu;
struct GpuDraw;

class EffectFile;
class Fields;
class ModuleDescription;
class Registry;
struct EffectDescription;
struct LayerDescription;

} // namespace wick
