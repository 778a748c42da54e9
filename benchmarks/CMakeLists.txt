wick_require(cli11)
wick_require(json)
find_package(TBB CONFIG REQUIRED)

if(MSVC)
    set(widest /arch:AVX2)
    set(level_0 /Od)
    set(level_2 /O2)
    set(level_3 /O2)
else()
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        set(widest -mavx2 -mfma)
    endif()
    set(level_0 -O0)
    set(level_2 -O2)
    set(level_3 -O3)
endif()

add_executable(wick_benchmark main.cpp race.cpp)
target_link_libraries(wick_benchmark PRIVATE wick_dep::cli11)
wick_warnings(wick_benchmark)

# One set of flags, as a shared library that binds its own inline functions. The flags come after those of
# the build type, so they win.
function(add_build name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "LEVEL;RIVAL_LEVEL" "FLAGS;SOURCES")
    add_library(bench_${name} SHARED build.cpp ${arg_SOURCES})
    add_library(bench_${name}_rival OBJECT plain_loop.cpp)
    target_compile_definitions(bench_${name} PRIVATE WICK_BENCH_BUILD=${name}_build WICK_BENCH_STAGE=${name}_stage
                                                     WICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_compile_options(bench_${name} PRIVATE ${level_${arg_LEVEL}})
    target_compile_options(bench_${name}_rival PRIVATE ${level_${arg_RIVAL_LEVEL}})
    # Vectorising across these structs, as g++ does at -O3, makes the rival slower.
    target_compile_options(bench_${name}_rival PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-loop-vectorize>)
    target_link_libraries(bench_${name} PRIVATE bench_${name}_rival)
    target_link_options(bench_${name} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-Bsymbolic>)
    foreach(target bench_${name} bench_${name}_rival)
        target_compile_options(${target} PRIVATE ${arg_FLAGS})
        target_link_libraries(${target} PRIVATE wick::wick)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                                   VISIBILITY_INLINES_HIDDEN ON)
        wick_warnings(${target})
        if(NOT name STREQUAL "widest")
            set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # Lint each file once.
        endif()
    endforeach()
    target_link_libraries(wick_benchmark PRIVATE bench_${name})
endfunction()

add_build(widest LEVEL 2 RIVAL_LEVEL 3 FLAGS ${widest} SOURCES effects.cpp game.cpp scenes.cpp variations.cpp)
add_build(default LEVEL 2 RIVAL_LEVEL 3 SOURCES scenes.cpp)
add_build(scalar LEVEL 2 RIVAL_LEVEL 3 FLAGS -DWICK_FORCE_SCALAR)
add_build(debug LEVEL 0 RIVAL_LEVEL 0)
# These two load effects, and so are compiled as one.
set_target_properties(bench_widest PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(effects.cpp scenes.cpp PROPERTIES UNITY_GROUP files)
target_link_libraries(bench_widest PRIVATE wick::json TBB::tbb)
target_link_libraries(bench_default PRIVATE wick::json TBB::tbb)

find_path(WICK_IRRLICHT_INCLUDE irrlicht/irrlicht.h)
find_library(WICK_IRRLICHT_LIBRARY Irrlicht)
if(WICK_IRRLICHT_INCLUDE AND WICK_IRRLICHT_LIBRARY)
    add_library(bench_irrlicht OBJECT irrlicht.cpp)
    set_target_properties(bench_irrlicht PROPERTIES CXX_STANDARD 17) # Its headers are not valid C++20.
    target_include_directories(bench_irrlicht SYSTEM PRIVATE ${WICK_IRRLICHT_INCLUDE})
    wick_warnings(bench_irrlicht)
    target_link_libraries(wick_benchmark PRIVATE bench_irrlicht ${WICK_IRRLICHT_LIBRARY})
    target_compile_definitions(wick_benchmark PRIVATE WICK_BENCH_IRRLICHT)
endif()

find_package(OpenSceneGraph QUIET COMPONENTS osgParticle)
if(OPENSCENEGRAPH_FOUND)
    target_sources(wick_benchmark PRIVATE osg.cpp)
    target_include_directories(wick_benchmark SYSTEM PRIVATE ${OPENSCENEGRAPH_INCLUDE_DIRS})
    target_link_libraries(wick_benchmark PRIVATE wick::wick ${OPENSCENEGRAPH_LIBRARIES})
    target_compile_definitions(wick_benchmark PRIVATE WICK_BENCH_OSG)
endif()

# scripts/benchmark.sh times the compiler on this. The target is for editors and the linter.
add_library(bench_one_emitter OBJECT EXCLUDE_FROM_ALL one_emitter.cpp)
target_link_libraries(bench_one_emitter PRIVATE wick::wick)
