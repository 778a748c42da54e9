# Settings for wick's own examples, tools, tests and benchmarks. None of them reaches a consumer.

option(WICK_WERROR "Treat warnings in wick's own programs as errors" OFF)
set(WICK_SANITIZE "" CACHE STRING "Sanitizers for wick's own programs, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# g++ is a sixth quicker if it collects its garbage only once it has a gigabyte.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=1000000>)

if(WICK_SANITIZE AND MSVC)
    add_compile_options(/fsanitize=${WICK_SANITIZE})
elseif(WICK_SANITIZE)
    # GCC leaves float-cast-overflow out of "undefined", and UBSan exits with 0 if it may recover.
    string(REPLACE "undefined" "undefined,float-cast-overflow" wick_sanitizers "${WICK_SANITIZE}")
    add_compile_options(-fsanitize=${wick_sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${wick_sanitizers})
endif()

# Turns on the warnings that wick's own code must pass.
function(wick_warnings target)
    if(MSVC)
        # C4324 reports the padding that alignas asks for.
        set(flags /W4 /wd4324 /permissive- /utf-8 $<$<BOOL:${WICK_WERROR}>:/WX>)
    else()
        set(flags -Wall -Wextra -Wpedantic -Wconversion -Wno-missing-field-initializers
                  $<$<BOOL:${WICK_WERROR}>:-Werror>)
        # In a unity build, one file's constants would seem to be shadowed by the next file's variables.
        list(APPEND flags $<$<NOT:$<BOOL:$<TARGET_PROPERTY:UNITY_BUILD>>>:-Wshadow>)
    endif()
    target_compile_options(${target} PRIVATE ${flags})
endfunction()

set(WICK_TEST_OPTIMIZATION -O0 CACHE STRING "Optimisation flag for tests; empty for that of the build type")

# Makes a test quick to compile, and keeps its assertions and wick's own, whatever the build type.
function(wick_test_options target)
    target_compile_definitions(${target} PRIVATE WICK_CHECK_INVARIANTS)
    if(MSVC)
        target_compile_options(${target} PRIVATE /bigobj)
    else()
        target_compile_options(${target} PRIVATE ${WICK_TEST_OPTIMIZATION} -UNDEBUG)
    endif()
endfunction()

# wick_share_header(wick|json TARGET...) lets those targets start from one precompiled <wick/wick.hpp> or <wick/json.hpp>.
# They must link wick_test_library and have wick_test_options. Parsing is most of what a small file costs.
function(wick_share_header header)
    if(MSVC)
        return()
    endif()
    set(shared wick_shared_${header})
    if(NOT TARGET ${shared})
        file(CONFIGURE OUTPUT ${shared}.cpp CONTENT "")
        add_library(${shared} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${shared}.cpp)
        set_target_properties(${shared} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
        target_link_libraries(${shared} PRIVATE wick::json)
        target_compile_definitions(${shared} PRIVATE WICK_COMPILED)
        target_precompile_headers(${shared} PRIVATE <wick/${header}.hpp>)
        wick_warnings(${shared})
        wick_test_options(${shared})
    endif()
    foreach(target IN LISTS ARGN)
        if(TARGET ${target})
            target_precompile_headers(${target} REUSE_FROM ${shared})
        endif()
    endforeach()
endfunction()

# wick::compiled, or where the tests are built, their copy of its sources, which saves compiling those twice.
if(WICK_BUILD_TESTS)
    set(wick_engine wick_test_library)
else()
    set(wick_engine wick::compiled)
endif()
