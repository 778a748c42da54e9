#pragma once

namespace wick::detail {

/// What `shade` hooks touch. Drawing stores only the parts of a sprite that some hook changes, and works out
/// only what some hook reads.
struct Shading {
    bool size = false;
    bool rgb = false;
    bool alpha = false;
    bool rotation = false;
    bool frame = false;
    bool orientation = false;
    bool motion = false; ///< Changes the sprite's position or velocity.
    bool reads_velocity = false;
    bool reads_id = false; ///< As every random number does.

    friend constexpr Shading operator|(Shading a, Shading b) {
        return {a.size || b.size,        a.rgb || b.rgb,
                a.alpha || b.alpha,      a.rotation || b.rotation,
                a.frame || b.frame,      a.orientation || b.orientation,
                a.motion || b.motion,    a.reads_velocity || b.reads_velocity,
                a.reads_id || b.reads_id};
    }
};

/// A module that does not say may touch everything. It is not a member, which a derived struct would inherit.
template <class Module>
inline constexpr Shading shading_of{true, true, true, true, true, true, true, true, true};

/// The `Data` by which a module tells looks how long a particle has been at rest.
struct Rest {
    float seconds = 0;
    float share = 0; ///< Of the last step.
};

} // namespace wick::detail
