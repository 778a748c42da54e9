# wick::gpu. Like wick::compiled, this folder is installed as it is and compiled by the game's own build. It goes with
# the headers alone, or with wick::compiled. Settings for it alone go on wick_gpu.
cmake_minimum_required(VERSION 3.21...3.31)

include(${CMAKE_CURRENT_SOURCE_DIR}/../library.cmake)

# Parsing the headers is most of the cost of a file, so all but the traced one are compiled as one.
add_library(wick_gpu STATIC commands.cpp device.cpp gl_driver.cpp glsl.cpp layer.cpp ring.cpp tape.cpp tracer.cpp)
set_target_properties(wick_gpu PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(wick_gpu PUBLIC wick::wick)
target_compile_options(wick_gpu PRIVATE ${wick_library_options})

# Imported, so that a game can export its own targets that link it.
add_library(wick::gpu INTERFACE IMPORTED GLOBAL)
target_link_libraries(wick::gpu INTERFACE wick_gpu)

# Adds a source file that starts with <wick/gpu/trace.hpp> to a target, with that target's settings. Where it can,
# it keeps the file's inline functions private to it, so that none of them can take the place of the CPU's own.
function(wick_add_traced target source)
    cmake_path(GET source STEM stem)
    set(object ${target}_${stem})
    add_library(${object} OBJECT ${source})
    set_target_properties(${object} PROPERTIES UNITY_BUILD OFF DISABLE_PRECOMPILE_HEADERS ON POSITION_INDEPENDENT_CODE ON)
    foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES)
        set_property(TARGET ${object} APPEND PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
    endforeach()
    target_link_libraries(${object} PRIVATE wick::wick)
    _wick_can_seal(seals)
    if(seals)
        _wick_seal(${object} ${target} -DONLY_FUNCTIONS=ON)
    else()
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${object}>)
    endif()
endfunction()

wick_add_traced(wick_gpu traced.cpp)
