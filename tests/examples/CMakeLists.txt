# These tests start programs through POSIX and draw through surfaceless EGL.
find_package(OpenGL QUIET COMPONENTS EGL)
if(NOT UNIX OR NOT TARGET OpenGL::EGL)
    message(STATUS "wick: the examples' tests need POSIX and EGL, and are left out")
    return()
endif()

add_executable(example_probe programs/probe.cpp)
target_link_libraries(example_probe PRIVATE example_common)
wick_warnings(example_probe)
wick_test_options(example_probe)

file(GLOB harness CONFIGURE_DEPENDS harness/*.cpp)
file(GLOB suites CONFIGURE_DEPENDS *.cpp)
add_executable(example_tests ${harness} ${suites})
target_link_libraries(example_tests PRIVATE example_common wick_dep::catch2)
set_target_properties(example_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(example_tests PRIVATE
    WICK_ASSET_DIR="${PROJECT_SOURCE_DIR}/assets"
    WICK_INCLUDE_DIR="${PROJECT_SOURCE_DIR}/include"
    WICK_EXAMPLE_DIR="$<TARGET_FILE_DIR:candle>"
    WICK_PROBE="$<TARGET_FILE:example_probe>")
# Only linked, so that the other tests still compile wick from its headers.
target_link_libraries(example_tests PRIVATE $<LINK_ONLY:gallery_pages> $<LINK_ONLY:game_parts> $<LINK_ONLY:player_parts>)
if(TARGET sdl)
    find_package(SDL2 CONFIG REQUIRED)
    target_link_libraries(example_tests PRIVATE SDL2::SDL2)
    target_compile_definitions(example_tests PRIVATE WICK_HAS_SDL)
endif()
wick_warnings(example_tests)
wick_test_options(example_tests)

# It runs 85 million particle steps, which take a minute unoptimised. So it is a program of its own: in any other, the
# linker would take unoptimised copies of its inline functions.
add_executable(example_steady_states programs/steady_states.cpp)
target_link_libraries(example_steady_states PRIVATE example_base wick_dep::catch2)
wick_warnings(example_steady_states)
wick_test_options(example_steady_states)
target_compile_options(example_steady_states PRIVATE -O1)
add_test(NAME examples.steady_states COMMAND example_steady_states)
set_tests_properties(examples.steady_states PROPERTIES LABELS examples)

get_directory_property(programs DIRECTORY ${PROJECT_SOURCE_DIR}/examples BUILDSYSTEM_TARGETS)
add_dependencies(example_tests example_probe ${programs})

find_program(WICK_XVFB_PROGRAM Xvfb)
find_program(WICK_XDOTOOL_PROGRAM xdotool)

wick_add_suites(examples example_tests ${suites})
# Those named *window* drive a real window.
foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    if(name MATCHES "window" AND WICK_XVFB_PROGRAM AND WICK_XDOTOOL_PROGRAM)
        # Closing a window unloads Mesa, whose globals then look like leaks in no module that can be named.
        set_tests_properties(examples.${name} PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
    elseif(name MATCHES "window")
        set_tests_properties(examples.${name} PROPERTIES DISABLED ON)
    endif()
endforeach()
