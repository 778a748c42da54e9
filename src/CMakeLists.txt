# wick::compiled. This folder is installed as it is, and added to the game's own build, so the library has the game's
# compiler, flags, run-time library and sanitizers. Settings for it alone go on the target wick_compiled.
cmake_minimum_required(VERSION 3.21...3.31)

include(${CMAKE_CURRENT_SOURCE_DIR}/library.cmake)
_wick_can_seal(seals)

add_library(wick_compiled STATIC)
set_target_properties(wick_compiled PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(wick_compiled PUBLIC wick::json)
target_compile_definitions(wick_compiled PUBLIC WICK_COMPILED)
target_compile_options(wick_compiled PRIVATE ${wick_library_options})

# Imported, so that a game can export its own targets that link it.
add_library(wick::compiled INTERFACE IMPORTED GLOBAL)
target_link_libraries(wick::compiled INTERFACE wick_compiled)

# Adds NAME.cpp to the library as a sealed object. Further arguments go to seal.cmake.
function(_wick_add_sealed name)
    set(target wick_compiled_${name})
    add_library(${target} OBJECT ${name}.cpp)
    target_link_libraries(${target} PRIVATE wick::json)
    foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
        set_property(TARGET ${target} APPEND PROPERTY ${property} $<TARGET_PROPERTY:wick_compiled,${property}>)
    endforeach()
    _wick_seal(${target} wick_compiled ${ARGN})
endfunction()

if(seals)
    _wick_add_sealed(engine)
    _wick_add_sealed(loader)
else()
    target_sources(wick_compiled PRIVATE engine.cpp loader.cpp)
endif()

if(CMAKE_CXX_FLAGS MATCHES "-mavx2|[-/]arch:AVX2")
    target_compile_definitions(wick_compiled PUBLIC WICK_COMPILED_AVX2)
elseif(seals AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    _wick_add_sealed(avx2 -DNO_INITIALISERS=ON)
    target_compile_options(wick_compiled_avx2 PRIVATE -mavx2)
    target_compile_definitions(wick_compiled PUBLIC WICK_COMPILED_AVX2 PRIVATE WICK_DISPATCHES)
endif()
