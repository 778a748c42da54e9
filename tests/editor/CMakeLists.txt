# These tests start the editor through POSIX and draw through surfaceless EGL. scripts/test_web.sh tests it in a browser.
find_package(OpenGL QUIET COMPONENTS EGL)
if(NOT UNIX OR NOT TARGET OpenGL::EGL)
    message(STATUS "wick: the editor's tests need POSIX and EGL, and are left out")
    return()
endif()

file(GLOB suites CONFIGURE_DEPENDS *.cpp)
add_executable(editor_tests ${suites} ../examples/harness/process.cpp ../examples/harness/desktop.cpp)
target_link_libraries(editor_tests PRIVATE editor_parts wick_dep::catch2 wick_dep::gif)
target_compile_definitions(editor_tests PRIVATE
    WICK_EXAMPLE_DIR="$<TARGET_FILE_DIR:wick_editor>" WICK_ASSET_DIR="${PROJECT_SOURCE_DIR}/assets")
set_target_properties(editor_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(editor_tests wick_editor)
wick_warnings(editor_tests)
wick_test_options(editor_tests)

find_program(WICK_XVFB_PROGRAM Xvfb)
find_program(WICK_XDOTOOL_PROGRAM xdotool)
wick_add_suites(editor editor_tests ${suites})
if(WICK_XVFB_PROGRAM AND WICK_XDOTOOL_PROGRAM)
    # Closing a window unloads Mesa, whose globals then look like leaks in no module that can be named.
    set_tests_properties(editor.window PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
else()
    set_tests_properties(editor.window PROPERTIES DISABLED ON)
endif()
