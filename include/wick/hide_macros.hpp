// Hides Qt's lower-case macros, which would swallow names such as `wick::forever` and the `emit` hook, until
// restore_macros.hpp. wick's headers put the pair around those names, and a game's code can do the same.
// It has no include guard, and pairs may nest.

#pragma push_macro("emit")
#pragma push_macro("forever")
#undef emit
#undef forever
