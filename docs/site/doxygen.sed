# Shows Doxygen the headers as a game sees them.

# The namespace of the instruction set is no part of a name.
s/::inline (WICK_ISA|scalar)//
s/^inline namespace WICK_ISA \{$/extern "C++" {/

# The contexts get most of their members from these two.
/^\/\/\/ What every hook can ask of its emitter/i } namespace wick {
/^\/\/\/ What random numbers are about/i } namespace wick::detail {
/^\/\/\/ Draws from one stream/i } namespace wick {
s/detail::(EmitterInfo|RandomSource)/\1/g

# `FileOptions` is an alias of a template.
/^\/\/\/ A template, so that only the source files/,/^};/ {
    s/^\/\/\/ A template.*/} \/** How effects are built, loaded and saved. *\//
    /^template/d
    s/^};/}; namespace detail {/
}
/^\/\/\/ How effects are built, loaded and saved/,/^using FileOptions/d

# The parentheses keep Unreal's macro away.
s/\(check\)\(/ check(/
