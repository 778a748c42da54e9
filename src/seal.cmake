# Copies the ELF object IN to OUT, and makes its inline functions and variables private to it.
#
# A linker keeps one copy of each for the whole program, whichever it meets first. That could give the library a
# game's unoptimised copy, or give the game one with AVX2 instructions. A sealed object shares only the functions
# that are not inline. With NO_INITIALISERS, it must also run nothing before `main`. With ONLY_FUNCTIONS, it still
# shares its variables, which may be the game's.
cmake_minimum_required(VERSION 3.21)

# Sets `result` to the symbols that an object defines whose kinds, as nm's letters, are among `kinds`.
function(symbols_of object kinds result)
    execute_process(COMMAND ${NM} --defined-only ${object} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL " [${kinds}] [^\n]+" symbols "${listing}")
    list(TRANSFORM symbols REPLACE "^ . " "")
    set(${result} "${symbols}" PARENT_SCOPE)
endfunction()

function(refuse why)
    file(REMOVE ${OUT})
    message(FATAL_ERROR "wick cannot seal ${IN}: ${why}. Configure with -DWICK_SEAL=OFF to build without it.")
endfunction()

set(kinds WVu)
if(ONLY_FUNCTIONS)
    set(kinds W)
endif()
symbols_of(${IN} ${kinds} shared)
if(NOT shared)
    refuse("${NM} finds no inline functions in it")
endif()
list(JOIN shared "\n" shared)
file(WRITE ${OUT}.symbols "${shared}\n")

# The groups are what tells the linker that it may drop a copy. Clang's table of addresses would be out of date.
execute_process(COMMAND ${OBJCOPY} --remove-section=.group --remove-section=.llvm_addrsig
                        --localize-symbols=${OUT}.symbols ${IN} ${OUT} RESULT_VARIABLE failed)
if(failed)
    refuse("${OBJCOPY} failed")
endif()

symbols_of(${OUT} ${kinds} shared)
if(shared)
    list(GET shared 0 first)
    refuse("${OBJCOPY} left ${first} shared")
endif()

# Those of the sanitizers and of coverage, which only make calls, have other names or a number.
symbols_of(${OUT} "t" functions)
if(NO_INITIALISERS AND functions MATCHES "_GLOBAL__sub_I_[^0-9]|__cxx_global_var_init")
    refuse("a header in it has a variable that is initialised before main, which would need AVX2 on every processor")
endif()
