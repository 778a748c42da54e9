# What the examples share, and the editor with them.
wick_require(glad)
wick_require(glfw)
wick_require(stb)
find_package(OpenGL QUIET COMPONENTS EGL)

# -O3 makes them no quicker to run, and slower to build.
if(NOT MSVC)
    add_compile_options($<$<CONFIG:Release>:-O2>)
endif()

# stb's own code is compiled without this project's warnings.
add_library(example_stb OBJECT stb.cpp)
target_link_libraries(example_stb PUBLIC wick_dep::stb)
set_target_properties(example_stb PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# Flags and image files: all that an example needs if it does not draw with OpenGL.
add_library(example_base STATIC image.cpp)
target_include_directories(example_base PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(example_base PUBLIC wick::wick PRIVATE example_stb)
target_compile_definitions(example_base PRIVATE
    WICK_ASSET_DIR="${PROJECT_SOURCE_DIR}/assets"
    WICK_PICTURE_DIR="${PROJECT_BINARY_DIR}/examples")
wick_warnings(example_base)

# The window, the cameras, the frame loop and the renderers.
add_library(example_common STATIC
    camera.cpp
    capture.cpp
    render/hdr_frame.cpp
    render/hdr_renderer.cpp
    render/mesh_renderer.cpp
    render/pipeline.cpp
    render/scene_renderer.cpp
    render/texture.cpp)
if(NOT EMSCRIPTEN)
    wick_require(cli11)
    target_sources(example_base PRIVATE options.cpp)
    target_link_libraries(example_base PRIVATE wick_dep::cli11)
    target_sources(example_common PRIVATE offscreen.cpp window.cpp)
endif()
if(WICK_BUILD_EXAMPLES)
    target_sources(example_common PRIVATE
        app.cpp render/billboard_renderer.cpp render/vertex_renderer.cpp render/world_renderer.cpp)
endif()
target_link_libraries(example_common PUBLIC example_base wick_dep::glad PRIVATE wick_dep::glfw)
wick_warnings(example_common)
if(TARGET OpenGL::EGL)
    target_link_libraries(example_common PRIVATE OpenGL::EGL)
    target_compile_definitions(example_common PUBLIC WICK_HAS_EGL)
elseif(NOT EMSCRIPTEN)
    message(STATUS "wick: no EGL, so the examples need a display")
endif()

if(NOT MSVC)
    # These run once, and take several times as long to compile when optimised.
    set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
    target_compile_options(example_stb PRIVATE -O1)
endif()

# Apart from the rest, so that only the programs that use wick::gpu build it.
add_library(example_gpu STATIC EXCLUDE_FROM_ALL render/gpu_renderer.cpp)
target_link_libraries(example_gpu PUBLIC example_common wick::gpu)
wick_warnings(example_gpu)

if(TARGET wick::import)
    add_library(player_parts STATIC ../player/playback.cpp ../player/preview.cpp ../player/shot.cpp ../player/watcher.cpp)
    set_target_properties(player_parts PROPERTIES UNITY_BUILD ON)
    target_link_libraries(player_parts PUBLIC example_common ${wick_engine} PRIVATE wick::import)
    wick_warnings(player_parts)
    if(NOT MSVC)
        # They load files, and do next to nothing in a frame.
        target_compile_options(player_parts PRIVATE -O0)
    endif()
endif()

if(WICK_IMGUI OR WICK_BUILD_EDITOR)
    wick_require(imgui)
    add_library(example_widgets STATIC widgets.cpp)
    target_link_libraries(example_widgets PUBLIC example_common wick_dep::imgui wick_dep::glfw)
    wick_warnings(example_widgets)
endif()
