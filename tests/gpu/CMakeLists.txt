# wick::gpu as the other suites have the engine: with warnings and assertions, and quick to compile.
foreach(target wick_gpu wick_gpu_traced)
    wick_warnings(${target})
    wick_test_options(${target})
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
endforeach()

# These tests draw through surfaceless EGL.
find_package(OpenGL QUIET COMPONENTS EGL)
if(NOT UNIX OR NOT TARGET OpenGL::EGL)
    message(STATUS "wick: the GPU's tests need POSIX and EGL, and are left out")
    return()
endif()

file(GLOB suites CONFIGURE_DEPENDS *.cpp)
add_executable(gpu_tests ${suites} harness/bench.cpp harness/twins.cpp ../examples/harness/process.cpp)
target_link_libraries(gpu_tests PRIVATE wick::gpu property_cases example_common wick_dep::catch2)
set_target_properties(gpu_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(gpu_tests PRIVATE WICK_EXAMPLE_DIR="$<TARGET_FILE_DIR:candle>")
wick_warnings(gpu_tests)
wick_test_options(gpu_tests)
wick_add_traced(gpu_tests harness/own_modules.cpp)
wick_add_suites(gpu gpu_tests ${suites})
# Mesa's software renderer would spend most of their time optimising shaders.
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)

find_program(WICK_GLSLANG_PROGRAM glslangValidator)
find_program(WICK_SPIRV_CROSS_PROGRAM spirv-cross)
if(NOT WICK_GLSLANG_PROGRAM OR NOT WICK_SPIRV_CROSS_PROGRAM)
    set_tests_properties(gpu.languages PROPERTIES DISABLED ON)
endif()

# Never built: it puts the browser's part into compile_commands.json, for clang-tidy and editors.
add_library(gpu_in_browser OBJECT EXCLUDE_FROM_ALL browser/main.cpp)
target_link_libraries(gpu_in_browser PRIVATE wick_test_library example_common)

_wick_can_seal(seals)
if(WICK_TEST_BUILDS AND seals)
    add_library(gpu_link_order OBJECT programs/link_order.cpp)
    target_link_libraries(gpu_link_order PRIVATE wick_test_library)
    wick_warnings(gpu_link_order)
    wick_test_options(gpu_link_order)
    # wick's own traced file must do no harm even unsealed. The game's has a struct of lanes, and needs the seal.
    set(stock $<TARGET_OBJECTS:wick_gpu_traced>)
    set(own ${CMAKE_CURRENT_BINARY_DIR}/gpu_tests_own_modules-$<CONFIG>.o)
    add_executable(gpu_traced_first ${stock})
    target_link_libraries(gpu_traced_first PRIVATE ${own} $<TARGET_OBJECTS:gpu_link_order>)
    add_executable(gpu_traced_last $<TARGET_OBJECTS:gpu_link_order>)
    target_link_libraries(gpu_traced_last PRIVATE ${own} ${stock})
    foreach(program gpu_traced_first gpu_traced_last)
        target_link_libraries(${program} PRIVATE wick_test_library wick::gpu)
        add_dependencies(${program} gpu_tests gpu_link_order)
    endforeach()
    add_test(NAME gpu.link_order COMMAND sh -ec "one=$(\"$0\"); other=$(\"$1\"); test \"$one\" = \"$other\""
             $<TARGET_FILE:gpu_traced_first> $<TARGET_FILE:gpu_traced_last>)
    set_tests_properties(gpu.link_order PROPERTIES LABELS builds)
endif()
